"""A player's standing orders in words that they can send back, and what they should know about them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from engine import State, operating, split, upcoming
from engine.words import listed
from pbem import menu
from pbem.standing.instruction import ASLEEP, STOPPED, Instruction
from pbem.standing.opening import Bids
from pbem.standing.operating import NextTurn, Rest
from pbem.standing.plan import Plan
from pbem.standing.stock import StockOrders


def as_given(instructions: Iterable[Instruction], state: State) -> dict[str, Any]:
    """The `standing` that would give these again."""
    standing: dict[str, Any] = {}
    for one in (one for one in instructions if not isinstance(one, Rest)):
        if one.operator:
            standing.setdefault(one.key, {})[one.operator] = one.value
        else:
            standing[one.key] = one.ahead(state) if isinstance(one, Bids) else one.value
    return standing


def remarks(plan: Plan, state: State) -> Iterator[str]:
    """Which round each is for. They stand apart, so that the orders' own lines hold nothing else."""
    rounds = dict[int | None, list[str]]()
    for one in (one for one in plan if one.halt != STOPPED):
        if isinstance(one, StockOrders):
            yield from _of_stock(one, state)
        elif isinstance(one, Rest):
            yield f"When {one.operator}'s turn resumes, it is finished with: {menu.turn_words(one.value)}."
        elif one.operator:
            rounds.setdefault(_first_round(one, state), []).append(one.operator)
    for number, operators in rounds.items():
        names = listed(dict.fromkeys(operators), "and")
        if number:
            yield f"The orders for {names} start in operating round {number}."
        else:
            yield f"The orders for {names} wait for a first turn."
    if any(one.halt == ASLEEP for one in plan):
        yield "They sleep until you next send orders or standing orders."


def _of_stock(orders: StockOrders, state: State) -> Iterator[str]:
    if state.stock_round and orders.round == state.stock_rounds:
        yield f"The stock orders are for stock round {orders.round}, which is under way."
    else:
        yield f"The stock orders are for stock round {orders.round}, when it comes."
    for name, terms in orders.seen.items():
        yield f"A sale of {name} stops if its price is below ¥{terms['price']}, except by your own sales."
        if terms["hands_over"]:
            yield f"Your sales may lose you the directorship of {name}."


def _first_round(orders: Instruction, state: State) -> int | None:
    name, turn = orders.operator, state.operating
    if name not in operating.operators(state):
        return None
    begins = turn and turn.operator == name and turn.step == "track"
    on_turn = begins or (isinstance(orders, NextTurn) and orders.fits(state))
    return state.operating_rounds + (not on_turn and name not in upcoming.operators(state))


def displaced(plan: Plan, standing: Mapping[str, Any]) -> Iterator[str]:
    """New orders take the place of the old, though they may have been meant to add to them."""
    for old in (one for one in plan if not one.halt):
        given = standing.get(old.key)
        if isinstance(old, StockOrders) and given and not standing.get("append"):
            if lost := [entry for entry in old.value if entry not in given]:
                words = "; ".join(menu.standing_words({"stock": lost}))
                yield f"This replaces your earlier stock orders, and drops: {words}. To keep that, send it all."
        elif old.operator and (new := (given or {}).get(old.operator)):
            was, now = (old.value[0], new[0]) if old.key == "next" else (old.value, new)
            kinds = {split(order)[0] for order in now} | {"pass"}
            if lost := [order for order in was if split(order)[0] not in kinds and order not in menu.USUAL]:
                words = menu.turn_words(lost)
                yield f"This replaces {old.operator}'s earlier orders, and drops: {words}. To keep that, send it all."
