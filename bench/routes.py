"""The engine and its route search, in process."""

import json
import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from statistics import median

from bench.records import GAMES, SHARED, Result, record, replay, under
from engine import State, layout
from engine.routes import Run
from pbem.referee import searches
from pbem.settings import ROUTE_SECONDS

HARDEST = "random-210"
REAL = ("real-site", "real-rails")


def _search(state: State, company: str, trains: tuple[str, ...] | None = None) -> tuple[Run, float]:
    started = time.perf_counter()
    run = searches.timed(ROUTE_SECONDS)(layout.railway(state, company), trains or state.companies[company].trains)
    return run, time.perf_counter() - started


def _final_routes(what: str, boards: dict[str, State], best: dict[str, dict[str, int]], limit: float) -> Result:
    found = [(*_search(boards[game], name), revenue) for game in best for name, revenue in best[game].items()]
    right = sum(run.proven and run.revenue == revenue for run, _, revenue in found)
    slowest = max(seconds for _, seconds, _ in found)
    measured = f"{right} of {len(found)} equal and proven; slowest {slowest:.2f} s"
    return Result(what, measured, f"all, under {limit:g} s", right == len(found) and slowest < limit)


def _conform() -> Result:
    command = [sys.executable, str(SHARED / "conform"), "--best", "--pbem", f"{sys.executable} -m pbem"]
    done = subprocess.run(command, capture_output=True, text=True)
    return Result("`conform --best`", done.stdout.splitlines()[-1], f"all but {HARDEST}", done.returncode == 0)


def _replay_seconds(name: str) -> float:
    game, started = record(name), time.perf_counter()
    replay(*game)
    return time.perf_counter() - started


def measure() -> Iterator[Result]:
    yield under("The engine replaying `real-site`", median(_replay_seconds("real-site") for _ in range(5)), 0.15, "s")
    yield _conform()
    best = json.loads((GAMES / "final-routes.json").read_text(encoding="utf-8"))
    boards = {game: replay(*record(game)) for game in best}
    hardest = {HARDEST: best.pop(HARDEST)}
    yield _final_routes(f"`final-routes.json`, `{HARDEST}` aside", boards, best, 5)
    yield _final_routes(f"`{HARDEST}`", boards, hardest, ROUTE_SECONDS)
    companies = [(boards[game], name) for game in REAL for name in best[game]]
    yield under("Slowest company on the real games' last boards", max(_search(*one)[1] for one in companies), 0.1, "s")
    yield under("The same, given a 6E and an 8E", max(_search(*one, ("6E", "8E"))[1] for one in companies), 1, "s")
    yield under("Peak memory of these searches", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, 200, "MB")
