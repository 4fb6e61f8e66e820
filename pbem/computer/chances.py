"""Each player's chance of winning, from the worth that is foreseen for them and the worth that they have."""

from math import exp

from engine import State, shares
from pbem.computer.judge import Judge
from pbem.computer.style import ONLOOKER, Style
from pbem.computer.weights import WEIGHTS

KNOTS = (0, 1, 2, 4, 7, 11, 16)  # rounds to go. Between two of them, their weights are mixed.


def signs(state: State, style: Style = ONLOOKER) -> dict[str, list[float]]:
    """For each player, what the fitted weights multiply."""
    judge = Judge(state, "", style)
    table = max(1, sum(judge.worths.values()) / len(state.seats))
    mix = _mix(judge.calendar.end)
    return {
        player: [part * worth / table for worth in (foreseen, shares.worth(state, player)) for part in mix]
        for player, foreseen in judge.worths.items()
    }


def _mix(to_go: float) -> list[float]:
    above = next((index for index, knot in enumerate(KNOTS) if knot > max(0, to_go)), len(KNOTS) - 1)
    part = min(1, (max(0, to_go) - KNOTS[above - 1]) / (KNOTS[above] - KNOTS[above - 1]))
    return [{above - 1: 1 - part, above: part}.get(index, 0) for index in range(len(KNOTS))]


def chances(state: State, style: Style = ONLOOKER) -> dict[str, float]:
    if not state.waiting:
        winners = [name for place, name, _ in shares.ranking(state) if place == 1]
        return {name: (name in winners) / len(winners) for name in state.seats}
    scores = {
        player: sum(weight * sign for weight, sign in zip(WEIGHTS["chances"], found, strict=True))
        for player, found in signs(state, style).items()
    }
    odds = {player: exp(score - max(scores.values())) for player, score in scores.items()}
    return {player: odd / sum(odds.values()) for player, odd in odds.items()}
