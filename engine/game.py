"""A position while one document is played on it."""

from dataclasses import dataclass, field

from engine.events import Event
from engine.orders import Order
from engine.routes import Search, best_routes
from engine.state import State, shallow


@dataclass
class Game:
    state: State
    search: Search = best_routes
    compare: Search | None = None  # if set, a player's own routes are measured against this
    events: list[Event] = field(default_factory=list)
    played: list[Order] = field(default_factory=list)
    unproven: bool = False
    best: int | None = None
    holds_turn: bool = False  # the document may still give orders for the operating turn

    def copy(self) -> "Game":
        new = shallow(self)
        new.state, new.events, new.played = self.state.copy(), self.events.copy(), self.played.copy()
        return new

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def interrupt(self, cause: str) -> None:
        """The operating turn now waits for a new document."""
        self.holds_turn = False
        if self.state.operating:
            self.state.operating.interrupted_by = cause
