"""Standing orders for a company or an investor: for every turn, for the next, and for the rest of one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from engine import Illegal, Order, Outcome, State, operating, split
from engine.events import DividendPaid, IncomeWithheld, TrainBought, TrainRemoved
from engine.questions import MERGER
from engine.refusal import refused
from engine.state import Turn
from engine.tables import INVESTORS
from engine.words import phrase, say
from pbem.standing.instruction import Change, Instruction, Proxy, Stopped, first_legal

# Until a train is bought from the bank none is removed, so `operate` alone could go round for ever.
ROUNDS_WITHOUT_A_MARKER = 3


def in_charge(state: State, operator: str) -> str | None:
    return state.in_charge(operator) if operator in state.companies or operator in state.investors else None


def run_by(state: State, player: str) -> list[str]:
    return [name for name in (*sorted(state.investors), *state.operating_order()) if state.in_charge(name) == player]


def has_left(state: State, operator: str) -> bool:
    """Whether this is an investor that merged or that nobody took."""
    return operator in INVESTORS and operator not in state.investors and state.stage not in ("auction", "draft")


def _still_open(turn: Turn, orders: Sequence[Order]) -> list[Order]:
    """Without those for steps that the turn has passed."""
    return [order for order in orders if operating.is_open(turn, operating.STEP_OF.get(split(order)[0], "trains"))]


@dataclass(frozen=True)
class OperatorOrders(Instruction):
    removal_seen: int = -1  # the turn after which the player was told that they would remove trains

    @property
    def is_watchful(self) -> bool:
        """Whether a phase, a stock round or a removal stops them."""
        return True

    def covers(self, proxy: Proxy) -> bool:
        return proxy.waiting[1:] == ("operate", self.operator)

    def is_over(self, state: State) -> bool:
        return has_left(state, self.operator)

    def _first_legal(self, proxy: Proxy, turns: Sequence[Sequence[Order]]) -> Outcome:
        try:
            outcome = first_legal(turns, partial(_within_means, proxy))
        except Illegal as refusal:
            raise Stopped(refusal.text, self) from None
        state, removes = proxy.state, any(isinstance(event, TrainRemoved) for event in outcome.events)
        if removes and self.is_watchful and not proxy.always and self.removal_seen != state.turn:
            why = say(
                "It has the train marker, so this turn would remove the bank's {train}-trains.", train=state.on_sale
            )
            raise Stopped(why, replace(self, removal_seen=state.turn))
        return outcome


def _within_means(proxy: Proxy, orders: Sequence[Order]) -> Outcome:
    outcome = proxy.play(orders)
    for event in outcome.events:
        if isinstance(event, TrainBought) and event.from_director:
            text = phrase("The {train}-train would take ¥{amount} of your own money.")
            raise refused(text, train=event.train, amount=event.from_director)
    return outcome


@dataclass(frozen=True)
class Routine(OperatorOrders):
    key = "operate"

    round: int = 0  # the operating round in which it was given

    def covers(self, proxy: Proxy) -> bool:
        if proxy.waiting.kind in MERGER:
            return proxy.waiting.company == self.operator and bool(self._answers(proxy))
        # A player who began the turn may well want to buy more when it resumes.
        return super().covers(proxy) and (proxy.always or not proxy.state.current.interrupted_by)

    def play(self, proxy: Proxy) -> Outcome:
        if answers := self._answers(proxy):
            return proxy.play(answers[:1])
        outcome, now = self._first_legal(proxy, [self.to_finish(proxy.state.current)]), proxy.state.operating_rounds
        if outcome.state.marker is None and now - self.round > ROUNDS_WITHOUT_A_MARKER:
            why = say("No company has bought a train from the bank, and until one does the game cannot move on.")
            raise Stopped(why, replace(self, round=now))
        return outcome

    def _answers(self, proxy: Proxy) -> list[Order]:
        """From B3 on an investor has no turn that could carry the answers for its merger."""
        return [order for order in self.value if split(order)[0] == proxy.waiting.kind]

    def to_finish(self, turn: Turn) -> list[Order]:
        orders = _still_open(turn, self.value)
        return [order for order in orders if not (turn.bought and split(order)[0] == "buy_train")]


@dataclass(frozen=True)
class NextTurn(OperatorOrders):
    key = "next"

    in_words: bool = False

    @property
    def is_watchful(self) -> bool:
        return self.in_words

    def covers(self, proxy: Proxy) -> bool:
        return super().covers(proxy) and self.fits(proxy.state)

    def fits(self, state: State) -> bool:
        """Whether it is meant for the turn under way: that takes it only if it needs no step that has passed."""
        turn = state.operating
        return bool(turn and turn.operator == self.operator and all(_still_open(turn, o) == o for o in self.value))

    def play(self, proxy: Proxy) -> Outcome:
        return self._first_legal(proxy, self.value)

    def after(self, change: Change) -> Self | None:
        """A turn that is played by anyone else is the one that it was for."""
        ran = (event.company for event in change.outcome.events if isinstance(event, DividendPaid | IncomeWithheld))
        played = (change.is_own("operate") and self.fits(change.before)) or self.operator in ran
        return None if played and change.by != "standing" else self


@dataclass(frozen=True)
class Rest(OperatorOrders):
    """What an interruption has left of a turn that standing orders began."""

    key = "rest"

    def play(self, proxy: Proxy) -> Outcome:
        return self._first_legal(proxy, [self.value])

    def after(self, change: Change) -> Self | None:
        return None if change.is_own("operate") and change.by != "standing" else self

    def is_over(self, state: State) -> bool:
        turn = state.operating
        return not (turn and turn.interrupted_by and turn.operator == self.operator)
