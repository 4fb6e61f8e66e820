"""What a choice does to this turn's run. Choices are weighed by guesses, but a player can check these figures."""

from functools import reduce

from engine import TurnSoFar, split
from engine.board import hex_name
from engine.income import best_run, trains_of
from engine.prospects import earnings
from pbem.computer import runs
from pbem.computer.style import Option

_EFFORT = 300  # for all the choices that were passed over


def with_run(turn: TurnSoFar, option: Option, kind: str) -> Option:
    """`kind` is the step's order: lay, token or rocket."""
    name, after = turn.state.current.operator, reduce(TurnSoFar.then, option.orders, turn).state
    if not (option.reasons and trains_of(after, name)):
        return option
    old, new = (best_run(state, name, runs.search) for state in (turn.state, after))
    said = []
    if option.orders and old.proven and new.proven:
        change = "stays at" if old.revenue == new.revenue else f"goes from ¥{old.revenue} to"
        said.append(f"This turn's run {change} ¥{new.revenue}.")
    if new.proven:
        said += _given_up(turn, kind, new.revenue, "For later gains it" if option.orders else "That")
    return option._replace(reasons=(*option.reasons[:-1], " ".join([option.reasons[-1], *said])))


def _given_up(turn: TurnSoFar, kind: str, revenue: int, subject: str) -> list[str]:
    moves = sorted(turn.moves(kind), key=lambda move: move.cost)
    found = earnings(turn.state, [move.order for move in moves], _EFFORT)
    richer = [(run.revenue, move) for run, move in zip(found, moves, strict=True) if run and run.revenue > revenue]
    if not richer:
        return []
    most, move = max(richer, key=lambda pair: pair[0])
    value = split(move.order)[1]
    what = (
        f"tile {value['tile']} on {hex_name(value['hex'])}, rotation {value['rotation']},"
        if kind == "lay"
        else f"a token in {hex_name(value.partition('.')[0])}"
    )
    cost = f", and cost ¥{move.cost}" * bool(move.cost)
    return [f"{subject} gives up ¥{most - revenue} now: {what} would make the run ¥{most}{cost}."]
