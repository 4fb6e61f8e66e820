"""Hexes and curves. A point is a complex number: x to the right, y down."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.board import row_and_column

# These proportions are within a thousandth of a regular hexagon, and keep every corner on a whole number.
HALF_WIDTH, RADIUS, ROW_HEIGHT = 52, 60, 90
HEX_OUTLINE = "M0-60 52-30V30L0 60-52 30V-30Z"
# The middle of each side, in the order of engine.board.SIDES.
EDGES = (-26 + 45j, -52 + 0j, -26 - 45j, 26 - 45j, 52 + 0j, 26 + 45j)

Curve = tuple[complex, complex, complex, complex]  # a cubic Bézier

# How far in the handles lie for a circular arc, by the number of sides between its ends.
_HANDLES = {1: 0.555, 2: 0.383, 3: 1 / 3}


def centre(hex_id: str) -> tuple[int, int]:
    """Where a hex lies on the map."""
    row, column = row_and_column(hex_id)
    return column * HALF_WIDTH + 12, row * ROW_HEIGHT + RADIUS + 12


class Window(NamedTuple):
    """A part of the map."""

    left: int
    top: int
    width: int
    height: int

    @classmethod
    def around(cls, hexes: Iterable[str], margin: int) -> "Window":
        """`margin` is measured from the middle of the outermost hexes."""
        xs, ys = zip(*map(centre, hexes), strict=True)
        return cls(min(xs) - margin, min(ys) - margin, max(xs) - min(xs) + 2 * margin, max(ys) - min(ys) + 2 * margin)

    def widened(self, width: int) -> "Window":
        return self._replace(left=self.left - (width - self.width) // 2, width=width)

    def within(self, width: int, height: int) -> "Window":
        """Moved so as to show nothing beyond a map of that size."""
        left, top = min(self.left, width - self.width), min(self.top, height - self.height)
        return self._replace(left=max(0, left), top=max(0, top))

    def shows(self, hex_id: str) -> bool:
        x, y = centre(hex_id)
        return -HALF_WIDTH < x - self.left < self.width + HALF_WIDTH and -RADIUS < y - self.top < self.height + RADIUS


def towards(side: int, distance: float) -> complex:
    return EDGES[side] * distance / HALF_WIDTH


def arc(start: int, end: int) -> Curve:
    """From side to side, meeting both squarely."""
    handle = _HANDLES[min((start - end) % 6, (end - start) % 6)]
    return EDGES[start], EDGES[start] * handle, EDGES[end] * handle, EDGES[end]


def spur(side: int, end: complex) -> Curve:
    """From a side, which it leaves squarely, to a point."""
    handle = EDGES[side] - towards(side, abs(EDGES[side] - end) / 2)
    return EDGES[side], handle, (handle + end) / 2, end


def first_part(curve: Curve, share: float) -> Curve:
    a, b, c, d = curve
    ab, bc, cd = a + (b - a) * share, b + (c - b) * share, c + (d - c) * share
    abc, bcd = ab + (bc - ab) * share, bc + (cd - bc) * share
    return a, ab, abc, abc + (bcd - abc) * share


def along(curve: Curve, steps: int) -> list[complex]:
    return [first_part(curve, step / steps)[3] for step in range(steps + 1)]
