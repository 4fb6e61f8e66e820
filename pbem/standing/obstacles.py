"""Trying turns for later on the position as it stands, so that a slip is found while its writer is still there."""

from collections.abc import Iterator

from engine import Illegal, Search, State, operating, upcoming
from engine.words import phrase, say, together
from pbem import menu
from pbem.standing import sales
from pbem.standing.instruction import Proxy, Stopped, first_legal
from pbem.standing.operating import NextTurn, in_charge
from pbem.standing.plan import Plan
from pbem.standing.sales import whole_turns
from pbem.standing.stock import StockOrders

_KEPT = phrase("They are kept, in case that changes by then; if it does not, you will be asked.")


def obstacles(plan: Plan, state: State, player: str, search: Search) -> Iterator[str]:
    stock = plan.instructions.get(("stock", ""))
    if isinstance(stock, StockOrders) and not stock.halt and state.stage == "play":
        yield from _of_floating(stock, state, player)
        yield from sales.losses(stock.seen, sales.terms(stock.value, state, player), state)
        yield from _of_stock(stock, state, player, search)
    yield from _of_operators(plan, state, player, search)


def _of_floating(orders: StockOrders, state: State, player: str) -> Iterator[str]:
    for entry in orders.left(state, player):
        aim = entry["buy"] if "until" in entry and entry["until"] == "floats" else ""
        if state.float_on == "director" and (director := in_charge(state, aim)) not in (None, player):
            yield say(
                "Only the shares of its director, {director}, float {company}. Yours count once you take it over.",
                director=director,
                company=aim,
            )


def _of_stock(orders: StockOrders, state: State, player: str, search: Search) -> Iterator[str]:
    """Each whole turn after the one before it. What follows a repeated purchase cannot be foreseen."""
    for entry in orders.left(state, player):
        if not (turns := whole_turns(entry)):
            return
        try:
            state = first_legal(turns, Proxy(upcoming.on_stock_turn(state, player), search).play).state
        except Illegal as refusal:
            fault = say(
                "As things stand, these orders could not be played: {orders}.", orders=menu.turn_words(turns[0])
            )
            yield together([fault, refusal.text, say(_KEPT)])
            return


def _of_operators(plan: Plan, state: State, player: str, search: Search) -> Iterator[str]:
    """Each `next` after those that come before it. One for the turn under way is played as soon as it can be."""
    order = dict.fromkeys([*upcoming.operators(state), *operating.operators(state)])
    given = (plan.instructions.get(("next", name)) for name in order if in_charge(state, name) == player)
    for one in [one for one in given if isinstance(one, NextTurn) and not one.halt and not one.fits(state)]:
        try:
            after = one.play(Proxy(upcoming.on_turn(state, one.operator), search, plan.always)).state
        except (Illegal, Stopped) as refusal:
            why = refusal.why if isinstance(refusal, Stopped) else refusal.text
            fault = say("As things stand, your orders for {operator} could not be played.", operator=one.operator)
            yield together([fault, why, say(_KEPT)])
        else:
            # Questions and a stock round leave a position that cannot be foreseen.
            state = after if after.waiting and after.waiting.kind == "operate" else state
