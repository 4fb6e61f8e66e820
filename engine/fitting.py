"""Whether a tile fits a hex, whoever lays it."""

from collections.abc import Callable
from functools import cache

from engine.board import FIRST_TILES, HEXES, TILES, Hex, Tile, hex_name, opposite, sides_text, turned
from engine.words import Message, phrase, say

ROTATIONS = range(6)
_STUB = phrase("Tile {tile} at rotation {rotation} does not join Beijing's stub on the {side} side of {place}.")
_BARRIER = phrase("Tile {tile} at rotation {rotation} points at the barrier on the {side} side of {place}.")
_EDGE = phrase("Tile {tile} at rotation {rotation} runs off the map on the {side} side of {place}.")
_BLANK = phrase("Tile {tile} at rotation {rotation} points {side} at a side of {place} that has no track.")


def successors(site: Hex, old: Tile | None) -> tuple[str, ...]:
    """The tiles that may come next on a hex."""
    return () if site.fixed else old.upgrades if old else FIRST_TILES[site.site]


def ever_on(site: Hex) -> list[str]:
    """The tiles that a hex can come to have."""
    found = list(successors(site, site.printed))
    for name in found:
        found += [other for other in TILES[name].upgrades if other not in found]
    return found


def new_stops(old: Tile, new: Tile) -> list[int] | None:
    """Which stop of the new tile each old stop becomes, or None if one would lose an exit."""
    found = [
        next((index for index, after in enumerate(new.stops) if stop.exits and stop.exits <= after.exits), -1)
        for stop in old.stops
    ]
    if any(stop.exits and index < 0 for stop, index in zip(old.stops, found, strict=True)):
        return None
    other = next((index for index in range(len(new.stops)) if index not in found), 0)
    return [index if index >= 0 else other for index in found]


@cache
def misfit(hex_id: str, old: Tile | None, name: str, rotation: int) -> Callable[[], Message] | None:
    """What is wrong with this placement, to be worded if someone asks."""
    site, new = HEXES[hex_id], turned(name, rotation)

    def fault(text: str, side: int = 0, place: str = hex_id) -> Callable[[], Message]:
        return lambda: say(text, tile=name, rotation=rotation, side=sides_text([side]), place=hex_name(place))

    if old and not (_lines(old) <= _lines(new) and new_stops(old, new) is not None):
        return fault(phrase("Tile {tile} at rotation {rotation} does not keep the track that is on {place}."))
    if site.stub is not None and site.stub not in new.exits:
        return fault(_STUB, site.stub)
    for side in sorted(new.exits):
        if side == site.barrier:
            return fault(_BARRIER, side)
        if (other := site.neighbours[side]) is None:
            return fault(_EDGE, side)
        if HEXES[other].fixed and (printed := HEXES[other].printed) and opposite(side) not in printed.exits:
            return fault(_BLANK, side, other)
    return None


def unlike(name: str, rotations: list[int]) -> list[int]:
    """Of rotations that give the same track, the lowest."""
    shapes: dict[object, int] = {}
    for rotation in rotations:
        tile = turned(name, rotation)
        shapes.setdefault((_lines(tile), frozenset(tile.stops)), rotation)
    return list(shapes.values())


def _lines(tile: Tile) -> frozenset[frozenset[int]]:
    return frozenset(map(frozenset, tile.track))
