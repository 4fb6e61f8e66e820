"""Refusing at once the standing orders that could never be played."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from engine import Illegal, Order, State, operating, split, stock_round
from engine.board import HEXES
from engine.questions import MERGER, QUESTIONS
from engine.state import STEPS
from engine.tables import INVESTORS
from engine.words import listed, say, together
from pbem.standing.operating import has_left, in_charge, run_by
from pbem.standing.stock import whole_turns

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
            raise Illegal(
                say("The first entry that applies is played, and `pass` always does. Put `pass` last."), *path
            )
        if "once" in entry and entry.keys() & {"buy", "until"}:
            raise Illegal(say("An entry has `buy` or `once`, not both. Start the second with a `-` of its own."), *path)
        kinds = {split(order)[0] for orders in whole_turns(entry) for order in orders}
        if kinds - {*stock_round.ORDERS, "pass"}:
            raise Illegal(say("In a stock turn you can only sell, repay, buy and found."), *path)


def _check_operator(state: State, player: str, operator: str, path: Path) -> None:
    """One that nobody has yet may become the player's."""
    if has_left(state, operator):
        why = say("{operator} is not in the game.", operator=operator)
    elif in_charge(state, operator) in (None, player):
        return
    else:
        why = say("{operator} is run by {player}.", operator=operator, player=state.in_charge(operator))
    own = say(
        "{player} gives the orders for: {operators}.", player=player, operators=listed(run_by(state, player), "and")
    )
    raise Illegal(together([why, own]), *path)


def _check_turn(operator: str, orders: Sequence[Order], path: Path) -> None:
    earlier: list[str] = []
    for number, (kind, value) in enumerate(map(split, orders)):
        fault = _wrong_kind(operator, kind) or _out_of_order(kind, earlier)
        if fault := fault or _wrong_value(operator, kind, value, earlier):
            raise Illegal(fault, *path, number)
        earlier.append(kind)


def _wrong_kind(operator: str, kind: str) -> str | None:
    if kind == "sell":
        return say("Standing orders never sell a director's shares. You will be asked if a train needs your money.")
    if operator in INVESTORS and kind not in (*_FOR_INVESTORS, "dividend"):
        return say("{investor} is an investor, which can only lay, run and answer for its merger.", investor=operator)
    if operator not in INVESTORS and kind not in _FOR_COMPANIES:
        return say("{company}'s turn has only track, a token, the run, the dividend and trains.", company=operator)
    return None


def _out_of_order(kind: str, earlier: list[str]) -> str | None:
    if "pass" in earlier and kind not in ("pass", *QUESTIONS):
        return say("An order comes after the pass, which ends the turn. Leave the pass out, or put it last.")
    steps = {other: STEPS.index(step) for other, step in operating.STEP_OF.items()}
    is_late = kind in steps and any(steps.get(other, 0) > steps[kind] for other in earlier)
    if is_late or (kind in _ONCE_A_TURN and kind in earlier):
        return say("A turn goes in this order: track, one token, one run, one dividend, trains.")
    return None


def _wrong_value(operator: str, kind: str, value: Any, earlier: list[str]) -> str | None:
    if unknown := [name for place in _places(kind, value) if (name := place.partition(".")[0]) not in HEXES]:
        return say("There is no hex {hex} on the map.", hex=unknown[0])
    if kind == "buy_train" and isinstance(value, Mapping) and (value["from"] == operator or not value["price"]):
        return say("{operator} buys a train from another company, for at least ¥1.", operator=operator)
    # After a purchase or a removal, `rocket` may answer the question that the first 4 brings.
    if kind == "rocket" and value != operator and not {"buy_train", "pass"} & set(earlier):
        return say("The Rocket goes to a company in its own turn, and this is {operator}'s.", operator=operator)
    return None


def _places(kind: str, value: Any) -> Iterator[str]:
    if kind == "lay":
        yield value["hex"]
    elif kind in ("token", "home"):
        yield value
    elif kind == "run" and value != "best":
        yield from (place for run in value for place in run["route"])
