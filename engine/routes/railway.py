"""The map as one company or investor sees it, and the routes that it runs there."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.board import Place, Tile


class Railway(NamedTuple):
    tiles: Mapping[str, Tile]  # by hex, turned as they lie; printed track included
    tokens: frozenset[Place]  # its own, on hexes that have track
    blocked: frozenset[Place]  # cities whose spaces all hold others' tokens
    letter: str  # of the phase
    free_ferries: bool = False
    taiwan_bonus: int = 0


class Route(NamedTuple):
    train: str
    hexes: tuple[str, ...]  # every hex in order, with or without a stop
    stops: tuple[Place, ...]  # every stop in order
    counted: tuple[Place, ...]  # those that earn: all but what an E train skips
    revenue: int


class Run(NamedTuple):
    routes: tuple[Route, ...]
    proven: bool = True

    @property
    def revenue(self) -> int:
        return sum(route.revenue for route in self.routes)
