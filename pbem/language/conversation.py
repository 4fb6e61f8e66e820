"""A draft and the next mail give a document, or a question with the next draft."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile

from engine import State
from engine.words import say
from pbem import languages, menu
from pbem.errors import Refused
from pbem.language.documents import are_same
from pbem.language.doubt import HEADING, Doubt, Matter
from pbem.language.draft import Document, Draft
from pbem.language.hearing import hear
from pbem.language.intents import STEPS, Heard, Intent, Terms, intent_of
from pbem.language.occasion import Occasion
from pbem.language.questions import AFTER_THE_UNDO
from pbem.language.reply import WHOLE_TURN, Reply, is_of_a_turn
from pbem.notation import Passage, Sheet, Words, Written


class Conversation:
    def __init__(self, passage: Passage, occasion: Occasion, draft: Draft) -> None:
        self.occasion, self.draft, self.parts = occasion, draft, _joined(passage.parts)
        self.base = {**passage.data, "player": occasion.player}  # the keys that were YAML
        self.lines = {**passage.lines, (): passage.parts[0].line}
        if {("orders",), ("position",)} & passage.lines.keys():  # a form or a button holds a whole turn
            self.draft = Draft(offers=draft.offers, leads=draft.leads)
        elif self._copies_an_offer():
            self.draft = replace(draft, intents=[one for one in draft.intents if not is_of_a_turn(one)])

    def sheets(self, now: Callable[[], State]) -> Iterator[Sheet]:
        """One at most, unless an undo comes with the turn that is to be played instead. Raises Doubt, or Refused."""
        heard = self._heard(self.draft.flags)
        if not self.draft.intents and _replaces_a_turn(heard):
            yield Sheet(self.base | {"undo": True}, self.lines, heard.remarks())
            yield Sheet(self._new_turn(now()), self.lines)
        elif (document := self._document(heard)).keys() - HEADING:
            yield Sheet(document, self.lines, heard.remarks())

    def _document(self, heard: Heard) -> Document:
        reply = Reply(self.occasion, self.draft, self.base, heard)
        pick = next((one.terms for one in heard.intents if one.kind == "pick" and "figure" in one.terms), None)
        if not pick:
            return reply.document()
        as_part = Reply(self.occasion, self.draft, self.base, self._heard(self.draft.flags - {"offers"}))
        return _numbered(pick, reply, as_part) if 0 < pick["number"] <= len(self.draft.offers) else as_part.document()

    def _new_turn(self, state: State) -> Document:
        """In the position that the undo has left. It is asked about, since it may name only what is to change."""
        if state.turn >= self.occasion.state.turn:
            raise Refused([say(AFTER_THE_UNDO)])
        self.occasion = replace(self.occasion, state=state)
        heard = self._heard(frozenset())
        heard.intents = [one for one in heard.intents if one.kind != "undo"]
        reply = Reply(self.occasion, Draft(), self.base, heard)
        reply.doubts.append(say(WHOLE_TURN))
        return reply.document()

    def _copies_an_offer(self) -> bool:
        typed = " ".join(part.text for part in self.parts if isinstance(part, Words))
        with languages.spoken(self.occasion.language):
            turns = [menu.turn_words(one["orders"]) for one in self.draft.offers if "orders" in one]
        return " ".join(typed.casefold().split()).rstrip(".") in map(str.casefold, turns)

    def _heard(self, flags: frozenset[str]) -> Heard:
        heard = Heard(earlier_talk=list(self.draft.talk))
        for part in self.parts:
            if isinstance(part, Written):
                heard.intents.append(intent_of(part.order, part.line))
            else:
                heard += hear(part.text, part.line, self.occasion, flags)
        return heard


def _replaces_a_turn(heard: Heard) -> bool:
    first, *rest = list(dropwhile(lambda one: one.kind == "rather", heard.intents)) or [Intent("pass")]
    return first.kind == "undo" and bool(rest) and not heard.unplaced and all(one.kind in STEPS for one in rest)


def _numbered(pick: Terms, as_pick: Reply, as_part: Reply) -> Document:
    """A figure picks from the question's list, unless it may also be part of an order."""
    number, picked = pick["number"], as_pick.document()
    is_asked_for = as_pick.draft.is_whole and "loosely" not in pick  # the question said to reply with just a number
    other = None if is_asked_for else _as_it_stands(as_part)
    may_be_part = not are_same(other, picked) if other else "loosely" in pick and as_part.fits_the_draft()
    if not may_be_part:
        return picked
    question = say("Is {number} the number in the list, or part of your order?", number=number)
    raise Doubt([question], filter(None, [picked, other]), matter=Matter.CHOICE)


def _as_it_stands(reply: Reply) -> Document | None:
    """Its likeliest reading, if that takes all of the draft and needs no mending."""
    if reply.heard.unplaced or not reply.fits_the_draft():
        return None
    try:
        return reply.document()
    except Doubt as doubt:
        return doubt.readings[0] if doubt.leads and not doubt.draft.get("was_refused") else None
    except Refused:
        return None


def _joined(parts: Sequence[Written | Words]) -> list[Written | Words]:
    """Words that follow each other as one text, in which each line keeps its number."""
    row: list[Written | Words] = []
    for part in parts:
        if row and isinstance(part, Words) and isinstance(last := row[-1], Words):
            gap = max(1, part.line - last.line - last.text.count("\n"))
            row[-1] = Words(last.text + "\n" * gap + part.text, last.line)
        else:
            row.append(part)
    return row
