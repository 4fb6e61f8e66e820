"""How the forecasts came out. These are fitted last, since they judge the other weights.

chances    what `pbem.computer.chances.signs` are multiplied by, for the log odds of winning
dividends  by era, what `pbem.computer.figures.dividend_signs` are multiplied by, for the logarithm of what is paid
spread     by era, the errors in that logarithm below which a tenth and nine tenths came out
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from bench.games import Turn
from engine import events, shares
from pbem.computer import pace
from pbem.computer.chances import KNOTS, signs
from pbem.computer.figures import FLOOR, dividend_signs
from pbem.computer.judge import Judge
from pbem.computer.style import ONLOOKER

_EVERY = 31  # turns


class Standing(NamedTuple):
    signs: list[list[float]]
    won: list[float]
    worths: list[int]  # at the end


class Forecast(NamedTuple):
    era: int
    signs: list[float]
    paid: float


def forecasts(turns: list[Turn]) -> Iterator[list[Forecast]]:
    """Of a share of each company, as each stock round ends."""
    for index, (before, _, state) in enumerate(turns):
        if before.stock_round and not state.stock_round:
            judge, paid = Judge(state, "", ONLOOKER), Counter()
            for event in (it for turn in turns[index + 1 :] for it in turn.events):
                if isinstance(event, events.DividendPaid):
                    paid[event.company] += event.income / shares.SHARES
            floated = (name for name in state.companies if judge.will_float(state, name))
            yield [Forecast(pace.era(state), dividend_signs(judge, state, name), paid[name]) for name in floated]


def standings(turns: list[Turn]) -> Iterator[Standing]:
    """At even steps, from a turn that differs with the game's length."""
    winners = [name for place, name, _ in shares.ranking(turns[-1].after) if place == 1]
    for turn in turns[-2 - len(turns) % _EVERY :: -_EVERY]:
        found = signs(turn.after)
        yield Standing(
            list(found.values()),
            [(name in winners) / len(winners) for name in found],
            [shares.worth(turns[-1].after, name) for name in found],
        )


def samples(turns: list[Turn]) -> Iterator[Standing | Forecast]:
    yield from standings(turns)
    for found in forecasts(turns):
        yield from found


def pull(size: int) -> Any:
    """Draws the weights of neighbouring knots together."""
    steps = np.kron(np.eye(size // len(KNOTS)), np.diff(np.eye(len(KNOTS)), axis=0))
    return steps.T @ steps + 0.001 * np.eye(size)


def _sharpness(found: list[Standing]) -> Any:
    """Who won says little in few games, so that sets only one factor. The rest is least squares on the last worths."""
    table = np.concatenate([it.signs - np.mean(it.signs, axis=0) for it in found])
    leads = np.concatenate([it.worths / np.mean(it.worths) - 1 for it in found])
    mix = np.concatenate([[np.mean(it.signs, axis=0)[: len(KNOTS)]] * len(it.won) for it in found])
    weights = np.linalg.solve(table.T @ table + 3 * pull(table.shape[1]), table.T @ leads)
    errors = np.sqrt((mix.T @ (leads - table @ weights) ** 2 + 1e-6) / (mix.sum(axis=0) + 1e-3))
    weights /= np.tile(errors, 2)
    return weights * _factor([it._replace(signs=(it.signs @ weights)[:, None]) for it in found])


def _factor(found: list[Standing]) -> float:
    factors = np.arange(0.5, 3, 0.05)
    return min(factors, key=lambda factor: log_loss(found, np.array([factor])))


def told(found: list[Standing], weights: Any) -> list[Any]:
    """The chances."""
    scores = (np.array(it.signs) @ weights for it in found)
    return [odds / odds.sum() for odds in (np.exp(it - it.max()) for it in scores)]


def log_loss(found: list[Standing], weights: Any) -> float:
    return float(np.mean([-np.log(chances @ it.won) for it, chances in zip(found, told(found, weights), strict=True)]))


def _dividends(found: list[Forecast]) -> tuple[Any, Any]:
    """By least squares. What the games leave open stays as the rollouts have it."""
    table, paid = np.array([it.signs for it in found], dtype=float), np.log([FLOOR + it.paid for it in found])
    unit = np.eye(table.shape[1])
    weights = np.linalg.solve(table.T @ table + 0.1 * unit, table.T @ paid + 0.1 * unit[1])
    return weights, np.quantile(paid - table @ weights, (0.1, 0.9)).round(2)


def fit(found: list[Standing | Forecast]) -> dict[str, Any]:
    known = [it for it in found if isinstance(it, Forecast)]
    eras = [_dividends([it for it in known if it.era == era] or known) for era in range(pace.ERAS)]
    return {
        "chances": _sharpness([it for it in found if isinstance(it, Standing)]),
        "dividends": [weights for weights, _ in eras],
        "spread": [errors for _, errors in eras],
    }
