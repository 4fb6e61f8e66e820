"""A game looked over: the chances after each turn, and the turns in which another choice promised more."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine import Order, Outcome, State, play, split
from pbem.computer import runs
from pbem.computer.chances import chances
from pbem.computer.decision import Decision, decide, paragraphs
from pbem.computer.style import ONLOOKER, Style

_SIFTING = Style(rollouts=6, search=6)
# With other dice than those that picked the turn out, since luck would else count as a loss.
_CLOSE_LOOK = ONLOOKER._replace(rollouts=96, seed=1)
_TRIED, _KEPT = 6, 3  # for each player
_LAST_STEP = ("dividend", "sell", "buy_train")
_LEAST_LOSS = 0.005


class Moment(NamedTuple):
    turn: int
    player: str
    played: list[Order]
    better: list[Order]
    loss: float  # of the chance of winning
    reasons: list[str]


class Review:
    def __init__(self, start: State, turns: Sequence[Outcome]) -> None:
        self._turns, self._seats = turns, start.seats
        self._before = [start, *(turn.state for turn in turns)]
        self.chances = [chances(start)]
        self.moments: list[Moment] = []
        self.steps = len(turns) + _TRIED * len(start.seats)

    def work(self) -> Iterator[None]:
        """Yields after each step. Every turn gets a glance, and each player's worst a close look."""
        suspects: dict[str, dict[object, tuple[float, int]]] = {seat: {} for seat in self._seats}
        for index, turn in enumerate(self._turns):
            self.chances.append(chances(turn.state))
            if other := _other_choice(self._before[index], turn, _SIFTING):
                name, occasion = other[0].document["player"], _occasion(self._before[index])
                gain = self.chances[-1][name] - chances(other[1])[name]
                suspects[name][occasion] = min(suspects[name].get(occasion, (0, index)), (gain, index))
            yield
        for found in suspects.values():
            moments = []
            for _, index in sorted(found.values())[:_TRIED]:
                moments.append(_moment(self._before[index], self._turns[index]))
                yield
            self.moments += _worst([moment for moment in moments if moment and moment.loss >= _LEAST_LOSS])[:_KEPT]
        self.moments = _worst(self.moments)


def _occasion(state: State) -> tuple[str, int]:
    """What is missed in one stock turn is missed again in the next, so a stock round counts once."""
    return ("stock round", state.stock_rounds) if state.stock_round else ("turn", state.turn)


def _worst(moments: list[Moment]) -> list[Moment]:
    return sorted(moments, key=lambda moment: (-moment.loss, moment.turn))


def _other_choice(before: State, turn: Outcome, style: Style) -> tuple[Decision, State] | None:
    """None if the computer would have played the same, and for a ruling, which has no orders."""
    if not turn.played:
        return None
    decision = decide(before, style)
    state = play(before, decision.document, runs.search).state
    return None if state == turn.state else (decision, state)


def _moment(before: State, turn: Outcome) -> Moment | None:
    if not (other := _other_choice(before, turn, Style())):
        return None
    decision, state = other
    name, better = decision.document["player"], decision.document["orders"]
    loss = chances(state, _CLOSE_LOOK)[name] - chances(turn.state, _CLOSE_LOOK)[name]
    return Moment(turn.state.turn, name, turn.played, better, loss, _why(decision, turn.played))


def _why(decision: Decision, played: list[Order]) -> list[str]:
    """Only for the steps that differ."""
    chosen = {split(order)[0] for order in decision.document["orders"]}
    left_out = {split(order)[0] for order in played} & ({"lay", "token"} - chosen)
    alike = [*played, {"run": "best"}, *([] if {"dividend": "withhold"} in played else [{"dividend": "pay"}])]
    *building, last = decision.steps
    steps = [it for it in building if (any(order not in alike for order in it.orders) if it.orders else left_out)]
    if not steps or [it for it in alike if split(it)[0] in _LAST_STEP] != list(last.orders):
        steps.append(last)
    return paragraphs(steps) or decision.reasons
