"""The route search, with limits."""

import time
from itertools import count

from engine import Search
from engine.routes import Railway, Run, best_routes

# In polls of the search, about a millisecond each: counted, not timed, so that a report is the same on any machine.
_ADVICE_BUDGET = 300


def timed(seconds: float) -> Search:
    """A search that gives up after `seconds`, and remembers its last answer."""
    last: list[tuple[Railway, tuple[str, ...], Run]] = []

    def search(railway: Railway, trains: tuple[str, ...]) -> Run:
        if not last or last[0][:2] != (railway, trains):
            end = time.monotonic() + seconds
            last[:] = [(railway, trains, best_routes(railway, trains, lambda: time.monotonic() > end))]
        return last[0][2]

    return search


def quick(railway: Railway, trains: tuple[str, ...]) -> Run:
    """For advice only: on a crowded board it may miss the best."""
    polls = count()
    return best_routes(railway, trains, lambda: next(polls) > _ADVICE_BUDGET)
