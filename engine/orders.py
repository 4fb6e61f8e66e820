"""What an order looks like. Whether it may be given is for the rules to say."""

from collections.abc import Mapping
from reprlib import repr as shown
from typing import Any

from engine import shapes
from engine.refusal import refused
from engine.shapes import CITY, COMPANY, MONEY, TRAIN, Either, Fields, ListOf, Shape
from engine.tables import INVESTORS, PERMITS
from engine.words import listed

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
    return {kind: shapes.fitted(_ORDERS[kind], kind, value)}


_ROUTE = Fields({"train": TRAIN, "route": ListOf(CITY, range(1, 301))})
_CHARTER: dict[str, Shape] = {"company": COMPANY, "price": MONEY, "certificate": {*PERMITS}, "permits": shapes.LETTERS}
_ORDERS: dict[str, Shape] = {
    "bid": MONEY,
    "investor": set(INVESTORS),
    "sell": Fields({"company": COMPANY, "shares": range(1, 11)}),
    "repay": Either(str, {"all"}, MONEY[1:]),
    "buy": COMPANY,
    "found": Fields(_CHARTER, {"slot": range(1, 5)}),
    "lay": Fields({"hex": shapes.HEX, "tile": shapes.TILE}, shapes.PLACEMENT),
    "token": CITY,
    "run": Either(str, {"best"}, ListOf(_ROUTE, range(6))),
    "dividend": {"pay", "withhold"},
    "buy_train": Either(Mapping, Fields({"train": TRAIN, "from": COMPANY, "price": MONEY}), TRAIN),
    "rocket": COMPANY,
    "d_permit": COMPANY,
    "claim": {"P0"},
    "home": CITY,
    "discard": TRAIN,
    "merge_cash": {"company", "owner"},
    "merge_token": {"replace", "discard"},
}
