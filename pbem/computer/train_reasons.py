"""Why the best way to end a company's turn beat the others, in words."""

from collections.abc import Iterator
from typing import NamedTuple

from engine import Order, State, events, shares
from engine.events import TrainBought
from engine.trains import needs_train
from engine.words import listed, phrase, say
from pbem.computer.fleet import fleet_of
from pbem.computer.judge import Judge
from pbem.computer.option import rounds
from pbem.computer.pace import RUSTS_IN, Calendar

_SLIGHT = 15  # in today's yuan
_NOTICEABLE = 0.5  # in rounds


class Ending(NamedTuple):
    orders: tuple[Order, ...]
    score: float
    own: float  # the two sides of `Judge.sides`
    others: float
    state: State
    events: list[events.Event]

    @property
    def withholds(self) -> bool:
        return {"dividend": "withhold"} in self.orders

    @property
    def bought(self) -> list[TrainBought]:
        return [event for event in self.events if isinstance(event, TrainBought)]

    @property
    def trains(self) -> list[str]:
        return sorted(event.train for event in self.bought)

    def calendar(self, judge: Judge) -> Calendar:
        return judge.stakes(self.state).future.calendar


def reasons(judge: Judge, state: State, name: str, endings: list[Ending]) -> Iterator[str]:
    """`endings` are best first."""
    best = endings[0]
    if other := next((ending for ending in endings if ending.withholds != best.withholds), None):
        yield _dividend(judge, state, name, best)
        yield _margin(judge, best, other)
    if sold := [event.company for event in best.events if isinstance(event, events.SharesSold)]:
        companies = listed(dict.fromkeys(sold), "and")
        yield say("Sell {companies}: that loses less than a loan, which costs half as much again.", companies=companies)
    for bought in best.bought:
        yield from _purchase(bought, best.calendar(judge))
    if best.bought:
        yield from _outcome(judge, state, name, best)
    if other := next((ending for ending in endings if ending.trains != best.trains), None):
        yield from _alternative(judge, best, other)
    for event in best.events:
        if isinstance(event, events.TrainRemoved):
            yield say("The company has the train marker, so the bank's {train}-trains will go.", train=event.train)
            break


def _dividend(judge: Judge, state: State, name: str, best: Ending) -> str:
    income = state.current.income
    if not best.withholds:
        own = income * shares.held(state, judge.player, name) // shares.SHARES
        return say("Pay out ¥{income}, of which you get ¥{own}.", income=income, own=own)
    if best.bought:
        return say("Withhold ¥{income} for this turn's train.", income=income)
    cash = best.state.companies[name].cash
    return say("Withhold ¥{income}: the company then has ¥{cash} towards its next train.", income=income, cash=cash)


def _margin(judge: Judge, best: Ending, other: Ending) -> str:
    own, others = judge.today(best.own - other.own), judge.today(best.others - other.others)
    if own + others < _SLIGHT:
        return say("The other choice comes to about the same.")
    if own < 1:
        return say("This should set your rivals back more than you.")
    return say("This should leave you better off.")


def _purchase(bought: TrainBought, calendar: Calendar) -> Iterator[str]:
    if bought.seller:
        reason = phrase("Buy the {train}-train of {seller}, which you also direct, for ¥{price}.")
    elif bought.from_director:
        reason = phrase("Buy the bank's {train}-train for ¥{price}, ¥{own} of it yours.")
    else:
        reason = phrase("Buy the bank's {train}-train for ¥{price}.")
    yield say(reason, train=bought.train, seller=bought.seller, price=bought.price, own=bought.from_director)
    if rusts := RUSTS_IN.get(bought.train):
        yield say("The train should last {rounds}.", rounds=rounds(min(calendar.starts[rusts], calendar.end)))


def _outcome(judge: Judge, state: State, name: str, best: Ending) -> Iterator[str]:
    if needs_train(state, name):
        yield say("{company} must own a train.", company=name)
    if revenue := judge.earnings(name).today(fleet_of(best.state.companies[name].trains)):
        yield say("On today's track the company should then run for about ¥{revenue}.", revenue=revenue)


def _alternative(judge: Judge, best: Ending, other: Ending) -> Iterator[str]:
    """Each purchase from the bank moves the marker, and with it all that follows."""
    if not best.bought:
        yield say("Buy no train.")
    elif other.bought:
        yield say("The next best trains to buy would be: {trains}.", trains=listed(other.trains, "and"))
    else:
        yield say("The next best would be to buy no train.")
    yield _margin(judge, best, other)
    later = best.calendar(judge).end - other.calendar(judge).end
    if later >= _NOTICEABLE:
        yield say("The newer trains and the end should then come later.")
    elif later <= -_NOTICEABLE:
        yield say("The newer trains and the end should then come sooner.")
