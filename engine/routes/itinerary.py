"""One route as a player wrote it, checked as far as the list of hexes alone allows, and cut into legs."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.board import Place, hex_name
from engine.refusal import Illegal, refused
from engine.routes.railway import Railway
from engine.routes.track import Link, links_from
from engine.tables import TRAINS
from engine.words import listed, phrase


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


def itinerary(railway: Railway, train: str, entries: Sequence[str]) -> Itinerary:
    """Refusals here follow a sentence that names the route."""
    calls = _calls(railway, entries)
    _check_length(railway, train, calls)
    if all(railway.tokens.isdisjoint(call.places) for call in calls):
        raise no_token(railway)
    return Itinerary(train, [_leg(railway, start, end) for start, end in pairwise(calls)])


def stop_name(railway: Railway, place: Place) -> str:
    hex_id, index = place
    return hex_name(f"{hex_id}.{index + 1}" if len(railway.tiles[hex_id].stops) > 1 else hex_id)


def no_token(railway: Railway) -> Illegal:
    if not railway.tokens:
        # Translators: in the messages of this file, "it" is the route.
        return refused("It has no city with one of its owner's tokens, and none of them is on track yet.")
    homes = listed(stop_name(railway, place) for place in sorted(railway.tokens))
    return refused("It has no city with one of its owner's tokens: it must include {cities}.", cities=homes)


def comes_back(place: str) -> Illegal:
    return refused("It comes back to {place}; a route uses no stop twice.", place=place)


def _calls(railway: Railway, entries: Sequence[str]) -> list[Call]:
    calls: list[Call] = []
    via: list[str] = []
    for entry in entries:
        hex_id, places = _entry(railway, entry)
        if places:
            calls.append(Call(hex_id, places, tuple(via)))
            via = []
        else:
            via.append(hex_id)
    if len(calls) < 2:
        raise refused("It has fewer than two stops; a route joins at least two.")
    if calls[0].via or via:
        end = calls[0].via[0] if calls[0].via else via[-1]
        raise refused("It has an end at {hex}, which has no stop; a route begins and ends at a stop.", hex=end)
    return calls


def _entry(railway: Railway, text: str) -> tuple[str, tuple[Place, ...]]:
    """Of a hex such as F10, or a city such as F8.3."""
    hex_id, _, number = text.partition(".")
    if (tile := railway.tiles.get(hex_id)) is None:
        raise refused("It lists {place}, which has no track.", place=hex_name(hex_id))
    places = tuple([(hex_id, index) for index in range(len(tile.stops))])
    if number and int(number) > len(places):
        fault = phrase("It lists {given}, but {place} has no stop {number}.")
        raise refused(fault, given=text, place=hex_name(hex_id), number=number)
    return hex_id, (places[int(number) - 1],) if number else places


def _check_length(railway: Railway, name: str, calls: Sequence[Call]) -> None:
    train = TRAINS[name]
    if len(calls) > train.stops and not train.express:
        text = phrase("It has {stops} stops, and a {train}-train runs at most {most}. Towns count too.")
        raise refused(text, stops=len(calls), train=name, most=train.stops)
    if train.cities < train.stops:
        cities = [call.hex for call in calls if railway.tiles[call.hex].stops[0].kind != "town"]
        if len(cities) > train.cities:
            text = phrase("It has {stops} stops that are not towns, {cities}, and a {train}-train runs at most {most}.")
            raise refused(
                text, stops=len(cities), cities=listed(map(hex_name, cities), "and"), train=name, most=train.cities
            )
    # This also keeps an E train's list no longer than the map has stops.
    visits: dict[str, int] = {}
    for call in calls:
        visits[call.hex] = visits.get(call.hex, 0) + 1
        if visits[call.hex] > len(railway.tiles[call.hex].stops):
            raise comes_back(hex_name(call.hex))


def _leg(railway: Railway, start: Call, end: Call) -> Leg:
    joining = [link for place in start.places for link in links_from(railway, place) if link.end in end.places]
    links = [link for link in joining if link.between == end.via or _includes(link.between, end.via)]
    if links:
        return Leg(links, len(end.via))
    ends = {"start": hex_name(start.hex), "end": hex_name(end.hex)}
    if joining:
        raise refused("It has no track from {start} to {end} by way of {hexes}.", hexes=", ".join(end.via[:12]), **ends)
    text = phrase(
        "It has no track that leads from {start} to {end} with no stop between. "
        "List every town and city that it passes; a train cannot reverse at a junction."
    )
    raise refused(text, **ends)


def _includes(hexes: Sequence[str], via: Sequence[str]) -> bool:
    remaining = iter(hexes)
    return all(hex_id in remaining for hex_id in via)
