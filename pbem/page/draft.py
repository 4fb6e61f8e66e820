"""The orders chosen so far. Any one can be changed or taken back, and those after it stay while they are legal."""

import json
from collections.abc import Callable, Collection, Sequence
from functools import cached_property, lru_cache
from typing import Any

from engine import Illegal, Order, Outcome, State, TurnSoFar, play, split
from engine.orders import checked
from engine.questions import MERGER, QUESTIONS
from engine.refusal import allows, refused
from engine.words import say
from pbem import menu
from pbem.page.markup import Click
from pbem.report.text import upper

Explain = Callable[[State], tuple[dict[str, Any], list[str]]]


@lru_cache(128)
def _then(turn: TurnSoFar, order: str) -> TurnSoFar:
    """A click changes one order, so nearly every position on the screen was there before it."""
    return turn.then(json.loads(order))


def then(turn: TurnSoFar, order: Order) -> TurnSoFar:
    return _then(turn, json.dumps(order))


class Draft:
    def __init__(self, start: TurnSoFar, orders: Sequence[Order]) -> None:
        self.steps = [start]  # before each order, and after the last
        self.left_out: list[str] = []
        for order in orders:
            if not allows(checked, order):  # only what was typed can have a wrong shape
                self.left_out.append(say("An amount must be a whole number above 0."))
                continue
            try:
                _check_heard(self.turn, order)
                self.steps.append(then(self.turn, order))
            except Illegal as refusal:
                said = upper(menu.words(order))
                self.left_out.append(say("“{order}” is left out. {why}", order=said, why=refusal.text))

    @property
    def turn(self) -> TurnSoFar:
        return self.steps[-1]

    @property
    def orders(self) -> list[Order]:
        return self.turn.orders

    def kind(self, place: int) -> str | None:
        return split(self.orders[place])[0] if place < len(self.orders) else None

    def value(self, place: int) -> Any:
        return split(self.orders[place])[1]

    def first(self, kinds: Collection[str], start: int = 0) -> int:
        """The place of the first order of these kinds, or the end."""
        end = len(self.orders)
        return next((place for place in range(start, end) if self.kind(place) in kinds), end)

    def put(self, place: int, *new: Order, over: int = 0) -> Click:
        """The click that puts orders at a place, over as many old ones."""
        return {"orders": [*self.orders[:place], *new, *self.orders[place + over :]]}

    def toggle(self, place: int, order: Order, over: bool) -> tuple[Click, bool]:
        """The click for a choice that a second click takes back, and whether it is chosen."""
        chosen = over and self.orders[place] == order
        return self.put(place, *([] if chosen else [order]), over=over), chosen

    @cached_property
    def whole(self) -> "Draft":
        """What is sent: with nothing chosen, the usual turn, written out."""
        if self.orders:
            return self
        listed = [move.order for move in self.turn.moves()]
        usual: list[Order] = [order for order in menu.USUAL if order in listed]
        return Draft(self.turn, usual or ["pass"] * ("pass" in listed))

    @cached_property
    def ending(self) -> Outcome | Illegal:
        """The result of sending it, or what is still to do."""
        try:
            return self.whole.turn.finish()
        except Illegal as refusal:
            return refusal

    @property
    def state(self) -> State:
        """After the turn, or as far as it has come."""
        return self.ending.state if isinstance(self.ending, Outcome) else self.turn.state


def _check_heard(turn: TurnSoFar, order: Order) -> None:
    """The engine would take these orders, only to set them aside."""
    waiting = turn.state.waiting
    if turn.over or not waiting:
        raise refused("The turn is over or interrupted before it.")
    answers = (waiting.kind, "pass", *MERGER)
    if turn.orders and waiting.kind in QUESTIONS and split(order)[0] not in answers:
        raise refused("A question comes first.")


def suggestion(start: TurnSoFar, explain: Explain) -> tuple[list[Order], list[str]]:
    """The computer's orders; and their words, with its reasons. It takes a question for a turn, so it is asked on."""
    state, first = start.state, start.state.waiting
    orders: list[Order] = []
    reasons: list[str] = []
    while state.waiting and state.waiting.player == start.player:
        document, why = explain(state)
        if orders and Draft(start, [*orders, *document["orders"]]).left_out:
            break
        orders, reasons, was_question = [*orders, *document["orders"]], reasons + why, state.waiting.kind in QUESTIONS
        state = play(state, document, start.search).state
        goes_on = was_question and state.waiting == first and len(orders) > len(document["orders"])
        if not (goes_on or (state.waiting and state.waiting.kind in QUESTIONS)):
            break
    return orders, [upper(menu.turn_words(orders)), *reasons]
