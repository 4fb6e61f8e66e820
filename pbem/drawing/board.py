"""The map, in three layers: the hexes with their track, the routes, and the stops with their tokens."""

from collections.abc import Collection, Mapping, Sequence

from engine.board import HEXES, PRINTED, Hex, Place, Tile, hex_name, turned
from pbem.drawing import pieces
from pbem.drawing.colours import ABROAD, BARRIER, INK, LAID, ROUTE_COLOURS, SEA, TILE_COLOURS
from pbem.drawing.geometry import EDGES, HEX_OUTLINE, centre
from pbem.drawing.ground import bare_hex
from pbem.drawing.lanes import route_lines
from pbem.drawing.legend import RouteRun, legend
from pbem.drawing.svg import Symbols, document, escape, moved, pair, stroke, text
from pbem.drawing.tiles import label_marks, label_places, name_lines, name_markup, stop_marks, tile_art, track_markup
from pbem.drawing.tokens import token_marks

WIDTH, MAP_HEIGHT = 908, 1584
_JUST_LAID = "m-laid", stroke(HEX_OUTLINE, LAID, 4, ' stroke-linejoin="round"')


def board_svg(
    tiles: Mapping[str, tuple[str, int]],
    tokens: Mapping[str, Sequence[Place]],
    homes: Sequence[str] = (),
    laid: Collection[str] = (),
    routes: Sequence[RouteRun] = (),
) -> str:
    """Draw a position.

    `tiles` gives a name and rotation by hex. A token at stop -1 has not chosen between two cities. `homes` are the
    companies whose home token is not down. `routes` come oldest first; of many, only the latest are drawn.
    """
    symbols = Symbols()
    faces = PRINTED | {hex_id: turned(*tile) for hex_id, tile in tiles.items()}
    standing = token_marks(faces, tokens, homes)
    hexes, stops = [], []
    for hex_id, site in HEXES.items():
        if hex_id in faces:
            below, above = _built_hex(site, faces[hex_id], tiles[hex_id][1] if hex_id in tiles else 0, symbols)
        else:
            below, above = bare_hex(site, symbols), ""
        x, y = centre(hex_id)
        title = f"<title>{escape(hex_name(hex_id))}</title>" if site.name else ""
        hexes.append(f'<g data-hex="{hex_id}" transform="translate({x} {y})">{title}{below}</g>')
        if above := above + symbols.use_all(standing.get(hex_id, ())):
            stops.append(f'<g data-stops="{hex_id}" transform="translate({x} {y})">{above}</g>')
    distinct = _without_repeats(routes)
    drawn = distinct[-len(ROUTE_COLOURS) :]
    overlay = [
        *_barriers(),
        *(symbols.use(_JUST_LAID, complex(*centre(hex_id))) for hex_id in sorted(set(laid))),
        *route_lines(faces, [route[1] for route in drawn]),
        *stops,
    ]
    notes, height = legend(drawn, len(distinct) - len(drawn), MAP_HEIGHT + 16, symbols)
    # A click anywhere on a hex falls through to its group.
    layers = [symbols.defs(), *hexes, '<g pointer-events="none">', *overlay, "</g>", *notes]
    return document(WIDTH, height, "The map of 1880: China", layers)


def _built_hex(site: Hex, tile: Tile, rotation: int, symbols: Symbols) -> tuple[str, str]:
    """What lies below the routes, and what lies above them."""
    key = f"{tile.name}/{rotation}" if tile.name else site.id
    places = label_places(key)
    if tile.name:
        below = symbols.use(tile_art(tile.name), rotation=rotation)
    else:
        fill = TILE_COLOURS.get(tile.colour) or (SEA if site.fixed == "sea" else ABROAD)
        below = symbols.use(pieces.hexagon(fill)) + track_markup(tile, fill)
    below += text(site.id, places["hex"], 8, INK if tile.name else "") + symbols.use_all(label_marks(tile, places))
    if site.ferry:
        below += text(f"ferry −{site.ferry}", places["ferry"], 10, INK)
    return below, symbols.use_all(stop_marks(tile, len(name_lines(site.name)))) + name_markup(site.name, tile, key)


def _barriers() -> list[str]:
    """Each is listed by both of its hexes, and drawn by the western one."""
    edges = [(site.id, EDGES[site.barrier]) for site in HEXES.values() if site.barrier is not None]
    return [
        moved(
            stroke(f"M{pair(edge * (1 - 0.53j))} {pair(edge * (1 + 0.53j))}", BARRIER, 4, ' stroke-linecap="round"'),
            complex(*centre(hex_id)),
        )
        for hex_id, edge in edges
        if edge.real > 0
    ]


def _without_repeats(routes: Sequence[RouteRun]) -> list[RouteRun]:
    """A route that its operator has run again, in either direction, counts as its latest run."""
    latest: dict[tuple[str, tuple[str, ...]], RouteRun] = {}
    for route in routes:
        hexes = tuple(route[1])
        key = route[0], min(hexes, hexes[::-1])
        latest.pop(key, None)
        latest[key] = route
    return list(latest.values())
