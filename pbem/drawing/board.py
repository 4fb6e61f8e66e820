"""The map, in three layers: the hexes with their track, the routes, and the stops with their tokens."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from engine import State
from engine.board import HEXES, PRINTED, Hex, Tile, hex_name, turned
from engine.words import say
from pbem.drawing import pieces
from pbem.drawing.colours import ABROAD, BARRIER, LAID, SEA, TILE_COLOURS
from pbem.drawing.geometry import EDGES, HEX_OUTLINE, Window, centre
from pbem.drawing.ground import bare_hex
from pbem.drawing.lanes import latest_routes, route_lines
from pbem.drawing.legend import legend
from pbem.drawing.svg import Symbols, document, fitted, moved, pair, stroke, text, text_width
from pbem.drawing.tiles import label_marks, label_places, name_lines, name_markup, stop_marks, tile_art, track_markup
from pbem.drawing.tokens import token_marks

WIDTH, MAP_HEIGHT = 908, 1584
_JUST_LAID = "m-laid", stroke(HEX_OUTLINE, LAID, 4, ' stroke-linejoin="round"')


def board_svg(state: State, events: Sequence[Mapping[str, Any]], window: Window | None = None) -> str:
    """With the tiles laid and the routes run in `events`. With a `window`, only that part of the map, and no legend."""
    symbols, tiles, standing = Symbols(), state.tiles, token_marks(state)
    faces = PRINTED | {hex_id: turned(*tile) for hex_id, tile in tiles.items()}
    laid = {event["hex"] for event in events if event["event"] == "TileLaid"}
    runs = (event for event in events if event["event"] == "TrainsRan")
    routes = [(run["operator"], route["hexes"], route["stops"]) for run in runs for route in run["routes"]]
    hexes, stops = [], []
    for hex_id, site in HEXES.items():
        if window and not window.shows(hex_id):
            continue
        if hex_id in faces:
            below, above = _built_hex(site, faces[hex_id], tiles[hex_id][1] if hex_id in tiles else 0, symbols)
        else:
            below, above = bare_hex(site, symbols), ""
        x, y = centre(hex_id)
        title = f"<title>{escape(hex_name(hex_id), quote=False)}</title>" if site.name else ""
        hexes.append(f'<g data-hex="{hex_id}" transform="translate({x} {y})">{title}{below}</g>')
        if above := above + symbols.use_all(standing.get(hex_id, ())):
            stops.append(f'<g data-stops="{hex_id}" transform="translate({x} {y})">{above}</g>')
    drawn, left_out = latest_routes(routes)
    overlay = [
        *_barriers(),
        *(symbols.use(_JUST_LAID, complex(*centre(hex_id))) for hex_id in sorted(laid)),
        *route_lines(faces, [route[1] for route in drawn]),
        *stops,
    ]
    notes, height = ([], 0) if window else legend(drawn, left_out, MAP_HEIGHT + 16, symbols)
    # A click anywhere on a hex falls through to its group.
    layers = [symbols.defs(), *hexes, '<g pointer-events="none">', *overlay, "</g>", *notes]
    if window:
        part = moved("\n".join(layers), -complex(window.left, window.top))
        return document(window.width, window.height, say("A part of the map"), [part])
    return document(WIDTH, height, say("The map of 1880: China"), layers)


def _built_hex(site: Hex, tile: Tile, rotation: int, symbols: Symbols) -> tuple[str, str]:
    """What lies below the routes, and what lies above them."""
    key = f"{tile.name}/{rotation}" if tile.name else site.id
    places = label_places(key)
    if tile.name:
        below = symbols.use(tile_art(tile.name), rotation=rotation)
    else:
        fill = TILE_COLOURS.get(tile.colour) or (SEA if site.fixed == "sea" else ABROAD)
        below = symbols.use(pieces.hexagon(fill)) + track_markup(tile, fill)
    below += text(site.id, places["hex"]) + symbols.use_all(label_marks(tile, places))
    if site.ferry:
        below += fitted(say("ferry −{fare}", fare=site.ferry), text_width("ferry −10", 10), places["ferry"], 10)
    return below, symbols.use_all(stop_marks(tile, len(name_lines(site.name)))) + name_markup(site.name, tile, key)


def _barriers() -> list[str]:
    """Each is listed by both of its hexes, and drawn by the western one."""
    edges = [(site.id, EDGES[site.barrier]) for site in HEXES.values() if site.barrier is not None]
    paths = [(at, f"M{pair(edge * (1 - 0.53j))} {pair(edge * (1 + 0.53j))}") for at, edge in edges if edge.real > 0]
    return [moved(stroke(path, BARRIER, 4, ' stroke-linecap="round"'), complex(*centre(at))) for at, path in paths]
