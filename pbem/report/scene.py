"""Everything that a report, a page or a mail may show of a game. Nothing here is secret."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeVar

from engine import Search, State, TurnSoFar, begin
from engine.routes import best_routes
from pbem import menu
from pbem.report.text import language
from pbem.settings import Settings
from pbem.storage.history import Entry, Talk
from pbem.storage.reviews import Review

_Made = TypeVar("_Made")


@dataclass(frozen=True, eq=False)  # hashed by identity, so that the pages of one turn can share work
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
    turn_files: Callable[[], Sequence[bytes]] = tuple  # of turns 1 to state.turn, for the page to replay
    given_state: Callable[[], State | None] = lambda: None  # at turn 0, of a game that started from a position
    review: Review | None = None  # only of a finished game: before that, it would be advice

    @cached_property
    def turn(self) -> TurnSoFar:
        return begin(self.state, self.search)

    @property
    def choices(self) -> list[menu.Choice]:
        return _choices(self)

    def offered(self, kind: str) -> list[menu.Choice]:
        return menu.of_kind(self.choices, kind)


def kept(make: Callable[[Scene], _Made]) -> Callable[[Scene], _Made]:
    """For what the pages and mails of one scene share, as long as they are in one language."""
    last = lru_cache(1)(lambda scene, _: make(scene))
    return lambda scene: last(scene, language())


@kept
def _choices(scene: Scene) -> list[menu.Choice]:
    return menu.choices(scene.turn) if scene.state.waiting else []
