"""How true the computer's forecasts are: `python -m bench.forecasts LOG...`. It needs NumPy.

The logs are those of `bench.tournament`, whose seeds were not trained on. With none, it shows only what needs no log.
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from bench import games, players
from bench.games import FIRST_SEED, Game
from bench.records import GAMES, Result, record, replay, under
from bench.tournament import show
from bench.training import outcomes
from engine import Outcome, new_game, play, shares
from pbem.computer import advise, pace, review
from pbem.computer.chances import KNOTS
from pbem.computer.figures import dividend_range
from pbem.computer.weights import WEIGHTS

_BANDS = (0, 0.05, 0.15, 0.25, 0.35, 0.5, 0.7, 0.9, 1.01)
_REAL = ("real-site", "real-rails")


def openings(level: str, count: int) -> Result:
    """The same four names each time, as at a table that plays again."""
    found = Counter[frozenset[str]]()
    for seed in range(FIRST_SEED, FIRST_SEED + count):
        state = new_game(games.names_at(0, 4))
        seeds = {name: 10 * seed + index for index, name in enumerate(state.seats)}
        while len(state.companies) < 3:
            state = play(state, advise(state, level=level, seed=seeds[state.waiting.player])).state
        found[frozenset(state.companies)] += 1
    [(names, most)] = found.most_common(1)
    measured = f"{most} ({', '.join(sorted(names))}), of {len(found)} sets"
    return Result(
        f"The commonest first three companies in {count} games, `{level}`", measured, "half", 2 * most <= count
    )


def _dividends(by_game: list[list[outcomes.Forecast]]) -> Iterator[Result]:
    """As the first stock round ends. The forecast is the middle of the range that a player is given."""
    tables = [np.array([[*dividend_range(it.era, it.signs), it.paid] for it in found]) for found in by_game]
    errors = np.array([it[:, 1].sum() / it[:, 3].sum() - 1 for it in tables])
    for what, off in (("mean error", errors), ("mean size of the error", abs(errors))):
        measured = f"{off.mean():.1%} ± {196 * off.std() / np.sqrt(len(off)):.1f}"
        yield Result(
            f"First forecast of dividends in {len(off)} games: {what}", measured, "under 15%", abs(off.mean()) < 0.15
        )
    low, foretold, high, paid = np.concatenate(tables).T
    yield Result("For a share: foretold, and paid", f"¥{foretold.mean():.0f}, ¥{paid.mean():.0f}", "none", True)
    alone, within = abs(foretold - paid).mean() / paid.mean(), ((low <= paid) & (paid <= high)).mean()
    measured = f"off by {alone:.0%}, correlation {np.corrcoef(foretold, paid)[0, 1]:.2f}, {within:.0%} in the range"
    yield Result("For each company alone", measured, "none", True)


def _likeliest(found: list[outcomes.Standing]) -> np.ndarray:
    """By Newton's method."""
    weights, pull = np.zeros(len(KNOTS)), 0.001 * outcomes.pull(len(KNOTS))
    tables = [
        (
            np.array([it.signs for it in found if len(it.won) == n]),
            np.array([it.won for it in found if len(it.won) == n]),
        )
        for n in sorted({len(it.won) for it in found})
    ]
    for _ in range(15):
        slope, curvature = -pull @ weights, pull.copy()
        for table, won in tables:
            odds = np.exp((scores := table @ weights) - scores.max(axis=1, keepdims=True))
            chances = odds / odds.sum(axis=1, keepdims=True)
            centred = table - (chances[:, :, None] * table).sum(axis=1, keepdims=True)
            slope += np.einsum("gp,gpi->i", won - chances, centred)
            curvature += np.einsum("gpi,gpj->ij", chances[:, :, None] * centred, centred)
        weights += np.linalg.solve(curvature, slope)
    return weights


