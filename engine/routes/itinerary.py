"""One route as a player wrote it, checked as far as the list of hexes alone allows, and cut into legs."""

import re
from collections import deque
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from engine.board import HEXES, Place, hex_name
from engine.refusal import Illegal
from engine.routes.railway import Railway
from engine.routes.track import Link, links_from, passable
from engine.tables import TRAINS
from engine.words import listed

_ENTRY = re.compile(r"([A-Z][0-9]{1,2})(?:\.([0-9]{1,2}))?")


class Call(NamedTuple):
    """A listed hex that has stops."""

    hex: str
    places: tuple[Place, ...]  # the stops that may be meant
    via: tuple[str, ...]  # the hexes of plain track listed since the last call


class Leg(NamedTuple):
    links: list[Link]  # every way from one call to the next
    listed: int  # how many of the hexes between them were written


class Itinerary(NamedTuple):
    train: str
    legs: list[Leg]


def itinerary(railway: Railway, train: str, entries: Sequence[object]) -> Itinerary:
    """Refusals here are the end of a sentence that begins "The 3-train's route"."""
    calls = _calls(railway, entries)
    _check_length(railway, train, calls)
    if all(railway.tokens.isdisjoint(call.places) for call in calls):
        raise no_token(railway)
    return Itinerary(train, [_leg(railway, start, end) for start, end in pairwise(calls)])


def stop_name(railway: Railway, place: Place) -> str:
    hex_id, index = place
    name = hex_name(hex_id)
    return name.replace(hex_id, f"{hex_id}.{index + 1}") if len(railway.tiles[hex_id].stops) > 1 else name


def no_token(railway: Railway) -> Illegal:
    homes = listed(stop_name(railway, place) for place in sorted(railway.tokens))
    hint = f": it must include {homes}" if railway.tokens else ", and none of them is on track yet"
    return Illegal(f"has no city with one of its owner's tokens{hint}.")


def _calls(railway: Railway, entries: Sequence[object]) -> list[Call]:
    calls: list[Call] = []
    via: list[str] = []
    for entry in entries:
        hex_id, places = _entry(railway, str(entry))
        if places:
            calls.append(Call(hex_id, places, tuple(via)))
            via = []
        else:
            via.append(hex_id)
    if len(calls) < 2:
        found = f"only one stop, {hex_name(calls[0].hex)}" if calls else "no stop"
        raise Illegal(f"has {found}; a route joins at least two.")
    if calls[0].via or via:
        end = f"begins at {calls[0].via[0]}" if calls[0].via else f"ends at {via[-1]}"
        raise Illegal(f"{end}, which has no stop; a route begins and ends at a stop.")
    return calls


def _entry(railway: Railway, text: str) -> tuple[str, tuple[Place, ...]]:
    hex_id, number = text, None
    if hex_id not in HEXES:
        match = _ENTRY.fullmatch(text.strip().upper())
        if not match or match[1] not in HEXES:
            raise Illegal(f"lists {text[:40]!r}, which is not a hex of the map. Write hexes such as F10, or F8.3.")
        hex_id, number = match.groups()
    tile = railway.tiles.get(hex_id)
    if tile is None:
        raise Illegal(f"lists {hex_name(hex_id)}, which has no track.")
    count = len(tile.stops)
    if number is None:
        return hex_id, _places(hex_id, count)
    if not 1 <= int(number) <= count:
        stops = {0: "no stop", 1: "only one stop"}.get(count, f"stops 1 to {count}")
        raise Illegal(f"lists {hex_id}.{number}, but {hex_name(hex_id)} has {stops}.")
    return hex_id, ((hex_id, int(number) - 1),)


@cache
def _places(hex_id: str, count: int) -> tuple[Place, ...]:
    return tuple((hex_id, index) for index in range(count))


def _check_length(railway: Railway, name: str, calls: Sequence[Call]) -> None:
    train = TRAINS[name]
    if len(calls) > train.stops and not train.express:
        raise Illegal(f"has {len(calls)} stops, and a {name}-train runs at most {train.stops}. Towns count too.")
    if train.cities < train.stops:
        cities = [call.hex for call in calls if railway.tiles[call.hex].stops[0].kind != "town"]
        if len(cities) > train.cities:
            raise Illegal(
                f"has {len(cities)} stops that are not towns, {listed(map(hex_name, cities), 'and')}, "
                f"and a {name}-train runs at most {train.cities}."
            )
    # This also keeps an E train's list no longer than the map has stops.
    visits: dict[str, int] = {}
    for call in calls:
        visits[call.hex] = visits.get(call.hex, 0) + 1
        if visits[call.hex] > len(railway.tiles[call.hex].stops):
            raise Illegal(f"comes back to {hex_name(call.hex)}; a route uses no stop twice.")


def _leg(railway: Railway, start: Call, end: Call) -> Leg:
    joining = [link for place in start.places for link in links_from(railway, place) if link.end in end.places]
    links = [link for link in joining if link.between == end.via or _includes(link.between, end.via)]
    if links:
        return Leg(links, len(end.via))
    ends = f"from {_call_name(railway, start)} to {_call_name(railway, end)}"
    if joining:
        way = min((link.between for link in joining), key=len)
        written = ", ".join(end.via[:12])
        actual = f"by {', '.join(way)}" if way else "straight from one to the other"
        raise Illegal(f"has no track {ends} by way of {written}. There is track {actual}.")
    if skipped := _stops_between(railway, start, end):
        names = listed((hex_name(place[0]) for place in skipped), "and")
        raise Illegal(f"leaves out {names} on the way {ends}. List every hex with a stop that it passes.")
    raise Illegal(f"has no track that it can follow {ends}. Track must join, and a train cannot reverse at a junction.")


def _includes(hexes: Sequence[str], via: Sequence[str]) -> bool:
    remaining = iter(hexes)
    return all(hex_id in remaining for hex_id in via)


def _call_name(railway: Railway, call: Call) -> str:
    return stop_name(railway, call.places[0]) if len(call.places) == 1 else hex_name(call.hex)


def _stops_between(railway: Railway, start: Call, end: Call) -> tuple[Place, ...]:
    """The stops on a short way between two calls, as a hint; open cities are tried before full ones."""
    for view in (railway, railway._replace(blocked=frozenset())):
        seen = set(start.places)
        ways: deque[tuple[tuple[Place, ...], int]] = deque(((place,), 0) for place in start.places)
        while ways:
            stops, sides = ways.popleft()
            for link in links_from(view, stops[-1]):
                if link.sides & sides or link.end in seen:
                    continue
                if link.end in end.places:
                    return stops[1:]
                if passable(view, link.end):
                    seen.add(link.end)
                    ways.append(((*stops, link.end), sides | link.sides))
    return ()
