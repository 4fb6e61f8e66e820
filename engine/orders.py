"""What an order looks like. Whether it may be given is for the rules to say."""

from collections.abc import Mapping
from reprlib import repr as shown
from typing import Any

from engine.refusal import refused
from engine.shapes import (
    CITY,
    COMPANY,
    HEX,
    LETTERS,
    MONEY,
    MOST_MONEY,
    PLACEMENT,
    TILE,
    TRAIN,
    Shape,
    either,
    fields,
    list_of,
    number,
    one_of,
)
from engine.tables import INVESTORS, PERMITS
from engine.words import listed, phrase

# "pass", or one key with its value.
Order = str | Mapping[str, Any]


def split(order: Order) -> tuple[str, Any]:
    """An order's key and value."""
    return (order, None) if isinstance(order, str) else next(iter(order.items()))


def checked(order: Any) -> Order:
    """A copy of an order that has the right shape; else Illegal."""
    if order == "pass":
        return "pass"
    if not isinstance(order, Mapping) or len(order) != 1:
        raise refused("An order is `pass`, or one key with its value; not {given}.", given=shown(order))
    kind, value = split(order)
    if kind not in _ORDERS:
        kinds = listed([*_ORDERS, "pass"], "and")
        raise refused("There is no order {given}. There are {kinds}.", given=shown(kind), kinds=kinds)
    return {kind: _ORDERS[kind](kind, value)}


_ROUTE = fields({"train": TRAIN, "route": list_of(CITY, 1, 300)})
_ORDERS: dict[str, Shape] = {
    "bid": MONEY,
    "investor": one_of(INVESTORS),
    "sell": fields({"company": COMPANY, "shares": number(1, 10)}),
    "repay": either(
        str, one_of(["all"], phrase("`{key}` takes an amount, or `all`, not {given}.")), number(1, MOST_MONEY)
    ),
    "buy": COMPANY,
    "found": fields(
        {"company": COMPANY, "price": MONEY, "certificate": one_of(PERMITS), "permits": LETTERS},
        slot=number(1, 4),
    ),
    "lay": fields({"hex": HEX, "tile": TILE}, **PLACEMENT),
    "token": CITY,
    "run": either(
        str, one_of(["best"], phrase("`{key}` takes `best`, or a list of routes, not {given}.")), list_of(_ROUTE, 0, 5)
    ),
    "dividend": one_of(["pay", "withhold"]),
    "buy_train": either(Mapping, fields({"train": TRAIN, "from": COMPANY, "price": MONEY}), TRAIN),
    "rocket": COMPANY,
    "d_permit": COMPANY,
    "claim": one_of(["P0"]),
    "home": CITY,
    "discard": TRAIN,
    "merge_cash": one_of(["company", "owner"]),
    "merge_token": one_of(["replace", "discard"]),
}
