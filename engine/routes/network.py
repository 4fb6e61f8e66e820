"""The links that a railway's trains can use, numbered for searching."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from engine.board import Place
from engine.routes.railway import Railway
from engine.routes.revenue import TRANS_SIBERIAN, TRANS_SIBERIAN_BONUS, stop_value
from engine.routes.track import SIDE_COUNT, Link, links_from, passable

STEPS_BETWEEN_POLLS = 1000


class Hop(NamedTuple):
    """A link in the network's own numbers."""

    end: int
    sides: int
    fare: int
    link: Link


class Path(NamedTuple):
    """A route for some train. Its links are in no order, and may point either way."""

    revenue: int
    sides: int
    links: tuple[Link, ...]


IDLE = Path(0, 0, ())


class OutOfTime(Exception):
    pass


class Budget:
    """Counts work, in steps of about a microsecond, and asks at fixed counts whether to stop."""

    def __init__(self, out_of_time: Callable[[], bool]) -> None:
        self._out_of_time = out_of_time
        self._left = STEPS_BETWEEN_POLLS

    def spend(self, steps: int) -> None:
        self._left -= steps
        while self._left <= 0:
            self._left += STEPS_BETWEEN_POLLS
            if self._out_of_time():
                raise OutOfTime


def bits(mask: int) -> Iterator[int]:
    """The numbers in a set, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Network:
    """Stops are numbered richest first, and hex sides outwards from the tokens. Sets of either are bit masks."""

    def __init__(self, railway: Railway, most_links: int = SIDE_COUNT) -> None:
        links = _connected(railway, most_links)
        places = sorted(links, key=lambda place: -stop_value(railway, place))
        number = {place: index for index, place in enumerate(places)}
        sides = _contested_sides([link for found in links.values() for link in found])
        self.values = [stop_value(railway, place) for place in places]
        self.towns = [railway.tiles[hex_id].stops[index].kind == "town" for hex_id, index in places]
        self.passable = [passable(railway, place) for place in places]
        self.tokens = sum(1 << number[place] for place in railway.tokens)
        # Both ends, or a set that no route can hold.
        self.trans_siberian = sum(1 << number.get(place, len(places)) for place in TRANS_SIBERIAN)
        self.side_count = max(sides.values(), default=0).bit_length()
        self.hops = [
            sorted(Hop(number[link.end], sides[link.sides], link.fare, link) for link in links[place])
            for place in places
        ]
        by_value: dict[int, int] = defaultdict(int)
        for stop, value in enumerate(self.values):
            by_value[value] |= 1 << stop
        self._by_value = list(by_value.items())

    def takings(self, stops: int, count: int, counted: int = 0) -> int:
        """The most that `count` of these stops earn, among them a token and, but for the bonus, those `counted`."""
        if not stops & self.tokens:
            return 0
        most = self._richest(stops, count, counted)
        both = self.trans_siberian
        return max(most, self._richest(stops, count, both) + TRANS_SIBERIAN_BONUS) if stops & both == both else most

    def _richest(self, stops: int, count: int, counted: int) -> int:
        if not counted & self.tokens:
            tokens = stops & self.tokens
            counted |= tokens & -tokens
        total = sum([self.values[stop] for stop in bits(counted)])
        return total + sum(self.best_values(stops ^ counted, count - counted.bit_count()))

    def best_values(self, stops: int, count: int) -> list[int]:
        values: list[int] = []
        for value, members in self._by_value:
            if stops & members:
                values += [value] * (stops & members).bit_count()
                if len(values) >= count:
                    break
        return values[:count]


def _connected(railway: Railway, most_links: int) -> dict[Place, list[Link]]:
    """The links of each stop that a flood fill finds from the tokens, nearest first."""
    found = sorted(railway.tokens)
    links: dict[Place, list[Link]] = {place: [] for place in found}
    away = dict.fromkeys(found, 0)
    for place in found:
        for link in links_from(railway, place):
            links[place].append(link)
            if link.end not in links:
                links[link.end], away[link.end] = [], away[place] + 1
                if away[link.end] < most_links and passable(railway, link.end):
                    found.append(link.end)
    searched = set(found)
    for place in found:
        for link in links[place]:
            if link.end not in searched:
                links[link.end].append(reverse(link))
    return links


def reverse(link: Link) -> Link:
    return link._replace(start=link.end, end=link.start, between=link.between[::-1])


def _contested_sides(links: list[Link]) -> dict[int, int]:
    """Each link's sides, renumbered. A side is dropped if every link that crosses it also crosses one that is kept."""
    masks = list(dict.fromkeys(link.sides for link in links))
    along: dict[int, int] = defaultdict(lambda: -1)  # the sides common to all links over a side
    for mask in masks:
        for side in bits(mask):
            along[side] &= mask
    kept = sum(1 << side for side in along)
    number: dict[int, int] = {}
    for side, common in along.items():
        if common & kept == 1 << side:
            number[side] = len(number)
        else:
            kept ^= 1 << side
    return {mask: sum(1 << number[side] for side in bits(mask & kept)) for mask in masks}
