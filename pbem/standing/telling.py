"""A player's standing orders in words that they can send back, and what they should know about them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from engine import State, operating, split, upcoming
from engine.words import listed, say, together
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
            yield say(
                "When {operator}'s turn resumes, it is finished with: {orders}.",
                operator=one.operator,
                orders=menu.turn_words(one.value),
            )
        elif one.operator:
            rounds.setdefault(_first_round(one, state), []).append(one.operator)
    for number, operators in rounds.items():
        names = listed(dict.fromkeys(operators), "and")
        if number:
            yield say("The orders for {operators} start in operating round {round}.", operators=names, round=number)
        else:
            yield say("The orders for {operators} wait for a first turn.", operators=names)
    if any(one.halt == ASLEEP for one in plan):
        yield say("They sleep until you next send orders or standing orders.")


def _of_stock(orders: StockOrders, state: State) -> Iterator[str]:
    if state.stock_round and orders.round == state.stock_rounds:
        yield say("The stock orders are for stock round {round}, which is under way.", round=orders.round)
    else:
        yield say("The stock orders are for stock round {round}, when it comes.", round=orders.round)
    for name, terms in orders.seen.items():
        limit = {"company": name, "price": terms["price"]}
        yield say("A sale of {company} stops if its price is below ¥{price}, except by your own sales.", **limit)
        if terms["hands_over"]:
            yield say("Your sales may lose you the directorship of {company}.", company=name)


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
                yield _dropped(together(menu.standing_words({"stock": lost}), "; "))
        elif old.operator and (new := (given or {}).get(old.operator)):
            was, now = (old.value[0], new[0]) if old.key == "next" else (old.value, new)
            kinds = {split(order)[0] for order in now} | {"pass"}
            if lost := [order for order in was if split(order)[0] not in kinds and order not in menu.USUAL]:
                yield _dropped(together([old.operator, menu.turn_words(lost)], ": "))


def _dropped(orders: str) -> str:
    return say("This replaces your earlier orders, and drops: {orders}. To keep that, send it all.", orders=orders)
