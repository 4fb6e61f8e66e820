"""Refusing at once the standing orders that could never be played."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from engine import Illegal, Order, State, operating, split, stock_round
from engine.board import HEXES
from engine.questions import MERGER, QUESTIONS
from engine.state import STEPS
from engine.tables import INVESTORS
from engine.words import listed
from pbem.standing.operating import has_left, in_charge, run_by
from pbem.standing.sales import whole_turns

Path = tuple[str | int, ...]

_FOR_INVESTORS = (*operating.INVESTOR_ORDERS, *MERGER, "home", "pass")
_FOR_COMPANIES = (*operating.COMPANY_ORDERS, "home", "discard", "claim", "pass")
_ONCE_A_TURN = ("token", "run", "dividend")


def check(seen: State, state: State, player: str, standing: Mapping[str, Any]) -> None:
    """`seen` is the position that the player wrote for, and `state` the one after their orders."""
    _check_stock(standing.get("stock") or [])
    for name in run_by(state, player):
        _check_turn(name, standing.get("operate_all", ()), ("standing", "operate_all"))
    for key in ("operate", "next"):
        for operator, value in (standing.get(key) or {}).items():
            if value is None:
                continue
            path = ("standing", key, operator)
            if in_charge(seen, operator) != player:
                _check_operator(state, player, operator, path)
            if key == "operate":
                _check_turn(operator, value, path)
            else:
                for number, orders in enumerate(value):
                    _check_turn(operator, orders, (*path, number))


def _check_stock(entries: Sequence[Any]) -> None:
    for number, entry in enumerate(entries):
        path = ("standing", "stock", number)
        if entry != "pass" and "pass" in entries[:number]:
            raise Illegal("The first entry that applies is played, and `pass` always does. Put `pass` last.", *path)
        if "once" in entry and entry.keys() & {"buy", "until"}:
            raise Illegal("An entry has `buy` or `once`, not both. Start the second with a `-` of its own.", *path)
        kinds = {split(order)[0] for orders in whole_turns(entry) for order in orders}
        if wrong := kinds - {*stock_round.ORDERS, "pass"}:
            raise Illegal(f"`{min(wrong)}` is no order for a stock turn, which has sell, buy and found.", *path)


def _check_operator(state: State, player: str, operator: str, path: Path) -> None:
    """One that nobody has yet may become the player's."""
    if in_charge(state, operator) in (None, player) and not has_left(state, operator):
        return
    why = "is not in the game" if has_left(state, operator) else f"is run by {state.in_charge(operator)}"
    raise Illegal(f"{operator} {why}. {player} gives the orders for: {listed(run_by(state, player), 'and')}.", *path)


def _check_turn(operator: str, orders: Sequence[Order], path: Path) -> None:
    earlier: list[str] = []
    for number, (kind, value) in enumerate(map(split, orders)):
        if fault := _wrong_kind(operator, kind) or _out_of_order(kind, earlier) or _wrong_value(operator, kind, value):
            raise Illegal(fault, *path, number)
        # After a purchase or a removal, `rocket` may answer the question that the first 4 brings.
        if kind == "rocket" and value != operator and not {"buy_train", "pass"} & set(earlier):
            raise Illegal(f"The Rocket goes to a company in its own turn, and this is {operator}'s.", *path, number)
        earlier.append(kind)


def _wrong_kind(operator: str, kind: str) -> str | None:
    if kind == "sell":
        return "Standing orders never sell a director's shares. You will be asked if a train needs your money."
    if operator in INVESTORS and kind not in (*_FOR_INVESTORS, "dividend"):
        return f"`{kind}` is not an order for an investor: {operator} can `lay`, `run` and answer for its merger."
    if operator not in INVESTORS and kind not in _FOR_COMPANIES:
        return f"`{kind}` is not an order for {operator}'s turn, which has lay, token, run, dividend and buy_train."
    return None


def _out_of_order(kind: str, earlier: list[str]) -> str | None:
    if "pass" in earlier and kind not in ("pass", *QUESTIONS):
        return f"`{kind}` comes after `pass`, which ends the turn. Delete the `pass`, or move it to the end."
    if kind in _ONCE_A_TURN and kind in earlier:
        return f"A turn has one `{kind}` at most."
    steps = {other: STEPS.index(step) for other, step in operating.STEP_OF.items()}
    if kind in steps and (later := [other for other in earlier if steps.get(other, 0) > steps[kind]]):
        return f"`{kind}` must come before `{later[0]}`: a turn goes in the order lay, token, run, dividend, buy_train."
    return None


def _wrong_value(operator: str, kind: str, value: Any) -> str | None:
    if unknown := [name for place in _places(kind, value) if (name := place.partition(".")[0]) not in HEXES]:
        return f"There is no hex {unknown[0]} on the map."
    if kind == "buy_train" and isinstance(value, Mapping) and (value["from"] == operator or not value["price"]):
        return f"{operator} buys a train from another company, for at least ¥1."
    return None


def _places(kind: str, value: Any) -> Iterator[str]:
    if kind == "lay":
        yield value["hex"]
    elif kind in ("token", "home"):
        yield value
    elif kind == "run" and value != "best":
        yield from (place for run in value for place in run["route"])
