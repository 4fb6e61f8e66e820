"""The small shapes of the map: stops, values, tokens and terrain."""

from pbem.drawing.colours import COLOURS, FAINT, INK, MOUNTAIN, RIVER, WHITE
from pbem.drawing.geometry import HEX_OUTLINE
from pbem.drawing.plan import RING, SPACE, TOWN, space_offsets
from pbem.drawing.svg import BOLD, Symbol, moved, stroke, text

TRACK = 7
VALUE = 8  # the radius of a stop's value
PHASE_TABLE = 60 + 22j  # its width and height
NAME_LINE = 19  # from the middle of a station to the name on its board

_SPACE = f'<circle r="{SPACE}" fill="{WHITE}" stroke="{INK}" stroke-width="1.5"/>'
TOWN_DOT = "m-town", f'<circle r="{TOWN - 1}" fill="{INK}" stroke="{WHITE}" stroke-width="2"/>'
CITY_SITE = "m-site", f'<circle r="{SPACE}" fill="{WHITE}" stroke="{FAINT}"/>'
TOWN_SITE = "m-dot", f'<circle r="4.5" fill="{FAINT}"/>'
EITHER_SITE = (
    "m-either",
    f'<circle r="{SPACE}" fill="{WHITE}" stroke="{FAINT}" stroke-dasharray="3 2.1"/>{TOWN_SITE[1]}',
)
TERRAIN = {
    "mountain": ("m-mountain", f'<path d="M-9 5-3-6 1 1 4-3 9 5Z" fill="{MOUNTAIN}"/>'),
    "river": ("m-river", stroke("M-8-2q2-3 4 0t4 0 4 0 4 0M-8 3q2-3 4 0t4 0 4 0 4 0", RIVER, 1.5)),
}


def hexagon(fill: str) -> Symbol:
    return f"m-{fill[1:]}", f'<path d="{HEX_OUTLINE}" fill="{fill}" stroke="{WHITE}" stroke-width="1.5"/>'


def station_box(spaces: int, names: int) -> tuple[complex, complex]:
    """The corners of a city with a row of spaces, and room below and then above them for its names."""
    half, bare, lettered = spaces * (SPACE + 1) + 2, SPACE + 3, NAME_LINE + 8
    return complex(-half, -lettered if names > 1 else -bare), complex(half, lettered if names else bare)


def station(spaces: int, names: int = 0) -> Symbol:
    if spaces == 1:
        return "m-city", _SPACE
    offsets = space_offsets(spaces)
    if spaces == 6:
        lobes = [moved(f'<circle r="{SPACE + 2}"/>', offset) for offset in offsets]
        body = f'<circle r="{RING}"/>{"".join(lobes)}'
        board = f'<g stroke="{INK}" stroke-width="3">{body}</g><g fill="{WHITE}">{body}</g>'
    else:
        start, end = station_box(spaces, names)
        size, corner = end - start, 9 if names else SPACE + 3
        board = (
            f'<rect x="{start.real:g}" y="{start.imag:g}" width="{size.real:g}" height="{size.imag:g}"'
            f' rx="{corner}" fill="{WHITE}" stroke="{INK}" stroke-width="1.5"/>'
        )
    return f"m-city{spaces}{names}", board + "".join(moved(CITY_SITE[1], offset) for offset in offsets)


def numbered_city(place: int) -> Symbol:
    """One of a tile's several cities, with the number by which an order names it."""
    return f"m-city-{place}", _SPACE + text(str(place), 0, 11, "#8d8676")


def value_mark(values: tuple[int, ...]) -> Symbol:
    if len(set(values)) == 1:
        return f"m-v{values[0]}", f'<circle r="{VALUE}" fill="{WHITE}"/>' + text(str(values[0]), 0, 10, INK, BOLD)
    table = f'<rect x="-30" y="-11" width="60" height="22" rx="4" fill="{WHITE}"/>'
    for column, (letter, value) in enumerate(zip("ABCD", values, strict=True)):
        x = column * 14 - 21
        table += text(letter, x - 6j, 7) + text(str(value), x + 4j, 9.5, INK, BOLD)
    return "m-v" + "-".join(map(str, values)), table


def dashed_ring(colour: str) -> str:
    return f'<circle r="{SPACE - 1.4}" fill="{WHITE}" stroke="{colour}" stroke-width="2" stroke-dasharray="4 2.07"/>'


def _letters(operator: str, choice: int, size: float, ink: str, weight: str = "") -> str:
    """A city that may yet be chosen keeps its number in sight, for the order that chooses it."""
    if not choice:
        return text(operator, 0, size, ink, weight)
    return text(operator, -3j, 8, ink, weight) + text(f"{choice}?", 5j, 8, ink, weight)


def token(operator: str, choice: int = 0) -> Symbol:
    fill, ink = COLOURS[operator]
    letters = _letters(operator, choice, 9.5 if len(operator) > 2 else 12, ink, BOLD)
    name = f"m-{operator}-{choice}" if choice else f"m-{operator}"
    return name, f'<circle r="{SPACE}" fill="{fill}" stroke="{INK}"/>{letters}'


def kept_space(company: str, choice: int = 0) -> Symbol:
    """A home whose token is not down yet: hollow, and ringed in the company's colour."""
    return f"m-{company}-home{choice or ''}", dashed_ring(COLOURS[company][0]) + _letters(company, choice, 8, INK)
