"""One standing order. Each kind knows which turns it covers, what it plays in them, and when it has had its day."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self

from engine import Illegal, Order, Outcome, Search, State, Waiting, play
from engine.words import say, together

Show = Callable[[str], str]  # the name that a seat now goes by
STOPPED, ASLEEP = "stopped", "asleep"


class Notice(NamedTuple):
    """For this player's eyes only."""

    player: str
    what: str  # has stopped; as a heading, with no full stop
    why: str = ""

    @property
    def text(self) -> str:
        return say("{heading}. {text}", heading=self.what, text=self.why) if self.why else self.what


class Change(NamedTuple):
    """A turn or a ruling, as the orders of `owner` see it."""

    owner: str
    before: State
    outcome: Outcome
    player: str  # none, for a ruling
    by: str  # who played in that player's place

    def is_own(self, kind: str) -> bool:
        return self.player == self.owner and bool(self.before.waiting and self.before.waiting.kind == kind)


class Proxy(NamedTuple):
    """Stands in for the awaited player."""

    state: State
    search: Search
    always: bool = False

    @property
    def waiting(self) -> Waiting:
        assert self.state.waiting
        return self.state.waiting

    def document(self, orders: Sequence[Order]) -> dict[str, Any]:
        company = {"company": self.waiting.company} if self.waiting.company else {}
        return {"player": self.waiting.player, **company, "orders": list(orders), "record": {"by": "standing"}}

    def play(self, orders: Sequence[Order]) -> Outcome:
        return play(self.state, self.document(orders or ["pass"]), self.search)


class Stopped(Exception):
    """The player must be asked, and is told why. `told` is the instruction, with what the player then knows."""

    def __init__(self, text: str, told: "Instruction | None") -> None:
        self.text, self.told = text, told


@dataclass(frozen=True)
class Instruction:
    key: ClassVar[str]  # under `standing`

    value: Any  # as the player gave it
    operator: str = ""
    given: int = 0  # the number of turns that had been played
    halt: str = ""  # STOPPED until `carry on`, or ASLEEP until the player next writes
    batch: int = -1  # the same for those that stopped with no word from the player in between
    why: str = ""  # it last stopped

    @property
    def name(self) -> tuple[str, str]:
        """A player has one instruction of each name at most."""
        return self.key, self.operator

    def covers(self, proxy: Proxy) -> bool:
        return proxy.waiting.kind == self.key

    def play(self, proxy: Proxy) -> Outcome:
        """The turn that it covers, or Stopped."""
        raise NotImplementedError

    def stopped_by(self, reasons: Sequence[str], state: State, player: str) -> Stopped:
        return Stopped(together(reasons), self)

    def after(self, change: Change) -> Self | None:
        """What is left of it."""
        return self

    def is_over(self, state: State) -> bool:
        """Whether it can never apply again."""
        raise NotImplementedError


def first_legal(turns: Iterable[Sequence[Order]], attempt: Callable[[Sequence[Order]], Outcome]) -> Outcome:
    """Else Illegal, with each one's reason."""
    reasons = []
    for orders in turns:
        try:
            return attempt(orders)
        except Illegal as refusal:
            reasons.append(refusal.text)
    raise Illegal(together(dict.fromkeys(reasons)))
