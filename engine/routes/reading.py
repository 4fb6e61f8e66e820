"""The routes that a player names: of their legal readings, the one with the fewest unlisted hexes, then the richest."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations
from typing import Any, NamedTuple

from engine.board import HEXES, Place, hex_name
from engine.refusal import Illegal, refused
from engine.routes.itinerary import Itinerary, comes_back, itinerary, no_token, stop_name
from engine.routes.railway import Railway, Route, Run
from engine.routes.revenue import route_along
from engine.routes.track import SIDE_COUNT, Link, hexes_at, passable
from engine.words import listed, phrase, say, together

# Partial readings that may be tried for one order. A route that lists every hex has one reading.
MOST_READINGS = 50_000

_STOPS_OF_A_TILE = 6
_FIRST_STOP = {hex_id: SIDE_COUNT + _STOPS_OF_A_TILE * number for number, hex_id in enumerate(HEXES)}
_ALL_SIDES = (1 << SIDE_COUNT) - 1


class _Reading(NamedTuple):
    """The routes read so far, and the start of the next. Of two readings the lesser is preferred."""

    unlisted: int = 0
    loss: int = 0  # revenue, negated
    routes: tuple[Route, ...] = ()
    links: tuple[Link, ...] = ()
    used: int = 0  # the sides crossed, and above them the stops of the unfinished route


def read_routes(railway: Railway, trains: Sequence[str], runs: Sequence[Mapping[str, Any]]) -> Run:
    """The run that an order means. `Illegal.path` is the index of the route at fault."""
    _check_trains(trains, [str(run["train"]) for run in runs])
    plans, alone = [], []
    for index, run in enumerate(runs):
        try:
            plans.append(itinerary(railway, str(run["train"]), run["route"]))
            alone.append(_Reader(railway).read(plans[-1:]))
        except Illegal as fault:
            raise _at_fault(runs, index, fault.text) from None
    clashes = [pair for pair in combinations(range(len(runs)), 2) if alone[pair[0]].used & alone[pair[1]].used]
    if not clashes:
        return Run(tuple([reading.routes[0] for reading in alone]))
    earlier, later = clashes[0]
    try:
        return Run(_Reader(railway).read(plans).routes)
    except _TooVague as fault:
        raise _at_fault(runs, later, fault.text) from None
    except Illegal:
        one, other = map(hex_name, hexes_at(alone[earlier].used & alone[later].used))
    text = phrase(
        "It shares track with route {number} ({train}-train), between {one} and {other}. "
        "A company's trains may meet at a stop, but no two may cross the same hex side."
    )
    raise _at_fault(runs, later, say(text, number=earlier + 1, train=runs[earlier]["train"], one=one, other=other))


def _check_trains(owned: Sequence[str], named: Sequence[str]) -> None:
    for index, train in enumerate(named):
        if named[: index + 1].count(train) > owned.count(train):
            text = phrase("No {train}-train is left for route {number}. Each train runs one, and there are: {trains}.")
            raise Illegal(say(text, train=train, number=index + 1, trains=listed(owned, "and")), index)


def _at_fault(runs: Sequence[Mapping[str, Any]], index: int, why: str) -> Illegal:
    which = say("Route {number}, of a {train}-train, cannot be run.", number=index + 1, train=runs[index]["train"])
    return Illegal(together([which, why]), index)


@cache
def _bit(place: Place) -> int:
    return 1 << _FIRST_STOP[place[0]] + place[1]


class _TooVague(Illegal):
    """Reading was given up, so the order may yet be legal."""


class _Reader:
    """Extends all readings leg by leg, keeping the best of those that the later legs cannot tell apart."""

    def __init__(self, railway: Railway) -> None:
        self._railway = railway
        self._tokens = sum(map(_bit, railway.tokens))
        self._tried = 0

    def read(self, plans: Sequence[Itinerary]) -> _Reading:
        readings = [_Reading()]
        matters = self._what_matters(plans)
        for train, legs in plans:
            for links, written in legs:
                readings = self._extend(readings, links, written, matters.pop())
            readings = [self._finish(reading, train) for reading in readings if reading.used & self._tokens]
            if not readings:
                raise no_token(self._railway)
        return min(readings)

    def _what_matters(self, plans: Sequence[Itinerary]) -> list[int]:
        """For each leg, last first, the sides and stops whose use bears on what follows it."""
        # The stops of one tile have one value, so beside fares only the tokens passed bear on the revenue.
        later = self._tokens
        matters = []
        for plan in reversed(plans):
            for leg in reversed(plan.legs):
                matters.append(later)
                for link in leg.links:
                    later |= link.sides | _bit(link.end)
        return matters

    def _extend(self, readings: list[_Reading], links: list[Link], written: int, matters: int) -> list[_Reading]:
        self._tried += len(readings) * len(links)
        if self._tried > MOST_READINGS:
            raise _TooVague(say("It can be read in too many ways. List every hex that each train passes."))
        best: dict[tuple[Place, int], _Reading] = {}
        for reading in readings:
            unlisted, loss, routes, chain, used = reading
            for link in links:
                if chain and not self._follows(reading, link):
                    continue
                if used & link.sides:
                    continue
                now = used | link.sides | _bit(link.start) | _bit(link.end)
                longer = _Reading(unlisted + len(link.between) - written, loss + link.fare, routes, (*chain, link), now)
                key = (link.end, now & matters)
                if key not in best or longer < best[key]:
                    best[key] = longer
        if not best:
            raise self._dead_end(min(readings), links)
        return list(best.values())

    def _follows(self, reading: _Reading, link: Link) -> bool:
        here = reading.links[-1].end
        return link.start == here and passable(self._railway, here) and not reading.used & _bit(link.end)

    def _finish(self, reading: _Reading, train: str) -> _Reading:
        route = route_along(self._railway, train, reading.links)
        routes = (*reading.routes, route)
        return _Reading(reading.unlisted, -Run(routes).revenue, routes, (), reading.used & _ALL_SIDES)

    def _dead_end(self, reading: _Reading, links: list[Link]) -> Illegal:
        """Why none of these links can continue this reading."""
        here = reading.links[-1].end if reading.links else links[0].start
        name = stop_name(self._railway, here)
        onward = [link for link in links if link.start == here]
        if HEXES[here[0]].fixed:
            return refused("It passes through {place}; a route may only begin or end there.", place=name)
        if not onward:
            text = phrase(
                "It arrives at {place}, but the track to {end} leaves from {other}. A hex's stops are not joined."
            )
            return refused(
                text, place=name, end=hex_name(links[0].end[0]), other=stop_name(self._railway, links[0].start)
            )
        if here in self._railway.blocked:
            text = phrase("It passes through {place}, which is full of others' tokens; it may only begin or end there.")
            return refused(text, place=name)
        link = min(onward, key=lambda link: len(link.between))
        if reading.used & _bit(link.end):
            return comes_back(stop_name(self._railway, link.end))
        one, other = map(hex_name, hexes_at(reading.used & link.sides))
        return refused(
            "It runs twice between {one} and {other}; a route crosses no hex side twice.", one=one, other=other
        )
