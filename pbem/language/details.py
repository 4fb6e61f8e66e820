"""A detail, such as `90` or `the 15`, and the intent that it completes or corrects."""

from collections.abc import Sequence

from engine.board import TILES
from engine.tables import TRAINS
from engine.words import phrase, say
from pbem.language.intents import CLEAR, Intent, Terms

# What an intent is about. Two of one kind are the same order only if they agree in this.
SUBJECTS = {"lay": "hex", "sell": "company", "buy_train": "train", "found": "company", "buy": "company"}
WHICH = phrase("Is that the part that you meant to change?")

_CITY = "place city side joined apart"
# The slots that a detail may fill. After a colon stands the intent's own name for one.
_SLOTS = {
    "bid": "amount rounded",
    "repay": "amount all",
    "limit": "amount",
    "investor": "place:home",
    "buy": "company count",
    "sell": "company count percent all",
    "found": "company certificate permits slot any-slot amount:price",
    "lay": "tile rotation sides links shapes stop spaces colour place:hex",
    "token": _CITY,
    "home": _CITY,
    "buy_train": "train count from bank price deal company:from amount:price",
    "discard": "train",
    "rocket": "company",
    "d_permit": "company",
}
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
    {"company", "own"},
    {"investor", "home", "number"},
]
_FILLED = {slot.partition(":")[0] for slots in _SLOTS.values() for slot in slots.split()} | {"some", "number"}
_MOST_TRAINS = 10  # and the largest train


def merged(old: Terms, new: Terms) -> Terms:
    outdated = {"order", "hint", "bare"}.union(*(rivals for rivals in _RIVALS if not rivals.isdisjoint(new)))
    return {slot: value for slot, value in old.items() if slot not in outdated} | new


def with_detail(row: Sequence[Intent], detail: Intent) -> list[Intent]:
    """It goes to the intent that was asked about, or else to the last that it fits. If none does, it is added."""
    if "not" in detail.terms and any(one.asked for one in row):
        return [one for one in row if not one.asked]
    fitting = _fitting(row, detail)
    asked = [at for at in fitting if row[at].asked]
    chosen = list(fitting) if "each" in detail.terms else (asked or list(fitting))[-1:]
    changed = list(row) if chosen else [*row, detail]
    for at in chosen:
        is_clear = _is_clear(row[at], fitting[at], detail, len(fitting) == len(chosen), len(asked) == 1)
        changed[at] = _filled(row[at], fitting[at], detail.but(doubt=detail.doubt or ("" if is_clear else say(WHICH))))
    return changed


def _fitting(row: Sequence[Intent], detail: Intent) -> dict[int, Terms]:
    """By place in the row, the terms that it would give. One that names an intent's subject is for that intent."""
    fitting = {at: terms for at, one in enumerate(row) if (terms := _fitted(one, detail.terms))}
    named = {at: terms for at, terms in fitting.items() if len(terms) > 1 and _names_subject(row[at], terms)}
    return named or fitting


def _names_subject(intent: Intent, terms: Terms) -> bool:
    slot = SUBJECTS.get(intent.kind, "")
    return slot in terms and terms[slot] == intent.terms.get(slot)


def _is_clear(intent: Intent, terms: Terms, detail: Intent, is_alone: bool, was_asked: bool) -> bool:
    """A place may be where a tile should point, and a name may be for another order than the one asked about."""
    changed = {slot for slot, value in terms.items() if intent.terms.get(slot, value) != value}
    if "hex" in changed and "rather" not in detail.terms:
        return False
    return is_alone or (was_asked and not changed & {"company", "place"})


def _filled(intent: Intent, terms: Terms, detail: Intent) -> Intent:
    """A guess is sure once the question about it has been answered."""
    odds = None if intent.asked else intent.odds
    if detail.odds is not None:
        odds = max(detail.odds, intent.odds or CLEAR)
    return intent.but(terms=merged(intent.terms, terms), odds=odds, doubt=detail.doubt)


def _fitted(intent: Intent, detail: Terms) -> Terms:
    """Nothing, unless the intent has a slot for each of its parts."""
    scope = intent.terms.get("scope")
    if "not" in intent.terms or "not" in detail or detail.get("scope", scope) != scope:
        return {}
    slots = {slot.split(":")[0]: slot.split(":")[-1] for slot in _SLOTS.get(intent.kind, "").split()}
    if "number" in detail and (slot := _slot_of(detail["number"], intent, detail)):
        slots["number"] = slot
    if intent.kind == "buy" and intent.terms.get("count", 1) == 1 and "company" not in detail:
        slots = {"company": "company"}  # one share is all that a turn can buy
    given = {slot: value for slot, value in detail.items() if slot in _FILLED}
    if not given.keys() <= slots.keys():
        return {}
    terms = {slots[slot]: str(value) if slots[slot] in ("tile", "train") else value for slot, value in given.items()}
    return terms if terms.get("train", "2") in TRAINS else {}


def _slot_of(number: int, intent: Intent, detail: Terms) -> str | None:
    """What a number with no word beside it says of this intent."""
    match intent.kind:
        case "bid" | "repay" | "limit":
            return "amount"
        case "found":
            return "slot" if number < 5 else "certificate" if number < 50 else "price"
        case "lay":
            return _of_a_tile(number, intent.terms, "figure" in detail)
        case "buy_train":
            return _of_a_train(number, intent.terms, detail)
    slots = {"sell": "count", "buy": "count", "token": "city", "home": "city", "discard": "train"}
    return slots.get(intent.kind) if number <= _MOST_TRAINS else None


def _of_a_tile(number: int, lay: Terms, is_bare: bool) -> str | None:
    """While the tile is open, a figure from 1 up is likelier a pick from the list than a rotation."""
    if is_bare and (number == 0 or (number < 6 and "tile" in lay)):
        return "rotation"
    return "tile" if str(number) in TILES else None


def _of_a_train(number: int, purchase: Terms, detail: Terms) -> str | None:
    has_article = not detail.keys() & {"figure", "spelt"}
    if number > _MOST_TRAINS:
        return "price" if purchase.keys() & {"from", "sister"} else None
    if has_article or "train" not in purchase:
        return "count" if "spelt" in detail else "train"
    if "from" in purchase:
        return "price"
    return "count" if "spelt" in detail or purchase.get("count", 1) > 1 else "train"
