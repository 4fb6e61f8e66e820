"""The route rules, tried one hex at a time with no cleverness, and with no code of engine.routes."""

from itertools import combinations
from typing import NamedTuple

from engine.board import HEXES


class Walk(NamedTuple):
    hexes: tuple
    stops: tuple
    borders: frozenset  # pairs of hexes


def walks(railway, start, entered=None):
    """Every legal line of track from this stop to another. `entered` collects the sides crossed on the way."""

    def leave(walk, side):
        here = walk.hexes[-1]
        there = HEXES[here].neighbours[side]
        border = frozenset((here, there))
        if there is None or border in walk.borders:
            return
        entry = HEXES[there].neighbours.index(here)
        if entered is not None:
            entered.add((there, entry))
        if there not in railway.tiles:
            return
        walk = Walk((*walk.hexes, there), walk.stops, walk.borders | {border})
        for line in railway.tiles[there].track:
            if entry in line:
                yield from leave(walk, line[1 - line.index(entry)])
        for index, stop in enumerate(railway.tiles[there].stops):
            if entry in stop.exits and (there, index) not in walk.stops:
                arrived = walk._replace(stops=(*walk.stops, (there, index)))
                yield arrived
                if not HEXES[there].fixed and (there, index) not in railway.blocked:
                    for way_out in stop.exits:
                        yield from leave(arrived, way_out)

    for side in railway.tiles[start[0]].stops[start[1]].exits:
        yield from leave(Walk((start[0],), (start,), frozenset()), side)


def all_routes(railway):
    """Each route twice, once from either end."""
    stops = [(hex_id, index) for hex_id, tile in railway.tiles.items() for index in range(len(tile.stops))]
    return (walk for stop in stops for walk in walks(railway, stop) if railway.tokens.intersection(walk.stops))


def revenue(railway, train, walk):
    """None if the train cannot run it."""
    size = int(train.partition("+")[0].rstrip("ER"))
    stops = {place: railway.tiles[place[0]].stops[place[1]] for place in walk.stops}
    if "+" in train:
        if len(stops) > 2 * size or sum(stop.kind != "town" for stop in stops.values()) > size:
            return None
        size *= 2
    elif len(stops) > size and "E" not in train:
        return None
    value = {
        place: stop.value(railway.letter) + railway.taiwan_bonus * (place[0] == "N16") for place, stop in stops.items()
    }
    most = max(
        sum(map(value.get, counted)) + 50 * (("A3", 0) in counted and ("A15", 0) in counted)
        for counted in combinations(stops, min(size, len(stops)))
        if railway.tokens.intersection(counted)
    )
    return most - 10 * sum(hex_id in ("F12", "F14", "J16") for hex_id in walk.hexes) * (not railway.free_ferries)


def best_revenue(railway, trains, routes):
    one_way = [walk for walk in routes if walk.stops[0] < walk.stops[-1]]
    choices = []
    for train in trains:
        priced = [(revenue(railway, train, walk), walk.borders) for walk in one_way]
        choices.append([(earns, borders) for earns, borders in priced if earns is not None] + [(0, frozenset())])

    def most(index, used):
        if index == len(trains):
            return 0
        return max(
            earns + most(index + 1, used | borders) for earns, borders in choices[index] if used.isdisjoint(borders)
        )

    return most(0, frozenset())
