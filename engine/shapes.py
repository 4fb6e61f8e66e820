"""Checks of what comes from outside, for its form alone. What people write has met a schema first, which says more."""

import re
from collections.abc import Mapping
from reprlib import repr as shown
from typing import Any, NamedTuple

from engine.board import SIDES, TILES
from engine.refusal import refused
from engine.tables import COMPANIES, TRAINS


class Fields(NamedTuple):
    needed: dict[str, "Shape"]
    optional: dict[str, "Shape"] = {}  # noqa: RUF012 - never changed


class ByName(NamedTuple):
    name: "Shape"
    each: "Shape"


class ListOf(NamedTuple):
    each: "Shape"
    lengths: range


class Either(NamedTuple):
    kind: type
    this: "Shape"  # for a value of that kind
    other: "Shape"


# A set or a range holds the choices, and a type allows all its values.
Shape = Fields | ByName | ListOf | Either | re.Pattern[str] | set[Any] | range | type


def fitted(shape: Shape, key: str, value: Any) -> Any:
    """A copy of the value in JSON's own types, or Illegal."""
    if isinstance(value, float) and value.is_integer():  # to JSON Schema, 45.0 is an integer
        value = int(value)
    match shape, value:
        case re.Pattern() as pattern, str() if pattern.fullmatch(value):
            return str(value)
        case set() as choices, str() | None if value in choices:
            return value and str(value)
        case set() | range() as numbers, int() if int(value) in numbers and not isinstance(value, bool):
            return int(value)
        case Fields(needed, optional), Mapping() if needed.keys() <= value.keys() <= (needed | optional).keys():
            return {name: fitted((needed | optional)[name], name, one) for name, one in value.items()}
        case ListOf(each, lengths), list() | tuple() if len(value) in lengths:
            return [fitted(each, key, one) for one in value]
        case ByName(name, each), Mapping():
            return {fitted(name, key, one): fitted(each, one, inner) for one, inner in value.items()}
        case Either(kind, this, other), _:
            return fitted(this if isinstance(value, kind) else other, key, value)
        case type() as kind, _ if isinstance(value, kind):
            return value
    raise refused("`{key}` cannot be {given}.", key=key, given=shown(value))


MONEY = range(1_000_001)
COMPANY = set(COMPANIES)
TRAIN = {*TRAINS, *(int(name) for name in TRAINS if name.isdigit())}
HEX = re.compile("[A-Z][0-9]{1,2}")
CITY = re.compile(r"[A-Z][0-9]{1,2}(\.[1-6])?")
LETTERS = re.compile("[A-D]+")
TILE = {*TILES, *(int(name) for name in TILES if name.isdigit())}
PLACEMENT: dict[str, Shape] = {"rotation": range(6), "exits": ListOf(set(SIDES), range(1, 7))}
