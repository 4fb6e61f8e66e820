"""The documents of one player's mail, applied one by one, and the answer that says what became of them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from engine import Illegal
from engine.words import phrase, say, together
from pbem import keys, menu, requests
from pbem.errors import Fault, Refused
from pbem.language.doubt import Doubt, Matter
from pbem.notation import Sheet
from pbem.post.inbound import limits, offers
from pbem.post.inbound.ages import Age
from pbem.referee import acts, explaining, questions, take_backs
from pbem.referee.books.mailroom import Letter
from pbem.referee.receipts import Receipt, account, tell_story
from pbem.referee.table import Table
from pbem.report.passages import set_aside
from pbem.report.text import clipped, one_line
from pbem.requests import Act, Actor, act_of, to_document

Document = Sheet | Refused
_MOST_READINGS = 8
_ONLY_ASKS = (requests.Help, requests.Status, requests.Advice, requests.Explain)
_HOW_TO_TALK = phrase("What you write after `message:` goes to the table, without a question.")
_ENOUGH = phrase("You have sent {most} such messages today, which is the limit. Send it tomorrow.")
_TALK = ("message", "to_moderator")


@dataclass
class Answer:
    table: Table
    letter: Letter
    now: datetime
    source: str
    age: Age
    answering: int | None  # the serial number of ours that it replies to
    line: Callable[[int], str]  # as the refusals count them
    receipts: list[Receipt] = field(default_factory=list)

    @property
    def applied(self) -> bool:
        """Whether anything came of it but this answer."""
        return any(not (one.act.trial or one.act.has_only(*_ONLY_ASKS)) for one in self.receipts)

    def play(self, documents: Iterable[Document]) -> Refused | None:
        """Up to the first refusal."""
        queue = iter(documents)
        for document in queue:
            try:
                if isinstance(document, Refused):
                    raise document
                self._accept(self._submit(document))
                self._offer_to_tell(" ".join(document.remarks))
            except Refused as refusal:
                self._refuse(document, refusal)
                if next(queue, None) is not None:
                    self.letter["notes"].append(say("What came after it in your mail was not read."))
                return refusal
        return None

    def _submit(self, document: Sheet) -> Receipt:
        known = {"answering": self.answering, "seen": self.age.shown, "source": self.source}
        act = act_of(Actor.PLAYER, document.data, line=document.line, **known)
        if why := self.age.objection(act):
            raise Doubt([why], self._spelt_out(act))
        self._count_talk(act)
        if not act.has_only(*requests.TALK):
            self.age.note()
        return acts.apply(self.table, act)

    def _spelt_out(self, act: Act) -> list[dict[str, Any]]:
        """With a yes or no replaced by what it stands for, so that it can be asked about."""
        receipt = Receipt(act, self.table.state)
        with suppress(Illegal):
            questions.resolve(self.table, receipt)
        is_plain = receipt.act.requests and not receipt.act.has(requests.Confirm)
        return [_document(receipt.act)] if is_plain else []

    def _count_talk(self, act: Act) -> None:
        """Beside a turn it is not counted, so that no turn is refused for it."""
        for kind, reason in ((requests.Say, "message"), (requests.TellModerator, "to_moderator")):
            is_counted = act.has(kind) and not (act.trial or act.has(requests.Turn))
            if is_counted and limits.count(self.table, self.now, reason, act.seat) > limits.MESSAGES:
                raise Refused([say(_ENOUGH, most=limits.MESSAGES)])

    def _accept(self, receipt: Receipt) -> None:
        table, letter, act = self.table, self.letter, receipt.act
        self.receipts.append(receipt)
        unapplied = say("Checked") if act.trial else say("Nothing was played")
        letter["subject"] = say("Accepted") if self.applied else unapplied
        if act.has(requests.Turn) and not act.trial:
            played = say("You played: {turn}.", turn=menu.turn_words(receipt.orders))
            letter["notes"].append(together([played, set_aside(receipt.entries[0]), take_backs.how(table, act.seat)]))
        tell_story(letter, receipt, table.settings)
        letter["notes"] += (notice.text for notice in receipt.notices)
        if meant := receipt.advice or (act.trial and act.requests and _document(act)):
            letter["notes"].append(say("To play it, reply `yes`."))
            self._offer(Doubt([], [meant]))

    def _offer_to_tell(self, remark: str) -> None:
        if remark:
            unsaid = say("“{words}” was not passed on.", words=one_line(keys.scrub(remark)))
            self.letter["notes"].append(together([unsaid, say(_HOW_TO_TALK)]))
            self.letter.setdefault("buttons", offers.buttons([{"message": remark}]))

    def _refuse(self, document: Document, refusal: Refused) -> None:
        letter, doubt = self.letter, self._as_doubt(document, refusal)
        offered, first = self._legal(doubt)
        late = self.age.lateness if isinstance(document, Refused) else None
        applied = say("What came before it stands.") if self.applied else say("Nothing was applied.")
        outcome = together([applied, late or ""])
        letter["kind"] = "refusal"
        if offered and isinstance(refusal, Doubt) and doubt.matter is not Matter.REFUSAL:
            letter["subject"] = say("A question")
            letter["notes"] += [*self._question(doubt, offered, first), outcome]
        else:
            letter["subject"] = say("Refused in part") if self.applied else say("Refused")
            letter["notes"] += [outcome, together(self._faults(doubt.faults), "\n"), *self._choice(offered, first)]
        has_talk = any(one["kind"] in _TALK for one in doubt.draft.get("intents", ()))
        if not has_talk and any("message" in one for one in offered[1:]):
            letter["notes"].append(say(_HOW_TO_TALK))
        if has_talk and not first:
            letter["notes"].append(say("Your message waits too, and goes with your reply to this mail."))
        letter["notes"] += explaining.answers(self.table, letter["to"] or "", doubt.topics)
        if offered or doubt.draft:
            self._offer(Doubt([], offered, doubt.draft, leads=bool(first)))

    def _as_doubt(self, document: Document, refusal: Refused) -> Doubt:
        """Orders for another position may fit this one, and those for this one may be mended."""
        if isinstance(refusal, Doubt):
            return refusal
        if isinstance(document, Refused) or "orders" not in document.data:
            return Doubt(refusal.faults)
        if self._is_early(document.data):
            rest = {key: value for key, value in document.data.items() if key != "orders"}
            return Doubt(refusal.faults, [rest | {"standing": {"stock": [{"once": document.data["orders"]}]}}])
        if not self._is_for_now(document.data):
            return Doubt(refusal.faults, [document.data])
        return Doubt(refusal.faults, draft={"orders": document.data["orders"], "rest": document.data})

    def _is_early(self, data: Mapping[str, Any]) -> bool:
        """Whether these may be orders for the sender's next stock turn."""
        is_waiting = bool(self.table.state.stock_round) and not self.table.on_turn(data["player"])
        return is_waiting and "standing" not in data and not self.age.lateness

    def _is_for_now(self, data: Mapping[str, Any]) -> bool:
        now = {"turn": self.table.state.turn + 1, "position": self.table.position, "player": self.letter["to"]}
        return self.table.on_turn(data["player"]) and all(data.get(key, value) == value for key, value in now.items())

    def _legal(self, doubt: Doubt) -> tuple[list[dict[str, Any]], Receipt | None]:
        """Its readings that would be accepted and, if a yes is for the first, what that would do."""
        offered, first = [], None
        for at, data in enumerate(doubt.readings[:_MOST_READINGS]):
            rehearsal = questions.unbound(data) | {"player": self.letter["to"], "check": True}
            try:
                receipt = acts.apply(self.table, act_of(Actor.PLAYER, rehearsal, compares_run=False))
            except Refused as refusal:
                if at == 0 and doubt.leads and doubt.draft:
                    doubt.faults += tuple(Fault(None, fault.text) for fault in refusal.faults)
                continue
            first = receipt if at == 0 and doubt.leads else first
            offered.append(_document(receipt.act))
        return offered, first

    def _question(self, doubt: Doubt, offered: list[dict[str, Any]], first: Receipt | None) -> Iterator[str]:
        """The one question if there is one, or else the likeliest reading."""
        said = list(self._faults(doubt.faults))
        if doubt.matter is Matter.CHOICE or not first:
            yield offers.numbered(said.pop(0), offered)
            yield _how_to_choose(len(offered), bool(first), bool(doubt.draft))
            yield together(said, "\n")
            return
        yield together([say("Did you mean this? If so, reply `yes`."), offers.label(offered[0])], "\n  ")
        yield together(said, "\n")
        yield self._result(first)
        if offered[1:]:
            otherwise = say("If not, say what to change, or reply with the number of one of these:")
            yield offers.numbered(otherwise, offered, 2)

    def _choice(self, offered: list[dict[str, Any]], first: Receipt | None) -> Iterator[str]:
        if offered:
            yield offers.numbered(say("You could send this instead:"), offered)
            yield self._result(first) if first and not offered[1:] else ""
            yield _how_to_choose(len(offered), bool(first), False)

    def _result(self, rehearsal: Receipt) -> str:
        told = account(replace(rehearsal, act=replace(rehearsal.act, trial=False)), self.table.settings)
        return together([say("It would go like this:"), told], "\n") if told.strip() else ""

    def _faults(self, faults: Iterable[Fault]) -> Iterator[str]:
        for fault in faults:
            yield keys.scrub(fault.told)
            if fault.line and (written := one_line(keys.scrub(self.line(fault.line)))):
                yield together([" ", say("You wrote: {words}", words=clipped(written, 60))])

    def _offer(self, asked: Doubt) -> None:
        offers.attach(self.letter, self.table.position, asked)
        answered = self.table.questions.in_mail(self.letter["to"] or "", self.answering)
        if answered and "take_back" in answered and asked.readings and "agree" in asked.readings[0]:
            self.letter["question"]["take_back"] = answered["take_back"]


def _how_to_choose(count: int, leads: bool, has_draft: bool) -> str:
    if count == 1 and leads:
        return say("Reply `yes` for this, or say what to change.")
    if count == 1:
        return say("Tap it, or write again what you meant.")
    how = say("Reply with its number, or with just what is missing.") if has_draft else say("Reply with its number.")
    return together([how, say("`yes` is for the first.")]) if leads else how


def _document(act: Act) -> dict[str, Any]:
    return {"player": act.seat, **to_document(act.requests)}
