"""Taking in standing orders, and refusing at once those that could never be played."""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any

from engine import Illegal, Order, State, operating, split
from engine.board import HEXES
from engine.questions import MERGER, QUESTIONS
from engine.refusal import listed
from engine.state import STEPS
from pbem.standing.plan import BY_OPERATOR, KEYS, Plan, cancel, has_left, in_charge, is_investor, to_finish, watched

_FOR_INVESTORS = (*operating.INVESTOR_ORDERS, *MERGER, "home", "pass")
_FOR_COMPANIES = (*operating.COMPANY_ORDERS, "home", "discard", "claim", "pass")
_ONCE_A_TURN = ("token", "run", "dividend")


def check(seen: State, state: State, player: str, standing: Mapping[str, Any]) -> None:
    """`seen` is the position that the player wrote for, and `state` the one after their orders."""
    entries = standing.get("stock") or []
    if "pass" in entries and (
        unreached := [n for n in range(entries.index("pass"), len(entries)) if entries[n] != "pass"]
    ):
        text = "The first entry that applies is played, and `pass` always does. Put `pass` last."
        raise Illegal(text, "standing", "stock", unreached[0])
    for key in BY_OPERATOR:
        for operator, value in (standing.get(key) or {}).items():
            if value is None:
                continue
            path = ("standing", key, operator)
            if in_charge(seen, operator) != player:
                _check_operator(state, player, operator, path)
            if key == "operate":
                _check_turn(operator, value, path)
            else:
                _check_alternatives(operator, value, path)


def _check_operator(state: State, player: str, operator: str, path: tuple[str, ...]) -> None:
    """One that nobody has yet may become the player's."""
    if in_charge(state, operator) in (None, player) and not has_left(state, operator):
        return
    own = [name for name in (*sorted(state.investors), *state.operating_order()) if state.in_charge(name) == player]
    why = "is not in the game" if has_left(state, operator) else f"is run by {state.in_charge(operator)}"
    raise Illegal(f"{operator} {why}. {player} gives the orders for: {listed(own, 'and')}.", *path)


def _check_alternatives(operator: str, alternatives: Sequence[Sequence[Order]], path: tuple[str, ...]) -> None:
    for number, orders in enumerate(alternatives):
        _check_turn(operator, orders, (*path, number))


def _check_turn(operator: str, orders: Sequence[Order], path: tuple[str | int, ...]) -> None:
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
    if is_investor(operator) and kind not in (*_FOR_INVESTORS, "dividend"):
        return f"`{kind}` is not an order for an investor: {operator} can `lay`, `run` and answer for its merger."
    if not is_investor(operator) and kind not in _FOR_COMPANIES:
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


def enter(plan: Plan, seen: State, state: State, standing: Mapping[str, Any]) -> None:
    """Put checked orders in the place of the old ones. Words name a lot or an operator, and leave the others be."""
    in_words, plan["given"] = bool(standing.get("in_words")), state.turn
    for key, value in deepcopy({key: standing[key] for key in KEYS if key in standing}).items():
        if key in BY_OPERATOR:
            _enter_turns(plan, key, value or {}, in_words)
            plan.pop("turn_asked", None)
        else:
            value = plan.get(key, {}) | value if key == "bid" and value and in_words else value
            cancel(plan, key)
            plan |= {key: value} if value else {}
    if standing.get("bid") and seen.auction:
        plan["offer_seen"] = [seen.auction.lot, seen.auction.offered_again]
    if standing.get("stock"):
        plan["stock_round"] = seen.stock_rounds + (not seen.stock_round)
    if "operate" in plan and any((standing.get("operate") or {}).values()):
        plan["operate_since"] = state.operating_rounds
    if "next" in plan and in_words:
        plan["next_in_words"] = sorted({*watched(plan), *(standing.get("next") or ())})
    for turns in (standing[key] for key in BY_OPERATOR if key in standing):
        if not (in_words and turns) or turns.keys() & plan.get("rest", {}):
            plan.pop("rest", None)
    _adopt_turn(plan, seen, state, standing.get("operate") or {})


def _enter_turns(plan: Plan, key: str, turns: dict[str, Any], in_words: bool) -> None:
    given = {name: value for name, value in turns.items() if value is not None and (value or key == "operate")}
    if not turns or (given and not in_words):
        cancel(plan, key)
    for name in turns.keys() - given:
        cancel(plan, key, name)
    for name, value in given.items():
        orders = _tidy(name, value) if key == "operate" else [_tidy(name, one) for one in value]
        plan.setdefault(key, {})[name] = orders


def _tidy(operator: str, orders: Sequence[Order]) -> list[Order]:
    """An investor keeps its revenue, whatever a line copied from a company's orders says."""
    return [order for order in orders if not (is_investor(operator) and split(order)[0] == "dividend")] or ["pass"]


def _adopt_turn(plan: Plan, seen: State, state: State, operate: Mapping[str, Any]) -> None:
    """`operate`, sent in answer to a resumed turn, is meant to finish it."""
    turn, waiting = state.operating, state.waiting
    asked = seen.turn == state.turn and waiting and waiting.kind == "operate"
    if asked and turn and turn.interrupted_by and operate.get(turn.operator) is not None:
        plan["rest"] = {turn.operator: to_finish(turn, plan["operate"][turn.operator])}
