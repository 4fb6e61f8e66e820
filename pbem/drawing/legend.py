"""What is written under the map: the routes drawn, and a key to the signs."""

from collections.abc import Sequence

from engine.board import hex_name
from engine.words import phrase, say
from pbem.drawing import pieces
from pbem.drawing.colours import BARRIER, FAINT, INK, LAID
from pbem.drawing.geometry import HEX_OUTLINE
from pbem.drawing.lanes import RouteRun, route_look
from pbem.drawing.svg import Symbols, fitted, moved, stroke, text

_LEFT = ' text-anchor="start"'
_LINE = 30
_BONUS = phrase("A route that counts both Russia (A3) and Vladivostok (A15) earns 50 more.")
_KEY = (
    # Translators: the key to the map has room for 22 letters in each entry.
    (pieces.TOWN_SITE[1], phrase("town")),
    (pieces.CITY_SITE[1], phrase("city")),
    (pieces.EITHER_SITE[1], phrase("town or city")),
    (pieces.dashed_ring(FAINT), phrase("home, not yet open")),
    (f'<g transform="scale(.2)">{stroke(HEX_OUTLINE, LAID, 14)}</g>', phrase("just laid")),
    (pieces.TERRAIN["mountain"][1], phrase("mountain")),
    (pieces.TERRAIN["river"][1], phrase("river")),
    (stroke("M-8 0H8", INK, pieces.TRACK), phrase("stub, to be joined")),
    (stroke("M0-9V9", BARRIER, 5, ' stroke-linecap="round"'), phrase("barrier")),
    (text("A–D", 0, 11, INK), phrase("value by phase")),
)


def _route_entry(place: int, route: RouteRun, symbols: Symbols) -> str:
    operator, hexes, stops = route
    line = stroke("M20 0H93", INK, 7.5) + f'<path d="M20 0H93" {route_look(place)} stroke-width="4.5"/>'
    words = say(
        "{start} to {end}, {number} stops", start=hex_name(hexes[0]), end=hex_name(hexes[-1]), number=len(stops)
    )
    return symbols.use(pieces.token(operator)) + line + fitted(words, 324, 99, 11, INK, _LEFT)


def legend(routes: Sequence[RouteRun], left_out: int, top: int, symbols: Symbols) -> tuple[list[str], int]:
    """Its lines, and how far down they reach."""
    entries = [_route_entry(place, route, symbols) for place, route in enumerate(routes)]
    if left_out:
        entries.append(text(say("Earlier routes not drawn: {number}", number=left_out), -13, 12, "", _LEFT))
    lines = [
        moved(entry, complex(30 + place % 2 * 440, top + place // 2 * _LINE)) for place, entry in enumerate(entries)
    ]
    top += (len(entries) + 1) // 2 * _LINE + 6
    for place, (sign, words) in enumerate(_KEY):
        at = complex(30 + place % 5 * 176, top + place // 5 * _LINE)
        lines.append(moved(sign + fitted(say(words), 140, 20, 12, "", _LEFT), at))
    lines.append(text(say(_BONUS), complex(17, top + 2 * _LINE - 2), 12, "", _LEFT))
    return lines, top + 2 * _LINE + 18
