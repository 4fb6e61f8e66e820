"""Finds a clear place for every label of every tile at every rotation.

The search is too slow for each turn, so its result is kept in labels.json. After changing a shape or a size, run
`python -m tools.typesetting`.
"""

import json
from cmath import rect
from collections.abc import Iterator
from functools import cache
from itertools import permutations, product
from math import ceil, radians
from pathlib import Path
from typing import NamedTuple

from engine.board import HEXES, PRINTED, TILES, Hex, Tile, turned
from engine.fitting import ever_on
from pbem.drawing import pieces, tiles
from pbem.drawing.geometry import EDGES, HALF_WIDTH, along
from pbem.drawing.lanes import BAND
from pbem.drawing.plan import RING, SPACE, TOWN, plan_of, space_offsets
from pbem.drawing.svg import text_width
from pbem.drawing.tiles import name_lines, name_size

# An area is a set of whole-number points, held as the bits of an integer, row after row.
_ROW = 160
_POINTS = [complex(x, y) for y in range(-60, 61) for x in range(-52, 53)]


class Label(NamedTuple):
    role: str
    size: complex  # width and height
    wish: complex  # where it would best be
    tilt: int = 0  # in degrees


def _bit(point: complex) -> int:
    return (round(point.imag) + _ROW // 2) * _ROW + round(point.real) + _ROW // 2


def _shifted(area: int, by: complex) -> int:
    bits = _bit(by) - _bit(0)
    return area << bits if bits >= 0 else area >> -bits


@cache
def _disc(radius: float) -> int:
    return sum(1 << _bit(point) for point in _POINTS if abs(point) <= radius)


def _box(start: complex, end: complex) -> int:
    row = (1 << round((end - start).real) + 1) - 1
    return sum(row << _bit(complex(start.real, y)) for y in range(round(start.imag), round(end.imag) + 1))


@cache
def _inside() -> int:
    limit = HALF_WIDTH * (HALF_WIDTH - 2)
    return sum(1 << _bit(p) for p in _POINTS if all((p * edge.conjugate()).real <= limit for edge in EDGES))


def _free(tile: Tile, names: int) -> int:
    """What is left of the hex beside the stops and the track, with room for routes along it."""
    plan = plan_of(tile)
    discs = [(point, BAND / 2 + 1) for strand in plan.strands for curve in strand for point in along(curve, 32)]
    taken = 0
    for stop, spot in zip(tile.stops, plan.spots, strict=True):
        if stop.spaces == 6:
            discs += [(0, RING + 2), *((offset, SPACE + 4) for offset in space_offsets(6))]
        elif stop.spaces > 1:
            start, end = pieces.station_box(stop.spaces, names)
            taken |= _box(start - 2 - 2j, end + 2 + 2j)
        elif stop.kind != "offboard":
            discs.append((spot, (SPACE if stop.spaces else TOWN) + 2))
    for point, radius in discs:
        taken |= _shifted(_disc(radius), point)
    return _inside() & ~taken


@cache
def _cover(label: Label, margin: int) -> list[complex]:
    """The points that a label covers, from its middle."""
    if label.role == "value" and label.size.real == label.size.imag:
        return [point for point in _POINTS if abs(point) <= pieces.VALUE + margin]
    x, y, turn = ceil(label.size.real / 2) + margin, ceil(label.size.imag / 2) + margin, rect(1, -radians(label.tilt))
    return [p for p in _POINTS if abs((p * turn).real) < x + 0.01 and abs((p * turn).imag) < y + 0.01]


@cache
def _footprint(label: Label) -> int:
    return sum(1 << _bit(point) for point in _cover(label, 2))


@cache
def _steps(label: Label) -> list[int]:
    return [_bit(point) - _bit(0) for point in _cover(label, 0)]


@cache
def _room(label: Label, free: int) -> int:
    """Where the label's middle may be."""
    room = free
    for step in _steps(label):
        room &= free >> step if step >= 0 else free << -step
    return room


@cache
def _nearest_first(wish: complex) -> list[tuple[int, complex]]:
    return [(_bit(point), point) for point in sorted(_POINTS, key=lambda point: round(abs(point - wish), 6))]


def _place(labels: tuple[Label, ...], free: int) -> dict[str, list[int]] | None:
    places = {}
    for label in labels:
        if not (room := _room(label, free)):
            return None
        bits = f"{room:0{_ROW * _ROW}b}"[::-1]
        at = next(point for bit, point in _nearest_first(label.wish) if bits[bit] == "1")
        places[label.role] = [int(at.real), int(at.imag), *filter(None, [label.tilt])]
        free &= ~_shifted(_footprint(label), at)
    return places


def _attempts(names: list[Label], others: list[Label]) -> Iterator[tuple[Label, ...]]:
    """Orders in which to place the labels. Names are level if they can be, and otherwise follow a side of the hex."""
    for tilts in sorted(product((0, -30, 30, -90), repeat=len(names)), key=lambda tilts: sum(map(abs, tilts))):
        tilted = [name._replace(tilt=tilt) for name, tilt in zip(names, tilts, strict=True)]
        for first, rest in product(permutations(tilted), permutations(others)):
            yield first + rest
            yield rest[:1] + first + rest[1:]


def _labels(tile: Tile, sites: list[Hex]) -> Iterator[Label]:
    """All but the names, each wide enough for any of the hexes."""
    if tile.stops:
        by_phase = len(set(tile.stops[0].values)) > 1
        beside = plan_of(tile).spots[0] + 20 - 14j if len(tile.stops) == 1 else 36 - 21j
        yield Label("value", pieces.PHASE_TABLE, 12j) if by_phase else Label("value", 16 + 16j, beside)
    if sites[0].ferry:
        yield Label("ferry", text_width("ferry −10", 10) + 10j, 0)
    yield Label("hex", max(text_width(site.id, 8) for site in sites) + 6j, -47j)
    if tile.name:
        yield Label("number", text_width(tile.name, 7.5) + 6j, 47j)
    if tile.label:
        yield Label("letter", text_width(tile.label, 9) + 7j, -38 - 22j)


def _layout(tile: Tile, sites: list[Hex]) -> dict[str, list[int]]:
    names = [name_lines(site.name) for site in sites if site.name]
    count = max(map(len, names), default=0)
    spaces = max((stop.spaces for stop in tile.stops), default=0)
    loose, fixed = [], {}
    for line in range(count):
        role, size = f"name{line}", name_size(tile)
        if spaces > 1:
            fixed[role] = [0, 0 if spaces == 6 else pieces.NAME_LINE * (1 if line == count - 1 else -1)]
            continue
        width = max(text_width(lines[line], size) for lines in names if line < len(lines))
        wish = 0 if len(tile.stops) > 2 else -12j if sites[0].fixed else 22j if line == count - 1 else -22j
        loose.append(Label(role, complex(width, size + 1), wish))
    free = _free(tile, count)
    for order in _attempts(loose, list(_labels(tile, sites))):
        if places := _place(order, free):
            return dict(sorted((places | fixed).items()))
    raise ValueError(f"No room for the labels of {tile.name or sites[0].id} with exits {sorted(tile.exits)}")


def labels_json() -> str:
    layouts = {hex_id: _layout(tile, [HEXES[hex_id]]) for hex_id, tile in PRINTED.items()}
    for name in TILES:
        sites = [site for site in HEXES.values() if name in ever_on(site)]
        layouts |= {f"{name}/{rotation}": _layout(turned(name, rotation), sites) for rotation in range(6)}
    rows = (f'"{key}":{json.dumps(layout, separators=(",", ":"))}' for key, layout in layouts.items())
    return "{\n" + ",\n".join(rows) + "\n}\n"


if __name__ == "__main__":
    Path(tiles.__file__).with_name("labels.json").write_text(labels_json(), encoding="utf-8")
