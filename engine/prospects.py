"""What the operator's trains would earn after each tile or token.

Few of the choices need a search: not those beyond the trains' range, and only one of those that differ in dead ends.
The rest start from the present best run, which new track leaves in place.
"""

from collections.abc import Hashable, Sequence
from functools import cache
from typing import NamedTuple

from engine import fitting, income, layout, tokens, track
from engine.board import Tile, turned
from engine.game import Game
from engine.orders import Order, split
from engine.routes.nearby import hexes_in_range, live_sides
from engine.routes.search import best_revenue
from engine.state import State

EFFORT = 2000
# A search may use this many times its even share of the effort that is left, since most need far less.
_SHARES = 4


class Earning(NamedTuple):
    revenue: int  # without the share bonus
    proven: bool  # if not, the trains earn at least this


def earnings(state: State, orders: Sequence[Order], effort: int = EFFORT) -> list[Earning | None]:
    """Beside each of these listed orders: after a tile or a token the best run, else None.

    `effort` bounds all the searches together. It is counted, not timed, in steps of about a millisecond.
    """
    choices = {index: order for index, order in enumerate(orders) if split(order)[0] in ("lay", "token")}
    if not choices:
        return [None] * len(orders)
    outlook = _Outlook(state, effort)
    changes = {index: outlook.change(order) for index, order in choices.items()}
    unlike = {change: choices[index] for index, change in changes.items() if change}
    found = {None: outlook.now} | {
        change: outlook.after(order, len(unlike) - done) for done, (change, order) in enumerate(unlike.items())
    }
    return [found[changes[index]] if index in changes else None for index in range(len(orders))]


class _Outlook:
    def __init__(self, state: State, effort: int) -> None:
        self._state, self._name, self._effort = state, state.current.operator, effort
        self._trains = income.trains_of(state, self._name)
        self._railway = railway = layout.railway(state, self._name)
        homes = {hex_id for hex_id, _ in layout.tokens_of(state, self._name)}
        self._in_range = homes | hexes_in_range(railway, self._trains)
        self._live = cache(lambda hex_id: live_sides(railway, hex_id))
        self.now = self._search(state, 0, effort // 2)

    def change(self, order: Order) -> Hashable:
        """What the order changes for the trains; None if nothing."""
        kind, value = split(order)
        if not self._trains or (kind == "lay" and value["hex"] not in self._in_range):
            return None
        if kind == "token":
            return kind, value
        old, new = self._railway.tiles.get(value["hex"]), turned(str(value["tile"]), value["rotation"])
        live = self._live(value["hex"])
        if not new.stops:
            lines = _lines(new, live) - _lines(old, live)
            return (value["hex"], lines) if lines else None
        stops = [(stop.kind, stop.values, stop.spaces, stop.exits & live) for stop in new.stops]
        return value["hex"], *stops, *((old and fitting.new_stops(old, new)) or ())

    def after(self, order: Order, searches_left: int) -> Earning:
        state, (kind, value), floor = self._state.copy(), split(order), self.now.revenue
        if kind == "token":
            tokens.place_token(Game(state), self._name, value)
        else:
            old, new = self._railway.tiles.get(value["hex"]), turned(str(value["tile"]), value["rotation"])
            track.put(state, value["hex"], new.name, value["rotation"])
            if old and len(new.stops) < len(old.stops):  # a route may have stopped at two cities that are now one
                floor = 0
        return self._search(state, floor, self._effort * _SHARES // max(searches_left, _SHARES))

    def _search(self, state: State, floor: int, allowed: int) -> Earning:
        end = self._effort - allowed

        def out_of_time() -> bool:
            self._effort -= 1
            return self._effort < end

        return Earning(*best_revenue(layout.railway(state, self._name), self._trains, floor, out_of_time))


def _lines(tile: Tile | None, live: frozenset[int]) -> frozenset[frozenset[int]]:
    return frozenset(frozenset(line) for line in (tile.track if tile else ()) if live.issuperset(line))
