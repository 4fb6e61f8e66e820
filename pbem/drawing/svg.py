"""Writing SVG briefly. Looks are attributes, never a style sheet, which would leak into a page around the picture."""

from collections.abc import Iterable
from functools import cache
from html import escape
from unicodedata import east_asian_width

from pbem.drawing.colours import FAINT, INK, PAPER
from pbem.drawing.geometry import Curve

# These faces share their letter widths, so a label fits its place in any of them.
LETTERING = (
    f'font-family="Arimo,Arial,Helvetica,Liberation Sans,sans-serif" font-size="8" text-anchor="middle" fill="{FAINT}"'
)
BOLD = ' font-weight="700"'
_LETTER_WIDTHS = {**dict.fromkeys("ijl'", 0.23), **dict.fromkeys(" ftrI", 0.33), **dict.fromkeys("mwMW", 0.94)}

# A shape that is drawn often: its id, and its markup around 0,0.
Symbol = tuple[str, str]
Mark = tuple[Symbol, complex]


@cache
def number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0") if abs(value) >= 0.05 else "0"


def pair(point: complex) -> str:
    return f"{number(point.real)} {number(point.imag)}"


def path_data(curves: Iterable[Curve]) -> str:
    return "".join(f"M{pair(a)}C{pair(b)} {pair(c)} {pair(d)}" for a, b, c, d in curves)


@cache
def _position(point: complex) -> str:
    x, y = round(point.real), round(point.imag)
    return (f' x="{x}"' if x else "") + (f' y="{y}"' if y else "")


def text(words: str, at: complex = 0, size: float = 8, fill: str = "", more: str = "") -> str:
    """Words whose capitals are centred on a point."""
    looks = (f' font-size="{size}"' if size != 8 else "") + (f' fill="{fill}"' if fill else "")
    return f"<text{_position(at + 0.36j * size)}{looks}{more}>{escape(words, quote=False)}</text>"


def text_width(words: str, size: float) -> float:
    return size * sum(map(_letter_width, words))


def _letter_width(letter: str) -> float:
    return 1 if east_asian_width(letter) in "WF" else _LETTER_WIDTHS.get(letter, 0.75 if letter.isupper() else 0.56)


def fitted(words: str, room: float, at: complex, size: float, fill: str = INK, more: str = "") -> str:
    """Set narrower, if need be. A label's room is that of its English."""
    if text_width(words, size) > room:
        more += f' textLength="{room:.0f}" lengthAdjust="spacingAndGlyphs"'
    return text(words, at, size, fill, more)


def stroke(data: str, colour: str, width: float, more: str = "") -> str:
    return f'<path d="{data}" fill="none" stroke="{colour}" stroke-width="{number(width)}"{more}/>'


def moved(markup: str, to: complex) -> str:
    return f'<g transform="translate({pair(to)})">{markup}</g>' if to else markup


def document(width: int, height: int, title: str, lines: Iterable[str]) -> str:
    """One element to a line, so that a move changes few lines of the file."""
    return "\n".join(
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" {LETTERING}'
            ' text-rendering="geometricPrecision">',
            f'<title>{escape(title, quote=False)}</title><rect width="{width}" height="{height}" fill="{PAPER}"/>',
            *filter(None, lines),
            "</svg>\n",
        )
    )


class Symbols:
    """The symbols that one picture uses."""

    def __init__(self) -> None:
        self._markup: dict[str, str] = {}

    def use(self, symbol: Symbol, at: complex = 0, rotation: int = 0) -> str:
        name, self._markup[symbol[0]] = symbol
        turn = f' transform="rotate({rotation * 60})"' if rotation else ""
        return f'<use href="#{name}"{_position(at)}{turn}/>'

    def use_all(self, marks: Iterable[Mark]) -> str:
        return "".join(self.use(symbol, at) for symbol, at in marks)

    def defs(self) -> str:
        groups = (f'<g id="{name}">{markup}</g>' for name, markup in sorted(self._markup.items()))
        return "\n".join(("<defs>", *groups, "</defs>"))
