"""Checks of what comes from outside, for its form alone."""

import re
from collections.abc import Callable, Collection, Mapping
from reprlib import repr as shown
from typing import Any

from engine.board import SIDES, TILES
from engine.refusal import Illegal, refused
from engine.tables import COMPANIES, TRAINS
from engine.words import listed, phrase, say

# Given a key and its value, returns a copy of the value in JSON's own types, or raises Illegal.
Shape = Callable[[str, Any], Any]

MOST_MONEY = 1_000_000


def _wrong(key: str, wanted: str, value: Any) -> Illegal:
    # Translators: {wanted} is a noun phrase, such as phrase("a tile of this game"), or a list of keys.
    return refused("`{key}` takes {wanted}, not {given}.", key=key, wanted=wanted, given=shown(value))


def _whole(value: Any) -> Any:
    """To JSON Schema 45.0 is an integer. The state holds none such."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def number(least: int, most: int) -> Shape:
    def shape(key: str, value: Any) -> int:
        whole = _whole(value)
        if not isinstance(whole, int) or isinstance(whole, bool) or not least <= whole <= most:
            raise _wrong(key, say("a whole number from {least} to {most}", least=least, most=most), value)
        return int(whole)

    return shape


def one_of(choices: Collection[Any], many: str = "") -> Shape:
    known = dict(zip(choices, choices, strict=True))

    def shape(key: str, value: Any) -> Any:
        if not isinstance(value, str | int | float) or isinstance(value, bool) or value not in known:
            raise _wrong(key, say(many) or listed(dict.fromkeys(map(str, known))), value)
        return known[value]

    return shape


def name_or_number(names: Collection[str], many: str = "") -> Shape:
    return one_of([*names, *(int(name) for name in names if name.isdigit())], many)


def text(pattern: str, wanted: str) -> Shape:
    matches = re.compile(pattern).fullmatch

    def shape(key: str, value: Any) -> str:
        if not isinstance(value, str) or not matches(value):
            raise _wrong(key, say(wanted), value)
        return str(value)

    return shape


def list_of(item: Shape, least: int, most: int) -> Shape:
    def shape(key: str, value: Any) -> list[Any]:
        if not isinstance(value, list | tuple) or not least <= len(value) <= most:
            raise _wrong(key, say("a list of {least} to {most} entries", least=least, most=most), value)
        return [item(key, each) for each in value]

    return shape


def fields(needed: dict[str, Shape], **optional: Shape) -> Shape:
    known = needed | optional

    def wanted() -> str:
        if needed and optional:
            return say("{needed}, and perhaps {optional}", needed=listed(needed, "and"), optional=listed(optional))
        return listed(needed, "and") if needed else listed(optional)

    def shape(key: str, value: Any) -> dict[str, Any]:
        if not isinstance(value, Mapping) or not needed.keys() <= value.keys() <= known.keys():
            raise _wrong(key, wanted(), value)
        return {name: known[name](name, each) for name, each in value.items()}

    return shape


def either(kind: type, this: Shape, other: Shape) -> Shape:
    return lambda key, value: (this if isinstance(value, kind) else other)(key, value)


def by_name(name: Shape, each: Shape) -> Shape:
    def shape(key: str, value: Any) -> dict[str, Any]:
        if not isinstance(value, Mapping):
            raise _wrong(key, "a value for each name", value)
        return {name(key, one): each(one, inner) for one, inner in value.items()}

    return shape


def or_none(shape: Shape) -> Shape:
    return lambda key, value: None if value is None else shape(key, value)


def truth(key: str, value: Any) -> bool:
    if not isinstance(value, bool):
        raise _wrong(key, "true or false", value)
    return value


MONEY = number(0, MOST_MONEY)
COMPANY = one_of(COMPANIES)
TRAIN = name_or_number(TRAINS)
TILE = name_or_number(TILES, phrase("a tile of this game"))
HEX = text("[A-Z][0-9]{1,2}", phrase("a hex such as F10"))
CITY = text(r"[A-Z][0-9]{1,2}(\.[1-6])?", phrase("a hex, or a city such as F8.3"))
LETTERS = text("[A-D]+", phrase("letters from A to D"))
PLACEMENT = {"rotation": number(0, 5), "exits": list_of(one_of(SIDES), 1, len(SIDES))}
