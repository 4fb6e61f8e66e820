"""A whole document: each step of the turn in order, with the option that scores best."""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from typing import Any, NamedTuple

import engine
from engine import Illegal, State, TurnSoFar, Waiting, split
from engine.income import as_orders, best_run, trains_of
from engine.operating import is_open
from engine.routes import Railway, Run
from engine.words import say, together
from pbem.computer import answers, figures, opening, runs, stock, tokens, track, trains
from pbem.computer.judge import Judge
from pbem.computer.option import Option
from pbem.computer.style import Style

# For all but an operating turn: the options, best first.
DECISIONS: dict[str, Callable[[TurnSoFar, Judge], list[Option]]] = {
    "bid": opening.bids,
    "found": opening.charters,
    "investor": opening.investors,
    "stock": stock.options,
    "claim": answers.claims,
    "home": answers.homes,
    "discard": answers.discards,
    "rocket": answers.rocket_takers,
    "merge_cash": answers.investors_cash,
    "merge_token": answers.investors_token,
}


class Decision(NamedTuple):
    document: dict[str, Any]
    steps: list[Option]

    @property
    def reasons(self) -> list[str]:
        return paragraphs(self.steps) or [say("There is nothing more to do in this turn.")]


def paragraphs(steps: list[Option]) -> list[str]:
    return [text for step in steps if (text := together(step.why()))]


class _Writer:
    def __init__(self, state: State, waiting: Waiting, style: Style) -> None:
        self.waiting, self.style = waiting, style
        self.run, self.has_run = Run(()), not (state.operating and is_open(state.current, "run"))
        self.turn, self.steps = engine.begin(state, self._search), list[Option]()

    def _search(self, railway: Railway, trains: tuple[str, ...]) -> Run:
        """The engine asks only after `_running` has found the answer, or for a company with nothing to run."""
        return self.run if self.run.routes else runs.search(railway, trains)

    def judge(self) -> Judge:
        return Judge(self.turn.state, self.waiting.player, self.style)

    def take(self, option: Option) -> bool:
        """Returns whether the turn goes on."""
        self.steps.append(option)
        for order in option.orders:
            self.turn = self.turn.then(order)
        return not (self.turn.orders and self.turn.over) and self.turn.state.waiting == self.waiting

    def accepts(self, option: Option) -> bool:
        """Options are weighed on sketches of the position, so the rules have the last word."""
        try:
            reduce(TurnSoFar.then, option.orders or ("pass",), self.turn).finish()
        except Illegal:
            return False
        return True

    def operating_steps(self, name: str) -> Iterator[Option]:
        """Lazy, so that each step is chosen in the position that the one before it left."""
        is_company, judge = name in self.turn.state.companies, self.judge().hasty
        if is_open(self.turn.state.current, "track"):
            yield answers.permit(self.turn, name)
            yield self._figured(track.plans(self.turn, judge, name)[0], "lay")
        if is_company and is_open(self.turn.state.current, "token"):
            yield self._figured(tokens.options(self.turn, judge, name)[0], "token")
        if is_company:
            yield self._figured(answers.rocket(self.turn, self.judge(), name), "rocket")
        if is_open(self.turn.state.current, "run"):
            yield self._running(name)
        if is_company:
            yield trains.options(self.turn, self.judge(), name)[0]

    def _figured(self, option: Option, kind: str) -> Option:
        if not is_open(self.turn.state.current, "run"):
            return option
        return option._replace(why=partial(figures.with_run, self.turn, option, kind))

    def _running(self, name: str) -> Option:
        """An unproven run is written out, since the orders after it count on its revenue."""
        if not trains_of(self.turn.state, name):
            return Option(({"run": "best"},))
        self.run = run = best_run(self.turn.state, name, runs.search)
        self.has_run = True
        return Option(({"run": "best" if run.proven else as_orders(run)},), why=partial(_ran, name, run))


def _ran(name: str, run: Run) -> Iterator[str]:
    if run.revenue:
        yield say("Run the best routes, for ¥{revenue}.", revenue=run.revenue)
    else:
        yield say("{company} has no route to run yet.", company=name)


def decide(state: State, style: Style) -> Decision:
    waiting = state.waiting
    if waiting is None:
        raise ValueError("The game is over.")
    writer = _Writer(state, waiting, style)
    if waiting.kind == "operate":
        all(map(writer.take, writer.operating_steps(waiting.company or "")))
    else:
        writer.take(next(filter(writer.accepts, DECISIONS[waiting.kind](writer.turn, writer.judge()))))
    idle = () if writer.has_run else ("run", "dividend")
    orders = [order for order in writer.turn.orders if split(order)[0] not in idle]
    heading = {"player": waiting.player} | ({"company": waiting.company} if waiting.company else {})
    return Decision(heading | {"orders": orders or ["pass"]}, writer.steps)
