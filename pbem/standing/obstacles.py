"""Trying turns for later on the position as it stands, so that a slip is found while its writer is still there."""

from collections.abc import Iterator

from engine import Illegal, Search, State, operating, upcoming
from engine.words import say, together
from pbem import menu
from pbem.standing.instruction import Instruction, Proxy, Stopped
from pbem.standing.operating import NextTurn
from pbem.standing.plan import Plan
from pbem.standing.sales import whole_turns
from pbem.standing.telling import as_given


def obstacles(plan: Plan, state: State, player: str, search: Search) -> Iterator[str]:
    """An operator's turn is tried after those that come before it."""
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
