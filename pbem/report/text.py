"""Players' words made safe to show, and text measured as a fixed-width font sets it."""

import re
import textwrap
from collections.abc import Iterator
from unicodedata import combining, east_asian_width

from engine.words import say
from pbem.notation.markers import MARKER

# Controls, lone surrogates and the marks that would reverse the text after them.
_UNSHOWN = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]")


def shown(words: str) -> str:
    """Line breaks are kept. A form's marker is put in quotes, so that no wrapping can leave it alone on a line."""
    lines = "\n".join(_UNSHOWN.sub("", line).expandtabs(4).rstrip() for line in words.splitlines())
    return MARKER.sub(_quoted, lines).strip("\n")


def _quoted(marker: re.Match[str]) -> str:
    done = marker.string[marker.start() - 1 : marker.start()] == "“" and marker.string.startswith("”", marker.end())
    return marker[0] if done else f"“{' '.join(marker[0].split())}”"


def one_line(words: str) -> str:
    return shown(" ".join(words.split()))


def upper(words: str) -> str:
    return words[:1].upper() + words[1:]


def clipped(words: str, most: int) -> str:
    return words if len(words) <= most else words[: most - 1].rstrip() + "…"


def yuan(amount: int) -> str:
    return say("¥{amount}", amount=amount) if amount >= 0 else say("−¥{amount}", amount=-amount)


def percent(number: float) -> str:
    return say("{percent}%", percent=round(number))


def width(words: str) -> int:
    if words.isascii():
        return len(words)
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in words if not combining(letter))


def pieces(units: list[str], most: int) -> Iterator[str]:
    """`units` run together, and cut only between them, into pieces no wider or longer than `most`."""
    piece = ""
    for unit in units:
        if piece and not fits((piece + unit).rstrip(), most):
            yield piece
            piece = ""
        piece += unit
    yield piece


def fits(line: str, most: int) -> bool:
    return len(line) <= most and width(line) <= most


def wrapped(words: str, most: int, first: str = "", later: str = "") -> list[str]:
    """One paragraph as lines that begin with `first` and then `later`. A no-break space holds words together."""
    lines = textwrap.wrap(words, most, initial_indent=first, subsequent_indent=later, break_on_hyphens=False)
    return [line.replace("\xa0", " ") for line in lines]
