"""Turns that have yet to come."""

from engine import operating
from engine.refusal import refused
from engine.state import State, StockRound, Turn, Waiting
from engine.words import phrase


def operators(state: State) -> list[str]:
    """Who is still to be asked for a turn in this operating round, in order. Before the first round, nobody."""
    if state.operating is None:
        return []
    place = state.place_in_order(state.operating.operator)
    names = [name for name in operating.operators(state) if state.place_in_order(name) > place]
    if state.operating_rounds == state.last_round and state.marker:
        names = [name for name in names if state.place_in_order(name) <= state.place_in_order(state.marker)]
    return [name for name in names if name in state.companies or state.phase < "B3"]


def operators_of(state: State, player: str) -> list[str]:
    return [name for name in operators(state) if state.in_charge(name) == player]


def on_turn(state: State, operator: str) -> State:
    """The position as it stands, but with this operator's turn beginning: for trying out orders ahead of time."""
    if state.stage != "play" or operator not in operating.operators(state):
        raise refused("{operator} does not operate as things stand.", operator=operator)
    if operator in state.investors and state.phase >= "B3":
        text = phrase("{investor} has no more turns: investors neither build nor run from phase B3 on.")
        raise refused(text, investor=operator)
    ahead = state.copy()
    ahead.stock_round, ahead.stock_round_due, ahead.removing = None, False, None
    ahead.operating, ahead.waiting = Turn(operator), Waiting(state.in_charge(operator), "operate", operator)
    return ahead


def on_stock_turn(state: State, player: str) -> State:
    """The same for a player's turn in this stock round or, between rounds, the next."""
    if state.stage != "play":
        raise refused("No stock turn can be tried as things stand.")
    ahead = state.copy()
    ahead.stock_rounds += not state.stock_round
    ahead.stock_round, ahead.waiting = StockRound(player), Waiting(player, "stock")
    return ahead
