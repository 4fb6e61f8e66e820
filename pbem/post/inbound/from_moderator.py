"""The moderator's mail: each line becomes an act, as its command would, and is answered with what was done."""

import re
from collections.abc import Iterator
from datetime import datetime

from engine import Illegal
from pbem import keys, requests
from pbem.errors import Fault, Misuse, Refused, Unreadable
from pbem.language import wording
from pbem.language.doubt import Doubt
from pbem.language.instructions import Instruction, read_instructions
from pbem.language.occasion import Occasion
from pbem.mail.incoming import Mail
from pbem.notation import Sheet
from pbem.post.inbound import limits, offers, sent
from pbem.post.inbound.ages import Age
from pbem.post.inbound.senders import Person
from pbem.referee import acts, guidance, order_files, questions
from pbem.referee.books.mailroom import Letter
from pbem.referee.books.questions import Question
from pbem.referee.books.roster import MODERATOR
from pbem.referee.receipts import account
from pbem.referee.table import Table
from pbem.requests import Act, Actor

_UNDONE_UNASKED = 10
_MOST_INSTRUCTIONS = 30
_ONLY_ASK = (requests.Status, requests.Help)
# These mean something else once the game has moved on.
_FOR_A_POSITION = (str, requests.Undo, requests.Agree, requests.StandIn, requests.MoreTime, requests.End)
_FIELD = re.compile(r"(?m)^(game|key|turn|position|answers): ?(\S.*)")  # under the words of a button
_FORWARDED = re.compile(r"\s*(?:fwd?|wg|tr|rv|enc|doorst|vs|vb|pd|転送|转发)\s*[:：]", re.IGNORECASE)
_RULING = "ruling: {why: A slip, players: {Bob: {cash: 120}}}"


def take(table: Table, mail: Mail, sender: Person, now: datetime) -> str:
    """Returns what became of it, for the log."""
    letter = Letter(to=None, kind="answer", subject="Done", notes=[], answers=mail.message_id)
    desk, applied = _Desk(table, mail, sender, now), []
    try:
        for act in desk.acts():
            letter["notes"].append(keys.scrub(account(acts.apply(table, act), table.settings)))
            applied.append(act)
    except (Refused, Misuse, Illegal) as refusal:
        _refuse(table, letter, refusal)
    if not any(letter["notes"]):
        return "the moderator's: a new game"  # which is answered once it is made
    if all(act.has_only(*_ONLY_ASK) for act in applied):
        limits.answer(table, now, "idle", letter)
    else:
        table.write_to(letter)
    return f"the moderator's: {letter['subject'].lower()}"


def _refuse(table: Table, letter: Letter, refusal: Exception) -> None:
    outcome = "The rest was not done." if letter["notes"] else "Nothing was done."
    letter["kind"], letter["subject"] = "refusal", "Done in part" if letter["notes"] else "Refused"
    if isinstance(refusal, Doubt) and refusal.readings and "instructions" in (meant := refusal.readings[0]):
        lines = [keys.scrub(written) for *_, written in meant["instructions"]]
        letter["notes"].append("\n  ".join(["Reply `yes` to have this done:", *lines]))
        letter["subject"], letter["buttons"] = "A question", [("Yes, do it", "yes")]
        letter["question"] = {"position": table.position, "reading": meant}
    letter["notes"].append(f"{outcome} {keys.scrub(str(refusal))}")


