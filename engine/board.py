"""The map and the tiles, as printed."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from engine.data import BOARD, TILE_SET
from engine.words import Message, phrase, say, together

# A side is its place in this list, so that turning a tile is adding to its sides.
SIDES = ("SW", "W", "NW", "NE", "E", "SE")
# Translators: SW, W, NW, NE, E and SE are a hex's sides, by the compass, as the language's grammar reads them.
_SIDE_NAMES = (phrase("SW"), phrase("W"), phrase("NW"), phrase("NE"), phrase("E"), phrase("SE"))
COLOURS = ("yellow", "green", "brown", "grey")
_STEPS = ((1, -1), (0, -2), (-1, -1), (-1, 1), (0, 2), (1, 1))

# A stop on the map: its hex, and its place from 0 among the stops of that hex's tile.
Place = tuple[str, int]


@dataclass(frozen=True, slots=True)
class Stop:
    kind: str  # city, town or offboard
    values: tuple[int, ...]  # in phases A, B, C and D
    spaces: int
    exits: frozenset[int]

    def value(self, letter: str) -> int:
        return self.values["ABCD".index(letter)]


@dataclass(frozen=True, slots=True)
class Tile:
    """A tile at some rotation, or what is printed on a hex, which has no name."""

    name: str
    colour: str
    count: int
    label: str
    stops: tuple[Stop, ...]
    track: tuple[tuple[int, int], ...]
    upgrades: tuple[str, ...]
    exits: frozenset[int]


@dataclass(frozen=True, slots=True)
class Hex:
    id: str
    name: str
    site: str
    terrain: tuple[str, ...]
    cost: int
    stub: int | None
    barrier: int | None
    fixed: str  # land, sea, or empty where tiles may be laid
    ferry: int
    printed: Tile | None
    neighbours: tuple[str | None, ...]  # by side


def opposite(side: int) -> int:
    return (side + 3) % 6


def row_and_column(hex_id: str) -> tuple[int, int]:
    return ord(hex_id[0]) - ord("A"), int(hex_id[1:])


@cache
def distance(one: str, other: str) -> int:
    """In hexes, as the crow flies."""
    rows, columns = (abs(a - b) for a, b in zip(row_and_column(one), row_and_column(other), strict=True))
    return rows + max(0, columns - rows) // 2


def _stop(data: dict[str, Any]) -> Stop:
    value = data["value"]
    values = tuple(value[letter] for letter in "ABCD") if isinstance(value, dict) else (value,) * 4
    return Stop(data["kind"], values, data.get("spaces", 0), frozenset(map(SIDES.index, data["exits"])))


def _tile(name: str, colour: str, data: dict[str, Any]) -> Tile:
    stops = tuple(map(_stop, data.get("stops", ())))
    track = tuple((SIDES.index(a), SIDES.index(b)) for a, b in data.get("track", ()))
    exits = frozenset[int]().union(*track, *(stop.exits for stop in stops))
    upgrades = tuple(data.get("upgrades", ()))
    return Tile(name, colour, data.get("count", 0), data.get("label", ""), stops, track, upgrades, exits)


def _hex(hex_id: str, data: dict[str, Any]) -> Hex:
    row, column = row_and_column(hex_id)
    around = (f"{chr(ord('A') + row + down)}{column + right}" for down, right in _STEPS)
    return Hex(
        id=hex_id,
        name=data.get("name", ""),
        site=data.get("site", "plain"),
        terrain=tuple(data.get("terrain", ())),
        cost=data.get("cost", 0),
        stub=SIDES.index(data["stub"]) if "stub" in data else None,
        barrier=SIDES.index(data["barrier"]) if "barrier" in data else None,
        fixed=data.get("fixed", ""),
        ferry=data.get("ferry", 0),
        printed=_tile("", data.get("printed", ""), data) if "stops" in data or "track" in data else None,
        neighbours=tuple(other if other in BOARD["hexes"] else None for other in around),
    )


HEXES = {hex_id: _hex(hex_id, data) for hex_id, data in BOARD["hexes"].items()}
TILES = {name: _tile(name, data["colour"], data) for name, data in TILE_SET["tiles"].items()}
PRINTED = {hex_id: site.printed for hex_id, site in HEXES.items() if site.printed}

_FIRST = {site: tuple(names) for site, names in TILE_SET["first_tiles"].items()}
FIRST_TILES = _FIRST | {
    "town-or-city": _FIRST["town"] + _FIRST["city"],
    "two-towns-or-two-cities": _FIRST["two-towns"] + _FIRST["two-cities"],
}


@cache
def turned(name: str, rotation: int) -> Tile:
    def turn(sides: frozenset[int]) -> frozenset[int]:
        return frozenset((side + rotation) % 6 for side in sides)

    tile = TILES[name]
    return replace(
        tile,
        stops=tuple(replace(stop, exits=turn(stop.exits)) for stop in tile.stops),
        track=tuple(((a + rotation) % 6, (b + rotation) % 6) for a, b in tile.track),
        exits=turn(tile.exits),
    )


def place_name(hex_id: str) -> str:
    """Such as "Tianjin", or the hex where the map gives no name."""
    return say(HEXES[hex_id].name) or hex_id


def hex_name(place: str) -> str:
    """A hex or a city, as a sentence names it: "Tianjin (F10)", "Beijing (F8.3)"."""
    site = HEXES.get(place.partition(".")[0])
    return together([say(site.name), f"({place})"]) if site and site.name else place


def sides_text(sides: Iterable[int]) -> Message:
    """Such as W-E."""
    return together((say(_SIDE_NAMES[side]) for side in sorted(sides)), "-")
