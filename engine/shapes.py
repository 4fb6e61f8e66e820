"""Checks of what comes from outside, for its form alone."""

import re
from collections.abc import Callable, Collection, Mapping
from reprlib import repr as shown
from typing import Any

from engine.board import SIDES, TILES
from engine.refusal import Illegal, refused
from engine.tables import COMPANIES, TRAINS
from engine.words import listed, phrase

# Given a key and its value, returns a copy of the value in JSON's own types, or raises Illegal.
Shape = Callable[[str, Any], Any]

MOST_MONEY = 1_000_000
# Translators: {keys} and {optional} are lists of English keys or values.
_TAKES = phrase("`{key}` takes {keys}, not {given}.")


def _wrong(key: str, refusal: str, value: Any, **more: object) -> Illegal:
    return refused(refusal, key=key, given=shown(value), **more)


def _whole(value: Any) -> Any:
    """To JSON Schema 45.0 is an integer. The state holds none such."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def number(least: int, most: int) -> Shape:
    def shape(key: str, value: Any) -> int:
        whole = _whole(value)
        if not isinstance(whole, int) or isinstance(whole, bool) or not least <= whole <= most:
            refusal = phrase("`{key}` takes a whole number from {least} to {most}, not {given}.")
            raise _wrong(key, refusal, value, least=least, most=most)
        return int(whole)

    return shape


def one_of(choices: Collection[Any], refusal: str = _TAKES) -> Shape:
    known = dict(zip(choices, choices, strict=True))

    def shape(key: str, value: Any) -> Any:
        if not isinstance(value, str | int | float) or isinstance(value, bool) or value not in known:
            raise _wrong(key, refusal, value, keys=listed(dict.fromkeys(map(str, known))))
        return known[value]

    return shape


def name_or_number(names: Collection[str], refusal: str = _TAKES) -> Shape:
    return one_of([*names, *(int(name) for name in names if name.isdigit())], refusal)


def text(pattern: str, refusal: str) -> Shape:
    matches = re.compile(pattern).fullmatch

    def shape(key: str, value: Any) -> str:
        if not isinstance(value, str) or not matches(value):
            raise _wrong(key, refusal, value)
        return str(value)

    return shape


def list_of(item: Shape, least: int, most: int) -> Shape:
    def shape(key: str, value: Any) -> list[Any]:
        if not isinstance(value, list | tuple) or not least <= len(value) <= most:
            refusal = phrase("`{key}` takes a list of {least} to {most} entries, not {given}.")
            raise _wrong(key, refusal, value, least=least, most=most)
        return [item(key, each) for each in value]

    return shape


def fields(needed: dict[str, Shape], **optional: Shape) -> Shape:
    known = needed | optional
    refusal = phrase("`{key}` takes {keys}, and perhaps {optional}, not {given}.") if needed and optional else _TAKES

    def shape(key: str, value: Any) -> dict[str, Any]:
        if not isinstance(value, Mapping) or not needed.keys() <= value.keys() <= known.keys():
            keys = listed(needed, "and") if needed else listed(optional)
            raise _wrong(key, refusal, value, keys=keys, optional=listed(optional))
        return {name: known[name](name, each) for name, each in value.items()}

    return shape


def either(kind: type, this: Shape, other: Shape) -> Shape:
    return lambda key, value: (this if isinstance(value, kind) else other)(key, value)


def by_name(name: Shape, each: Shape) -> Shape:
    def shape(key: str, value: Any) -> dict[str, Any]:
        if not isinstance(value, Mapping):
            raise _wrong(key, "`{key}` takes a value for each name, not {given}.", value)
        return {name(key, one): each(one, inner) for one, inner in value.items()}

    return shape


def or_none(shape: Shape) -> Shape:
    return lambda key, value: None if value is None else shape(key, value)


def truth(key: str, value: Any) -> bool:
    if not isinstance(value, bool):
        raise _wrong(key, "`{key}` takes true or false, not {given}.", value)
    return value


MONEY = number(0, MOST_MONEY)
COMPANY = one_of(COMPANIES)
TRAIN = name_or_number(TRAINS)
TILE = name_or_number(TILES, phrase("`{key}` takes a tile of this game, not {given}."))
HEX = text("[A-Z][0-9]{1,2}", phrase("`{key}` takes a hex such as F10, not {given}."))
CITY = text(r"[A-Z][0-9]{1,2}(\.[1-6])?", phrase("`{key}` takes a hex, or a city such as F8.3, not {given}."))
LETTERS = text("[A-D]+", phrase("`{key}` takes letters from A to D, not {given}."))
PLACEMENT = {"rotation": number(0, 5), "exits": list_of(one_of(SIDES), 1, len(SIDES))}
