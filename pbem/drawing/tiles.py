"""A tile's face: ground and track, which turn with it, and stops and labels, which stay upright."""

import json
import pkgutil
from functools import cache

from engine.board import TILES, Tile, turned
from engine.words import say
from pbem.drawing import pieces
from pbem.drawing.colours import INK, TILE_COLOURS
from pbem.drawing.geometry import EDGES
from pbem.drawing.plan import plan_of
from pbem.drawing.svg import BOLD, LETTERING, Mark, Symbol, fitted, moved, pair, path_data, stroke, text, text_width

# From tools/typesetting.py: by "tile/rotation" or by printed hex, and then by label, its x, y and any tilt.
_PLACES: dict[str, dict[str, list[int]]] = json.loads(pkgutil.get_data(__name__, "labels.json") or b"")


def label_places(key: str) -> dict[str, complex]:
    return {label: complex(*place[:2]) for label, place in _PLACES[key].items()}


def track_markup(tile: Tile, ground: str) -> str:
    plan = plan_of(tile)
    if tile.stops and tile.stops[0].kind == "offboard":
        tips = ((EDGES[side], EDGES[side] * 0.09j, leg[3]) for side, leg in plan.legs.items())
        spikes = "".join(f"M{pair(edge + half)} {pair(tip)} {pair(edge - half)}Z" for edge, half, tip in tips)
        return f'<path d="{spikes}" fill="{INK}"/>'
    strands = [path_data(strand) for strand in plan.strands]
    if len(strands) != 2:
        return stroke("".join(strands), INK, pieces.TRACK)
    # The margin around the second strand makes a bridge where it crosses the first.
    under, over = strands
    return stroke(under, INK, pieces.TRACK) + stroke(over, ground, pieces.TRACK + 5) + stroke(over, INK, pieces.TRACK)


@cache
def tile_art(name: str) -> Symbol:
    """Ground and track at rotation 0."""
    fill = TILE_COLOURS[TILES[name].colour]
    return f"m-t{name}", pieces.hexagon(fill)[1] + track_markup(TILES[name], fill)


def stop_marks(tile: Tile, names: int = 0) -> list[Mark]:
    marks = []
    for index, stop in enumerate(tile.stops):
        spot = plan_of(tile).spots[index]
        if stop.kind == "town":
            marks.append((pieces.TOWN_DOT, spot))
        elif stop.kind == "city":
            several = len(tile.stops) > 1
            marks.append((pieces.numbered_city(index + 1) if several else pieces.station(stop.spaces, names), spot))
    return marks


def label_marks(tile: Tile, places: dict[str, complex]) -> list[Mark]:
    """The stops of one tile are all worth the same, so it shows one value."""
    marks = [(pieces.value_mark(tile.stops[0].values), places["value"])] if tile.stops else []
    if tile.label:
        marks.append(((f"m-l{tile.label}", text(tile.label, 0, 9, INK, BOLD)), places["letter"]))
    if tile.name:
        marks.append(((f"m-n{tile.name}", text(tile.name, 0, 7.5)), places["number"]))
    return marks


def tile_svg(name: str, rotation: int) -> str:
    """Off the map: a fragment centred on 0,0, at the map's scale. It needs no definitions."""
    tile = turned(name, rotation)
    marks = stop_marks(tile) + label_marks(tile, label_places(f"{name}/{rotation}"))
    upright = "".join(moved(markup, at) for (_, markup), at in marks)
    return f'<g {LETTERING}><g transform="rotate({rotation * 60})">{tile_art(name)[1]}</g>{upright}</g>'


def name_lines(name: str) -> list[str]:
    return name.split(" & ") if name else []


def name_size(tile: Tile) -> int:
    """Larger where a single name has a station's board, or a fixed hex, to itself."""
    on_board = tile.label != "OO" and tile.stops[0].spaces in (2, 3)
    return 10 if on_board or not tile.colour else 9


def name_markup(name: str, tile: Tile, key: str) -> str:
    markup = ""
    for line, (words, english) in enumerate(zip(name_lines(say(name)), name_lines(name), strict=False)):
        x, y, *tilt = _PLACES[key][f"name{line}"]
        size = name_size(tile)
        turn = f' transform="rotate({tilt[0]} {x} {y})"' if tilt else ""
        markup += fitted(words, text_width(english, size), complex(x, y), size, INK, turn)
    return markup
