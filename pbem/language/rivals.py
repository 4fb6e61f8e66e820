"""The odds of orders side by side: what a lone name may stand for, and which orders cannot both be meant."""

from collections.abc import Iterator, Sequence

from pbem.language.intents import HINTED, LIKELY, SEVERAL, STEPS, SUBJECTS, UNLIKELY, Intent, unsaid

_WHOLE_TURNS = {"bid", "investor", "claim", "pass"}
_MAY_REPEAT = ("buy_train", "sell")
# The orders that a name may stand for, each with what it loses of the name's odds.
_NAMED = {"place": {"token": 0.0, "lay": 1.1}, "company": {"buy": 0.0, "sell": 1.1}}
_SOLD = {"sell": 0.0, "buy": 1.1}
# What a detail that belongs to no order may be, by its slots.
_LONE_DETAILS = {"permits": "found", "tile": "lay", "place": "place", "company": "company", "train": "buy_train"}
_RIVAL = LIKELY + 1
_EARLIER = 0.05  # of two rivals, the later is likelier
_HOW_MUCH = {"sell": "count", "repay": "amount"}


def weighed(row: Sequence[Intent], doubts: list[str], is_unsure: bool) -> list[Intent]:
    """Each is an order, or the guesses that it stands for. With `is_unsure`, the mail is asked about anyway."""
    doubts += (unsaid(one) for one in row if one.kind == "detail" and one.odds is None)
    named = _with_subjects([_as_name(one, is_unsure) for one in row])
    kept: list[Intent] = []
    for intent in _vague_last([order for at, one in enumerate(named) for order in _orders(one, named[at + 1 :])]):
        _enter(intent, kept)
    return kept


def _as_name(intent: Intent, is_unsure: bool) -> Intent:
    terms = intent.terms
    if intent.kind == "buy" and "bare" in terms and is_unsure:
        return intent.but(kind="company", odds=intent.odds or LIKELY)
    if intent.kind != "detail":
        return intent
    kind = next((kind for slot, kind in _LONE_DETAILS.items() if slot in terms), "detail")
    return _as(kind, intent, intent.odds or HINTED)


def _as(kind: str, intent: Intent, odds: float) -> Intent:
    slot, own = {"lay": ("place", "hex"), "found": ("amount", "price")}.get(kind, ("", ""))
    renamed = {own: intent.terms[slot]} if slot in intent.terms else {}
    return intent.but(kind=kind, terms=intent.terms | renamed | {"hint": True}, odds=odds)


def _with_subjects(row: list[Intent]) -> list[Intent]:
    """An order that names no company or hex may be for the one that is named nearest to it."""
    for at, intent in enumerate(row):
        kind = "place" if intent.kind in ("lay", "token") else "company"
        name = next((one for one in (*reversed(row[:at]), *row[at:]) if one.kind == kind), None)
        if name and _wants_subject(intent):
            terms = {SUBJECTS.get(intent.kind, kind): name.terms[kind]}
            terms |= {"count": name.terms["count"]} if "count" in name.terms else {}
            row[at] = intent.but(terms=terms | intent.terms, odds=intent.odds or LIKELY)
            row[row.index(name)] = name.but(odds=UNLIKELY)
    return row


def _wants_subject(intent: Intent) -> bool:
    slot = "place" if intent.kind == "token" else SUBJECTS.get(intent.kind)
    is_open = slot not in (None, "train") and not intent.terms.keys() & {slot, "home", "own", "owner", "order", "not"}
    return is_open and intent.is_likely


def _orders(intent: Intent, later: Sequence[Intent]) -> Iterator[Intent]:
    """Sales come first in a turn, so of several companies the last is likeliest to be bought."""
    is_sold = intent.kind == "company" and any(one.kind == "company" and one.is_likely for one in later)
    if intent.kind == "sell" and intent.odds and "company" in intent.terms and intent.odds < LIKELY:
        yield _as("buy", intent, UNLIKELY)
    if intent.kind == "lay" and intent.odds and intent.odds < LIKELY and intent.terms.keys() == {"hex"}:
        yield intent.but(kind="token", terms={"place": intent.subject}, odds=UNLIKELY)
    for kind, loss in (_SOLD if is_sold else _NAMED.get(intent.kind, {})).items():
        is_too_many = kind == "buy" and intent.terms.get("count", 1) > 1
        yield _as(kind, intent, UNLIKELY if is_too_many else (intent.odds or HINTED) - loss)
    if intent.kind not in (*_NAMED, "detail"):
        yield intent


def _vague_last(row: list[Intent]) -> list[Intent]:
    """Beside an order that names its subject, a guess that names none is unlikely."""
    if not any(one.kind in STEPS and one.is_likely and not _is_vague(one) for one in row):
        return row
    return [one.but(odds=min(one.odds, UNLIKELY)) if one.odds and _is_vague(one) else one for one in row]


def _is_vague(intent: Intent) -> bool:
    slot = SUBJECTS.get(intent.kind)
    return slot is not None and not intent.terms.keys() & {slot, "home", "own", "owner", "permits", "order"}


def _enter(intent: Intent, kept: list[Intent]) -> None:
    """Of two that cannot both be meant, neither is sure. A train or a sale that is named twice may be two."""
    rivals = [at for at, one in enumerate(kept) if _are_rivals(one, intent)]
    if any(_repeats(intent, one) for at, one in enumerate(kept) if at in rivals or one.kind == "pass"):
        return
    for at in rivals:
        odds = UNLIKELY if _is_vague(kept[at]) else min(kept[at].odds or _RIVAL, _RIVAL)
        kept[at] = kept[at].but(odds=odds - _EARLIER)
    if intent.kind in _MAY_REPEAT and any(kept[at].is_likely for at in rivals):
        intent = intent.but(odds=UNLIKELY)
    kept.append(intent.but(odds=_RIVAL) if rivals and intent.odds is None else intent)


def _repeats(intent: Intent, earlier: Intent) -> bool:
    is_same = (intent.kind, intent.terms) == (earlier.kind, earlier.terms)
    is_as_sure = earlier.odds is None or (intent.odds is None and earlier.is_likely)
    return (is_same or intent.step == earlier.step == ("pass", None)) and is_as_sure and intent.kind not in _MAY_REPEAT


def _are_rivals(one: Intent, other: Intent) -> bool:
    if one.kind not in STEPS or "not" in {*one.terms, *other.terms} or "order" in one.terms.keys() & other.terms:
        return False
    if {one.kind, other.kind} <= _WHOLE_TURNS and one.terms.get("scope") == other.terms.get("scope"):
        return {one.kind, other.kind} != {"pass"} and other.terms.get("order") != "pass"  # a form's last line
    if one.step != other.step or _is_further(one, other):
        return False
    return one.shares_subject(other) or _is_vague(one) or _is_vague(other)


def _is_further(one: Intent, other: Intent) -> bool:
    """It says so, or it is listed as a button lists two trains, two sales of one company, or two repayments."""
    are_counted = one.line == other.line and _HOW_MUCH.get(one.kind) in one.terms.keys() & other.terms
    is_listed = one.odds == other.odds and (one.text == other.text or are_counted)
    return one.kind in (*SEVERAL, "repay") and ("more" in other.terms or is_listed)
