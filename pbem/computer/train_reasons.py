"""Why the best way to end a company's turn beat the others, in words."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from engine import Order, State, events, market, shares
from engine.events import TrainBought
from engine.refusal import counted
from engine.trains import needs_train
from engine.words import listed
from pbem.computer.fleet import fleet_of
from pbem.computer.judge import Judge
from pbem.computer.pace import RUSTS_IN, Calendar
from pbem.computer.style import a_train, rounds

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


def reasons(judge: Judge, state: State, name: str, endings: list[Ending]) -> Iterator[str]:
    """`endings` are best first."""
    best = endings[0]
    if other := next((ending for ending in endings if ending.withholds != best.withholds), None):
        yield _dividend(judge, state, name, best, other)
    for event in best.events:
        if isinstance(event, events.SharesSold):
            sold = f"{counted(event.shares, 'share')} of {event.company} for ¥{event.proceeds}"
            yield f"Sell {sold}: that loses less than a loan, which costs half as much again."
    for index, bought in enumerate(best.bought):
        is_again = any(
            (earlier.train, earlier.seller) == (bought.train, bought.seller) for earlier in best.bought[:index]
        )
        yield f"Buy another for ¥{bought.price}." if is_again else _purchase(judge, bought, best)
    if best.bought:
        yield from _outcome(judge, state, name, best)
    if other := next((ending for ending in endings if _trains(ending) != _trains(best)), None):
        opening = "Against" if best.bought else "Buy no train: against"
        yield f"{opening} buying {_trains(other)}, {_margin(judge, best, other)}{_tempo(judge, best, other)}."
    yield from _consequences(best)


def _trains(ending: Ending) -> str:
    """What it buys, in whatever order and at whatever price."""
    names = []
    for (seller, train), count in sorted(Counter((it.seller or "", it.train) for it in ending.bought).items()):
        some = a_train(train) if count == 1 else f"{'two' if count == 2 else 'three'} {train}-trains"
        names.append(f"{some} from {seller}" if seller else some)
    return listed(names, "and") if names else "nothing"


def _tempo(judge: Judge, best: Ending, other: Ending) -> str:
    """Each purchase from the bank moves the marker, and with it all that follows."""
    chosen, rejected = _calendar(judge, best), _calendar(judge, other)
    if abs(chosen.end - rejected.end) < _NOTICEABLE:
        return ""
    return f": it should {'hold back' if chosen.end > rejected.end else 'hurry'} the newer trains and the end"


def _calendar(judge: Judge, ending: Ending) -> Calendar:
    return judge.stakes(ending.state).future.calendar


def _margin(judge: Judge, best: Ending, other: Ending) -> str:
    own, others = judge.today(best.own - other.own), judge.today(best.others - other.others)
    if own + others < _SLIGHT:
        return "this comes to about the same"
    if others < own / 3:
        return "this should leave you " + ("far better off" if own > 10 * _SLIGHT else "better off")
    if own < 1:
        return "this should set your rivals back more than you"
    return "this should bring you more and your rivals less"


def _dividend(judge: Judge, state: State, name: str, best: Ending, other: Ending) -> str:
    income, company = state.current.income, best.state.companies[name]
    bonus = shares.SHARES * market.bonus_at(state.companies[name].row, state.companies[name].column)
    whole = f"¥{income}" + f" (with the ¥{bonus} bonus of its share price)" * bool(bonus)
    if not best.withholds:
        own = income * shares.held(state, judge.player, name) // shares.SHARES
        price = market.price(state.companies[name])
        rise = f", and the price goes from {price} to {market.price(company)}" * (market.price(company) > price)
        return f"Pay out {whole}: you get ¥{own}{rise}. Against withholding, {_margin(judge, best, other)}."
    purpose = (
        "it pays for this turn's train" if best.bought else f"{name} then has ¥{company.cash} towards its next train"
    )
    frozen = ", and no price falls during the takeover" * state.takeover
    return f"Withhold {whole}: {purpose}{frozen}. Against paying, {_margin(judge, best, other)}."


def _purchase(judge: Judge, bought: TrainBought, best: Ending) -> str:
    calendar, rusts = _calendar(judge, best), RUSTS_IN.get(bought.train)
    lasts = "never rusts" if rusts is None else f"should last {rounds(min(calendar.starts[rusts], calendar.end))}"
    if bought.seller:
        cash = best.state.companies[bought.seller].cash
        return (
            f"Buy {bought.seller}'s {bought.train}-train for ¥{bought.price}: it {lasts}, "
            f"and {bought.seller}, which you also direct, then has ¥{cash} for trains."
        )
    own = f", ¥{bought.from_director} of it yours" * bool(bought.from_director)
    return f"Buy {a_train(bought.train)} for ¥{bought.price}{own}: it {lasts}."


def _outcome(judge: Judge, state: State, name: str, best: Ending) -> Iterator[str]:
    earnings = judge.earnings(name)
    before, after = (earnings.today(fleet_of(position.companies[name].trains)) for position in (state, best.state))
    if needs_train(state, name):
        yield f"{name} must own a train." + f" On today's track it should run for about ¥{after}." * bool(after)
    elif after != before:
        yield f"On today's track {name}'s run should go from about ¥{before} to ¥{after}."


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
