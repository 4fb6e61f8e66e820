"""What a route earns."""

from collections.abc import Sequence

from engine.board import Place
from engine.routes.railway import Railway, Route
from engine.routes.track import Link
from engine.tables import TRAINS

TAIWAN = "N16"
TRANS_SIBERIAN = frozenset({("A3", 0), ("A15", 0)})
TRANS_SIBERIAN_BONUS = 50


def stop_value(railway: Railway, place: Place) -> int:
    hex_id, index = place
    value = railway.tiles[hex_id].stops[index].value(railway.letter)
    return value + railway.taiwan_bonus if hex_id == TAIWAN else value


def takings(railway: Railway, counted: Sequence[Place]) -> int:
    bonus = TRANS_SIBERIAN_BONUS if TRANS_SIBERIAN.issubset(counted) else 0
    return bonus + sum([stop_value(railway, place) for place in counted])


def route_along(railway: Railway, train: str, links: Sequence[Link]) -> Route:
    """The route that a legal chain of links makes."""
    stops = (links[0].start, *[link.end for link in links])
    hexes = [stops[0][0]]
    fares = 0
    for link in links:
        hexes += (*link.between, link.end[0])
        fares += link.fare
    limit = TRAINS[train].stops
    counted = stops if len(stops) <= limit else _best_stops(railway, stops, limit)
    return Route(train, tuple(hexes), stops, counted, takings(railway, counted) - fares)


def _best_stops(railway: Railway, stops: Sequence[Place], limit: int) -> tuple[Place, ...]:
    """The stops that an E train counts."""
    ranked = sorted(stops, key=lambda place: -stop_value(railway, place))
    token = next(place for place in ranked if place in railway.tokens)
    choices = []
    for first in ([], sorted(TRANS_SIBERIAN.intersection(stops))):
        order = first if railway.tokens.intersection(first) else [*first, token]
        chosen = list(dict.fromkeys([*order, *ranked]))[:limit]
        choices.append(tuple(place for place in stops if place in chosen))
    return max(choices, key=lambda counted: takings(railway, counted))
