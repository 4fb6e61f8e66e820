"""One value in its clean form, by the `format` that the schema gives it."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any
from unicodedata import normalize

from engine.words import say
from pbem.notation import amounts, names
from pbem.notation.characters import fold, shadow, tidy, visible
from pbem.notation.limits import Unclear
from pbem.notation.nodes import Node
from pbem.notation.shapes import Shape

DIVIDENDS = {"pay": "pay", "payout": "pay", "withhold": "withhold", "hold": "withhold", "keep": "withhold"}
_TRUTHS = dict.fromkeys(("true", "yes", "y", "on", "1"), True) | dict.fromkeys(("false", "no", "n", "off", "0"), False)
_PLAIN = re.compile(r"(?![-+])[\w\s'´.,&()+#/%¥-]*")  # `JHA?` names no company
_CURLY_QUOTES = re.compile("“[^“”]*”|‘[^‘’]*’")
_CURLY_DOUBLE = re.compile(r"(?<!\S)[“”„]([^“”„]*+)[“”](?!\w)")
_CURLY_SINGLE = re.compile(r"(?<!\S)[‘’]([^‘’]*+)’(?!\w)")


def _straight_quotes(text: str) -> str:
    """Only pairs around whole words: the apostrophe of `Ann’s` opens no quotation."""
    return _CURLY_SINGLE.sub(r"'\1'", _CURLY_DOUBLE.sub(r'"\1"', text))


def _address(text: str) -> str:
    """The address in plain characters. A name before it is kept, but for its curly quotes."""
    start = max(shadow(text).rfind("<"), 0)
    return _straight_quotes(text[:start]) + shadow(text[start:]).removeprefix("mailto:")


def _url(text: str) -> str:
    scheme, colon, rest = shadow(text).strip("<>").partition(":")
    return scheme.lower() + colon + rest


# Each gives None for what it does not know.
FINDERS: dict[str, Callable[[str], Any]] = {kind: partial(names.find, kind) for kind in names.SPELLINGS} | {
    "city": names.city,
    "train": names.train,
    "tile": names.tile,
    "permits": names.permits,
    "money": partial(amounts.number, unit="¥"),
    "percent": partial(amounts.number, unit="%"),
    "shares": amounts.shares,
    "day": amounts.day,
    "span": amounts.duration,
    "zone": amounts.time_zone,
    "dividend": lambda text: DIVIDENDS.get(fold(text)),
    "security": lambda text: "tls" if fold(text) in ("ssl", "ssltls") else None,
}
# What a server, a shell or a check reads has plain punctuation, unless it was typed in straight quotes.
_UNQUOTED: dict[str, Callable[[str], str]] = {
    "name": partial(normalize, "NFC"),
    "address": _address,
    "command": _straight_quotes,
    "plain": shadow,
    "url": _url,
    "code": tidy,
    "checksum": lambda text: tidy(text).lower(),
}


def value(node: Node, shape: Shape) -> Any:
    """What is not understood stays as it was typed, for the schema to refuse."""
    if "string" in shape.types and shape.format not in FINDERS:
        return _text(node, shape.format)
    found = find(node.text, shape)
    return tidy(node.text) if found is None else found


def find(text: str, shape: Shape) -> Any:
    if (shape.choices or shape.format in ("hex", "city")) and not _PLAIN.fullmatch(tidy(text)):
        return None
    if shape.format in FINDERS and (found := FINDERS[shape.format](text)) is not None:
        return found
    if "boolean" in shape.types:
        return _TRUTHS.get(fold(text))
    if "number" in shape.types:
        return amounts.seconds(text)
    words = (one for one in shape.choices if isinstance(one, str) and one[:1].isalpha() and fold(one) == fold(text))
    is_number = shape.format not in FINDERS and ("integer" in shape.types or int in map(type, shape.choices))
    return next(words, amounts.number(text) if is_number else None)


def _text(node: Node, format: str) -> str:
    text = node.text
    if format == "line":
        return normalize("NFC", " ".join(visible(text).split()))
    if node.quoted or format == "talk":
        return text
    if text.startswith(("'", '"')) and text.count(text[0]) == 1:
        raise Unclear(say("This value opens a quote and does not close it."))
    return _UNQUOTED.get(format, str)(visible(text[1:-1] if _CURLY_QUOTES.fullmatch(text) else text))
