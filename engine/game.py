"""A position while one document is played on it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from engine.events import Event
from engine.routes import Railway, Run, best_routes
from engine.state import State

# An order as the schema has it: "pass", or one key with its value.
Order = str | Mapping[str, Any]
# Finds the best run of these trains. A caller with a clock gives one that has a time limit.
Search = Callable[[Railway, tuple[str, ...]], Run]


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

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def interrupt(self, cause: str) -> None:
        """The operating turn now waits for a new document."""
        self.holds_turn = False
        if self.state.operating:
            self.state.operating.interrupted_by = cause


def split(order: Order) -> tuple[str, Any]:
    """An order's key and value."""
    return (order, None) if isinstance(order, str) else next(iter(order.items()))
