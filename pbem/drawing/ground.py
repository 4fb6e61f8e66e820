"""A hex with no track on it: its site, terrain, cost and stub."""

from engine.board import Hex
from engine.words import say
from pbem.drawing import pieces
from pbem.drawing.colours import HILLS, INK, LAND
from pbem.drawing.geometry import EDGES, towards
from pbem.drawing.svg import Mark, Symbol, Symbols, moved, pair, stroke, text

_SITES: dict[str, list[Mark]] = {
    "plain": [],
    "town": [(pieces.TOWN_SITE, 0)],
    "two-towns": [(pieces.TOWN_SITE, -10), (pieces.TOWN_SITE, 10)],
    "city": [(pieces.CITY_SITE, 0)],
    "shanghai": [(pieces.CITY_SITE, 0)],
    "two-cities": [(pieces.CITY_SITE, -16), (pieces.CITY_SITE, 16)],
    "town-or-city": [(pieces.EITHER_SITE, 0)],
    "two-towns-or-two-cities": [(pieces.EITHER_SITE, -16), (pieces.EITHER_SITE, 16)],
}


def site_spaces(site: Hex) -> list[list[complex]]:
    """By city, where a token stands until there is a tile."""
    return [[at] for symbol, at in _SITES[site.site] if symbol == pieces.CITY_SITE]


def _cost(site: Hex) -> Symbol:
    left = -10 * len(site.terrain) - 1
    icons = "".join(moved(pieces.TERRAIN[kind][1], left + 20 * place) for place, kind in enumerate(site.terrain))
    price = text(say("¥{amount}", amount=site.cost), left + 20 * len(site.terrain) + 2, 11)
    return f"m-{'-'.join(site.terrain)}{site.cost}", icons + price


def bare_hex(site: Hex, symbols: Symbols) -> str:
    marks = [(pieces.hexagon(HILLS if "mountain" in site.terrain else LAND), 0j), *_SITES[site.site]]
    if site.cost:
        marks.append((_cost(site), 28j))
    markup = symbols.use_all(marks) + text(site.id, -45j, 9)
    if site.stub is not None:
        markup += stroke(f"M{pair(EDGES[site.stub])} {pair(towards(site.stub, 36))}", INK, pieces.TRACK)
    if site.name:
        markup += text(say(site.name), -23j, 9.5 if "&" in site.name else 11, INK)
    return markup