def _by_worth_alone(found: list[outcomes.Standing]) -> float:
    """The better of two rules, on differences and on ratios of worth. Each is fitted on these very games."""
    plain = [np.array(it.signs)[:, len(KNOTS) :] for it in found]
    ratios = [signs / max(1e-9, signs.sum(axis=1).mean()) for signs in plain]
    rules = ([it._replace(signs=signs) for it, signs in zip(found, rule, strict=True)] for rule in (plain, ratios))
    return min(outcomes.log_loss(rule, _likeliest(rule)) for rule in rules)


def _calibration(by_game: list[list[outcomes.Standing]]) -> Iterator[Result]:
    """The positions of one game share its winner, so the margin of 95% counts games."""
    weights, found = np.array(WEIGHTS["chances"]), [it for some in by_game for it in some]
    ours, theirs = outcomes.log_loss(found, weights), _by_worth_alone(found)
    yield Result(
        f"Log loss of the chances in {len(found)} positions", f"{ours:.3f}", f"under {theirs:.3f}", ours < theirs
    )
    told, won = np.concatenate(outcomes.told(found, weights)), np.concatenate([it.won for it in found])
    game = np.array([number for number, some in enumerate(by_game) for it in some for _ in it.won])
    for band in range(1, len(_BANDS)):
        if (these := np.digitize(told, _BANDS) == band).any():
            said, came = told[these].mean(), won[these].mean()
            misses = np.bincount(game[these], (won - told)[these] - (came - said))
            margin = 1.96 * np.linalg.norm(misses) / these.sum()
            what = f"Given {said:.0%}, {these.sum()} times in {len(set(game[these]))} games"
            yield Result(what, f"won {came:.0%} ± {100 * margin:.0f}", "within 5", abs(said - came) < 0.05)


def logged(found: list[Game]) -> Iterator[Result]:
    first, standings = [], []
    for game in found:
        turns = list(games.turns(game))
        first.append(next(outcomes.forecasts(turns)))
        standings.append(list(outcomes.standings(turns)))
    yield from _dividends(first)
    yield from _calibration(standings)


def real_game(name: str) -> Iterator[Result]:
    seats, documents = record(name)
    turns = list(games.turns({"players": seats, "documents": documents}))
    start = time.process_time()
    work = review.Review(turns[0].before, [Outcome(it.after, it.events, ["pass"], [], False, None) for it in turns])
    list(work.work())
    yield under(f"The review of {name}, in CPU time", time.process_time() - start, 60, "s")
    firsts = {turn.after.phase[0]: turn.after.turn for turn in reversed(turns) if turn.after.operating}
    last = next(turn.after.turn for turn in turns if pace.end(turn.after) < pace.NEVER)
    for turn in [*sorted(firsts.values())[:3], last, len(turns) - 12, len(turns)]:
        chances = ", ".join(f"{seat} {work.chances[turn][seat]:.0%}" for seat in seats)
        yield Result(f"Chances after turn {turn}, in phase {turns[turn - 1].after.phase}", chances, "none", True)


def in_dees_seat(since: int = 384) -> Result:
    """The others play as they did while that is legal, and else as the computer would."""
    seats, documents = record("real-rails")
    state, script = replay(seats, documents[:since]), documents[since:]
    while waiting := state.waiting:
        own = (it for it in script if it["player"] == waiting.player != "Dee" and it.get("company") == waiting.company)
        if document := next(own, None):
            script.remove(document)
        orders = document and [{"run": "best"} if "run" in order else order for order in document["orders"]]
        heading = {"player": waiting.player}
        state = (orders and players.tried(state, heading, orders)) or play(state, advise(state)).state
    return Result(
        f"In Dee's seat of real-rails from turn {since}", f"¥{shares.worth(state, 'Dee')}", "she made ¥5125", True
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", nargs="*", type=Path)
    if logs := parser.parse_args().logs:
        show(logged([game for log in logs for game in games.read(log)]))
        return
    show(openings(level, 100) for level in ("strong", "club"))
    if GAMES.exists():
        show(result for name in _REAL for result in real_game(name))
        show(iter([in_dees_seat()]))


if __name__ == "__main__":
    main()
