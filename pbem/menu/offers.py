"""A whole turn, ready to send: its words, what it does to the cash, and its warnings."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from engine import Illegal, Order, Outcome, State, TurnSoFar, events
from engine.events import Event
from engine.prospects import Earning
from engine.words import phrase, say
from pbem.menu.listing import about, price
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

    turn: TurnSoFar  # with them in place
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
    notes = [*_money(turn, outcome), about(turn.state, orders[0]) if len(orders) == 1 else ""]
    warned = (*warnings(outcome.events, turn.player), *stripped(outcome.state, outcome.events))
    return Offer(group, turn_words(orders), in_a_row(notes), warned, orders, track)


def cost(event: Event) -> int:
    """Below zero for a sale or a claim."""
    match event:
        case events.TileLaid(cost=amount) | events.TokenPlaced(cost=amount) | events.CompanyFounded(cost=amount):
            return amount
        case events.TrainBought(price=amount) | events.ShareBought(price=amount) | events.DebtRepaid(_, amount):
            return amount
        case events.SharesSold(proceeds=amount) | events.ClaimPaid(amount=amount):
            return -amount
    return 0


def _money(turn: TurnSoFar, outcome: Outcome) -> Iterator[str]:
    yield price(sum(min(0, cost(event)) for event in outcome.events))
    yield price(sum(max(0, cost(event)) for event in outcome.events))
    for event in outcome.events:
        match event:
            case events.BidMade(amount=amount):
                yield say("would leave you ¥{amount}", amount=turn.state.players[turn.player].cash - amount)
                return
            case events.TrainsRan(operator, revenue=amount) if operator in turn.state.investors:
                yield say("earns ¥{amount}", amount=amount)
            case events.DividendPaid(_, amount):
                yield say("pays out ¥{amount}", amount=amount)
            case events.IncomeWithheld(_, amount) if amount:
                yield say("keeps ¥{amount}", amount=amount)
    yield _left(turn, outcome.state)


def _left(turn: TurnSoFar, after: State) -> str:
    """As the next report will have it, so with any income of a round that begins."""
    waiting, own = turn.state.waiting, after.players[turn.player].cash
    name = waiting.company if waiting and waiting.kind == "operate" else None
    same = own == turn.state.players[turn.player].cash
    if not name or name not in (*after.companies, *after.investors):
        return "" if same else say("leaves you ¥{amount}", amount=own)
    left = phrase("leaves {operator} ¥{amount}") if same else phrase("leaves {operator} ¥{amount} and you ¥{own}")
    return say(left, operator=name, amount=after.operator(name).cash, own=own)
