"""Everything that a report, a page or a mail may show of a game. Nothing here is secret."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from engine import State
from engine.game import Search
from engine.moves import Move, moves
from engine.routes import best_routes
from pbem.folder.history import Entry, Talk
from pbem.settings import Settings


@dataclass(frozen=True)
class Scene:
    settings: Settings
    state: State
    history: Sequence[Entry]  # by turn, from 0 to state.turn
    since: int  # the turns after this one are reported
    position: str
    search: Search = best_routes
    deadline: str | None = None  # in words, in the game's time zone
    talk: Sequence[Talk] = ()  # sent after the last turn
    reports: Sequence[int] = ()  # the turns that have a file in reports/; each covers the turns since the one before

    @cached_property
    def moves(self) -> list[Move]:
        return moves(self.state, self.search)
