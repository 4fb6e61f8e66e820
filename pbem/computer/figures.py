"""Figures for the reasons. Choices are weighed by guesses, but these are either exact or as wide as is honest."""

from collections.abc import Iterator
from functools import reduce
from math import exp, log

from engine import State, TurnSoFar, split
from engine.board import hex_name
from engine.income import best_run, trains_of
from engine.prospects import earnings
from engine.words import say
from pbem.computer import pace, runs
from pbem.computer.judge import Judge
from pbem.computer.option import Option, rough
from pbem.computer.style import ONLOOKER
from pbem.computer.weights import WEIGHTS

_EFFORT = 300  # for all the choices that were passed over
FLOOR = 20  # added to a share's dividends, so that none have a logarithm too


def dividend_signs(judge: Judge, state: State, name: str) -> list[float]:
    """What the fitted weights multiply. The rollouts tell companies apart better than they tell the game's length."""
    outlooks = {key: ahead for key in sorted(state.companies) if (ahead := judge.outlook(state, key))}
    foreseen = {key: log(FLOOR + sum(ahead.dividends)) for key, ahead in outlooks.items()}
    par = sum(it.par for it in state.companies.values()) / len(state.companies)  # dear foundings shorten the game
    table = [sum(foreseen.values()) / len(foreseen), log(1 + judge.calendar.end), len(state.seats), par / 100]
    return [1, foreseen[name], not state.companies[name].last_income, *table]


def dividend_range(era: int, signs: list[float]) -> list[float]:
    """Of a share: the forecast, between the amounts below which a tenth and nine tenths of such forecasts came out."""
    usual = sum(weight * sign for weight, sign in zip(WEIGHTS["dividends"][era], signs, strict=True))
    low, high = WEIGHTS["spread"][era]
    return [max(0, exp(usual + error) - FLOOR) for error in (low, 0, high)]


def dividends(judge: Judge, state: State, name: str) -> Iterator[str]:
    judge = Judge(judge.state, judge.player, ONLOOKER)
    if not (ahead := judge.outlook(state, name)):
        yield say("{company} will not float as things stand, so it pays nothing.", company=name)
        return
    low, _, high = map(rough, dividend_range(pace.era(state), dividend_signs(judge, state, name)))
    if low == high:
        yield say("A share of {company} should pay about ¥{amount} in the rest of the game.", company=name, amount=low)
    else:
        values = {"company": name, "low": low, "high": high}
        yield say("A share of {company} should pay ¥{low} to ¥{high} in the rest of the game.", **values)
    if sum(ahead.pocket) >= 100:
        yield say("Its director may well have to add to a train.")


def with_run(turn: TurnSoFar, option: Option, kind: str) -> Iterator[str]:
    """Its reasons, and what it does to this turn's run. `kind` is the step's order: lay, token or rocket."""
    yield from (reasons := list(option.why()))
    name, after = turn.state.current.operator, reduce(TurnSoFar.then, option.orders, turn).state
    if not (reasons and trains_of(after, name) and (new := best_run(after, name, runs.search)).proven):
        return
    if option.orders and (old := best_run(turn.state, name, runs.search)).proven:
        if old.revenue == new.revenue:
            yield say("This turn's run stays at ¥{revenue}.", revenue=new.revenue)
        else:
            yield say("This turn's run goes from ¥{old} to ¥{new}.", old=old.revenue, new=new.revenue)
    yield from _given_up(turn, kind, new.revenue)


def _given_up(turn: TurnSoFar, kind: str, revenue: int) -> Iterator[str]:
    orders = [move.order for move in sorted(turn.moves(kind), key=lambda move: move.cost)]
    revenues = [run.revenue if run else 0 for run in earnings(turn.state, orders, _EFFORT)]
    if (most := max(revenues, default=0)) > revenue:
        value = split(orders[revenues.index(most)])[1]
        place = hex_name(value["hex"] if kind == "lay" else value)
        yield say(
            "That gives up ¥{amount} now, which building in {place} would add.", amount=most - revenue, place=place
        )
