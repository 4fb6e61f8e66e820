"""Words that cannot be played as they stand."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import Any

from pbem.errors import Fault, Refused

HEADING = frozenset(["game", "turn", "position", "player", "key", "company"])  # keys that ask for nothing


class Matter(Enum):
    """What the answer opens with."""

    READING = auto()  # is the first reading what was meant?
    CHOICE = auto()  # the first fault is the one question, and the readings are its answers
    REFUSAL = auto()  # the first fault is the rules' reason
    TALK = auto()  # nothing in the words is likely to be an order


class Doubt(Refused):
    """Nothing is played. `readings` are whole documents, the likeliest first. There may be none.

    A yes plays the first, if it `leads`. `draft` is stored with the question, for a reply that gives only the rest.
    `topics` are those of the rules that the words ask about.
    """

    def __init__(
        self,
        faults: Iterable[Fault | str],
        readings: Iterable[dict[str, Any]] = (),
        draft: dict[str, Any] | None = None,
        leads: bool = True,
        matter: Matter = Matter.READING,
        topics: Iterable[str] = (),
    ) -> None:
        super().__init__(faults)
        self.readings, self.draft, self.topics = list(readings), draft or {}, list(topics)
        self.leads, self.matter = leads and bool(self.readings), matter

    @property
    def is_talk(self) -> bool:
        return self.matter is Matter.TALK

    def question(self) -> dict[str, Any]:
        """What is stored of it."""
        reading = {"reading": self.readings[0]} if self.leads else {}
        return self.draft | reading | ({"listed": self.readings} if self.readings else {})
