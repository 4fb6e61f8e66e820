"""The route search, with limits."""

import time

from engine import Search
from engine.routes import Railway, Run, best_routes
from engine.routes.search import counted
from engine.turns import remembering

quick = counted(300)  # for advice only: on a crowded board it may miss the best


def timed(seconds: float) -> Search:
    def search(railway: Railway, trains: tuple[str, ...]) -> Run:
        end = time.monotonic() + seconds
        return best_routes(railway, trains, lambda: time.monotonic() > end)

    return remembering(search)
