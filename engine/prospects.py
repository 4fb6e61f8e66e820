"""What the operator's trains would earn after each tile or token."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from engine import income, layout, operating
from engine.game import Game
from engine.orders import Order, split
from engine.routes import best_routes
from engine.state import State

EFFORT = 2000


class Earning(NamedTuple):
    revenue: int  # without the share bonus
    proven: bool  # if not, the trains earn at least this


def earnings(state: State, orders: Sequence[Order], effort: int = EFFORT) -> list[Earning | None]:
    """For each legal order of an operating turn: after a tile or a token the best run, else None.

    `effort` bounds all the searches together, in counted steps of about a millisecond.
    """
    polls = count()

    def after(order: Order) -> Earning:
        game, name = Game(state.copy()), state.current.operator
        operating.give(game, *split(order))
        run = best_routes(layout.railway(game.state, name), income.trains_of(state, name), lambda: next(polls) > effort)
        return Earning(run.revenue, run.proven)

    return [after(order) if split(order)[0] in ("lay", "token") else None for order in orders]
