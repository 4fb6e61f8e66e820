"""Everything that a report, a page or a mail may show of a game. Nothing here is secret."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from engine import Search, State, TurnSoFar, begin
from engine.routes import best_routes
from pbem.settings import Settings
from pbem.storage.history import Entry
from pbem.storage.reviews import Review


@dataclass(frozen=True, eq=False)  # hashed by identity, so that the pages of one turn can share work
class Scene:
    settings: Settings
    state: State
    history: Sequence[Entry]  # by turn, from 0 to state.turn
    since: int  # the turns after this one are reported
    position: str
    search: Search = best_routes
    deadline: str | None = None  # in words, in the game's time zone
    reports: Sequence[int] = ()  # the turns that have a file in reports/; each covers the turns since the one before
    turn_files: Callable[[], Sequence[bytes]] = tuple  # of turns 1 to state.turn, for the page to replay
    given_state: Callable[[], State | None] = lambda: None  # at turn 0, of a game that started from a position
    review: Review | None = None  # only of a finished game: before that, it would be advice

    @cached_property
    def turn(self) -> TurnSoFar:
        return begin(self.state, self.search)
