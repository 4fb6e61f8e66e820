"""The computer's strength, by whole games: `python -m bench.tournament selfplay --games 200`.

The opponents are `selfplay` (engine.selfplay's sober player), `plain` (the computer without foresight) or `itself`.
A seed fixes the names at the table, and so the computer's tastes; its seat rotates with the seed.
"""

import argparse
import json
import time
from collections.abc import Callable, Container, Iterator
from math import sqrt
from pathlib import Path
from random import Random
from statistics import mean, median
from typing import Any

from bench.records import Result, under
from engine import State, events, new_game, play, selfplay, shares
from engine.state import FLOAT_RULES
from pbem.computer import runs
from pbem.computer.deciding import decide
from pbem.computer.style import Style

FIRST_SEED = 10_000  # tuning keeps to seeds below this
TARGETS = {"selfplay": 0.85, "plain": 0.5}
_NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve", "Fay", "Gus")
_MOST_TURNS = 3000

Player = Callable[[State], dict[str, Any]]
Game = dict[str, Any]


def computer(style: Style) -> Player:
    return lambda state: decide(state, style)[0]


def seeded(seed: int) -> Player:
    player = selfplay._Player(Random(seed), whim=0)
    return lambda state: {"player": state.waiting.player, "orders": player.orders(state, state.waiting)}


def names_at(seed: int, seats: int) -> list[str]:
    return [f"{name} {seed}" for name in _NAMES[:seats]]


def _peak_megabytes() -> int:
    import resource  # which Windows lacks, where the tests import this module too

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def play_game(players: dict[str, Player], float_on: str = "director", timed: Container[str] = ()) -> Game:
    """An illegal order, or a game without end, raises."""
    state, seconds, best_run, loans = new_game(list(players), float_on), [], 0, 0
    while state.waiting:
        if state.turn > _MOST_TURNS:
            raise RuntimeError(f"The game of {', '.join(players)} does not end.")
        start = time.process_time()
        document = players[state.waiting.player](state)
        if state.waiting.player in timed:
            seconds.append(time.process_time() - start)
        outcome = play(state, document, runs.search)
        state = outcome.state
        best_run = max([best_run, *(e.revenue for e in outcome.events if isinstance(e, events.TrainsRan))])
        loans += sum(isinstance(event, events.LoanTaken) for event in outcome.events)
    return {
        "worths": [shares.worth(state, name) for name in players],
        "rounds": state.operating_rounds,
        "best_run": best_run,
        "loans": loans,
        "turns": len(seconds),
        "seconds": round(sum(seconds), 3),
        "slowest": round(max(seconds, default=0), 3),
        "megabytes": _peak_megabytes(),
    }


def _game(opponent: str, seed: int, seats: int | None) -> Game:
    """Among computers alone, the number of seats and the rule option change with the seed."""
    is_alone = opponent == "itself"
    names = names_at(seed, seats or (3 + seed % 5 if is_alone else 4))
    seat, others = seed % len(names), seeded(seed) if opponent == "selfplay" else computer(Style(foresight=is_alone))
    players = dict.fromkeys(names, others) | {names[seat]: computer(Style())}
    float_on = FLOAT_RULES[seed % 2] if is_alone else "director"
    return {"seed": seed, "seat": seat} | play_game(players, float_on, names if is_alone else [names[seat]])


def games(opponent: str, seeds: range, seats: int | None = None, log: Path | None = None) -> list[Game]:
    """Games that are in the log are not played again."""
    lines = log.read_text(encoding="utf-8").splitlines() if log and log.exists() else []
    known = {game["seed"]: game for game in map(json.loads, lines)}
    for seed in (seed for seed in seeds if seed not in known):
        known[seed] = _game(opponent, seed, seats)
        if log:
            with log.open("a", encoding="utf-8") as file:
                print(json.dumps(known[seed]), file=file)
    return [known[seed] for seed in seeds]


def interval(wins: int, count: int) -> tuple[float, float]:
    """Wilson's, at 95%."""
    z = 1.96
    spread = z * sqrt(wins * (count - wins) / count + z * z / 4)
    return (wins + z * z / 2 - spread) / (count + z * z), (wins + z * z / 2 + spread) / (count + z * z)


def share(game: Game) -> float:
    return game["worths"][game["seat"]] / sum(game["worths"])


def is_won(game: Game) -> bool:
    """A tie is no win."""
    return game["worths"][game["seat"]] > sorted(game["worths"])[-2]


def _spread(values: list[int]) -> str:
    return f"{median(values):.0f} ({min(values)} to {max(values)})"


def results(opponent: str, played: list[Game]) -> Iterator[Result]:
    if opponent == "itself":
        for seats in sorted({len(game["worths"]) for game in played}):
            some = [game for game in played if len(game["worths"]) == seats]
            worths = [game["worths"] for game in some]
            measured = (
                f"rounds {_spread([game['rounds'] for game in some])}, winner ¥{_spread([max(w) for w in worths])}, "
                f"last ¥{_spread([min(w) for w in worths])}, best run ¥{_spread([game['best_run'] for game in some])}"
            )
            yield Result(f"{len(some)} games of {seats} computers: median (range)", measured, "all end, legally", True)
    else:
        wins, seats = sum(map(is_won, played)), len(played[0]["worths"])
        low, high = interval(wins, len(played))
        measured = (
            f"{wins} of {len(played)} ({low:.0%} to {high:.0%}), with {mean(map(share, played)):.1%} of the worth"
        )
        target = TARGETS[opponent] if seats == 4 else 0
        wanted = f"at least {target:.0%}" if target else "none"
        yield Result(f"Wins against {seats - 1} of `{opponent}`", measured, wanted, wins >= target * len(played))
    yield from _effort(played)


def _effort(played: list[Game]) -> Iterator[Result]:
    turns = sum(game["turns"] for game in played)
    yield under("The computer's mean turn, in CPU time", sum(game["seconds"] for game in played) / turns, 0.15, "s")
    yield under(f"Its slowest of {turns} turns", max(game["slowest"] for game in played), 2, "s")
    yield under("Its process's memory", max(game["megabytes"] for game in played), 200, "MB")


def measure() -> Iterator[Result]:
    """For `make bench`: the cost of a turn, in one game of each size."""
    yield from _effort(games("itself", range(FIRST_SEED, FIRST_SEED + 5)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("opponent", choices=("selfplay", "plain", "itself"))
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seats", type=int, choices=range(3, 8))
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    parser.add_argument("--log", type=Path, help="a file with a line for each game of this match, to resume from")
    given = parser.parse_args()
    seeds = range(given.first_seed, given.first_seed + given.games)
    for result in results(given.opponent, games(given.opponent, seeds, given.seats, given.log)):
        print(f"| {result.what} | {result.measured} | {result.target}{': MISSED' * (not result.met)} |")


if __name__ == "__main__":
    main()
