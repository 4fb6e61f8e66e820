"""Boards for tests: drawn by hand, or dealt at random on a corner of the real map."""

import random

from engine.board import HEXES, PRINTED, SIDES, TILES, Stop, Tile, opposite, turned
from engine.routes import Railway

NORTH = "A5 A7 A9 A11 A13 B4 B6 B8 B10 B12 B14 C7 C9"  # from Russia to Vladivostok
FERRIES = "E9 E11 E13 F10 G9 G11 G13 G15 H12 H14 I13 J14 K13 K15"  # and Beijing
SOUTH = "M13 M15 N10 N12 N14 O11 O13 O15 P8 P10 P12 P14"  # Taiwan, Haikou, Hong Kong, French Indochina
INLAND = "J6 J8 J10 K5 K7 K9 K11 L6 L8 L10 M7 M9"

PLAIN = [name for name, tile in TILES.items() if tile.track]
JUNCTIONS = [name for name in PLAIN if len(TILES[name].exits) == 3]
WITH_STOPS = [name for name, tile in TILES.items() if tile.stops and len(tile.exits) > 1]


def dealt(seed):
    """Any tile on any hex, turned to meet its neighbours where it can."""
    dice = random.Random(seed)
    region = (NORTH, FERRIES, SOUTH, INLAND)[seed % 4].split()
    plain_share = dice.choice((0.1, 0.4, 0.7))
    tiles = dict(PRINTED)
    for hex_id in region * 3:
        kind = dice.choice((PLAIN, JUNCTIONS)) if dice.random() < plain_share else WITH_STOPS
        choices = [turned(dice.choice(kind), dice.randrange(6)) for _ in range(8)]
        tiles[hex_id] = max(choices, key=lambda tile: _fit(tiles, region, hex_id, tile))
    cities = [
        (hex_id, index)
        for hex_id, tile in tiles.items()
        if hex_id in region or set(region).intersection(HEXES[hex_id].neighbours)
        for index, stop in enumerate(tile.stops)
        if stop.kind == "city"
    ]
    dice.shuffle(cities)
    own = dice.randint(1, 3)
    blocked = [city for city in cities[own:] if dice.random() < 0.15]
    return Railway(
        tiles,
        frozenset(cities[:own]),
        frozenset(blocked),
        dice.choice("ABCD"),
        dice.random() < 0.2,
        dice.choice((0, 20)),
    )


def _fit(tiles, region, hex_id, tile):
    score = 0
    for side in tile.exits:
        other = HEXES[hex_id].neighbours[side]
        if other in tiles:
            score += 2 if opposite(side) in tiles[other].exits else -1
        elif other not in region:
            score -= 1
    return score


def _sides(names):
    return [SIDES.index(name) for name in names.split()]


def _stop_tile(kind, value, exits):
    stops = tuple(Stop(kind, (value,) * 4, 1, frozenset(_sides(sides))) for sides in exits)
    return Tile("", "", 0, "", stops, (), (), frozenset(_sides(" ".join(exits))))


def city(value, *exits):
    """One city for each string of sides."""
    return _stop_tile("city", value, exits)


def town(*exits):
    return _stop_tile("town", 20, exits)


def track(*lines):
    return Tile("", "", 0, "", (), tuple(tuple(_sides(line)) for line in lines), (), frozenset(_sides(" ".join(lines))))


def drawn(tokens, blocked="", letter="A", **tiles):
    """Tokens are written as in orders: "F8.3 F10"."""

    def places(text):
        return frozenset((name.partition(".")[0], int(name.partition(".")[2] or 1) - 1) for name in text.split())

    return Railway(PRINTED | tiles, places(tokens), places(blocked), letter)
