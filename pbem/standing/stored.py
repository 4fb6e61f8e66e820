"""A plan as JSON."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from pbem.standing.instruction import ASLEEP, STOPPED, Instruction
from pbem.standing.opening import Bids, InvestorChoice
from pbem.standing.operating import NextTurn, Rest, Routine
from pbem.standing.plan import Earlier, Plan
from pbem.standing.stock import StockOrders

_KINDS = {kind.key: kind for kind in (Bids, InvestorChoice, StockOrders, Rest, NextTurn, Routine)}


def to_json(plan: Plan) -> dict[str, Any]:
    past = [[turn, list(name), one and _to_json(one)] for turn, name, one in plan.past]
    return {"instructions": [*map(_to_json, plan)], "always": plan.always, "heard": plan.heard, "past": past}


def _to_json(instruction: Instruction) -> dict[str, Any]:
    return {instruction.key: vars(instruction)}


def from_json(data: Mapping[str, Any]) -> Plan:
    if "instructions" not in data:
        return _from_keys(data)
    instructions = {one.name: one for one in map(_from_json, data["instructions"])}
    past = [Earlier(turn, tuple(name), one and _from_json(one)) for turn, name, one in data["past"]]
    return Plan(instructions, data["always"], data["heard"], past)


def _from_json(data: Mapping[str, Any]) -> Instruction:
    [(key, fields)] = data.items()
    return _KINDS[key](**fields)


def _from_keys(data: Mapping[str, Any]) -> Plan:
    """The earlier form: the keys of `standing`, with notes beside them."""
    plan = Plan({one.name: one for one in _instructions(data)}, bool(data.get("always")))
    # `turn_asked` kept `operate` out of a turn that `next` had failed in. Sleep does too, until that turn is sent.
    if data.get("suspended") or "turn_asked" in data:
        plan.instructions = {one.name: replace(one, halt=one.halt or ASLEEP) for one in plan}
    return plan


def _instructions(data: Mapping[str, Any]) -> Iterator[Instruction]:
    given, lot = data.get("given", 0), data.get("lot_asked", "")
    if "bid" in data:
        yield Bids(data["bid"], "", given, STOPPED if lot else "", 0, offer_seen=data.get("offer_seen"), lot_asked=lot)
    if "investor" in data:
        yield InvestorChoice(data["investor"], given=given)
    if "stock" in data:
        yield StockOrders(data["stock"], given=given, round=data["stock_round"])
    for name, orders in data.get("rest", {}).items():
        yield Rest(orders, name, given)
    for name, turns in data.get("next", {}).items():
        yield NextTurn(turns, name, given, in_words=name in data.get("next_in_words", ()))
    for name, orders in data.get("operate", {}).items():
        yield Routine(orders, name, given, round=data.get("operate_since", 0))
