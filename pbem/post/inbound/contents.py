"""A player's mail as documents. Its typed words, its form and its files are read together, or asked about."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from engine.words import phrase, say
from pbem import keys, notation
from pbem.errors import Fault, Refused
from pbem.language.doubt import HEADING, Doubt
from pbem.language.reader import is_order, understand
from pbem.mail.incoming import Mail
from pbem.mail.stamps import Stamp
from pbem.notation import Sheet
from pbem.notation.limits import MAX_FORM_BYTES
from pbem.post.inbound import sent, signatures
from pbem.referee import questions
from pbem.referee.table import Table
from pbem.replies.forms import ANSWERS, FIELD, Edits, Form, edits, fields
from pbem.replies.quoting import MAX_LINES, Line, letters, passage
from pbem.replies.reply import read_reply

_CHECK = re.compile(r"(?i)(?!\s)\W*check\s*[:：]\s*(?:true|yes)\b")
_MOST_UNSURE = 20  # lines that are looked at
_HIDDEN = phrase("This was written behind a `#`, which makes it a comment.")
_APART = phrase("This looks like an order, but it stands in the signature or the quote.")
_TWICE = phrase("The mail has orders in more than one place, and they differ.")
_CUT = phrase("The form was changed, but part of it is missing.")
_TOO_BIG = phrase("Orders in a mail or its attachment may have 64 KB at most.")

Document = Sheet | Refused
Lines = Sequence[Line]


def _refusal(line: int | None, text: str) -> Refused:
    return Refused([Fault(line, text)])


def _requests(document: Document | None) -> dict[str, Any] | None:
    """None for a refusal, and nothing for talk."""
    if isinstance(document, Refused):
        return {} if isinstance(document, Doubt) and document.is_talk else None
    return {key: value for key, value in document.data.items() if key not in HEADING} if document else {}


def _is_turn(document: Document | None) -> bool:
    """Whether it has orders, or may have."""
    return (requests := _requests(document)) is None or "orders" in requests


class Reading:
    """One mail, from the owner of a seat. `answered` is the mail of ours that it replies to."""

    def __init__(self, table: Table, seat: str, mail: Mail, answered: Stamp | None = None, today: date | None = None):
        self.table, self.seat, self.today = table, seat, today
        self._mail, self._answered, self._key = mail, answered, table.roster.seats[seat].key
        self._copy = sent.copy_of(table, table.number(seat), answered and answered.serial)
        self.reply = signatures.without(table, seat, mail, read_reply(mail, self._copy))
        self.binding = self._binding()  # the turn and position that the mail was written for, if it says
        self._typed = [line for line in self.reply.lines if not ANSWERS.fullmatch(line.text)]
        question = table.questions.in_mail(seat, self.answering) if self.answering else None
        self.question = question if question and questions.holds(table, question) else None  # that it answers
        self._read_lines: Lines = ()

    def documents(self) -> Iterator[Document]:
        """Each acts as the key's owner. The first with orders is tied to the position of the mail that it answers."""
        binding, checking = self.binding, self._asks_for_check()
        for document in self._meant():
            if isinstance(document, Refused):
                yield document
                continue
            if checking:
                document = replace(document, data=document.data | {"check": True})
            if "orders" in document.data:
                if not document.data.keys() & {"turn", "position"}:
                    document = replace(document, data=binding | document.data)
                binding = binding if document.data.get("check") else {}
            if self._turns_down(document.data):
                signatures.forget_latest(self.table, self.seat)
            if _requests(document):
                yield self._impostor(document) or document

    @property
    def answering(self) -> int | None:
        """The serial number of the mail of ours that it answers."""
        tapped = (int(found[1]) for line in self.reply.lines if (found := ANSWERS.fullmatch(line.text)))
        return next(tapped, self._answered and self._answered.serial)

    @property
    def seen(self) -> dict[str, Any]:
        """The turn and position that its writer had before them. A welcome names no turn, but had a position too."""
        position = self.reply.quoted_fields.get("position") or (self._answered and self._answered.position)
        return ({"position": position} if position else {}) | self.binding

    def line(self, number: int) -> str:
        """As the refusals count lines, which a mail program does not show."""
        lines = (*self._read_lines, *self.reply.lines, *self.reply.unsure)
        return next((line.text.strip() for line in lines if line.number == number), "")

    def _binding(self) -> dict[str, Any]:
        reply, answered = self.reply, self._answered
        own = fields([*(line for form in reply.forms for line in form.lines), *reply.lines])
        for named in (own, reply.quoted_fields):
            if found := {key: value for key, value in named.items() if key in ("turn", "position")}:
                return found
        return {"turn": answered.turn, "position": answered.position} if answered and answered.turn else {}

    def _turns_down(self, data: dict[str, Any]) -> bool:
        """Whether it answers the open question otherwise than by its first reading."""
        offered = self.question and self.question.get("reading", {}).get("orders")
        return bool(offered) and (data.get("confirm") is False or data.get("orders", offered) != offered)

    def _is_order(self, line: Line) -> bool:
        occasion = signatures.occasion(self.table, self.seat, self._mail)
        return not FIELD.match(line.text) and is_order(line.text, occasion)

    def _asks_for_check(self) -> bool:
        """Wherever the player has typed it, nothing of this mail may play. Among several documents it is for one."""
        lines = (*self._typed, *self.reply.unsure)
        return any(_CHECK.match(line.text) for line in lines) and all(line.text != "---" for line in self._typed)

    def _impostor(self, sheet: Sheet) -> Refused | None:
        if sheet.data["player"] != self.seat:
            name = self.table.settings.show(self.seat)
            text = say("This mail has {name}'s key, so it can act only as {name}.", name=name)
            return _refusal(sheet.line("player"), text)
        if self._key in keys.find(self._mail.text) and not keys.same(sheet.data.get("key", self._key), self._key):
            return _refusal(sheet.line("key"), say("This is not your key. The form below has the right one."))
        return None

    def _read(self, lines: Lines) -> Iterator[Document]:
        table, text = self.table, passage(lines)
        if len(text.encode(errors="replace")) - text.count("\n") > MAX_FORM_BYTES:
            return iter([_refusal(None, say(_TOO_BIG))])
        options: dict[str, Any] = {"defaults": {"player": self.seat}, "search": table.search, "question": self.question}
        options |= {"today": self.today, "sender": self._mail.sender_name, "language": table.language(self.seat)}
        return understand(text, lambda: table.state, table.settings.spellings, **options)

    def _first(self, lines: Lines) -> Document | None:
        return next(self._read(lines), None)

    def _meant(self) -> Iterator[Document]:
        try:
            files = _file_lines(self.reply.attached)
        except Refused as refusal:
            yield refusal
            return
        if self._mail.unread and not (self._typed or files):
            yield _refusal(None, self._mail.unread)
            return
        typed, forms, doubts = self._with_forms()
        together = sorted([*typed, *(line for form in forms for line in form)])
        if self._mail.text.count("\n") >= MAX_LINES:
            doubts.append((Fault(None, say("Only the mail's first {most} lines were read.", most=MAX_LINES)), together))
        if apart := list(filter(self._is_order, self.reply.unsure[:_MOST_UNSURE])):
            doubts.append((Fault(apart[0].number, say(_APART)), sorted([*together, *apart])))
        if files and isinstance(note := self._first(together), Doubt) and note.is_talk:
            doubts.append((note.faults[-1], files))
        sources = [lines for lines in (files, *forms, typed) if lines]
        turns = [lines for lines in sources if _is_turn(self._first(lines))] if sources[1:] else []
        if turns[1:]:
            first, *others = (_requests(self._first(lines)) for lines in turns)
            if first and all(other == first for other in others):
                together = list(turns[0]) if turns[0] is not files else []
            else:
                doubts.append((Fault(None, say(_TWICE)), together))
        self._read_lines = [*together, *(line for _, lines in doubts for line in lines)]
        if doubts:
            yield self._doubt([fault for fault, _ in doubts], [*(lines for _, lines in doubts), *sources])
            return
        yield from self._read(together)
        self._read_lines = files
        yield from self._read(files)

    def _doubt(self, faults: list[Fault], ways: list[Lines]) -> Doubt:
        """With each way of reading the mail that gives a document."""
        read = [self._first(lines) for lines in ways]
        readings = {repr(_requests(Sheet(data))): data for one in read for data in _readings(one)}
        causes = read[-1].faults if isinstance(read[-1], Refused) else ()
        return Doubt([*faults, *causes], readings.values())

    def _with_forms(self) -> tuple[list[Line], list[Lines], list[tuple[Fault, Lines]]]:
        """The typed lines, the forms that are meant to play, and doubts with the lines that may have been meant."""
        reply, typed = self.reply, list(self._typed)
        forms: list[Lines] = []
        doubts: list[tuple[Fault, Lines]] = []
        for form in reply.forms[:_MOST_UNSURE] or reply.quoted_forms[:1]:
            made = edits(form, sent.form_as_sent(self.table, self.seat, form, self._answered))
            plays = self._plays(form, made, typed)
            forms += [made.live] * plays
            typed = typed if plays else sorted([*typed, *made.new])
            if made.hidden and (self._copy or not reply.forms) and self._first(made.hidden):
                hidden = {line.number: line for line in (*typed, *made.live, *made.hidden)}
                doubts.append((Fault(made.hidden[0].number, say(_HIDDEN)), sorted(hidden.values())))
            if plays and not form.whole and not reply.forms:
                doubts.append((Fault(None, say(_CUT)), made.live))
            elif plays and not (reply.forms or self._copy) and self._answered and self._answered.seal:
                doubts.append((Fault(None, say("The referee cannot tell whether you changed the form.")), made.live))
        return typed, forms, doubts

    def _plays(self, form: Form, made: Edits, typed: Lines) -> bool:
        """A quoted form plays if its orders were changed, or to be checked. A pasted one, unless others are typed."""
        if all(FIELD.match(line.text) or letters(line.text) == "orders" for line in made.live):
            return False
        if made.rearranged or _is_turn(self._first(made.new)):
            return True
        if self.reply.forms:
            return not (self.reply.attached or "orders" in (_requests(self._first(typed)) or ()))
        lines = [] if self.reply.attached else sorted([*typed, *made.new])
        return any(_CHECK.match(line.text) for line in lines) and _requests(self._first(lines)) == {"check": True}


def _readings(document: Document | None) -> list[dict[str, Any]]:
    if isinstance(document, Sheet):
        return [document.data] if _requests(document) else []
    return document.readings if isinstance(document, Doubt) and document.leads else []


def _file_lines(files: Sequence[bytes]) -> list[Line]:
    if sum(map(len, files)) > MAX_FORM_BYTES:
        raise _refusal(None, say(_TOO_BIG))
    text = "\n---\n".join(notation.decode(content).removeprefix("\ufeff") for content in files)
    return [Line(number, line) for number, line in enumerate(re.split(r"\r\n?|\n", text), 1) if line.strip()]
