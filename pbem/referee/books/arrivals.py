"""The mail that has come, and what its writers can have known."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypedDict


class Moment(TypedDict):
    """When a pass first saw a position."""

    time: str
    position: str
    turn: int
    undos: int


class Proof(TypedDict):
    """Whose a waiting mail was when it came, since its key may be replaced meanwhile."""

    seat: str
    key: str  # the seat's, once the mail had come
    doubt: str | None


@dataclass
class Arrivals:
    seen: list[str] = field(default_factory=list)  # the mail that has been handled, by hash
    proofs: dict[str, Proof] = field(default_factory=dict)  # of that which waits for the end of a pause
    latest: dict[str, str] = field(default_factory=dict)  # by seat: when its newest mail of consequence was written
    moments: list[Moment] = field(default_factory=list)  # the first, and the latest ones

    def note_seen(self, sources: Iterable[str]) -> bool:
        """Returns whether any was new."""
        new = [source for source in dict.fromkeys(sources) if source not in self.seen]
        self.seen += new
        self.proofs = {source: proof for source, proof in self.proofs.items() if source not in new}
        return bool(new)

    def forget(self, seat: str) -> None:
        self.latest.pop(seat, None)
        self.proofs = {source: proof for source, proof in self.proofs.items() if proof["seat"] != seat}
