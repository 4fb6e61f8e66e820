"""Routes, drawn along the track. Where several cross one hex side, each has a lane of its own."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from zlib import crc32

from engine.board import HEXES, Place, Tile, opposite
from pbem.drawing.colours import DASHES, INK, ROUTE_COLOURS
from pbem.drawing.geometry import EDGES, Curve, arc, centre, towards
from pbem.drawing.plan import plan_of
from pbem.drawing.svg import pair

BAND = 14  # the width that the lanes share; labels keep out of it
_LANE = 5.5
_MOST_LANES = 3  # more are too thin to follow
_MOST_SIDES = 130  # crossed by all the routes together, which bounds the size of the picture

RouteRun = tuple[str, Sequence[str], Sequence[Place]]  # operator, every hex in order, stops
Crossing = tuple[str, int]  # a hex side, as one of its two hexes has it


def route_look(place: int) -> str:
    return f'stroke="{ROUTE_COLOURS[place]}" stroke-dasharray="{DASHES[place]}" stroke-linecap="butt"'


def _crossings(hexes: Sequence[str]) -> list[Crossing]:
    return [(here, HEXES[here].neighbours.index(there)) for here, there in pairwise(hexes)]


def _point(crossing: Crossing) -> complex:
    """The same from either hex."""
    return complex(*centre(crossing[0])) + EDGES[crossing[1]]


def latest_routes(routes: Sequence[RouteRun]) -> tuple[list[RouteRun], int]:
    """As many of the last routes as the eye can follow, and how many others there are. A repeat counts once."""
    newest_first: dict[tuple[str, frozenset[complex]], RouteRun] = {}
    for route in reversed(routes):
        newest_first.setdefault((route[0], frozenset(map(_point, _crossings(route[1])))), route)
    drawn: list[RouteRun] = []
    lanes: Counter[complex] = Counter()
    for (_, sides), route in newest_first.items():
        lanes.update(sides)
        if len(drawn) == len(ROUTE_COLOURS) or max(lanes.values()) > _MOST_LANES or lanes.total() > _MOST_SIDES:
            break
        drawn.append(route)
    return drawn[::-1], len(newest_first) - len(drawn)


def _through(tile: Tile, entry: int | None, leave: int | None, lanes: tuple[complex, complex]) -> list[Curve]:
    """The way through one hex, moved over into the lanes at its two sides. A route's first hex has no entry."""
    first, last = lanes
    if entry is not None and leave is not None and not tile.stops:
        a, b, c, d = arc(entry, leave)
        return [(a + first, b + first, c + last, d + last)]
    legs, middle = plan_of(tile).legs, (first + last) / 2
    curves = []
    if entry is not None:
        a, b, c, d = legs[entry]
        curves.append((a + first, b + first, c + middle, d + middle))
    if leave is not None:
        a, b, c, d = legs[leave]
        curves.append((d + middle, c + middle, b + last, a + last))
    return curves


def _line(faces: Mapping[str, Tile], hexes: Sequence[str], lanes: list[complex]) -> str:
    sides = [side for _, side in _crossings(hexes)]
    ways = zip(
        hexes, [None, *map(opposite, sides)], [*sides, None], pairwise([lanes[0], *lanes, lanes[-1]]), strict=True
    )
    curves = [
        [point + complex(*centre(hex_id)) for point in curve]
        for hex_id, entry, leave, offsets in ways
        for curve in _through(faces[hex_id], entry, leave, offsets)
    ]
    return f"M{pair(curves[0][0])}C{' '.join(pair(point) for _, *rest in curves for point in rest)}"


def _lanes(routes: list[list[Crossing]]) -> tuple[list[list[complex]], list[float]]:
    """Each route's offset at each side that it crosses, and the width of its line."""
    users: dict[complex, list[int]] = {}
    across: dict[complex, complex] = {}
    for place, crossings in enumerate(routes):
        for crossing in crossings:
            users.setdefault(_point(crossing), []).append(place)
            # Counted from the left of the first route to pass, lanes keep their order around bends.
            across.setdefault(_point(crossing), towards(crossing[1], 1) * 1j)
    pitch = {point: min(_LANE, BAND / len(places)) for point, places in users.items()}
    offsets = [
        [across[at] * pitch[at] * (users[at].index(place) - (len(users[at]) - 1) / 2) for at in map(_point, crossings)]
        for place, crossings in enumerate(routes)
    ]
    return offsets, [min(pitch[_point(crossing)] for crossing in crossings) for crossings in routes]


def route_lines(faces: Mapping[str, Tile], routes: Sequence[Sequence[str]]) -> list[str]:
    """Track is never taken up, so a route of an earlier turn can be drawn on today's tiles."""
    offsets, widths = _lanes([_crossings(hexes) for hexes in routes])
    casings, lines = [], []
    for place, (hexes, lanes, width) in enumerate(zip(routes, offsets, widths, strict=True)):
        data = _line(faces, hexes, lanes)
        name = f"m-r{crc32(data.encode()):x}"  # another map on the same page has other routes
        casings.append(f'<g stroke-width="{width + 2:.1f}"><path id="{name}" d="{data}"/></g>')
        lines.append(f'<use href="#{name}" {route_look(place)} stroke-width="{width - 0.8:.1f}"/>')
    group = f'<g data-routes="" fill="none" stroke="{INK}" stroke-linejoin="round" stroke-linecap="round">'
    return [group, *casings, *lines, "</g>"] if routes else []
