"""What tiles and tokens have in common: the worth of more revenue, and of the cash that it costs."""

from typing import NamedTuple

from engine import Move, State, layout
from engine.income import trains_of
from engine.tables import RESTORED, TRAINS
from engine.trains import needs_train
from pbem.computer import pace
from pbem.computer.earnings import coming_fleet
from pbem.computer.judging import Judge
from pbem.computer.runs import Lines
from pbem.computer.style import Option, clamp

_HORIZON = 6  # turns
_PROHIBITIVE = 1000


class Gain(NamedTuple):
    """One reason, and its weight in yuan of the operator's income."""

    worth: float
    words: str  # none for this turn's run, which `figures` gives exactly


def option(move: Move, heading: str, gains: list[Gain], cost: float) -> Option:
    """With the reasons that weighed most."""
    leading = sorted((gain for gain in gains if gain.worth > 0), reverse=True)
    words = [gain.words for gain in leading[:3] if gain.words and gain.worth >= leading[0].worth / 5]
    reason = heading + (f" for ¥{move.cost}" if move.cost else "") + ": " * bool(words) + "; ".join(words) + "."
    return Option((move.order,), sum(gain.worth for gain in gains) - cost, (reason,))


class Builder:
    """What more revenue is worth to the operator on turn, and what its cash is."""

    def __init__(self, state: State, judge: Judge, name: str) -> None:
        self.state, self.judge, self.name = state, judge, name
        calendar, ahead = judge.calendar, judge.style.foresight
        self.until_takeover = clamp(calendar.starts[pace.TAKEOVER], 0, calendar.end)
        self.turns = min(_HORIZON, 1 + int(calendar.end))
        self.company = name if name in state.companies else state.investors[name].share
        self.trains = trains_of(state, name) or (state.on_sale,)
        self.later_trains = coming_fleet(state)
        self.soon = min(2, self.turns) if ahead else self.turns
        self.later = 0.6 * (self.turns - self.soon)
        if all(pace.TYPES.index(train) >= pace.PERMANENT for train in self.trains if train != RESTORED):
            self.soon, self.later = self.turns, 0
        self.railway = layout.railway(state, name)
        self.lines = Lines(self.railway)
        self.run = self.lines.run(self.trains)
        self.later_run = self.lines.run(self.later_trains) if self.later else self.run

    def cost(self, amount: int) -> float:
        """Cash is dear to a company that is short of a train, and cheap to one that has all it will need."""
        state, company = self.state, self.state.companies.get(self.name)
        weight = self.judge.style.treasury
        if company and self.judge.style.foresight:
            if needs_train(state, self.name) and company.cash - amount < TRAINS[state.on_sale].price:
                weight *= _PROHIBITIVE if self.judge.style.careful else 3
            elif not self.later:
                weight *= 0.3
            elif company.cash - amount >= TRAINS[pace.TYPES[pace.PERMANENT]].price:
                weight *= 0.6
        return amount * weight

    def revenues(self, after: State) -> list[Gain]:
        lines = Lines(layout.railway(after, self.name))
        more = max(0, lines.run(self.trains).revenue - self.run.revenue)
        runs_now = trains_of(after, self.name) and self.name == after.current.operator
        gains = [Gain(more * self.soon, "" if runs_now else f"its next runs should earn about ¥{more} more")]
        if self.later:
            more = max(0, lines.run(self.later_trains).revenue - self.later_run.revenue)
            words = f"later trains ({' and '.join(self.later_trains)}) should earn about ¥{more} more"
            gains.append(Gain(more * self.later, words))
        return gains
