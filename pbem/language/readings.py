"""A row of intents as one document, if every word is understood and they allow only one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from engine.words import say
from pbem.language import conditions, documents, rivals, turns
from pbem.language.amendments import amended
from pbem.language.draft import Document
from pbem.language.intents import Heard, Intent
from pbem.language.occasion import Occasion

_WITHHOLD = Intent("dividend", {"choice": "withhold"})
_MAY_WITHHOLD = _WITHHOLD.but(odds=-0.3)  # words that name nothing may say so


@dataclass
class Readings:
    """`base` is what the mail holds beside its intents, and `heard` has what was not understood of it."""

    row: Sequence[Intent]
    occasion: Occasion
    base: Document
    heard: Heard = field(default_factory=Heard)
    doubts: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.doubts = list(self.doubts)
        self.row = rivals.weighed(self.row, self.doubts, bool(self.doubts or self.heard.unplaced))
        likely = [one for one in self.row if one.is_likely]
        self.rest = documents.beside_the_turn(self.base, likely, self.occasion, self.doubts)
        self.doubts += (one.doubt for one in likely if one.doubt and not _is_step(one))
        self.steps = list(filter(_is_step, self.row))
        if self.occasion.on_turn and not self.steps and "standing" not in self.rest and any(map(_leaves_out, self.row)):
            self.steps = [Intent("pass")]
            is_at_trains = self.occasion.asked == "operate" and not self.occasion.is_before_the_run
            is_over = is_at_trains and any(one.kind in ("done", "buy_train") for one in self.row)
            self.doubts += [] if is_over else [say("Your mail names no step to take.")]

    @cached_property
    def found(self) -> turns.Found:
        steps = self._with_dividend(conditions.first_legal(self.steps, self.occasion) if self.steps else [])
        found = turns.find(steps, self.occasion) if steps else turns.Found()
        for mended in self._mended(steps, found.about) if found.about else ():
            found.readings = found.readings or turns.find(mended, self.occasion).readings
        return found

    def _with_dividend(self, steps: list[Intent]) -> list[Intent]:
        occasion, others = self.occasion, [one for one in steps if one.kind != "dividend"]
        if occasion.operator in occasion.state.investors:  # it has no choice
            return others if any(one.kind == "run" for one in steps) else steps
        is_said = any(one.kind == "dividend" and one.odds is None for one in steps)
        return [*steps, _MAY_WITHHOLD] if self.heard.unplaced and self._will_earn(steps) and not is_said else steps

    def _will_earn(self, steps: list[Intent]) -> bool:
        company = self.occasion.state.companies.get(self.occasion.operator)
        has_train = company and (company.trains or any(one.kind == "rocket" for one in steps))
        return bool(has_train) and self.occasion.asked == "operate"

    def _mended(self, steps: list[Intent], refused: Intent) -> Iterable[list[Intent]]:
        """A step that is refused for the second time may be meant to go."""
        if refused.kind == "buy_train":
            yield amended(steps, [_WITHHOLD.but(doubt=say("It can pay for that only if it withholds. Shall it?"))])
        if refused.asked:
            yield [one for one in steps if one is not refused] or [Intent("pass")]

    def offers(self) -> list[Document]:
        """A document for each legal turn that it may mean."""
        return [self.rest | {"orders": turns.orders_of(one)} for one in self.found.readings]

    def legal(self) -> list[Document]:
        """The same, or none if the words as they stand are refused."""
        if self.found.refusal or any(step.is_mended for one in self.found.readings[:1] for step in one):
            return []
        return self.offers() if self.steps else [self.rest]

    def may_mean(self, document: Document) -> bool:
        return any(documents.are_same(document, one) for one in self.offers() or [self.rest])

    def document(self) -> Document | None:
        """None if there is anything to ask. Out of turn, the orders are given as they stand, to be refused."""
        if self.heard.unplaced or self.doubts or any(one.odds is not None for one in self.row):
            return None
        if not self.steps:
            return self.rest
        found = self.found
        if not self.occasion.on_turn:
            return self.rest | {"orders": turns.orders_of(found.written) or ["pass"]}
        is_sure = found.readings and not found.refusal and not turns.question_among(found.readings)
        return self.rest | {"orders": turns.orders_of(found.readings[0])} if is_sure else None


def _is_step(intent: Intent) -> bool:
    """Of the turn at hand."""
    return intent.is_for_now and "not" not in intent.terms


def _leaves_out(intent: Intent) -> bool:
    return (intent.is_for_now and "not" in intent.terms) or intent.step == ("done", None)
