"""What tiles and tokens have in common: the worth of more revenue, and of the cash that it costs."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from engine import Move, State, layout, shares
from engine.board import Place
from engine.income import trains_of
from engine.tables import RESTORED, TRAINS
from engine.trains import needs_train
from engine.words import listed, phrase, say
from pbem.computer import pace
from pbem.computer.earnings import coming_fleet
from pbem.computer.judge import Judge
from pbem.computer.option import Option
from pbem.computer.runs import Guess, Lines
from pbem.computer.style import clamp

_HORIZON = 6  # turns
_PROHIBITIVE = 1000


class Gain(NamedTuple):
    """One reason, and its weight in yuan of the operator's income."""

    worth: float
    words: Callable[[], str] = str  # none for this turn's run, which `figures` gives exactly


class Other(NamedTuple):
    """Another company, as a tile or a token concerns it."""

    name: str
    weight: float  # of a yuan of its income, beside one of the operator's
    runs: list[tuple[tuple[str, ...], Guess]]  # with today's trains and with later ones

    def visits(self, hex_id: str) -> float:
        return sum(stop[0] == hex_id for _, run in self.runs for route in run.routes for stop in route) / len(self.runs)

    def change(self, after: State) -> float:
        """In what it earns in a turn."""
        lines = Lines(layout.railway(after, self.name))
        return sum(lines.run(trains).revenue - run.revenue for trains, run in self.runs) / len(self.runs)

    def passes(self, place: Place) -> bool:
        return any(place in route[1:-1] for _, run in self.runs for route in run.routes)


def option(move: Move, heading: Callable[[], str], gains: list[Gain], cost: float) -> Option:
    """With the reasons that weighed most."""

    def why() -> Iterator[str]:
        yield heading()
        if move.cost:
            yield say("That costs ¥{cost}.", cost=move.cost)
        leading = sorted((gain for gain in gains if gain.worth > 0), key=lambda gain: -gain.worth)
        yield from (gain.words() for gain in leading[:3] if gain.worth >= leading[0].worth / 5)

    return Option((move.order,), sum(gain.worth for gain in gains) - cost, why)


class Builder:
    """What more revenue is worth to the operator on turn, and what its cash is."""

    def __init__(self, state: State, judge: Judge, name: str) -> None:
        self.state, self.judge, self.name = state, judge, name
        calendar, ahead = judge.calendar, judge.style.foresight
        self.until_takeover = clamp(calendar.starts[pace.TAKEOVER], 0, calendar.end)
        self.turns = min(_HORIZON, 1 + int(calendar.end))
        self.company = name if name in state.companies else state.investors[name].share
        self.trains = trains_of(state, name) or (state.on_sale,)
        self.later_trains = coming_fleet(state).trains
        self.soon = min(2, self.turns) if ahead else self.turns
        self.later = 0.6 * (self.turns - self.soon)
        if all(pace.TYPES.index(train) >= pace.REOPENING for train in self.trains if train != RESTORED):
            self.soon, self.later = self.turns, 0
        self.railway = layout.railway(state, name)
        self.lines = Lines(self.railway)
        self.run = self.lines.run(self.trains)
        self.later_run = self.lines.run(self.later_trains) if self.later else self.run

    @cached_property
    def others(self) -> list[Other]:
        state, judge = self.state, self.judge

        def stake(name: str) -> float:
            return sum(regard * shares.held(state, player, name) for player, regard in judge.regard.items())

        own, found = max(2, stake(self.company) if self.company else 0), []
        for name in sorted(state.companies):
            if name != self.name and state.companies[name].tokens and pace.next_turn(state, name) <= pace.end(state):
                lines, trains = judge.earnings(name).lines, state.companies[name].trains
                fleets = (
                    [trains]
                    if trains and not self.later
                    else dict.fromkeys((trains or self.later_trains, self.later_trains))
                )
                found.append(Other(name, stake(name) / own, [(fleet, lines.run(fleet)) for fleet in fleets]))
        return found

    def cost(self, amount: int) -> float:
        """Cash is dear to a company that is short of a train, and cheap to one that has all it will need."""
        state, company = self.state, self.state.companies.get(self.name)
        weight = self.judge.style.treasury
        if company and self.judge.style.foresight:
            if needs_train(state, self.name) and company.cash - amount < TRAINS[state.on_sale].price:
                weight *= _PROHIBITIVE if self.judge.style.careful else 3
            elif self.turns == 1:
                weight = 0
            elif not self.later:
                weight *= 0.3
            elif company.cash - amount >= TRAINS[pace.TYPES[pace.REOPENING]].price:
                weight *= 0.6
        return amount * weight

    def revenues(self, after: State) -> list[Gain]:
        lines = Lines(layout.railway(after, self.name))
        more = max(0, lines.run(self.trains).revenue - self.run.revenue)
        gains = [Gain(more * self.soon, lambda: say("The next runs should earn about ¥{more} more.", more=more))]
        if trains_of(after, self.name) and self.name == after.current.operator:
            gains = [Gain(more * self.soon)]
        if self.later:
            later = max(0, lines.run(self.later_trains).revenue - self.later_run.revenue)
            words = phrase("Later trains ({trains}) should earn about ¥{more} more.")
            gains.append(
                Gain(later * self.later, lambda: say(words, trains=listed(self.later_trains, "and"), more=later))
            )
        return gains
