"""Why the best way to end a company's turn beat the others, in words."""

from collections.abc import Iterator
from typing import NamedTuple

from engine import Order, State, events, market, shares, split
from engine.refusal import counted, listed
from engine.tables import TRAINS
from engine.trains import needs_train
from pbem.computer.judging import Judge
from pbem.computer.outlook import RUSTS_IN
from pbem.computer.style import a_train, rounds, yuan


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
    def buys(self) -> bool:
        return any(split(order)[0] == "buy_train" for order in self.orders)


def reasons(judge: Judge, state: State, name: str, endings: list[Ending]) -> Iterator[str]:
    """`endings` are best first."""
    best = endings[0]
    if other := next((ending for ending in endings if ending.withholds != best.withholds), None):
        yield _dividend(judge, state, name, best, other)
    for event in best.events:
        if isinstance(event, events.SharesSold):
            sold = f"{counted(event.shares, 'share')} of {event.company} for ¥{event.proceeds}"
            yield f"Sell {sold}: that loses less than a loan, which costs half as much again."
        elif isinstance(event, events.TrainBought):
            yield _purchase(judge, state, event, best)
    other = next((ending for ending in endings if ending.buys != best.buys), None)
    if best.buys:
        yield from _outcome(judge, state, name, best, other)
    elif other:
        train = next(event for event in other.events if isinstance(event, events.TrainBought))
        source = (
            f"{train.seller}'s {train.train}-train" if train.seller else f"{a_train(train.train)} for ¥{train.price}"
        )
        yield f"Buy no train. Against the best purchase, {source}, {_margin(judge, best, other)}."
    yield from _consequences(best)


def _margin(judge: Judge, best: Ending, other: Ending) -> str:
    own, others = judge.today(best.own - other.own), judge.today(best.others - other.others)
    if own + others < 1:
        return "this comes to about the same"
    if others < max(1, own / 3):
        return f"this should leave you {yuan(own + min(0, others))} better off"
    if own < 1:
        return f"this should set your rivals back {yuan(own + others)} more than you"
    return f"this should bring you {yuan(own)} and set your rivals back {yuan(others)}"


def _dividend(judge: Judge, state: State, name: str, best: Ending, other: Ending) -> str:
    income, company = state.current.income, best.state.companies[name]
    if not best.withholds:
        own = income * shares.held(state, judge.player, name) // shares.SHARES
        price = market.price(state.companies[name])
        rise = f", and the price goes from {price} to {market.price(company)}" * (market.price(company) > price)
        return f"Pay out ¥{income}: you get ¥{own}{rise}. Against withholding, {_margin(judge, best, other)}."
    purpose = (
        "it pays for this turn's train" if best.buys else f"{name} then has ¥{company.cash} towards its next train"
    )
    frozen = ", and no price falls during the takeover" * state.takeover
    return f"Withhold ¥{income}: {purpose}{frozen}. Against paying, {_margin(judge, best, other)}."


def _purchase(judge: Judge, state: State, bought: events.TrainBought, best: Ending) -> str:
    calendar, rusts = judge.calendar_of(best.state), RUSTS_IN.get(bought.train)
    lasts = "never rusts" if rusts is None else f"should last {rounds(min(calendar.starts[rusts], calendar.end))}"
    if bought.seller:
        cash = best.state.companies[bought.seller].cash
        return (
            f"Buy {bought.seller}'s {bought.train}-train for ¥{bought.price}: it {lasts}, "
            f"and {bought.seller}, which you also direct, then has ¥{cash} for trains."
        )
    own = f", ¥{bought.from_director} of it yours" * bool(bought.from_director)
    return f"Buy {a_train(bought.train)} for ¥{TRAINS[bought.train].price}{own}: it {lasts}."


def _outcome(judge: Judge, state: State, name: str, best: Ending, other: Ending | None) -> Iterator[str]:
    earnings = judge.earnings(name)
    before, after = (round(earnings.today(position.companies[name].trains)) for position in (state, best.state))
    if needs_train(state, name):
        yield f"{name} must own a train." + f" On today's track it will run for ¥{after}." * bool(after)
    elif after != before:
        yield f"On today's track {name}'s run goes from ¥{before} to ¥{after}."
    if other:
        yield f"Against buying nothing, {_margin(judge, best, other)}."


def _consequences(best: Ending) -> Iterator[str]:
    removed = [event.train for event in best.events if isinstance(event, events.TrainRemoved)]
    if removed:
        yield f"The company has the train marker, so the bank's {counted(len(removed), removed[0] + '-train')} will go."
    for event in best.events:
        if isinstance(event, events.TrainsRusted):
            yield f"The {event.train}-trains of {listed(event.companies, 'and')} rust."
        elif isinstance(event, events.StockRoundOpened):
            yield "A stock round follows."
        elif isinstance(event, events.EndInSight):
            yield "Every company then has three more turns."
