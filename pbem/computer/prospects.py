"""Track that is not built yet: what lies beyond an open end, and how far apart two railways are."""

from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from engine import State, layout
from engine.board import COLOURS, HEXES, PRINTED, Place, Tile, opposite, turned
from engine.routes import Railway
from engine.routes.revenue import stop_value
from engine.routes.track import passable
from engine.state import Company, shallow
from engine.tables import INVESTORS
from engine.tokens import home_city
from pbem.computer.runs import Lines

# What a site's stop earns once it has been built up.
PROMISE = {
    "city": 30,
    "two-cities": 40,
    "shanghai": 45,
    "town": 16,
    "two-towns": 18,
    "town-or-city": 28,
    "two-towns-or-two-cities": 38,
}
BEIJING, _BEIJING_PROMISE = "F8", 50
_DEPTH = 4  # in hexes
_PER_TILE, _PER_STOP, _SECOND_WAY = 0.72, 0.8, 0.35
FAR = 9.0  # in tiles


class Prospect(NamedTuple):
    worth: float
    goal: str = ""  # the hex of the stop that adds most to it
    goal_worth: float = 0

    def times(self, factor: float, less: float = 0) -> "Prospect":
        return Prospect(max(0, self.worth * factor - less), self.goal, self.goal_worth * factor)

    def after(self, hex_id: str, worth: float) -> "Prospect":
        """With a stop on the way to it."""
        if not worth:
            return self
        rest = self.times(_PER_STOP)
        return Prospect(rest.worth + worth, *((hex_id, worth) if worth >= rest.goal_worth else rest[1:]))


_NOTHING = Prospect(0)


def _wait(tile: Tile, colour: str) -> int:
    """How many colours must come before the tile can be upgraded."""
    return max(0, COLOURS.index(tile.colour) + 1 - COLOURS.index(colour)) if tile.upgrades else len(COLOURS)


@cache
def _open_sides(hex_id: str, sides: tuple[int, ...] = tuple(range(6))) -> tuple[int, ...]:
    site = HEXES[hex_id]
    return tuple(side % 6 for side in sides if site.neighbours[side % 6] and side % 6 != site.barrier)


def stops_away(lines: Lines, most: int) -> dict[Place, int]:
    """How far each stop is from a token, up to `most`."""
    away = dict.fromkeys(sorted(lines.railway.tokens), 0)
    queue = list(away)
    for place in queue:
        for end, *_ in lines.hops(place):
            if end not in away:
                away[end] = away[place] + 1
                queue += [end] * (away[end] < most and lines.stop(end).is_passable)
    return away


class Prospects:
    """The map beyond one railway's track."""

    def __init__(self, railway: Railway, colour: str, reached: Container[Place] = ()) -> None:
        self.railway, self._colour, self._reached = railway, colour, reached
        self.beyond = cache(self._beyond)

    def _beyond(self, hex_id: str, side: int, depth: int = _DEPTH) -> Prospect:
        """The best line that leaves the hex by this side. Each tile still to lay and each stop on the way dims it."""
        there = HEXES[hex_id].neighbours[side]
        return self._entering(there, opposite(side), depth - 1) if there and depth else _NOTHING

    def promise(self, hex_id: str) -> float:
        tile = self.railway.tiles.get(hex_id)
        if not tile:
            return PROMISE.get(HEXES[hex_id].site, 0)
        if not tile.stops:
            return 0
        if tile.stops[0].kind == "town" and not HEXES[hex_id].fixed:
            return PROMISE["town"]
        promised = _BEIJING_PROMISE if hex_id == BEIJING else PROMISE.get(HEXES[hex_id].site, 0)
        return max(stop_value(self.railway, (hex_id, 0)), promised)

    def _best(self, hex_id: str, sides: Iterable[int], depth: int) -> Prospect:
        return max([self.beyond(hex_id, side, depth) for side in sides], default=_NOTHING)

    def _entering(self, hex_id: str, side: int, depth: int) -> Prospect:
        site, tile = HEXES[hex_id], self.railway.tiles.get(hex_id)
        if not tile:
            onward = self._best(hex_id, _open_sides(hex_id, (side + 2, side + 3, side + 4)), depth)
            return onward.after(hex_id, self.promise(hex_id)).times(_PER_TILE, site.cost * 0.15)
        if not tile.stops:
            if side in tile.exits:
                ends = [a + b - side for a, b in tile.track if side in (a, b)]
                return self._best(hex_id, ends, depth).times(1, site.ferry)
            return self._best(hex_id, sorted(tile.exits), depth).times(0.4 ** (1 + _wait(tile, self._colour)))
        index = next((index for index, stop in enumerate(tile.stops) if side in stop.exits), 0)
        joined = 1 if side in tile.exits else 0.6 * 0.5 ** _wait(tile, self._colour) * bool(tile.upgrades)
        if (hex_id, index) in self._reached:
            return _NOTHING.after(hex_id, self.promise(hex_id)).times(joined * _SECOND_WAY)
        exits = sorted(tile.stops[index].exits - {side}) if passable(self.railway, (hex_id, index)) else []
        return self._best(hex_id, exits, depth).after(hex_id, self.promise(hex_id)).times(joined)


