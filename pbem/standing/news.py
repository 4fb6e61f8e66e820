"""The one list of what stops standing orders that lack `always`: news that concerns them."""

from collections.abc import Iterator

from engine import events, shares, stock_round
from engine.refusal import allows
from engine.words import say
from pbem.standing.instruction import Change, Instruction, Show
from pbem.standing.operating import OperatorOrders, in_charge
from pbem.standing.stock import StockOrders


def concerning(orders: Instruction, change: Change, show: Show) -> Iterator[str]:
    """A sentence for each piece of news."""
    for event in change.outcome.events:
        match orders, event:
            case _, events.Ruled():
                yield say("The moderator has made a ruling.")
            case OperatorOrders(is_watchful=True), events.PhaseStarted(phase):
                yield say("Phase {phase} has started.", phase=phase)
            case OperatorOrders(is_watchful=True), events.StockRoundOpened():
                yield say("A stock round has opened.")
            case StockOrders() as stock, events.SharesSold(seller, name) if _matters(stock, change, seller, name):
                yield say("{player} sold {company}.", player=show(seller), company=name)
            # The BCR comes with P6, at no cost: its founding tells nobody anything.
            case StockOrders() as stock, events.CompanyFounded(founder, name, cost=cost):
                if cost and _matters(stock, change, founder, name):
                    yield say("{player} founded {company}.", player=show(founder), company=name)
            case StockOrders(), events.ShareBought(rival, name) | events.Merged(_, name, rival):
                yield from _threat(change, rival, name, show)


def _matters(orders: StockOrders, change: Change, player: str, company: str) -> bool:
    """Whether another has dealt in a company that the owner holds, has orders for, or can buy."""
    state, owner = change.outcome.state, change.owner
    can_buy = allows(stock_round.check_purchase, state, owner, company)
    return player != owner and bool(shares.held(state, owner, company) or orders.names(company) or can_buy)


def _threat(change: Change, rival: str, company: str, show: Show) -> Iterator[str]:
    state, owner = change.outcome.state, change.owner
    if rival == owner or in_charge(change.before, company) != owner:
        return
    if state.companies[company].director != owner:
        yield say("{player} has taken {company}.", player=show(rival), company=company)
    elif shares.held(state, rival, company) == shares.held(state, owner, company):
        yield say("{player} is one share from taking {company}.", player=show(rival), company=company)
