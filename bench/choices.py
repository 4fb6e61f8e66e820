"""Listing the moves of the real games, and what each tile and token would earn. Times are CPU time."""

import time
from collections.abc import Iterator
from statistics import median

from bench.records import Result, record, under
from engine import State, TurnSoFar, begin, income, new_game
from engine.prospects import earnings
from engine.routes import Railway, Run, best_routes

REAL = ("real-site", "real-rails")
_SAMPLE = 5  # every fifth turn is compared with fresh searches


class _Stopwatch:
    """A route search whose time does not count."""

    def __init__(self) -> None:
        self._searching = 0.0

    def search(self, railway: Railway, trains: tuple[str, ...]) -> Run:
        started, run = time.process_time(), best_routes(railway, trains)
        self._searching += time.process_time() - started
        return run

    def now(self) -> float:
        return time.process_time() - self._searching


def _points(game: str, watch: _Stopwatch) -> Iterator[TurnSoFar]:
    """Each turn before each of its orders, and after the last."""
    players, documents = record(game)
    state = new_game(players)
    for document in documents:
        yield (turn := begin(state, watch.search, company=document.get("company")))
        for order in document["orders"]:
            yield (turn := turn.then(order))
        state = turn.finish().state


def _has_a_train(state: State) -> bool:
    company = state.waiting and state.companies.get(state.waiting.company or "")
    return bool(company and company.trains)


def _listing(turn: TurnSoFar, watch: _Stopwatch) -> float:
    started = watch.now()
    turn.moves()
    return watch.now() - started


def _revenues(turns: list[TurnSoFar]) -> Iterator[Result]:
    times, proven, same = [], [], []
    for number, turn in enumerate(turns):
        orders, name = [move.order for move in turn.moves()], turn.state.current.operator
        started, found = time.process_time(), earnings(turn.state, orders)
        times.append(time.process_time() - started)
        proven += [earning.proven for earning in found if earning]
        for order, earning in zip(orders, found, strict=True):
            if earning and number % _SAMPLE == 0:
                same.append(earning.revenue == income.best_run(turn.then(order).state, name).revenue)
    yield under("The revenue after every lay and token, median", median(times), 0.04, "s", f" over {len(turns)} turns")
    yield under("The same, worst", max(times), 0.3, "s")
    yield Result("Of those revenues, proven", f"{sum(proven)} of {len(proven)}", "all", all(proven))
    yield Result("A sample, equal to a fresh search", f"{sum(same)} of {len(same)}", "all", all(same))


def measure() -> Iterator[Result]:
    watch, times, builders = _Stopwatch(), [], []
    for turn in (turn for game in REAL for turn in _points(game, watch) if not turn.over):
        times.append(1000 * _listing(turn, watch))
        if not turn.orders and _has_a_train(turn.state) and turn.moves("lay"):
            builders.append(turn)
    yield under("`moves()` without the route search, median", median(times), 5, "ms", f" over {len(times)} points")
    yield under("The same, worst", max(times), 50, "ms")
    yield from _revenues(builders)
