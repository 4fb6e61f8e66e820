"""The draft that a conversation is about. A later intent changes what it names in it, and keeps the rest."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from engine import Order, split
from engine.words import say
from pbem.language.details import SUBJECTS, WHICH, merged, with_detail
from pbem.language.intents import Intent
from pbem.language.options import TIERS

Document = dict[str, Any]

HEADING = ("game", "turn", "position", "player", "key", "company")
SEVERAL = ("lay", "sell", "buy_train")  # a turn has one of these for each subject, and one of any other step
_STEPS = {"bid": "all", "investor": "all", "claim": "all", "found": "buy"}
_ADDED = (
    "message",
    "to_moderator",
    "limit",
    "buy-until",
    "cancel",
    "explain",
    "place",
    "company",
)  # they replace nothing
_SLOT_OF_VALUE = {
    "bid": "amount",
    "repay": "amount",
    "token": "place",
    "home": "place",
    "investor": "investor",
    "buy": "company",
    "rocket": "company",
    "d_permit": "company",
    "buy_train": "train",
    "discard": "train",
}
_SLOT_OF_KEY = {"shares": "count", "exits": "sides"}


@dataclass
class Draft:
    intents: list[Intent] = field(default_factory=list)
    offers: list[Document] = field(default_factory=list)  # as the question listed them
    leads: bool = False  # whether a yes is for the first offer
    unplaced: list[str] = field(default_factory=list)  # words that may have been a step, and that nobody has waived
    rest: Document = field(default_factory=dict)  # the keys that were YAML
    was_refused: bool = False
    is_settled: bool = False  # nothing is open but the choice among the offers

    @property
    def flags(self) -> frozenset[str]:
        """For the grammar's guards."""
        holds = {"draft": self.intents, "offers": self.offers, "refused": self.was_refused}
        about = (f"about-{intent.kind}" for intent in self.intents if intent.asked)
        return frozenset([*about, *(flag for flag, is_so in holds.items() if is_so)])

    def stored(self) -> dict[str, Any]:
        intents = list(map(asdict, self.intents))
        return {"intents": intents, "unplaced": self.unplaced, "rest": self.rest, "was_refused": self.was_refused}

    @classmethod
    def of(cls, question: Mapping[str, Any]) -> "Draft":
        """A question about YAML has only its orders, and so has one that an earlier release stored."""
        intents = [Intent(**intent) for intent in question.get("intents", ())]
        rest = question.get("rest", {})
        return cls(
            intents or list(map(intent_of, question.get("orders", ()))),
            question.get("listed") or ([question["reading"]] if "reading" in question else []),
            "reading" in question,
            question.get("unplaced", []),
            {key: rest[key] for key in rest if key not in (*HEADING, "orders", "check")},
            question.get("was_refused", "reading" not in question and "orders" in question),
            question.get("is_settled", False),
        )


def intent_of(order: Order, line: int | None = None) -> Intent:
    """It stands for just this order, until it is changed."""
    kind, value = split(order)
    parts = value if isinstance(value, Mapping) else {_SLOT_OF_VALUE.get(kind, "choice"): value}
    terms = {_SLOT_OF_KEY.get(key, key): part for key, part in parts.items()}
    return Intent(kind, terms | {"order": order}, line=line)


def step_of(intent: Intent) -> tuple[str, Any]:
    """And which turn it is of."""
    return _STEPS.get(intent.kind, intent.kind), intent.terms.get("scope")


def same_subject(one: Intent, other: Intent) -> bool:
    """Of two of one step, whether a turn has room for only one."""
    slot = SUBJECTS.get(one.kind, "")
    return one.kind not in SEVERAL or (slot in one.terms and one.terms[slot] == other.terms.get(slot))


def takes_back(omission: Intent, intent: Intent) -> bool:
    slot = SUBJECTS.get(intent.kind, "")
    is_named = omission.terms.get(slot) in (None, intent.terms.get(slot))
    return "not" in omission.terms and omission.kind == intent.kind and is_named


def amended(earlier: Sequence[Intent], intents: Iterable[Intent], adding: bool = False) -> list[Intent]:
    """`adding` is for what follows a yes, where a further tile, sale or train takes nothing away."""
    row = list(earlier)
    for intent in intents:
        if intent.kind == "detail":
            row = with_detail(row, intent)
        else:
            untouched = [one for one in row if _is_among(one, earlier)]
            row = _in_place_of(row, _replaced(untouched, intent, adding), intent)
    return row


def _is_among(intent: Intent, row: Sequence[Intent]) -> bool:
    """Two purchases may be equal, and still be two."""
    return any(intent is other for other in row)


def _in_place_of(row: list[Intent], old: list[Intent], new: Intent) -> list[Intent]:
    at = next((at for at, one in enumerate(row) if _is_among(one, old)), len(row))
    return [*row[:at], _over(old, new), *(one for one in row[at:] if not _is_among(one, old))]


def _replaced(row: list[Intent], new: Intent, adding: bool) -> list[Intent]:
    step, scope = step_of(new)
    turn = [one for one in row if one.kind in TIERS and step_of(one)[1] == scope]
    if (new.odds or 0) < 0 or (adding and step == "pass"):
        return []
    if step in ("pass", "all"):
        return turn
    alike = [one for one in row if step_of(one) == (step, scope) and (step not in _ADDED or one.terms == new.terms)]
    if "not" in new.terms:
        return [one for one in alike if takes_back(new, one)]
    passes = [one for one in turn if one.kind == "pass" and new.kind in TIERS]
    return [*(_among_several(alike, new, adding) if step in SEVERAL else alike), *passes]


def _among_several(alike: list[Intent], new: Intent, adding: bool) -> list[Intent]:
    same = [one for one in alike if same_subject(new, one)]
    if "more" in new.terms or (adding and "rather" not in new.terms):
        return same if new.kind == "lay" else []
    return same or [one for one in alike if one.asked] or alike


def _over(replaced: list[Intent], new: Intent) -> Intent:
    """The new one keeps what it leaves unsaid of an old one on the same subject."""
    old = [one for one in replaced if one.kind == new.kind and "not" not in one.terms]
    if not old or "not" in new.terms or new.kind not in SUBJECTS:
        return new
    if old[1:]:
        return new.but(doubt=say(WHICH))
    subjects = {one.terms.get(SUBJECTS[new.kind]) for one in (old[0], new)} - {None}
    return new if len(subjects) > 1 else new.but(terms=merged(old[0].terms, new.terms))
