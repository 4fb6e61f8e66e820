"""A draft and the next mail give a document, or a question with the next draft."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.words import say
from pbem import languages, menu
from pbem.errors import Fault, Refused
from pbem.language.documents import are_same
from pbem.language.doubt import Doubt, Matter
from pbem.language.draft import Document, Draft
from pbem.language.hearing import hear
from pbem.language.intents import Heard, Terms, intent_of
from pbem.language.occasion import Occasion
from pbem.language.reply import Reply, is_of_a_turn
from pbem.notation import Words, Written

Parts = Sequence[Written | Words]


@dataclass
class Conversation:
    occasion: Occasion
    draft: Draft
    base: Document  # the keys that were YAML
    remarks: Sequence[str] = ()  # of the mail, once it is read

    def document(self, parts: Parts) -> Document:
        """Raises Doubt, or Refused."""
        if self._copies_an_offer(parts):
            self.draft = replace(self.draft, intents=[one for one in self.draft.intents if not is_of_a_turn(one)])
        reply = self._reply(parts, self.draft.flags)
        self.remarks = reply.heard.remarks()
        pick = next((one.terms for one in reply.heard.intents if one.kind == "pick" and "figure" in one.terms), None)
        if not pick:
            return reply.document()
        as_part = self._reply(parts, self.draft.flags - {"offers"})
        return _numbered(pick, reply, as_part) if 0 < pick["number"] <= len(self.draft.offers) else as_part.document()

    def _copies_an_offer(self, parts: Parts) -> bool:
        typed = " ".join(word for part in parts if isinstance(part, Words) for word in part.text.casefold().split())
        with languages.spoken(self.occasion.language):
            turns = [menu.turn_words(one["orders"]) for one in self.draft.offers if "orders" in one]
        return typed.rstrip(".") in map(str.casefold, turns)

    def _reply(self, parts: Parts, flags: frozenset[str]) -> Reply:
        heard = Heard(earlier_talk=list(self.draft.talk))
        for part in _joined(parts):
            if isinstance(part, Written):
                heard.intents.append(intent_of(part.order, part.line))
            else:
                heard += hear(part.text, part.line, self.occasion, flags)
        return Reply(self.occasion, self.draft, self.base, heard)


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
    """Paragraphs that follow each other as one text, in which each line keeps its number."""
    row: list[Written | Words] = []
    for part in parts:
        if row and isinstance(part, Words) and isinstance(last := row[-1], Words):
            gap = max(2, part.line - last.line - last.text.count("\n"))
            row[-1] = Words(last.text + "\n" * gap + part.text, last.line)
        else:
            row.append(part)
    return row
