"""The draft that a conversation is about. It is stored with each question."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from pbem.language.doubt import HEADING
from pbem.language.intents import Intent, Unplaced, intent_of

Document = dict[str, Any]


@dataclass
class Draft:
    intents: list[Intent] = field(default_factory=list)
    offers: list[Document] = field(default_factory=list)  # as the question listed them
    leads: bool = False  # whether a yes is for the first offer
    unplaced: list[str] = field(default_factory=list)  # words that may have been a step, and that nobody has waived
    rest: Document = field(default_factory=dict)  # the keys that were YAML
    was_refused: bool = False
    talk: list[str] = field(default_factory=list)  # that one of the offers would pass on

    @property
    def flags(self) -> frozenset[str]:
        """For the grammar's guards."""
        holds = {"draft": self.intents, "offers": self.offers, "refused": self.was_refused}
        about = (f"about-{intent.kind}" for intent in self.intents if intent.asked)
        return frozenset([*about, *(flag for flag, is_so in holds.items() if is_so)])

    @property
    def is_whole(self) -> bool:
        """Whether the question only put a whole reading to its reader."""
        return self.leads and not (self.was_refused or any(one.asked for one in self.intents))

    def left_over(self, row: Sequence[Intent], asked: str) -> list[Unplaced]:
        """Its words that were not understood, if this turn has room for a step that they may stand for."""
        kinds = {one.kind for one in row}
        has_room = asked == "operate" or (asked == "stock" and kinds.isdisjoint(["buy", "found", "repay"]))
        return [Unplaced(words, words) for words in self.unplaced if has_room and "pass" not in kinds]

    def stored(self) -> dict[str, Any]:
        """Without the offers, which are stored once they have been found legal."""
        return {key: value for key, value in asdict(self).items() if key not in ("offers", "leads")}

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
            question.get("talk", []),
        )
