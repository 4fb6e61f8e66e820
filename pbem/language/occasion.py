"""Who writes, when, and what the game is waiting for."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from engine import Search, State
from engine.questions import MERGER
from engine.routes import best_routes

_OPERATING = ("operate", "home", "discard", "rocket", *MERGER)
# The flags that say what is being played.
ROUNDS = frozenset(["bid", "found", "investor", "stock", "claim", "operating", "merging", *_OPERATING])


@dataclass(frozen=True)
class Occasion:
    state: State
    player: str | None  # None for the moderator
    players: Mapping[str, str]  # the seat for each spelling of a name
    search: Search = best_routes
    today: date | None = None
    sender: str = ""  # the name in the mail's From
    language: str = "en"

    @property
    def asked(self) -> str:
        return self.state.waiting.kind if self.state.waiting else ""

    @property
    def operator(self) -> str:
        """The company or investor concerned, if any."""
        return (self.state.waiting and self.state.waiting.company) or ""

    @property
    def on_turn(self) -> bool:
        return bool(self.state.waiting and self.state.waiting.player == self.player)

    @property
    def is_before_the_run(self) -> bool:
        return self.asked == "operate" and self.state.current.step in ("track", "token", "run")

    @property
    def flags(self) -> frozenset[str]:
        """For the grammar's guards."""
        holds = {
            self.asked: True,
            "auction": bool(self.state.auction),
            "waiting": not self.on_turn,
            "trading": bool(self.state.stock_round),
            "operating": self.asked in _OPERATING,
            "merging": self.asked in _OPERATING and self.operator in self.state.investors,
            "moderator": self.player is None,
        }
        return frozenset(flag for flag, is_so in holds.items() if is_so)

    def runs(self, operator: str) -> bool:
        state = self.state
        return (operator in state.companies or operator in state.investors) and state.in_charge(operator) == self.player

    def people(self) -> list[tuple[str, dict[str, Any]]]:
        """Each player's name, and first name if no other has it, with its classes."""
        firsts = [(name.split()[0], seat) for name, seat in self.players.items()]
        alone = [(name, seat) for name, seat in firsts if all(seat == other for same, other in firsts if same == name)]
        names = [*alone, *self.players.items()]
        signed = [(name, {"ME": name}) for name in (self.sender, *self.sender.split()[:1]) if name]
        seated = [(name, {"PLAYER": seat, "ME" if seat == self.player else "OTHER": name}) for name, seat in names]
        initials = [(name[0], {"INITIAL": name}) for name, classes in (*signed, *seated) if "ME" in classes]
        return [*initials, *signed, *seated]
