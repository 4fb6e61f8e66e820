"""The question about words that are not played: the one thing that it asks, what it offers, and the draft it leaves."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

import engine
from engine import Order, split
from engine.words import phrase, say
from pbem import menu
from pbem.errors import Fault, Refused
from pbem.language import documents, standing, turns
from pbem.language.doubt import Doubt, Matter
from pbem.language.draft import Document, Draft
from pbem.language.intents import STEPS, Intent
from pbem.language.options import no_run
from pbem.language.readings import Readings
from pbem.language.thoughts import TWO_WAYS

_BEFORE_THE_USUAL = 3  # so many readings are offered first
_RULED_OUT = -1  # the odds below which a guess is never the one that a yes plays
_WORTH_A_WORD = 2.8
_LEFT_OUT = phrase("{words} is left out, since the referee found no legal move in it.")
AFTER_THE_UNDO = phrase("Send your new turn once the last one has been taken back.")
_PLAIN_STEPS = ("lay", "token", "run", "dividend", "buy_train")


class Question:
    """It offers `others` next to the likeliest reading."""

    def __init__(self, readings: Readings, others: Sequence[Document]) -> None:
        self.readings, self.others = readings, others
        self.occasion, self.heard, self.rest = readings.occasion, readings.heard, readings.rest
        self.found = readings.found
        self.first = next(iter(self.found.readings), ())
        self.is_refused = bool(self.found.refusal and not self.first)
        self.has_turn = _is_likely(self.first)
        self.leads = self.has_turn or (bool(others) if self.is_refused else documents.asks_something(self.rest))
        question = turns.question_among(self.found.readings) if self.has_turn else None
        self.asked = question[0] if question else ""
        self.about = self.found.about if self.found.refusal else question and question[1]

    def doubt(self) -> Doubt:
        left_out = [say(_LEFT_OUT, words=one.words) for one in self._left_out]
        if "undo" in self.rest and not self.has_turn and any(one.is_likely for one in self.readings.steps):
            left_out.append(say(AFTER_THE_UNDO))
        faults = [*self._one_thing(), *left_out, *self.heard.not_understood()]
        topics = [*(topic for one in self.readings.row for topic in one.terms.get("topics", ())), *self.heard.topics]
        written = {"orders": turns.orders_of(self.found.written)} if self.is_refused and self.found.written else {}
        return Doubt(faults, self._offers(), self._draft().stored() | written, self.leads, self._matter(), topics)

    def _matter(self) -> Matter:
        if self.is_refused:
            return Matter.REFUSAL
        if self.asked:
            return Matter.CHOICE
        return Matter.READING if self.leads or self.readings.doubts else Matter.TALK

    def _one_thing(self) -> Sequence[Fault | str]:
        """Beside words that were not understood, a lesser doubt is left unsaid."""
        if self.found.refusal and self.is_refused:
            return [self.found.refusal]
        refused = self.found.refusal.text if self.found.refusal and self.found.about else ""
        is_enough = self.heard.unplaced and not self.heard.whole_talk
        lesser = [] if is_enough else [*self.readings.doubts, say(TWO_WAYS)]
        return [text for text in [self.asked, refused, *lesser] if text][:1]

    @cached_property
    def _left_out(self) -> list[Intent]:
        """A likely order that is in no reading must not go missing unsaid."""
        offered = {"pass", *(step.intent.kind for reading in self.found.readings for step in reading)}
        likely = (one for one in self.readings.steps if self.has_turn and (one.odds or 0) > _WORTH_A_WORD)
        return [one for one in likely if one.kind not in offered]

    def _offers(self) -> list[Document]:
        offers = self.readings.offers()
        if self.leads and not (self.has_turn or self.is_refused):
            offers.insert(0, self.rest)
        at = 0 if self.found.refusal or any(step.is_mended for step in self.first) else 1
        offers[at:at] = self.others
        offers[1:1] = self._with_whole_talk()
        offers[:0] = self._as_limit()
        at = _BEFORE_THE_USUAL if self.leads else 0
        offers[at:at] = (self.rest | {"orders": orders} for orders in self._usual())
        offers = list(map(self._in_full, filter(documents.asks_something, offers)))
        distinct = [one for at, one in enumerate(offers) if one not in offers[:at]]
        return self._with_remarks(distinct[: turns.MOST_READINGS])

    def _in_full(self, offer: Document) -> Document:
        """An offer says what happens to the revenue, even where the words did not."""
        company, will_run = self.occasion.state.companies.get(self.occasion.operator), self.occasion.is_before_the_run
        kinds = [split(order)[0] for order in offer.get("orders", ())]
        if not (will_run and company and company.trains and kinds and set(kinds) <= {*_PLAIN_STEPS, "pass"}):
            return offer
        orders = [*offer["orders"], *(order for order in menu.USUAL if split(order)[0] not in kinds)]
        return offer | {"orders": [one for kind in _PLAIN_STEPS for one in orders if split(one)[0] == kind]}

    def _as_limit(self) -> Iterator[Document]:
        """`up to 90` may be a bid, or the most that the referee may bid, which never costs more."""
        for bid in self.readings.row:
            if "or-limit" in bid.terms and self.occasion.state.auction:
                yield self.rest | {"standing": standing.standing_of([bid.but(kind="limit")], self.occasion, [])}

    def _with_whole_talk(self) -> Iterator[Document]:
        """What reads as an order within talk may be more of that talk."""
        row = list(self.readings.row)
        for cut, whole in self.heard.whole_talk[:1]:
            before = row[: row.index(cut)] if cut in row else []
            with suppress(Refused):
                yield from Readings([*before, whole], self.occasion, self.readings.base).legal()[:1]

    def _usual(self) -> Iterator[list[Order]]:
        """What words that name nothing may mean: a pass, or any answer to the game's own question."""
        is_answer = self.occasion.asked not in ("stock", "operate")
        is_open = self.occasion.on_turn and self.heard.unplaced and "standing" not in self.rest
        if not is_open or (self.is_refused and not is_answer):
            return
        turn, steps = engine.begin(self.occasion.state, no_run), self.readings.steps
        if (is_answer or all(one.odds is not None for one in steps)) and turn.moves("pass"):
            yield ["pass"]
        if is_answer and all(step.intent.kind != "bid" for step in self.first):
            yield from ([move.order] for move in turn.moves())

    @cached_property
    def _remarks(self) -> list[str]:
        others = (one for one in self.readings.row if one not in self.readings.steps and one.is_likely)
        taken = [*(step.intent for step in self.first if self.has_turn), *others]
        return self.heard.talk([one for one in taken if one.kind != "explain"])

    @cached_property
    def _talk(self) -> list[str]:
        """Once talk is on offer, other unknown words are likelier to be an answer."""
        unknown = [] if self.heard.earlier_talk else self._remarks
        known = (one for one in self.heard.remarks() if not any(one in other for other in unknown))
        as_typed = sorted([*unknown, *known], key="\n".join(self.heard.typed).find)
        return list(filter(None, dict.fromkeys([*self.heard.earlier_talk, *as_typed])))

    def _with_remarks(self, offers: list[Document]) -> list[Document]:
        """They reach the table only by an offer that says so, and that no yes is for. Players learn its number."""
        pieces = (one + " …" if one[-1].isalnum() else one for one in self._talk)
        if not (talk := " ".join(pieces).removesuffix(" …")[: documents.LONGEST_TALK]):
            return offers
        told = documents.with_talk(offers[0] if self.leads else self.rest, talk)
        is_whole = self.leads and not self.asked
        offers.insert(1 if is_whole else len(offers) if self.leads or self.is_refused or self.first else 0, told)
        return offers

    def _draft(self) -> Draft:
        intents = [self._as_asked(one) for one in self.readings.row if self._is_kept(one)]
        intents += [self._as_asked(turns.HOME)] if self.about is turns.HOME else []
        unplaced = [one for one in self._remarks if intents and not one.endswith("?")]
        was_refused = bool(self.found.refusal or self._left_out) or any(step.is_mended for step in self.first)
        return Draft(intents, unplaced=unplaced, rest=self.readings.base, was_refused=was_refused, talk=self._talk)

    def _as_asked(self, intent: Intent) -> Intent:
        """A purchase of a company that nobody has founded is asked about as its founding."""
        founds = any(step.intent == intent and split(step.order)[0] == "found" for step in self.first)
        return intent.but(kind="found" if founds else intent.kind, asked=intent == self.about, doubt="")

    def _is_kept(self, intent: Intent) -> bool:
        is_offered = not self.first or intent.kind not in STEPS or any(intent == step.intent for step in self.first)
        is_open = self.asked and intent.kind in STEPS and (intent.odds or 0) > _RULED_OUT  # no reading was put to a yes
        return intent.odds is None or (intent.is_likely and is_offered) or bool(is_open) or intent in self._left_out


def _is_likely(reading: turns.Reading) -> bool:
    intents = [step.intent for step in reading]
    return any(one.is_likely for one in intents) and all((one.odds or 0) > _RULED_OUT for one in intents)
