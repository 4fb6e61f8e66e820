"""Tries other values for the computer's style: `python -m bench.tuning --games 200 --log FILE`.

Every `strong` seat plays with each weight either raised or lowered, by the toss of a seeded coin. So one game tests all
weights at once. A weight is worth moving when the raised seats end richer, or poorer, than chance explains.
The tables are varied, and `bench.training` fits on such games too.
"""

import argparse
from math import sqrt
from pathlib import Path
from random import Random
from statistics import mean, stdev

from bench import players
from bench.games import FIRST_SEED, Game, names_at, play_game, played
from pbem.computer.style import Style

SEED = 1880
# The lower and the higher value of each weight.
STEPS = {
    "thrift": (0.95, 1.35),
    "bcr": (145, 195),
    "rocket": (45, 95),
    "hope": (0.65, 0.9),
    "control": (30, 110),
    "caution": (0, 80),
    "swap": (30, 90),
    "deal": (20, 60),
    "pocket": (1, 1.3),
    "suspicion": (0, 60),
    "rivalry": (0.6, 1),
    "envy": (0.3, 0.8),
    "prospect": (0.2, 0.38),
    "treasury": (0.7, 1.4),
    "hoard": (2, 9),
    "denial": (0, 0.8),
    "search": (32, 96),
}
# A letter for each seat: strong, a dumper, a rusher, club, or the old computer.
_TABLES = ("ssoo", "ssoooo", "ssdo", "sso", "ssro", "ssoooo", "ssoo", "ssdro", "ssoc", "ssssoo", "ssoo", "ssdrooc")

Signs = dict[str, int]  # which way each weight went


def _tosses(dice: Random, seats: int) -> list[Signs]:
    """Half of the seats go each way, and an odd one stays."""
    columns = {name: dice.sample([1, -1] * (seats // 2) + [0] * (seats % 2), seats) for name in STEPS}
    return [{name: column[seat] for name, column in columns.items()} for seat in range(seats)]


def _player(kind: str, signs: Signs, seed: int) -> players.Player:
    if kind in "oc":
        return players.old(seed) if kind == "o" else players.level("club", seed)
    weights = {name: STEPS[name][sign > 0] for name, sign in signs.items() if sign}
    strong = players.computer(Style(seed=seed, **weights))
    return players.dumper(strong) if kind == "d" else players.rusher(strong) if kind == "r" else strong


def game(seed: int) -> Game:
    dice, table = Random(seed), _TABLES[seed % len(_TABLES)]
    kinds, tosses = dice.sample(table, len(table)), _tosses(dice, table.count("s"))
    signs = [tosses.pop() if kind == "s" else {} for kind in kinds]
    seats = enumerate(names_at(seed, len(kinds)))
    found = play_game({name: _player(kinds[seat], signs[seat], 10 * seed + seat) for seat, name in seats})
    return {"kinds": kinds, "signs": signs} | found


def _gain(one: Game, name: str) -> float:
    """What the raised seats ended with beyond the lowered ones, as a part of the table's mean."""
    tossed = [(signs[name], worth) for signs, worth in zip(one["signs"], one["worths"], strict=True) if signs.get(name)]
    return 2 * mean(sign * worth for sign, worth in tossed) / mean(one["worths"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=SEED, help="of the first game")
    parser.add_argument("--log", type=Path, help="a file with a line for each game, to resume from")
    given = parser.parse_args()
    if given.games < 2 or given.seed + given.games > FIRST_SEED:
        parser.error(f"Play at least two games, on seeds below {FIRST_SEED}: the others are the tournament's.")
    games = played(game, range(given.seed, given.seed + given.games), given.log)
    print("| Weight | Lowered | Raised | Worth gained by raising | Standard error |\n|---|---|---|---|---|")
    for name, (low, high) in STEPS.items():
        gains = [_gain(one, name) for one in games]
        error = stdev(gains) / sqrt(len(gains))
        print(f"| {name} | {low} | {high} | {mean(gains):+.1%} | {error:.1%} |")


if __name__ == "__main__":
    main()
