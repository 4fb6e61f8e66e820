"""What an order looks like. Whether it may be given is for the rules to say."""

import re
from collections.abc import Callable, Collection, Mapping
from reprlib import repr as shown
from typing import Any

from engine.board import SIDES, TILES
from engine.refusal import Illegal, listed
from engine.tables import COMPANIES, INVESTORS, PERMITS, TRAINS

# "pass", or one key with its value.
Order = str | Mapping[str, Any]
# Given a key and its value, returns a copy of the value in JSON's own types, or raises Illegal.
_Shape = Callable[[str, Any], Any]

_MOST_MONEY = 1_000_000


def split(order: Order) -> tuple[str, Any]:
    """An order's key and value."""
    return (order, None) if isinstance(order, str) else next(iter(order.items()))


def checked(order: Any) -> Order:
    """A copy of an order that has the right shape; else Illegal."""
    if order == "pass":
        return "pass"
    if not isinstance(order, Mapping) or len(order) != 1:
        raise Illegal(f"An order is `pass`, or one key with its value; not {shown(order)}.")
    kind, value = split(order)
    if kind not in _ORDERS:
        raise Illegal(f"There is no order {shown(kind)}. There are {listed([*_ORDERS, 'a bare pass'], 'and')}.")
    return {kind: _ORDERS[kind](kind, value)}


def _wrong(key: str, wanted: str, value: Any) -> Illegal:
    return Illegal(f"`{key}` takes {wanted}, not {shown(value)}.")


def _whole(value: Any) -> Any:
    """To JSON Schema 45.0 is an integer. The state holds none such."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _number(least: int, most: int) -> _Shape:
    def shape(key: str, value: Any) -> int:
        number = _whole(value)
        if not isinstance(number, int) or isinstance(number, bool) or not least <= number <= most:
            raise _wrong(key, f"a whole number from {least} to {most}", value)
        return int(number)

    return shape


def _one_of(choices: Collection[Any], many: str = "") -> _Shape:
    known = dict(zip(choices, choices, strict=True))

    def shape(key: str, value: Any) -> Any:
        if not isinstance(value, str | int | float) or isinstance(value, bool) or value not in known:
            raise _wrong(key, many or listed(dict.fromkeys(map(str, known))), value)
        return known[value]

    return shape


def _name_or_number(names: Collection[str], many: str = "") -> _Shape:
    return _one_of([*names, *(int(name) for name in names if name.isdigit())], many)


def _text(pattern: str, wanted: str) -> _Shape:
    matches = re.compile(pattern).fullmatch

    def shape(key: str, value: Any) -> str:
        if not isinstance(value, str) or not matches(value):
            raise _wrong(key, wanted, value)
        return str(value)

    return shape


def _list(item: _Shape, least: int, most: int) -> _Shape:
    def shape(key: str, value: Any) -> list[Any]:
        if not isinstance(value, list | tuple) or not least <= len(value) <= most:
            raise _wrong(key, f"a list of {least} to {most} entries", value)
        return [item(key, each) for each in value]

    return shape


def _fields(needed: dict[str, _Shape], **optional: _Shape) -> _Shape:
    known = needed | optional
    wanted = listed(needed, "and") + (f", and perhaps {listed(optional)}" if optional else "")

    def shape(key: str, value: Any) -> dict[str, Any]:
        if not isinstance(value, Mapping) or not needed.keys() <= value.keys() <= known.keys():
            raise _wrong(key, wanted, value)
        return {name: known[name](name, each) for name, each in value.items()}

    return shape


def _either(kind: type, this: _Shape, other: _Shape) -> _Shape:
    return lambda key, value: (this if isinstance(value, kind) else other)(key, value)


_MONEY = _number(0, _MOST_MONEY)
_COMPANY = _one_of(COMPANIES)
_TRAIN = _name_or_number(TRAINS)
_CITY = _text(r"[A-Z][0-9]{1,2}(\.[1-6])?", "a hex, or a city such as F8.3")
_ROUTE = _fields({"train": _TRAIN, "route": _list(_CITY, 1, 300)})
_ORDERS: dict[str, _Shape] = {
    "bid": _MONEY,
    "investor": _one_of(INVESTORS),
    "sell": _fields({"company": _COMPANY, "shares": _number(1, 10)}),
    "repay": _either(str, _one_of(["all"], "an amount, or all"), _number(1, _MOST_MONEY)),
    "buy": _COMPANY,
    "found": _fields(
        {"company": _COMPANY, "price": _MONEY, "certificate": _one_of(PERMITS), "permits": _text("[A-D]+", "letters")},
        slot=_number(1, 4),
    ),
    "lay": _fields(
        {"hex": _text("[A-Z][0-9]{1,2}", "a hex such as F10"), "tile": _name_or_number(TILES, "a tile of this game")},
        rotation=_number(0, 5),
        exits=_list(_one_of(SIDES), 1, len(SIDES)),
    ),
    "token": _CITY,
    "run": _either(str, _one_of(["best"], "best, or a list of routes"), _list(_ROUTE, 0, 5)),
    "dividend": _one_of(["pay", "withhold"]),
    "buy_train": _either(Mapping, _fields({"train": _TRAIN, "from": _COMPANY, "price": _MONEY}), _TRAIN),
    "rocket": _COMPANY,
    "d_permit": _COMPANY,
    "claim": _one_of(["P0"]),
    "home": _CITY,
    "discard": _TRAIN,
    "merge_cash": _one_of(["company", "owner"]),
    "merge_token": _one_of(["replace", "discard"]),
}
