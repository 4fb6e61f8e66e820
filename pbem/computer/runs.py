"""Routes: the engine's search for the run that is played, and a far quicker guess for comparing choices."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from engine.board import Place
from engine.routes import Railway
from engine.routes.revenue import stop_value
from engine.routes.search import counted
from engine.routes.track import links_from, passable
from engine.tables import TRAINS, Train

_BEAM = 4
_SKIPPED = 2  # the most stops that an express is tried passing

search = counted(150)


class Guess(NamedTuple):
    revenue: int
    routes: tuple[tuple[Place, ...], ...]


class _Stop(NamedTuple):
    value: int
    is_city: bool
    is_passable: bool


def _stop(railway: Railway, place: Place) -> _Stop:
    kind = railway.tiles[place[0]].stops[place[1]].kind
    return _Stop(stop_value(railway, place), kind != "town", passable(railway, place))


def _hops(railway: Railway, stop: Callable[[Place], _Stop], place: Place) -> list[tuple[Place, int, int, bool]]:
    """To where, over which sides, for how much, and whether that is a city."""
    links = links_from(railway, place)
    return [(link.end, link.sides, stop(link.end).value - link.fare, stop(link.end).is_city) for link in links]


class Lines:
    """One railway. Each train in turn grows a route from the tokens, a stop at a time, keeping the richest few."""

    def __init__(self, railway: Railway) -> None:
        self.railway = railway
        # None of these refers to `self`, or a whole game's railways would wait for the garbage collector.
        self.stop = cache(partial(_stop, railway))
        self.hops = cache(partial(_hops, railway, self.stop))
        self._routes: dict[tuple[str, int, bool], tuple[int, int, tuple[Place, ...]]] = {}

    def run(self, trains: tuple[str, ...]) -> Guess:
        """The better of: the longest train chooses freely first; the others go first, each to one side of a token."""
        fleet = sorted(trains, key=lambda name: -TRAINS[name].stops)
        free = self._in_turn([(name, True) for name in fleet])
        if len(fleet) < 2:
            return free
        return max(free, self._in_turn([*((name, False) for name in fleet[:0:-1]), (fleet[0], True)]))

    def _in_turn(self, fleet: list[tuple[str, bool]]) -> Guess:
        total, closed, routes = 0, 0, []
        for name, both_ways in fleet:
            if (key := (name, closed, both_ways)) not in self._routes:
                self._routes[key] = self._route(TRAINS[name], closed, both_ways)
            revenue, closed, stops = self._routes[key]
            total += revenue
            routes.append(stops)
        return Guess(total, tuple(routes))

    def _route(self, train: Train, closed: int, both_ways: bool) -> tuple[int, int, tuple[Place, ...]]:
        """The revenue, the sides that are closed after it, and the stops."""
        best: tuple[int, int, tuple[Place, ...]] = (0, closed, ())
        most_cities = 99 if train.express else train.cities
        lines: list[tuple[int, int, tuple[Place, ...], int]]
        lines = [(self.stop(token).value, closed, (token,), 1) for token in sorted(self.railway.tokens)]
        for length in range(2, train.stops + 1 + _SKIPPED * train.express):
            longer = {}
            for revenue, sides, stops, cities in lines:
                for way in (stops, stops[::-1]) if both_ways and length > 2 else (stops,):
                    if length == 2 or self.stop(way[-1]).is_passable:
                        for end, crossed, value, is_city in self.hops(way[-1]):
                            if not sides & crossed and cities + is_city <= most_cities and end not in way:
                                used = sides | crossed
                                longer[used] = revenue + value, used, (*way, end), cities + is_city
            lines = sorted(longer.values(), reverse=True)[: _BEAM + 2 * (length == 2)]
            for revenue, sides, stops, _ in lines:
                if length > train.stops:
                    revenue -= sum(sorted([self.stop(stop).value for stop in stops])[: length - train.stops])
                if revenue > best[0]:
                    best = revenue, sides, stops
        return best
