"""One player's standing orders, and what the referee remembers about them."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine import Order, State, operating, split
from engine.state import Turn
from engine.tables import INVESTORS

KEYS = ("bid", "investor", "stock", "operate", "next", "always")
BY_OPERATOR = ("operate", "next")

# As JSON: the KEYS as the player gave them, and these notes.
#   given          the number of turns played when the orders were last changed
#   suspended      since an undo
#   offer_seen     the lot, and how often it had been offered again, when `bid` was given
#   lot_asked      passes have stopped for this lot
#   stock_round    the one that `stock` is for
#   operate_since  the operating round in which `operate` was given
#   next_in_words  the operators whose `next` came in words, and stops as `operate` does
#   turn_asked     `next` failed after this turn of the game, so `operate` keeps out of it
#   rest           for the operator whose turn was interrupted, the orders still to play
Plan = dict[str, Any]

_NOTES_OF = {
    "bid": ("offer_seen", "lot_asked"),
    "stock": ("stock_round",),
    "operate": ("operate_since",),
    "next": ("next_in_words",),
}


def cancel(plan: Plan, key: str, operator: str | None = None) -> None:
    """The whole key, or one operator's part of it."""
    if operator:
        plan.get(key, {}).pop(operator, None)
    if not operator or not plan.get(key):
        for name in (key, *_NOTES_OF.get(key, ())):
            plan.pop(name, None)


def watched(plan: Plan) -> list[str]:
    """The operators whose `next` stops at the news that stops `operate`."""
    return [name for name in plan.get("next", {}) if name in plan.get("next_in_words", ())]


def in_charge(state: State, operator: str) -> str | None:
    return state.in_charge(operator) if operator in state.companies or operator in state.investors else None


def has_left(state: State, operator: str) -> bool:
    """Whether this is an investor that merged or that nobody took."""
    return is_investor(operator) and operator not in state.investors and state.stage not in ("auction", "draft")


def is_investor(operator: str) -> bool:
    return operator in INVESTORS


def still_open(turn: Turn, orders: Sequence[Order]) -> list[Order]:
    """Without those for steps that the turn has passed."""
    return [order for order in orders if operating.is_open(turn, operating.STEP_OF.get(split(order)[0], "trains"))]


def next_fits(plan: Mapping[str, Any], turn: Turn) -> bool:
    """Whether `next` is meant for this turn: one under way takes it only if it needs no step that has passed."""
    alternatives = plan.get("next", {}).get(turn.operator)
    return bool(alternatives) and all(still_open(turn, orders) == orders for orders in alternatives)


def to_finish(turn: Turn, orders: Sequence[Order]) -> list[Order]:
    """What `operate` adds to a turn that its player began."""
    return [order for order in still_open(turn, orders) if not (turn.bought and split(order)[0] == "buy_train")]
