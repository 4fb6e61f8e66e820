"""The one way to advance a game."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from engine import questions, rocket
from engine.document import Document
from engine.events import Event
from engine.game import Game, Order, Search
from engine.refusal import Illegal
from engine.routes import best_routes
from engine.state import State, Waiting


class Outcome(NamedTuple):
    state: State
    events: list[Event]
    played: list[Order]  # written out, so that playing them again needs no search and gives the same state
    set_aside: list[Order]
    unproven: bool  # the search for the best run gave up
    best: int | None  # what the trains could have earned, if they ran for less


def play(
    state: State, document: Mapping[str, Any], search: Search = best_routes, compare: Search | None = None
) -> Outcome:
    """Play a document that passes the order schema, or raise Illegal. `state` is left as it was."""
    waiting = _check_heading(state, document)
    game = Game(state.copy(), search, compare)
    orders = Document(game, waiting.player, document.get("company"), _whole_numbers(document["orders"]))
    orders.play(waiting)
    game.state.turn += 1
    return Outcome(game.state, game.events, game.played, orders.set_aside, game.unproven, game.best)


def _whole_numbers(value: Any) -> Any:
    """To JSON Schema 45.0 is an integer. The state holds none such."""
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return [_whole_numbers(item) for item in value]
    if isinstance(value, dict):
        return {key: _whole_numbers(item) for key, item in value.items()}
    return int(value) if isinstance(value, float) else value


def _check_heading(state: State, document: Mapping[str, Any]) -> Waiting:
    waiting, turn = state.waiting, document.get("turn", state.turn + 1)
    if waiting is None:
        raise Illegal("The game is over.", "orders")
    now = f"{waiting.player} is {questions.task(waiting)}"
    if turn != state.turn + 1:
        was = "has been played" if turn <= state.turn else "has not come yet"
        raise Illegal(f"Turn {turn} {was}. The next is turn {state.turn + 1}: {now}.", "turn")
    if document["player"] != waiting.player:
        raise Illegal(f"It is not {document['player']}'s turn: {now}.", "player")
    if document.get("company") not in _concerned(state, waiting):
        raise Illegal(f"These orders are for {document['company']}, but {now}.", "company")
    if "orders" not in document:
        raise Illegal(f"There are no `orders`: {questions.expected(waiting)}")
    return waiting


def _concerned(state: State, waiting: Waiting) -> set[str | None]:
    """A discard does not name its company, so only the heading can keep it from going to the wrong one."""
    names, turn = {None, waiting.company}, state.operating
    if turn and waiting.kind in questions.MERGER:
        names.add(turn.merging_into)
    if turn and waiting.kind in ("home", "rocket"):
        names.add(turn.operator)
    if waiting.kind == "rocket":
        names.update(rocket.takers(state, waiting.player))
    return names
