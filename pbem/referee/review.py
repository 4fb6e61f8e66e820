"""Making a game's review, which takes too long to hold the lock for, and then keeping it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import timedelta
from time import monotonic
from typing import cast

from pbem.referee import door
from pbem.referee.seal_key import Key
from pbem.referee.table import Table
from pbem.storage import reviews, turns
from pbem.storage.reviews import Moment, Review

Progress = Callable[[Iterator[None], int], Iterable[None]]  # given the steps, and about how many there are
STINT = 3.0  # seconds of work between two breaks


def make(table: Table, progress: Progress = lambda steps, _: steps) -> Review:
    from pbem.computer import review

    start = turns.first_state(table.store)
    work = review.Review(start, [outcome for _, outcome in turns.replay(table.store, start, table.state.turn)])
    for _ in progress(work.work(), work.steps):
        pass
    moments = [cast(Moment, moment._asdict() | {"loss": round(moment.loss, 3)}) for moment in work.moments]
    return Review(chances=[_rounded(chances, table.settings.players) for chances in work.chances], moments=moments)


def with_breaks(meanwhile: Callable[[timedelta], None], steps: Iterator[None], _: int) -> Iterator[None]:
    """A `Progress` that lets other work be done, and tells it the time since it was last called."""
    called = resumed = monotonic()
    for step in steps:
        if (now := monotonic()) - resumed >= STINT:
            meanwhile(timedelta(seconds=round(now - called)))
            called, resumed = now, monotonic()
        yield step


def _rounded(chances: Mapping[str, float], seats: Iterable[str]) -> dict[str, float]:
    """They still add up to 1."""
    rounded, best = {seat: round(chances[seat], 4) for seat in seats}, max(chances, key=chances.__getitem__)
    return rounded | {best: round(rounded[best] + 1 - sum(rounded.values()), 4)}


def is_due(table: Table) -> bool:
    """The game is over, and its last mail is still to be written."""
    if table.state.waiting or reviews.read(table.store, table.state.turn):
        return False
    return any(table.mailroom.told.get(seat, 0) < table.state.turn for seat in table.settings.players)


def keep(reviewed: Table, review: Review, key: Key | None = None) -> list[str]:
    """In the last report and the page, unless the game has changed meanwhile. Returns any trouble with git."""
    with door.opened(reviewed.store.path, key) as opened:
        table = opened.table
        if table.position == reviewed.position and not table.state.waiting:
            reviews.write(table.store, table.state.turn, review)
            opened.save("Review the game")
        opened.publish()
    return opened.git_troubles