class _Desk:
    """Reads the mail's instructions into acts."""

    def __init__(self, table: Table, mail: Mail, sender: Person, now: datetime) -> None:
        self.table, self.mail, self.sender, self.now = table, mail, sender, now
        spellings, name = table.settings.spellings, mail.sender_name or mail.sender.partition("@")[0]
        self._occasion = Occasion(table.state, None, spellings, today=now.date(), sender=name)
        self._answering = sender.answered and sender.answered.serial
        self._to_come: list[Instruction] = []

    def acts(self) -> Iterator[Act]:
        """Each is read once the one before has been applied."""
        self._to_come = self._meant()
        while self._to_come:
            instruction = self._to_come.pop(0)
            request, seat = instruction.request, instruction.seat
            if isinstance(request, str):
                yield from self._documents(request, seat)
                continue
            mail = self.mail.message_id
            yield Act(Actor.MODERATOR, [request], seat, answering=self._answering, message_id=mail, now=self.now)

    def _meant(self) -> list[Instruction]:
        table, mail = self.table, self.mail
        if _FORWARDED.match(mail.subject):
            raise Misuse("A forwarded mail moderates nothing. Reply to one of the referee's mails.")
        text = sent.added(table, None, mail, self.sender.answered)
        fields = dict(reversed(_FIELD.findall(text)))
        if (serial := fields.get("answers", "")).isdecimal():
            self._answering = int(serial[:9])
        found, answer, doubts = read_instructions(_FIELD.sub("", text), self._occasion)
        if len(found) > _MOST_INSTRUCTIONS:
            raise Misuse(f"A mail may hold {_MOST_INSTRUCTIONS} instructions.")
        if any(isinstance(one, requests.HandOver) and "NAME" in str(one.newcomer).split() for one, _ in found):
            raise Misuse("Put the newcomer's name and address in the place of NAME and ADDRESS.")
        if doubts := [*doubts, *filter(None, [self.sender.doubt])]:
            raise self._doubt(" ".join(doubts), found or (self._offered() if answer else []))
        if not found and answer is None:
            raise Misuse(f"Your mail held no instruction.\n\n{guidance.what_may_be_said(table, '')}")
        if not found:
            return self._confirm(bool(answer))
        if why := next(self._objections(found, fields), None):
            raise self._doubt(why, found)
        return found

    def _doubt(self, why: str, found: list[Instruction]) -> Doubt:
        """What a yes would do is kept as its lines, which read back."""
        lines = [[line] for line in map(self._line, found) if line]
        why = why if lines else f"{why}\n\n{guidance.what_may_be_said(self.table, '')}"
        return Doubt([Fault(None, why)], [{"instructions": lines}] if lines else [])

    def _line(self, instruction: Instruction) -> str:
        request, name = instruction.request, instruction.seat and self.table.settings.show(instruction.seat)
        if not (isinstance(request, str) and name):
            return wording.line(request, name)
        document = next(self._sheets(request, instruction.seat), None)
        if isinstance(document, Doubt) and document.leads and document.readings:
            return wording.line("\n".join(offers.lines(document.readings[0])), name)
        return wording.line(request, name) if isinstance(document, Sheet) else ""

    def _objections(self, found: list[Instruction], fields: dict[str, str]) -> Iterator[str]:
        """Any mail of ours may be answered at any time, so only a button and the date say what was known."""
        table, wanted = self.table, [one.request for one in found]
        for seat in (one.seat for one in found if one.seat and "answers" in fields):
            if (self._answering or 0) <= table.roster.seats[seat].since:
                yield f"That button is from before {table.settings.show(seat)} took the seat over."
        seen = {"position": fields["position"]} if "position" in fields else {}
        age = Age(table, MODERATOR, seen, None if seen else self.mail.date, self.now)
        if not all(isinstance(one, _ONLY_ASK) for one in wanted):
            if why := age.overtaken or (any(isinstance(one, _FOR_A_POSITION) for one in wanted) and age.lateness):
                yield why
            age.note()
        kept = [one.to for one in wanted if isinstance(one, requests.Undo) and one.to is not None]
        if kept and (count := table.state.turn - min(kept)) > _UNDONE_UNASKED:
            yield f"That would undo {count} turns."

    def _confirm(self, yes: bool) -> list[Instruction]:
        question = questions.meant(self.table, MODERATOR, yes, self._answering)
        if "agree" in question["reading"]:
            return [Instruction(requests.Agree(yes))]
        self.table.questions.close(MODERATOR, question)
        if not yes:
            raise Misuse("You said no.")
        return self._offered(question)

    def _offered(self, question: Question | None = None) -> list[Instruction]:
        question = question or self.table.questions.in_mail(MODERATOR, self._answering)
        lines = question.get("reading", {}).get("instructions", ()) if question else ()
        return [one for *_, line in lines for one in read_instructions(line, self._occasion).found]

    def _sheets(self, text: str, seat: str) -> Iterator[Sheet | Refused]:
        return order_files.sheets(self.table, text, self.now.date(), {"player": seat} if seat else None)

    def _documents(self, text: str, seat: str) -> Iterator[Act]:
        """Turns in a player's place, or with no seat a ruling."""
        document = None
        for document in self._sheets(text, seat):
            if isinstance(document, Doubt) and seat and document.leads and document.readings:
                raise self._doubt(str(document), [Instruction(text, seat), *self._to_come])
            if isinstance(document, Unreadable) and not seat:
                raise Misuse(f"{document}\nA ruling gives the new values, as in `{_RULING}`.")
            if not isinstance(document, Sheet):
                raise document
            yield requests.act_of(Actor.MODERATOR, document.data, source=self.mail.source, line=document.line)
        if document is None:
            raise Misuse("There are no orders after the colon.")
