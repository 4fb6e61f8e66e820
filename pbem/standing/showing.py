"""Standing orders as a player would write them."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from engine import State, auction, founding, shares
from engine.tables import PRIVATES
from pbem.standing.plan import KEYS, Plan

# A form's line, less its "# ", that no mail program wraps.
WIDTH = 56
_RUN = {"run": "best"}


def in_force(plan: Plan) -> list[str]:
    lines = _yaml({key: plan[key] for key in KEYS if key in plan})
    if "lot_asked" in plan:
        lines.append(f"# You are asked about {plan['lot_asked']}: it was offered again.")
    for operator, orders in plan.get("rest", {}).items():
        lines.append(f"# When {operator}'s turn resumes: {_flow(orders or ['pass'])}")
    if plan.get("suspended"):
        lines.append("# Suspended by an undo, until you next send orders.")
    return lines


def likely(plan: Plan, state: State, player: str) -> list[str]:
    """Only what would change something. A key replaces its earlier value, so it repeats what is in force."""
    ideas: dict[str, Any] = {}
    if state.auction:
        ideas["bid"] = {state.auction.lot: PRIVATES[state.auction.lot].price + 20, "others": "pass"}
    if state.stage == "draft" and all(investor.owner != player for investor in state.investors.values()):
        ideas["investor"] = auction.free_investors(state)
    if state.stock_round:
        ideas["stock"] = [*_purchases_to_float(state, player), "pass"]
    ideas = {key: value for key, value in ideas.items() if key not in plan}
    if state.stage == "play":
        given = plan.get("operate", {})
        if new := {name: orders for name, orders in _routines(state, player) if name not in given}:
            ideas["operate"] = given | new
    return _yaml(ideas)


def _purchases_to_float(state: State, player: str) -> Iterator[dict[str, Any]]:
    for name in state.operating_order():
        company = state.companies[name]
        short = not company.floated and not founding.would_float(state, name)
        if company.director == player and short and shares.on_sale(state, name):
            yield {"buy": name, "until": state.rules.float_percent}


def _routines(state: State, player: str) -> Iterator[tuple[str, list[Any]]]:
    for name, investor in state.investors.items():
        if investor.owner == player and state.phase < "B3":
            yield name, [_RUN]
    for name in state.operating_order():
        if state.companies[name].director == player and state.companies[name].trains:
            yield name, [_RUN, {"dividend": "pay"}]


def _yaml(standing: Mapping[str, Any]) -> list[str]:
    return ["standing:", *_block(standing, "  ")] if standing else []


def _block(value: Any, indent: str) -> Iterator[str]:
    """Each entry on one line if it fits, else opened up."""
    entries = [(f"{key}:", part) for key, part in value.items()] if isinstance(value, Mapping) else []
    for head, part in entries or [("-", part) for part in value]:
        line = f"{indent}{head} {_flow(part)}"
        if len(line) <= WIDTH or not part or not isinstance(part, Mapping | list):
            yield line
            continue
        first, *others = _block(part, indent + "  ")
        yield from [f"{indent}- {first.lstrip()}"] if head == "-" else [indent + head, first]
        yield from others


def _flow(value: Any) -> str:
    """No word that the schema lets into standing orders needs quotes."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key}: {_flow(part)}" for key, part in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_flow, value)) + "]"
    return str(value).lower() if isinstance(value, bool) else str(value)


def renamed(text: str, seats: Sequence[str], show: Callable[[str], str]) -> str:
    """The engine's refusals name seats, and a seat may have been handed over."""
    names = "|".join(map(re.escape, sorted(seats, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda found: show(found[0]), text)
