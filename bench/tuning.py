"""Tunes the computer's weights by self-play: `python -m bench.tuning --games 60`.

Every seat of every game plays with each weight either raised or lowered, by the toss of a seeded coin. So one game
tests all weights at once. A weight is worth moving when the raised seats end richer, or poorer, than chance explains.
Seeds from 10,000 on are kept for the tournament.
"""

import argparse
from math import sqrt
from random import Random
from statistics import mean, stdev

from bench.tournament import FIRST_SEED, computer, names_at, play_game
from pbem.computer.style import Style

SEED = 1880
# Each weight is multiplied or divided by this.
STEPS = {
    "growth": 1.3,
    "rent": 1.5,
    "control": 2,
    "caution": 2,
    "thrift": 1.2,
    "bcr": 1.15,
    "rocket": 1.3,
    "swap": 1.6,
    "deal": 1.6,
    "pocket": 1.25,
    "rivalry": 1.3,
    "envy": 1.8,
    "catch_up": 1.5,
    "prospect": 1.5,
    "treasury": 1.5,
    "patience": 1.8,
    "hoard": 2,
}

Trial = tuple[dict[str, int], float]  # which way each weight went, and the seat's worth against the table's mean


def _styled(signs: dict[str, int]) -> Style:
    return Style()._replace(**{name: getattr(Style(), name) * STEPS[name] ** sign for name, sign in signs.items()})


def _tosses(dice: Random, seats: int) -> list[dict[str, int]]:
    """Half of the table goes each way."""
    columns = {name: dice.sample([1, -1] * (seats // 2), seats) for name in STEPS}
    return [{name: column[seat] for name, column in columns.items()} for seat in range(seats)]


def trials(seed: int) -> list[Trial]:
    tosses = _tosses(Random(seed), (4, 4, 6)[seed % 3])
    names = names_at(seed, len(tosses))
    worths = play_game({name: computer(_styled(signs)) for name, signs in zip(names, tosses, strict=True)})["worths"]
    return [(signs, worth / mean(worths) - 1) for signs, worth in zip(tosses, worths, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--seed", type=int, default=SEED, help="of the first game")
    given = parser.parse_args()
    if given.games < 2 or given.seed + given.games > FIRST_SEED:
        parser.error(f"Play at least two games, on seeds below {FIRST_SEED}: the others are the tournament's.")
    games = [trials(seed) for seed in range(given.seed, given.seed + given.games)]
    print("| Weight | Lowered | Raised | Worth gained by raising | Standard error |\n|---|---|---|---|---|")
    for name, step in STEPS.items():
        gains = [2 * mean(signs[name] * lead for signs, lead in game) for game in games]
        now, error = getattr(Style(), name), stdev(gains) / sqrt(len(gains))
        print(f"| {name} | {now / step:.3g} | {now * step:.3g} | {mean(gains):+.1%} | {error:.1%} |")


if __name__ == "__main__":
    main()
