"""A detail, such as `90` or `the 15`, and the intents that it may complete or correct."""

from collections.abc import Iterator, Sequence
from itertools import product

from engine.board import TILES
from engine.tables import TRAINS
from pbem.language.intents import CLEAR, SLOTS, SUBJECTS, Intent, Terms, unsaid

# Ways of saying one thing: a new one puts the others out.
_RIVALS = [
    {"rotation", "sides", "links"},
    {"tile", "shapes"},
    {"count", "percent", "all", "keep", "some"},
    {"amount", "step", "least", "raise", "some"},
    {"from", "bank", "sister"},
    {"price", "deal", "bank"},
    {"city", "side", "joined", "apart"},
    {"place", "there"},
    {"slot", "any-slot"},
    {"permits", "article"},
    {"company", "own", "owner"},
    {"investor", "home", "number"},
]
# What may have been meant only of the old value of such a slot.
_DEPENDENT = {"tile": {"rotation"}, "hex": {"rotation"}, "place": {"city"}, "permits": {"certificate"}}
_DEPENDENT["train"] = {"count", "from", "price", "deal"}
_FILLED = {slot.partition(":")[0] for slots in SLOTS.values() for slot in slots.split()} | {"some", "number"}
_MOST_TRAINS = 10  # and the largest train


def merged(old: Terms, new: Terms) -> Iterator[Terms]:
    """With all that the new terms leave unsaid, and then without what depends on one that they change."""
    outdated = {"order", "hint", "bare"}.union(*(rivals for rivals in _RIVALS if not rivals.isdisjoint(new)))
    kept = {slot: value for slot, value in old.items() if slot not in outdated}
    yield kept | new
    changed = (slot for slot in _DEPENDENT if slot in new and old.get(slot, new[slot]) != new[slot])
    if dependent := kept.keys() & {one for slot in changed for one in _DEPENDENT[slot]} - new.keys():
        yield {slot: kept[slot] for slot in kept.keys() - dependent} | new


def ways(row: Sequence[Intent], detail: Intent) -> Iterator[list[Intent]]:
    """It is for the intent whose subject it names, or that was asked about, or any. If it fits none, it is added."""
    if dropped := _dropped(row, detail.terms):
        yield [one for one in row if one not in dropped] or [Intent("done")]
        return
    fitting = [at for at, one in enumerate(row) if _fitted(one, detail.terms)]
    named = [at for at in fitting if _names_subject(row[at], _fitted(row[at], detail.terms)[0])]
    chosen = named or [at for at in fitting if row[at].asked] or fitting
    if not fitting:
        yield [*row, detail]
    for places in [fitting] if "each" in detail.terms and fitting else [[at] for at in reversed(chosen)]:
        yield from map(list, product(*(_filled(one, detail) if at in places else [one] for at, one in enumerate(row))))


def _dropped(row: Sequence[Intent], detail: Terms) -> list[Intent]:
    """`without it` and `no JHU` take an order out, and `just JHU` its like."""
    name = detail.get("company") or detail.get("place")
    named = [one for one in row if name in (one.subject, one.terms.get("place"))] if name else []
    if "not" in detail:
        return named if name else [one for one in row if one.asked]
    is_alone = "only" in detail and len(named) == 1 and len(_FILLED.intersection(detail)) == 1
    return [one for one in row if is_alone and one.step == named[0].step and one not in named]


def _names_subject(intent: Intent, terms: Terms) -> bool:
    return len(terms) > 1 and terms.get(SUBJECTS.get(intent.kind, ""), "") == intent.subject


def _filled(intent: Intent, detail: Intent) -> Iterator[Intent]:
    """A guess is sure once the question about it has been answered."""
    odds = None if intent.asked else intent.odds
    if detail.odds is not None:
        odds = max(detail.odds, intent.odds or CLEAR)
    for new in _fitted(intent, detail.terms):
        is_other = intent.subject not in (None, new.get(SUBJECTS.get(intent.kind, ""), intent.subject))
        may_add = detail.terms.keys() & {"more", "added"} or (intent.kind == "sell" and "rather" not in detail.terms)
        doubt = unsaid(detail) if is_other and may_add else detail.doubt
        yield from (intent.but(terms=terms, odds=odds, doubt=doubt) for terms in merged(intent.terms, new))


def _fitted(intent: Intent, detail: Terms) -> list[Terms]:
    """None, unless the intent has a slot for each of its parts. A place may also be where a tile should point."""
    scope = intent.terms.get("scope")
    slots = {slot.split(":")[0]: slot.split(":")[-1] for slot in SLOTS.get(intent.kind, "").split()}
    given = {slot: value for slot, value in detail.items() if slot in _FILLED and slot != "number"}
    if "not" in {*intent.terms, *detail} or detail.get("scope", scope) != scope or not given.keys() <= slots.keys():
        return []
    if intent.kind == "buy" and intent.terms.get("count", 1) == 1 and given.keys() <= {"count"}:
        return []  # one share is all that a turn can buy
    terms = {slots[slot]: value for slot, value in given.items()}
    if "number" in detail:
        return [terms | one for one in _numbers(detail["number"], intent, detail) if one.keys().isdisjoint(terms)]
    if terms.keys() == {"hex"} and intent.subject not in (None, terms["hex"]) and "rather" not in detail:
        return [{"links": [terms["hex"]]}, terms]
    return [terms] if terms else []


def _numbers(number: int, intent: Intent, detail: Terms) -> list[Terms]:
    """What a number with no word beside it may say of this intent."""
    match intent.kind:
        case "bid" | "repay" | "limit":
            return [{"amount": number}]
        case "found":
            name = "slot" if number < 5 else "certificate" if number < 50 else "price"
            return [{name: number}] if name != "slot" or name in intent.terms else []
        case "lay":
            is_rotation = "figure" in detail and (number == 0 or (number < 6 and "tile" in intent.terms))
            return [{"rotation": number}] if is_rotation else [{"tile": str(number)}] if str(number) in TILES else []
        case "buy_train":
            return _of_a_train(number, intent.terms, detail)
    slot = {"sell": "count", "buy": "count", "token": "city", "home": "city", "discard": "train"}.get(intent.kind)
    return [{slot: str(number) if slot == "train" else number}] if slot and number <= _MOST_TRAINS else []


def _of_a_train(number: int, purchase: Terms, detail: Terms) -> list[Terms]:
    """`two` is how many, `a 2` is which, and `2` may be either, or the price of another company's."""
    price: list[Terms] = [{"price": number}] if purchase.keys() & {"from", "sister"} else []
    train: list[Terms] = [{"train": str(number)}] if str(number) in TRAINS else []
    count: list[Terms] = [{"count": number}]
    if number > _MOST_TRAINS:
        return price
    if "figure" not in detail:
        return [*price, *count] if "spelt" in detail else train
    return [*price, *train] if price else [*count, *train] if purchase.get("count", 1) > 1 else [*train, *count]
