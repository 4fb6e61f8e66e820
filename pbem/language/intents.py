"""What a text says: intents, and the clauses that were not understood."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, NamedTuple

from engine import Order, split
from engine.words import say, together
from pbem.errors import Fault, Refused
from pbem.notation.validation import quote

Terms = dict[str, Any]

# The odds of a guess: for words in a clause of their own, for a phrase, for a mere name, and for a mere chance.
CLEAR, LIKELY, HINTED, UNLIKELY = 5.0, 3.0, 1.0, -0.5
SILENT = ("joint", "courtesy")
_ANSWERS = ("yes", "ok", "refusal", "rather", "same", "detail", "publish")
NO_ORDER = (*SILENT, *_ANSWERS, "heading", "otherwise", "done", "explain", "back", "remark")
# These tell how a thing was said.
_MANNER = {"more", "rather", "tied", "only", "and", "but", "polite", "you", "bare", "my", "then", "opens", "now"}
_MANNER |= {"subject", "verbless"}
_CONTACT = re.compile(r"\d{3}\D{0,2}\d{3}|\w@\w|\d{5}|\d [0-9][A-Z]{2}\b")  # a line of a signature is not talk
_MOST_QUOTED, _LONGEST_QUOTE = 3, 80

_OF_AN_OPERATOR = ("lay", "home", "token", "run", "dividend")
_TRADES = ("sell", "repay", "buy", "found", "buy_train")
_MERGER = ("merge_cash", "merge_token")
# The kinds of order, as they follow each other in a turn.
STEPS = ("bid", "investor", "claim", *_OF_AN_OPERATOR, *_TRADES, *_MERGER, "pass", "discard", "rocket", "d_permit")
# What an intent is about. Two of one kind are the same order only if they agree in this.
SUBJECTS = {"lay": "hex", "sell": "company", "buy_train": "train", "found": "company", "buy": "company"}
SEVERAL = ("lay", "sell", "buy_train")  # a turn has one of these for each subject, and one of any other step
_SAME_STEP = {"bid": "all", "investor": "all", "claim": "all", "found": "buy"}
_CITY = "place city side joined apart"
# The slots that a detail may fill, an order's only value first. After a colon stands the intent's own name for one.
SLOTS = {
    "bid": "amount rounded",
    "repay": "amount all",
    "limit": "amount",
    "investor": "investor place:home",
    "buy": "company count certificate permits slot amount:price",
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
_SLOT_OF_KEY = {"shares": "count", "exits": "sides"}


@dataclass(frozen=True)
class Intent:
    kind: str
    terms: Terms = field(default_factory=dict)
    text: str = ""  # as it was typed
    line: int | None = None
    odds: float | None = None  # of a guess: above zero if it was more likely meant than not
    doubt: str = ""  # why it is asked about
    asked: bool = False  # whether the open question is about it

    @property
    def words(self) -> str:
        return quote(self.text)

    @property
    def asks_something(self) -> bool:
        return self.kind not in NO_ORDER

    @property
    def is_likely(self) -> bool:
        return self.odds is None or self.odds > 0

    @property
    def is_for_now(self) -> bool:
        """Whether it gives, or leaves out, a step of the turn at hand."""
        return self.kind in STEPS and "scope" not in self.terms

    @property
    def step(self) -> tuple[str, Any]:
        """And which turn it is of."""
        return _SAME_STEP.get(self.kind, self.kind), self.terms.get("scope")

    @property
    def subject(self) -> Any:
        return self.terms.get(SUBJECTS.get(self.kind, ""))

    def shares_subject(self, other: "Intent") -> bool:
        """Of two of one step, whether a turn has room for only one."""
        return self.kind not in SEVERAL or (self.subject is not None and self.subject == other.subject)

    def takes_back(self, other: "Intent") -> bool:
        return "not" in self.terms and self.kind == other.kind and self.subject in (None, other.subject)

    def refusal(self, text: str) -> Refused:
        return Refused([Fault(self.line, text)])

    def but(self, **changes: Any) -> "Intent":
        return replace(self, **changes)


def intent_of(order: Order, line: int | None = None) -> Intent:
    """It stands for just this order, until it is changed."""
    kind, value = split(order)
    parts = value if isinstance(value, Mapping) else {SLOTS.get(kind, "choice").split()[0]: value}
    terms = {_SLOT_OF_KEY.get(key, key): part for key, part in parts.items()}
    return Intent(kind, terms | {"order": order}, line=line)


class Unplaced(NamedTuple):
    """A clause with a word that is in no phrase."""

    clause: str
    sentence: str  # none, if it cannot be talk
    stretch: str = ""  # with its like on either side


@dataclass
class Heard:
    intents: list[Intent] = field(default_factory=list)
    unplaced: list[Unplaced] = field(default_factory=list)
    topics: list[str] = field(default_factory=list)  # of questions among those
    whole_talk: list[tuple[Intent, Intent]] = field(default_factory=list)  # talk as cut before an order, and uncut
    typed: list[str] = field(default_factory=list)  # the texts themselves
    earlier_talk: list[str] = field(default_factory=list)  # that the open question offered to pass on

    def __iadd__(self, other: "Heard") -> "Heard":
        for name, values in vars(other).items():
            getattr(self, name).extend(values)
        return self

    def essence(self) -> list[tuple[str, Terms]]:
        return [essence(one.kind, one.terms) for one in self.intents if one.kind != "remark"]

    def talk(self, taken: Sequence[Intent]) -> list[str]:
        """What is not understood, and so may be meant for the table, if these intents are taken."""

        def is_free(text: str) -> bool:
            return not any(one.text and one.text in text for one in taken)

        parts = (sentence if is_free(sentence) else clause for clause, sentence, _ in self.unplaced if sentence)
        return [text for text in dict.fromkeys(parts) if is_free(text) and not _CONTACT.search(text)]

    def remarks(self) -> list[str]:
        """What is understood, and may be meant for the table."""
        return [one.text for one in self.intents if one.kind == "remark"]

    def not_understood(self) -> list[str]:
        """A sentence that quotes the first few such stretches, if there are any."""
        stretches = dict.fromkeys(one.stretch or one.clause for one in self.unplaced)
        quoted = together(map(_quoted, islice(stretches, _MOST_QUOTED)), ", ")
        return [say("The referee is not sure what you meant by {words}.", words=quoted)] if quoted else []


def unsaid(intent: Intent) -> str:
    return say("{words} does not say enough.", words=_quoted(intent.text))


def essence(kind: str, terms: Terms) -> tuple[str, Terms]:
    return kind, {slot: value for slot, value in terms.items() if slot not in _MANNER}


def _quoted(clause: str) -> str:
    text = " ".join(clause.split())
    return say("“{words}”", words=text[:_LONGEST_QUOTE] + "…" if text[_LONGEST_QUOTE:] else text)
