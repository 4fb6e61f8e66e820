"""Track collapsed into links, each from one stop to the next."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.board import HEXES, Place, opposite
from engine.routes.railway import Railway

# The same hex side, as the hex beyond it knows it.
ACROSS = {
    (hex_id, side): (other, opposite(side))
    for hex_id, site in HEXES.items()
    for side, other in enumerate(site.neighbours)
    if other
}
_BORDERS = [face for face, other in ACROSS.items() if face < other]
_BIT = {face: 1 << bit for bit, border in enumerate(_BORDERS) for face in (border, ACROSS[border])}
_CROSSINGS = {face: (*other, _BIT[face]) for face, other in ACROSS.items()}
_OFF_THE_MAP = ("", 0, 0)
SIDE_COUNT = len(_BORDERS)


class Link(NamedTuple):
    start: Place
    end: Place
    between: tuple[str, ...]  # the hexes of plain track
    sides: int  # a bit for each hex side that it crosses
    fare: int  # for ferries


def passable(railway: Railway, place: Place) -> bool:
    return not HEXES[place[0]].fixed and place not in railway.blocked


def links_from(railway: Railway, start: Place) -> Iterator[Link]:
    """Every way from a stop to another, in a fixed order."""
    tiles = railway.tiles
    exits = sorted(tiles[start[0]].stops[start[1]].exits)
    ahead: list[tuple[tuple[str, int], tuple[str, ...], int, int]] = [((start[0], side), (), 0, 0) for side in exits]
    while ahead:
        face, between, sides, fare = ahead.pop()
        hex_id, side, bit = _CROSSINGS.get(face, _OFF_THE_MAP)
        tile = tiles.get(hex_id)
        if tile is None or sides & bit or side not in tile.exits:
            continue
        sides |= bit
        for index, stop in enumerate(tile.stops):
            if side in stop.exits and (hex_id, index) != start:
                yield Link(start, (hex_id, index), between, sides, fare)
        for a, b in tile.track:
            if side in (a, b):
                ferry = 0 if railway.free_ferries else HEXES[hex_id].ferry
                ahead.append(((hex_id, a + b - side), (*between, hex_id), sides, fare + ferry))


def has_route(railway: Railway) -> bool:
    """Whether track joins a token to another stop, which is a route for any train."""
    return any(any(links_from(railway, token)) for token in railway.tokens)


def hexes_at(sides: int) -> tuple[str, str]:
    """The two hexes that meet at one of these sides."""
    border = _BORDERS[sides.bit_length() - 1]
    return border[0], ACROSS[border][0]
