"""A draft and the next mail give a document, or a question with the next draft."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile

from engine import State
from engine.words import say
from pbem import languages, menu
from pbem.errors import Fault, Refused
from pbem.language.documents import are_same
from pbem.language.doubt import Doubt, Matter
from pbem.language.draft import Document, Draft
from pbem.language.hearing import hear
from pbem.language.intents import STEPS, Heard, Intent, Terms, intent_of
from pbem.language.occasion import Occasion
from pbem.language.questions import AFTER_THE_UNDO
from pbem.language.reply import WHOLE_TURN, Reply, is_of_a_turn
from pbem.notation import Words, Written

Parts = Sequence[Written | Words]


@dataclass
class Conversation:
    occasion: Occasion
    draft: Draft
    base: Document  # the keys that were YAML
    remarks: Sequence[str] = ()  # of the mail, once it is read
    has_new_turn: bool = False  # whether it opens with an undo, and gives the turn that is to be played instead

    def document(self, parts: Parts) -> Document:
        """Raises Doubt, or Refused."""
        if self._copies_an_offer(parts):
            self.draft = replace(self.draft, intents=[one for one in self.draft.intents if not is_of_a_turn(one)])
        heard = self._heard(parts, self.draft.flags)
        self.remarks, self.has_new_turn = heard.remarks(), not self.draft.flags and _replaces_a_turn(heard)
        if self.has_new_turn:
            return self.base | {"undo": True}
        reply = Reply(self.occasion, self.draft, self.base, heard)
        pick = next((one.terms for one in heard.intents if one.kind == "pick" and "figure" in one.terms), None)
        if not pick:
            return reply.document()
        as_part = Reply(self.occasion, self.draft, self.base, self._heard(parts, self.draft.flags - {"offers"}))
        return _numbered(pick, reply, as_part) if 0 < pick["number"] <= len(self.draft.offers) else as_part.document()

    def new_turn(self, parts: Parts, state: State) -> Document:
        """In the position that the undo has left. It is asked about, since it may name only what is to change."""
        if state.turn >= self.occasion.state.turn:
            raise Refused([Fault(None, say(AFTER_THE_UNDO))])
        self.occasion = replace(self.occasion, state=state)
        heard = self._heard(parts, frozenset())
        heard.intents = [one for one in heard.intents if one.kind != "undo"]
        reply = Reply(self.occasion, Draft(), self.base, heard)
        reply.doubts.append(say(WHOLE_TURN))
        return reply.document()

    def _copies_an_offer(self, parts: Parts) -> bool:
        typed = " ".join(word for part in parts if isinstance(part, Words) for word in part.text.casefold().split())
        with languages.spoken(self.occasion.language):
            turns = [menu.turn_words(one["orders"]) for one in self.draft.offers if "orders" in one]
        return typed.rstrip(".") in map(str.casefold, turns)

    def _heard(self, parts: Parts, flags: frozenset[str]) -> Heard:
        heard = Heard(earlier_talk=list(self.draft.talk))
        for part in _joined(parts):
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
    question = Fault(None, say("Is {number} the number in the list, or part of your order?", number=number))
    raise Doubt([question], filter(None, [picked, other]), {"is_settled": True}, matter=Matter.CHOICE)


def _as_it_stands(reply: Reply) -> Document | None:
    """Its likeliest reading, if that takes all of the draft and needs no mending."""
    if reply.draft.is_settled or reply.heard.unplaced or not reply.fits_the_draft():
        return None
    try:
        return reply.document()
    except Doubt as doubt:
        return doubt.readings[0] if doubt.leads and not doubt.draft.get("was_refused") else None
    except Refused:
        return None


def _joined(parts: Parts) -> list[Written | Words]:
    """Words that follow each other as one text, in which each line keeps its number."""
    row: list[Written | Words] = []
    for part in parts:
        if row and isinstance(part, Words) and isinstance(last := row[-1], Words):
            gap = max(1, part.line - last.line - last.text.count("\n"))
            row[-1] = Words(last.text + "\n" * gap + part.text, last.line)
        else:
            row.append(part)
    return row