class Gap(NamedTuple):
    tiles: float  # still to lay; terrain and upgrades count for more
    hexes: tuple[str, ...]  # where


def gap(state: State, investor: str, company: str) -> Gap:
    """What it takes to join an investor to a company, which need not be founded."""
    goals = state.companies[company].tokens if company in state.companies else ()
    laid = frozenset(state.tiles.items())
    return _gap(laid, state.rules.colour, INVESTORS[investor].home, goals or (home(state, company),))


def home(state: State, company: str) -> Place:
    hex_id, city = home_city(state, company)
    return hex_id, max(0, city)


@lru_cache(maxsize=256)
def _gap(laid: frozenset[tuple[str, tuple[str, int]]], colour: str, start: str, goals: tuple[Place, ...]) -> Gap:
    tiles, cities = PRINTED | {hex_id: turned(*tile) for hex_id, tile in laid}, dict(goals)
    if start in cities:
        return Gap(0, ())
    queue: list[tuple[float, str, int, tuple[str, ...]]] = [(0, start, -1, ())]
    seen = set()
    while queue and queue[0][0] < FAR:
        cost, hex_id, side, built = heappop(queue)
        if not hex_id:
            return Gap(cost, built)
        if (hex_id, side) in seen:
            continue
        seen.add((hex_id, side))
        if hex_id in cities:
            tile = tiles.get(hex_id)
            more = 0 if tile and side in tile.stops[max(0, cities[hex_id])].exits else _work(hex_id, tile, colour)
            heappush(queue, (cost + more, "", 0, built + (hex_id,) * bool(more)))
            continue
        for out, more in _ways(tiles, colour, hex_id, side):
            if there := HEXES[hex_id].neighbours[out]:
                heappush(queue, (cost + more, there, opposite(out), built + (hex_id,) * bool(more)))
    return Gap(FAR, ())


def _work(hex_id: str, tile: Tile | None, colour: str) -> float:
    if not tile:
        return 1 + HEXES[hex_id].cost / 80
    return (1.3 if tile.stops else 1.6) + _wait(tile, colour) * (0.7 if tile.upgrades else FAR)


def _ways(tiles: Mapping[str, Tile], colour: str, hex_id: str, side: int) -> Iterator[tuple[int, float]]:
    """Each side to leave by, and the work that it takes. `side` is -1 in the investor's home."""
    tile, ready = tiles.get(hex_id), set[int]()
    if tile and tile.stops and side >= 0 and (HEXES[hex_id].fixed or (hex_id == BEIJING and len(tile.stops) > 1)):
        return
    if tile:
        lines = [*map(frozenset, tile.track), *(stop.exits for stop in tile.stops)]
        ready = {out for line in lines if side in line or side < 0 for out in line}
    work = _work(hex_id, tile, colour)
    yield from ((out, 0 if out in ready else work) for out in _open_sides(hex_id) if out != side)


def railway_of(state: State, company: str) -> Railway:
    """A company's railway, as it will be once its home token is down."""
    if company in state.companies and state.companies[company].tokens:
        return layout.railway(state, company)
    sketch = shallow(state)
    newcomer = Company(state.seats[0], 100, 1, 2, "", 0, 0, tokens=(home(state, company),))
    sketch.companies = state.companies | {company: newcomer}
    return layout.railway(sketch, company)._replace(free_ferries=False, taiwan_bonus=0)
