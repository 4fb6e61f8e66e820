"""The map, with the places that can be clicked."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from engine import State, layout
from engine.board import HEXES
from engine.words import say
from pbem.drawing.board import board_svg
from pbem.drawing.geometry import HEX_OUTLINE, centre
from pbem.drawing.plan import SPACE, plan_of
from pbem.page.desk import Mark
from pbem.page.markup import Html, joined, tag
from pbem.report.text import upper


def board(state: State, events: Sequence[Mapping[str, Any]], marks: Sequence[Mark]) -> Html:
    """With the tiles laid and the routes run in `events`."""
    picture = board_svg(state, events)
    # Cities come last, so that a click on one is not a click on its hex.
    layers = sorted(marks, key=lambda mark: (mark.look.startswith("city"), mark.look))
    return Html(picture.rpartition("</svg>")[0] + joined((_mark(state, mark), "\n") for mark in layers) + "</svg>")


def _mark(state: State, mark: Mark) -> Html:
    hex_id = mark.place.partition(".")[0]
    x, y = centre(hex_id)
    return tag(
        f"g.mark.{mark.look}",
        tag("title", upper(mark.name), HEXES[hex_id].name and f" ({say(HEXES[hex_id].name)})"),
        _rings(state, mark) if mark.look.startswith("city") else _outline(mark),
        transform=f"translate({x} {y})",
        data_click=mark.click,
        data_name=f"map: {mark.name}",
        role="button",
        tabindex=0,
    )


def _outline(mark: Mark) -> Iterator[Html]:
    yield tag("path", d=HEX_OUTLINE, transform="scale(.94)")
    if mark.label:
        yield tag("rect", x=-24, y=38, width=48, height=19, rx=9)
        yield tag("text", mark.label, y=53)


def _rings(state: State, mark: Mark) -> Iterator[Html]:
    hex_id, _, number = mark.place.partition(".")
    if tile := layout.tile_at(state, hex_id):
        for space in plan_of(tile).spaces(min(int(number or 1), len(tile.stops)) - 1):
            yield tag("circle", cx=round(space.real), cy=round(space.imag), r=SPACE + 3)
