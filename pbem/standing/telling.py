"""Standing orders in a player's own words, with what they are for and what is in their way."""

from collections.abc import Iterator, Mapping
from typing import Any

from engine import Illegal, Search, State, operating, split, upcoming
from pbem import menu
from pbem.standing.plan import BY_OPERATOR, KEYS, Plan, in_charge, next_fits
from pbem.standing.playing import Proxy

_KEPT = "They are kept, in case that changes by its turn; if it does not, you will be asked."


def in_words(plan: Plan, state: State) -> list[str]:
    lines = [
        f"{line} ({_when(plan, state, key, part)})" if key != "always" else line
        for key, part in _parts(plan, state)
        for line in menu.standing_words({key: part})
    ]
    if "lot_asked" in plan:
        lines.append(f"You are asked about {plan['lot_asked']}: it was offered again.")
    for operator, orders in plan.get("rest", {}).items():
        lines.append(f"When {operator}'s turn resumes: {menu.turn_words(orders or ['pass'])}.")
    if plan.get("suspended"):
        lines.append("These sleep since an undo, until you next send orders or standing orders.")
    return lines


def _parts(plan: Plan, state: State) -> Iterator[tuple[str, Any]]:
    for key in (key for key in KEYS if key in plan):
        if key in BY_OPERATOR:
            yield from ((key, {name: value}) for name, value in plan[key].items())
        elif key == "bid" and state.auction:  # lots that are sold sort before the one on offer, and `others` after
            ahead = {lot: limit for lot, limit in plan[key].items() if lot >= state.auction.lot}
            yield from [(key, ahead)] * bool(ahead)
        else:
            yield key, plan[key]


def _when(plan: Plan, state: State, key: str, part: Any) -> str:
    if key == "bid":
        return "for the auction"
    if key == "investor":
        return "when investors are chosen"
    if key == "stock":
        now = state.stock_round and plan["stock_round"] == state.stock_rounds
        return f"for stock round {plan['stock_round']}, " + ("which is under way" if now else "when it comes")
    [name] = part
    if name not in operating.operators(state):
        return f"once {name} operates"
    turn = state.operating
    on_turn = turn and turn.operator == name and (turn.step == "track" or (key == "next" and next_fits(plan, turn)))
    this_round = on_turn or name in upcoming.operators(state)
    return f"{'for' if key == 'next' else 'from'} operating round {state.operating_rounds + (not this_round)}"


def displaced(plan: Plan, standing: Mapping[str, Any]) -> Iterator[str]:
    """New orders for an operator are its whole turn, though they may have been meant to add to it."""
    for key in BY_OPERATOR:
        for name, new in (standing.get(key) or {}).items():
            if (old := plan.get(key, {}).get(name)) and new:
                was, now = (old[0], new[0]) if key == "next" else (old, new)
                given = {split(order)[0] for order in now} | {"pass"}
                if lost := [order for order in was if split(order)[0] not in given and order not in menu.USUAL]:
                    words = menu.turn_words(lost)
                    yield f"This replaces {name}'s earlier orders, and drops: {words}. To keep that, send it all."


def obstacles(plan: Plan, state: State, player: str, search: Search) -> Iterator[str]:
    """Try each `next` on the position as it stands, after those that come before it."""
    soon = upcoming.operators(state)
    names = [name for name in dict.fromkeys([*soon, *operating.operators(state)]) if name in plan.get("next", {})]
    turn = state.operating
    if turn and turn.operator in names and next_fits(plan, turn):
        names.remove(turn.operator)  # it is played at once, or when an interruption whose end nobody knows is over
    for name in (name for name in names if in_charge(state, name) == player):
        try:
            after = Proxy(plan, upcoming.on_turn(state, name), search).first_legal().state
        except Illegal as refusal:
            yield f"As things stand, your orders for {name} could not be played. {refusal} {_KEPT}"
        else:
            # Questions and a stock round leave a position that cannot be foreseen.
            state = after if after.waiting and after.waiting.kind == "operate" else state
