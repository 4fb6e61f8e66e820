"""`if possible` and `otherwise`: one turn in several versions, of which the first that is legal is played."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import islice, takewhile

import engine
from engine import Ambiguous, Illegal
from engine.events import TrainBought
from engine.words import say
from pbem.language import turns
from pbem.language.intents import STEPS, UNLIKELY, Intent, Terms
from pbem.language.occasion import Occasion

MOST_VERSIONS = 20
_SLOTS = ("if", "named", "obtainable", "otherwise")
_OBTAINED = ("buy", "buy-until", "found", "buy_train", "lay", "token", "investor", "investors", "bid")
_MAY_BE_LEFT_OUT = ("lay", "token", "buy_train", "rocket", "d_permit", "sell", "repay")
_OF_A_STOCK_TURN = ("buy", "found")


def nested(row: Sequence[Intent], doubts: list[str]) -> list[Intent]:
    """What follows `otherwise` becomes a term of the order that it stands in for. Adds to `doubts`."""
    kept, rest = list[Intent](), list(row)
    if any(map(_has_other_condition, row)):
        doubts.append(say("The referee can test only whether a move is legal, and no other condition."))
    while rest:
        intent = rest.pop(0)
        if intent.kind != "otherwise":
            kept.append(intent)
        elif intent.odds is None and not (kept and kept[-1].kind == "investors"):
            doubts += filter(None, [_attach(intent, kept, rest)])
        elif intent.odds and rest and rest[0].odds:
            rest[0] = rest[0].but(odds=min(rest[0].odds, UNLIKELY))
    return kept


def _has_other_condition(intent: Intent) -> bool:
    """Whether a thing is there, or can be paid for, says if an order is legal only when the order is for that thing."""
    if "obtainable" in intent.terms and intent.kind not in _OBTAINED:
        return True
    others = [str(value) for slot, value in intent.terms.items() if slot != "named"]
    named = intent.terms.get("named")
    return named is not None and str(named) not in [*others, *intent.terms.get("investors", ())]


def _attach(otherwise: Intent, kept: list[Intent], rest: list[Intent]) -> str:
    """Moves the alternative from `rest` to the last of `kept`. Returns any doubt."""
    unclear = say("It is not clear what {words} stands in for.", words=otherwise.words)
    if not kept or kept[-1].kind not in STEPS or kept[-1].odds is not None:
        return unclear
    order = kept[-1]
    if "ask" in otherwise.terms:
        kept[-1] = _with_alternatives(order, [])
        return ""
    is_whole = "whole" in otherwise.terms or bool(rest and "if" not in order.terms and rest[0].kind != order.kind)
    if not (steps := _taken(rest, order, is_whole)):
        return unclear
    kept[-1] = _with_alternatives(order, [{"whole": is_whole, "steps": list(map(asdict, steps))}])
    if "elliptic" in otherwise.terms and steps[0].kind != order.kind:
        return unclear
    is_open = _may_be_one_step(otherwise, kept, steps) if is_whole else _may_go_on(order, steps, rest)
    return unclear if is_open else ""


def _with_alternatives(order: Intent, more: list[Terms]) -> Intent:
    return order.but(terms=order.terms | {"if": True, "otherwise": [*order.terms.get("otherwise", ()), *more]})


def _is_of_one_turn(one: Intent, other: Intent) -> bool:
    return one.kind in STEPS and one.terms.get("scope") == other.terms.get("scope")


def _taken(rest: list[Intent], order: Intent, is_whole: bool) -> list[Intent]:
    """The orders up to the step of the one that they stand in for. Later steps are played either way."""
    steps = list(takewhile(lambda one: _is_of_one_turn(one, order), rest))
    if steps and not is_whole and STEPS.index(steps[0].kind) <= STEPS.index(order.kind):
        steps = list(takewhile(lambda one: STEPS.index(one.kind) <= STEPS.index(order.kind), steps))
    del rest[: len(steps)]
    return steps


def _may_be_one_step(otherwise: Intent, kept: list[Intent], steps: list[Intent]) -> bool:
    has_others = any(_is_of_one_turn(one, kept[-1]) for one in kept[:-1])
    return has_others and "whole" not in otherwise.terms and steps[0].kind != "pass"


def _may_go_on(order: Intent, steps: list[Intent], rest: list[Intent]) -> bool:
    """A second tile or a token may go with the other tile alone."""
    return order.kind == "lay" and any(one.kind in ("lay", "token") for one in (*steps[1:], *rest[:1]))


def versions(row: Sequence[Intent]) -> list[list[Intent]]:
    """Of one turn's intents, in the order of preference. None of them has a condition."""
    found = list(islice(_versions(list(row)), MOST_VERSIONS + 1))
    if len(found) > MOST_VERSIONS:
        raise row[0].refusal(say("These conditions make more than {most} versions of one turn.", most=MOST_VERSIONS))
    return found


def _versions(row: list[Intent]) -> Iterator[list[Intent]]:
    at = next((at for at, one in enumerate(row) if "if" in one.terms), None)
    if at is None:
        yield row
        return
    order, before, after = row[at], row[:at], row[at + 1 :]
    yield from _versions([*before, _plain(order), *after])
    alternatives = order.terms.get("otherwise", ())
    for one in alternatives:
        steps = [Intent(**step) for step in one["steps"]]
        steps = steps if one is alternatives[-1] else list(map(_plain, steps))
        yield from _versions([*_kept(before, order, steps, one["whole"]), *_given(steps), *after])
    if "otherwise" not in order.terms and order.kind in _MAY_BE_LEFT_OUT and (before or after or order.kind != "sell"):
        yield from _versions([*before, *after])


def _plain(intent: Intent) -> Intent:
    return intent.but(terms={slot: value for slot, value in intent.terms.items() if slot not in _SLOTS})


def _kept(before: list[Intent], order: Intent, steps: list[Intent], is_whole: bool) -> list[Intent]:
    """An alternative replaces the other steps that it names. In a stock turn, a pass replaces the sales too."""
    kinds = {one.kind for one in steps} - {order.kind}
    if is_whole or (kinds == {"pass"} and order.kind in _OF_A_STOCK_TURN):
        return []
    return [one for one in before if one.kind not in kinds]


def _given(steps: list[Intent]) -> list[Intent]:
    """Without `nothing` and `no train`, which only say that a step is left out."""
    return [one for one in steps if "not" not in one.terms and one.kind != "pass"]


def first_legal(row: Sequence[Intent], occasion: Occasion) -> list[Intent]:
    """For this turn. If none is, the first, which is then refused or asked about."""
    found = [version or [Intent("pass")] for version in versions(row)]
    if not (occasion.on_turn and any("if" in one.terms for one in row)):
        return found[0]
    own_money = say("That would take your own money.")
    dear = [one.but(doubt=one.doubt or own_money) if one.kind == "buy_train" else one for one in found[0]]
    return next((version for version in found if _is_possible(version, occasion)), dear)


def _is_possible(row: list[Intent], occasion: Occasion) -> bool:
    """Words that leave something open count if any move fits them. A train is not possible at the director's cost."""
    said = turns.as_written(row, occasion)
    if said.refusal or any(step.doubt for step in said.written):
        return bool(turns.find(row, occasion).readings)
    document = {"player": occasion.player, "orders": turns.orders_of(said.written)}
    try:
        outcome = engine.play(occasion.state, document, occasion.search)
    except Illegal as refusal:
        return isinstance(refusal, Ambiguous)
    return not any(isinstance(event, TrainBought) and event.from_director for event in outcome.events)
