"""A whole turn, ready to send: its words, what it does to the cash, and its warnings."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from engine import Illegal, Order, State, TurnSoFar, events
from engine.events import Event
from engine.prospects import Earning
from engine.words import phrase, say
from pbem.menu.listing import price
from pbem.menu.warning import in_a_row, stripped, warnings
from pbem.menu.wording import turn_words


class Offer(NamedTuple):
    group: str  # the `phrase` that it stands under
    words: str  # of standing orders, a line for each
    note: str = ""
    warnings: tuple[str, ...] = ()
    orders: Sequence[Order] = ()  # none, for standing orders
    track: "Track | None" = None
    label: str = ""  # where the words are too many for a button


class Track(NamedTuple):
    """The tiles and the token that a turn opens with."""

    orders: Sequence[Order]
    state: State  # with them in place
    cost: int
    earning: Earning
    towards: str | None


def offer(group: str, turn: TurnSoFar, orders: Sequence[Order], track: Track | None = None) -> Offer | None:
    """None, unless these orders are a legal turn and every one of them would be played."""
    try:
        outcome = reduce(TurnSoFar.then, orders, turn).finish()
    except Illegal:
        return None
    if outcome.set_aside:
        return None
    operates = turn.state.waiting and turn.state.waiting.kind == "operate"
    notes = _operating_cash(turn, outcome.events) if operates else _own_cash(turn, outcome.events)
    warned = (*warnings(outcome.events, turn.player), *stripped(outcome.state, outcome.events))
    return Offer(group, turn_words(orders), in_a_row(notes), warned, orders, track)


def _own_cash(turn: TurnSoFar, happened: Sequence[Event]) -> list[str]:
    cash, paid, got, floats = turn.state.players[turn.player].cash, 0, 0, []
    for event in happened:
        match event:
            case events.BidMade(amount=amount):
                return [say("would leave you ¥{amount}", amount=cash - amount)]
            case events.ShareBought(price=amount) | events.CompanyFounded(cost=amount) | events.DebtRepaid(_, amount):
                paid += amount
            case events.SharesSold(proceeds=amount) | events.ClaimPaid(amount=amount):
                got += amount
            case events.Floated(company):
                floats.append(say("floats {company}", company=company))
            case events.StockRoundEnded():
                break
    left = say("leaves you ¥{amount}", amount=cash + got - paid)
    return [price(-got), price(paid), left, *floats] if got or paid else []


def _operating_cash(turn: TurnSoFar, happened: Sequence[Event]) -> list[str]:
    """From this operator's own events: the next round's income and other mergers may follow them."""
    state, name = turn.state, turn.state.current.operator
    treasury, own = state.operator(name).cash, state.players[turn.player].cash
    paid, parts = 0, []
    for event in happened:
        match event:
            case events.TileLaid(cost=amount) | events.TokenPlaced(cost=amount):
                paid, treasury = paid + amount, treasury - amount
            case events.TrainBought(price=amount, from_director=helped):
                paid, treasury, own = paid + amount, treasury - amount + helped, max(0, own - helped)
            case events.TrainsRan(revenue=amount) if name in state.investors:
                treasury += amount
                parts.append(say("earns ¥{amount}", amount=amount))
            case events.DividendPaid(_, amount, payments):
                own += payments.get(turn.player, 0)
                parts.append(say("pays out ¥{amount}", amount=amount))
            case events.IncomeWithheld(_, amount) if amount:
                treasury += amount
                parts.append(say("keeps ¥{amount}", amount=amount))
            case events.SharesSold(proceeds=amount):
                own += amount
            case events.SecondCapital(company, amount) if company == name:
                treasury += amount
            case events.Merged(investor, company) if investor == name:
                return [price(paid), *parts, say("{investor} then has ¥{amount}", investor=name, amount=treasury)]
            case events.TurnEnded() if name in state.companies:
                break
    same = own == state.players[turn.player].cash
    left = phrase("leaves {operator} ¥{amount}") if same else phrase("leaves {operator} ¥{amount} and you ¥{own}")
    return [price(paid), *parts, say(left, operator=name, amount=treasury, own=own)]
