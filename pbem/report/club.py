"""One page for all of a club's games. It may be published, so it has names and no address."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from statistics import mode
from typing import Any, NamedTuple

from engine import State, shares
from engine.words import plural, say
from pbem import languages
from pbem.report import league, sentences
from pbem.report.rendering import render
from pbem.report.text import yuan
from pbem.settings import Settings


class ClubGame(NamedTuple):
    settings: Settings
    state: State
    link: str
    since: datetime | None  # when the player on turn was asked
    deadline: str | None
    paused: bool
    free_seats: int

    @property
    def awaited(self) -> str:
        return sentences.awaited(self.state, self.settings)

    @property
    def standings(self) -> list[tuple[str, str]]:
        return [(self.settings.show(seat), yuan(worth)) for _, seat, worth in shares.ranking(self.state)]


def club_page(
    games: Sequence[ClubGame], members: Sequence[Mapping[str, Any]], unreadable: Sequence[str], now: datetime
) -> str:
    """In the language that most of the games have. The game that has waited longest comes first."""
    playing = sorted((game for game in games if game.state.waiting), key=lambda game: (game.paused, game.since or now))
    with languages.spoken(mode([game.settings.language for game in games] or [languages.ENGLISH])):
        return render(
            "club.html.j2",
            playing=[(game, game.since and _wait(now - game.since)) for game in playing],
            opening=[game for game in games if game.settings.sign_up],
            finished=[game for game in games if game.state.stage == "finished"],
            headings=league.headings(),
            league=list(map(league.cells, members)),
            unreadable=unreadable,
            now=now,
        )


def _wait(time: timedelta) -> str:
    hours = time // timedelta(hours=1)
    if hours >= 48:
        return plural("Awaited for {count} day.", "Awaited for {count} days.", time.days)
    if hours > 0:
        return plural("Awaited for {count} hour.", "Awaited for {count} hours.", hours)
    return say("Awaited for under an hour.")
