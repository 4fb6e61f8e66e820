"""Whole games among programs, and a log of them. One log serves several figures, and a stopped run resumes from it."""

import json
import time
from collections.abc import Callable, Container, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from bench.players import Player
from engine import State, new_game, play, shares
from engine.events import Event
from pbem.computer import runs

FIRST_SEED = 20_000  # training and tuning keep to the seeds below
_NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve", "Fay", "Gus")
_MOST_TURNS = 3000

Game = dict[str, Any]


class Turn(NamedTuple):
    before: State
    events: list[Event]
    after: State


def names_at(seed: int, seats: int) -> list[str]:
    return [f"{name} {seed}" for name in _NAMES[:seats]]


def _peak_megabytes() -> int:
    import resource  # which Windows lacks, where the tests import this module too

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def play_game(players: dict[str, Player], float_on: str = "director", timed: Container[str] = ()) -> Game:
    """An illegal order, or a game without end, raises."""
    state, seconds, documents = new_game(list(players), float_on), [], []
    while state.waiting:
        if state.turn > _MOST_TURNS:
            raise RuntimeError(f"The game of {', '.join(players)} does not end.")
        start = time.process_time()
        document = players[state.waiting.player](state)
        if state.waiting.player in timed:
            seconds.append(time.process_time() - start)
        outcome = play(state, document, runs.search)
        state = outcome.state
        documents.append(document | {"orders": outcome.played or ["pass"]})
    return {
        "players": list(players),
        "float_on": float_on,
        "worths": [shares.worth(state, name) for name in players],
        "rounds": state.operating_rounds,
        "turns": len(seconds),
        "seconds": round(sum(seconds), 3),
        "slowest": round(max(seconds, default=0), 3),
        "megabytes": _peak_megabytes(),
        "documents": documents,
    }


def read(log: Path) -> list[Game]:
    return [json.loads(line) for line in log.read_text(encoding="utf-8").splitlines()] if log.exists() else []


def played(game: Callable[[int], Game], seeds: range, log: Path | None = None) -> list[Game]:
    """Games that are in the log are not played again."""
    known = {one["seed"]: one for one in (read(log) if log else [])}
    for seed in (seed for seed in seeds if seed not in known):
        known[seed] = {"seed": seed} | game(seed)
        if log:
            with log.open("a", encoding="utf-8") as file:
                file.write(json.dumps(known[seed]) + "\n")
    return [known[seed] for seed in seeds]


def turns(game: Game) -> Iterator[Turn]:
    state = new_game(game["players"], game.get("float_on", "director"))
    for document in game["documents"]:
        outcome = play(state, document, runs.search)
        yield Turn(state, outcome.events, outcome.state)
        state = outcome.state
