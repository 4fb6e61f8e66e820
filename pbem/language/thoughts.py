"""The intents of one mail as one row, with its second thoughts worked in."""

from collections.abc import Iterator, Sequence

from engine.words import phrase, say
from pbem.language.amendments import amended
from pbem.language.intents import CLEAR, HINTED, STEPS, UNLIKELY, Intent, unsaid

TWO_WAYS = phrase("Your words can be read in more than one way.")
_SECOND_THOUGHT = phrase("Your mail has a second thought.")
_AFTER_A_PASS = {"pass", "discard", "rocket", "claim"}


def gathered(intents: Sequence[Intent], doubts: list[str]) -> list[Intent]:
    """Details that fit nothing here are kept, for the draft. Adds to `doubts`."""
    row: list[Intent] = []
    corrected: list[Intent] = []  # what stood before the last second thought
    for intent in (_at_a_merger(one, intents) for one in intents):
        if intent.kind in ("rather", "refusal"):
            corrected = list(row)
            doubts += [say(_SECOND_THOUGHT)] if row else []
        elif _changes_something(intent, row, corrected):
            row[:] = _changed(row, intent, bool(corrected) or "rather" in intent.terms, doubts)
            corrected = [one for one in corrected if one in row and one.is_likely]
        else:
            row.append(intent)
    return row


def _at_a_merger(intent: Intent, intents: Sequence[Intent]) -> Intent:
    """An investor places no token, so `no token` beside a merger is about the one that it leaves."""
    merges = any(one.step == ("merge_cash", intent.step[1]) for one in intents)
    if not (merges and intent.kind == "token" and "not" in intent.terms):
        return intent
    terms = {slot: value for slot, value in intent.terms.items() if slot != "not"}
    return intent.but(kind="merge_token", terms=terms | {"choice": "discard"})


def _changes_something(intent: Intent, row: Sequence[Intent], corrected: Sequence[Intent]) -> bool:
    if intent.kind == "detail" or (corrected and "tied" in intent.terms):
        return True
    if any(one not in amended(corrected, [intent]) for one in corrected):
        return True
    return "rather" in intent.terms and any(one.step == intent.step for one in row)


def _changed(row: list[Intent], intent: Intent, is_marked: bool, doubts: list[str]) -> list[Intent]:
    """What a second thought replaces is still offered: first, if that is a guess which no word marks as one."""
    changed = amended(row, [intent])
    if changed[:-1] == row or _only_completes(intent, row, changed):
        return changed
    doubts.append(say(_SECOND_THOUGHT))
    odds = UNLIKELY if intent.odds is None or (is_marked and intent.odds > HINTED) else CLEAR
    return [*(one.but(odds=min(odds, one.odds or odds)) for one in row if one not in changed), *changed]


def _only_completes(detail: Intent, row: list[Intent], changed: list[Intent]) -> bool:
    """The order just before it."""
    keeps_all = all(old.terms.items() <= new.terms.items() for old, new in zip(row, changed, strict=False))
    is_next = "each" in detail.terms or changed[:-1] == row[:-1]
    return keeps_all and is_next and detail.kind == "detail" and "number" not in detail.terms and detail.odds is None


def check(row: Sequence[Intent], follows_remark: bool) -> Iterator[str]:
    """Doubts about orders that are each understood, but may not be what they seem side by side."""
    turn = [one for one in row if one.is_for_now]
    given = [one for one in turn if "not" not in one.terms]
    if any(one.kind == "undo" for one in row) and any(one.kind in STEPS for one in row):
        yield say("Does your mail take back your last turn, or its own orders?")
    if any("unsure" in one.terms or (follows_remark and "you" in one.terms) for one in row):
        yield say(TWO_WAYS)
    if any("but" in one.terms and one.kind != "dividend" and not one.terms.keys() & {"not", "text"} for one in row[1:]):
        yield say(_SECOND_THOUGHT)
    for at, intent in enumerate(given):
        terms, later = intent.terms, {one.kind for one in given[at + 1 :]}
        if "bare" in terms and (follows_remark or any(_changes_a_name(one) for one in row if one != intent)):
            yield unsaid(intent)
        if "verbless" in terms and later & {"run", "dividend"}:  # it may be the train that runs
            yield unsaid(intent)
        if "gloss" in terms and terms["gloss"] != terms.get("hex", terms.get("place")):
            yield say("{words} names two places.", words=intent.words)
        if intent.kind == "pass" and "order" not in terms and later - _AFTER_A_PASS:
            yield say("A pass ends the turn, but more orders follow it.")
        if any(one.takes_back(intent) for one in turn) or (intent.kind == "pass" and any(map(_bids_on, row))):
            yield say("Your mail both has {words} and rules it out.", words=intent.words)


def _changes_a_name(other: Intent) -> bool:
    """Whether a name or a figure with no verb may be no order beside this. `BCR, then pass` is one."""
    if other.kind in ("pass", "done"):
        return not other.terms.keys() & {"then", "and"}
    return other.is_for_now and "not" not in other.terms


def _bids_on(intent: Intent) -> bool:
    """On the lot that is on offer."""
    return intent.kind == "limit" and "lots" not in intent.terms and intent.terms["amount"] != "pass"
