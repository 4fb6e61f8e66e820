"""The computer player. It needs the engine alone, and gives the same answer for the same position."""

from random import Random
from typing import Any

from engine import State, moves
from engine.selfplay import _Player


def explain(state: State, careful: bool = False) -> tuple[dict[str, Any], list[str]]:
    """The document for whoever is awaited, and the reasons for it."""
    waiting = state.waiting
    if waiting is None:
        raise ValueError("The game is over.")
    if careful and waiting.kind in ("bid", "stock"):
        orders = (waiting.kind == "stock" and moves.sales_to_limit(state, waiting.player)) or ["pass"]
    else:
        orders = _Player(Random(state.turn), whim=0).orders(state, waiting)
    heading = {"player": waiting.player} | ({"company": waiting.company} if waiting.company else {})
    return heading | {"orders": orders}, ["This is the usual move in such a position."]


def advise(state: State, careful: bool = False) -> dict[str, Any]:
    """If `careful`, it spends none of the player's own cash unless the rules force it."""
    return explain(state, careful)[0]
