"""A player's standing orders in words that they can send back, and what they should know about them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from engine import Illegal, Search, State, operating, split, upcoming
from engine.words import phrase, say, together
from pbem import menu
from pbem.standing.instruction import ASLEEP, STOPPED, Instruction, Proxy, Stopped
from pbem.standing.opening import Bids
from pbem.standing.operating import NextTurn, Rest, in_charge
from pbem.standing.plan import Plan
from pbem.standing.stock import StockOrders, whole_turns


def as_given(instructions: Iterable[Instruction], state: State) -> dict[str, Any]:
    """The `standing` that would give these again."""
    standing: dict[str, Any] = {}
    for one in (one for one in instructions if not isinstance(one, Rest)):
        if one.operator:
            standing.setdefault(one.key, {})[one.operator] = one.value
        else:
            standing[one.key] = one.ahead(state) if isinstance(one, Bids) else one.value
    return standing


def remarks(plan: Plan, state: State, player: str) -> Iterator[str]:
    """They stand apart, so that the orders' own lines hold nothing else."""
    for one in (one for one in plan if one.halt != STOPPED):
        if isinstance(one, StockOrders):
            yield from _of_stock(one, state, player)
        elif isinstance(one, Rest):
            rest = {"operator": one.operator, "orders": menu.turn_words(one.value)}
            yield say("When {operator}'s turn resumes, it is finished with: {orders}.", **rest)
        elif one.operator in operating.operators(state):
            when = {"operators": one.operator, "round": _first_round(one, state)}
            yield say("The orders for {operators} start in operating round {round}.", **when)
    if any(one.halt == ASLEEP for one in plan):
        yield say("They sleep until you next send orders or standing orders.")


def _first_round(orders: Instruction, state: State) -> int:
    name, turn = orders.operator, state.operating
    begins = turn and turn.operator == name and turn.step == "track"
    on_turn = begins or (isinstance(orders, NextTurn) and orders.fits(state))
    return state.operating_rounds + (not on_turn and name not in upcoming.operators(state))


def _of_stock(orders: StockOrders, state: State, player: str) -> Iterator[str]:
    yield say("The stock orders are for stock round {round}.", round=orders.round)
    for entry in orders.left(state, player):
        name = entry["buy"] if "until" in entry and entry["until"] == "floats" else ""
        if state.float_on == "director" and (director := in_charge(state, name)) not in (None, player):
            text = phrase(
                "Only the shares of its director, {director}, float {company}. Yours count once you take it over."
            )
            yield say(text, director=director, company=name)
    for name, terms in orders.seen.items():
        limit = {"company": name, "price": terms["price"]}
        yield say("A sale of {company} stops if its price is below ¥{price}, except by your own sales.", **limit)
        if terms["hands_over"]:
            yield say("Your sales may lose you the directorship of {company}.", company=name)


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


def obstacles(plan: Plan, state: State, player: str, search: Search) -> Iterator[str]:
    """Turns for later are tried now, each after those before it, to find a slip while its writer is still there."""
    for one in list(_for_later(plan, state)):
        try:
            ahead = upcoming.on_turn(state, one.operator) if one.operator else upcoming.on_stock_turn(state, player)
            after = one.play(Proxy(ahead, search, plan.always)).state
        except (Illegal, Stopped) as refusal:
            words = together(menu.standing_words(as_given([one], state)), "; ")
            fault = say("As things stand, these orders could not be played: {orders}.", orders=words)
            kept = say("They are kept, in case that changes by then; if it does not, you will be asked.")
            yield together([fault, refusal.text, kept])
        else:
            # Questions and a stock round leave a position that cannot be foreseen.
            state = after if one.operator and after.waiting and after.waiting.kind == "operate" else state


def _for_later(plan: Plan, state: State) -> Iterator[Instruction]:
    """A `next` for the turn under way is played as soon as it can be. A repeated purchase cannot be foreseen."""
    stock = plan.instructions.get(("stock", ""))
    if stock and not stock.halt and state.stage == "play" and whole_turns(stock.value[0]):
        yield stock
    for name in dict.fromkeys([*upcoming.operators(state), *operating.operators(state)]):
        one = plan.instructions.get(("next", name))
        if isinstance(one, NextTurn) and not one.halt and not one.fits(state):
            yield one
