"""The likely turns of a stock round."""

from collections.abc import Iterator
from itertools import groupby, islice

from engine import Order, State, TurnSoFar, market
from engine.board import HEXES
from engine.tables import COMPANIES
from engine.words import phrase
from pbem.menu.listing import after_sales, offered
from pbem.menu.offers import Offer, offer
from pbem.menu.tracks import site_worth

_FOUNDINGS = 4  # for a player who has a company; one who has none is offered all


def turns(turn: TurnSoFar) -> Iterator[Offer]:
    """The likeliest first, since the last may find no room."""
    player, passing, sales = turn.state.players[turn.player], offer("", turn, ["pass"]), _by_company(turn)
    plans: list[tuple[str, Order]] = [("", {"repay": min(player.debt, player.cash)})] if player.debt else []
    plans += ((phrase("Buy one share"), one.order) for one in offered(turn, "buy"))
    plans += ((phrase("Found a company"), order) for order in _foundings(turn))
    yield from filter(None, [passing, *(offer(group, turn, [order]) for group, order in plans)])
    if not passing:
        yield from filter(None, (_least(phrase("Sell down to the limit"), turn, sizes, []) for sizes in sales))
    yield from _funded(turn, sales)


def _appeal(state: State, player: str, name: str) -> float:
    """What a share pays for its price. One that floats the player's own company is worth more than any."""
    company = state.companies[name]
    if not company.floated:
        return 100 if company.director == player else 0
    # A company that has yet to run has no income to go by.
    income = company.last_income if company.last_income is not None else 2 * company.par
    return income / market.price(company) * (1 if company.trains else 0.5) + 0.5 * (company.director == player)


def _by_company(turn: TurnSoFar) -> list[list[Order]]:
    """Each company's sales, smallest first, short of losing it. The holding that is easiest to part with leads."""
    kept = groupby((one for one in offered(turn, "sell") if not one.warnings), lambda one: one.value["company"])
    sizes = {name: [one.order for one in same] for name, same in kept}
    return [sizes[name] for name in sorted(sizes, key=lambda name: _appeal(turn.state, turn.player, name))]


def _least(group: str, turn: TurnSoFar, sales: list[Order], rest: list[Order]) -> Offer | None:
    return next(filter(None, (offer(group, turn, [sale, *rest]) for sale in sales)), None)


def _funded(turn: TurnSoFar, sales: list[list[Order]]) -> Iterator[Offer]:
    """Each purchase that needs a sale, with the smallest that pays for it, from the first holding that can."""
    state = turn.state
    repaid: list[Order] = [{"repay": "all"}] if state.players[turn.player].debt else []
    for wanted in sorted(after_sales(turn), key=lambda one: -_appeal(state, turn.player, one.value)):
        ways = (_least(phrase("Sell to buy"), turn, sizes, [*repaid, wanted.order]) for sizes in sales)
        yield from islice(filter(None, ways), 1)


def _foundings(turn: TurnSoFar) -> list[Order]:
    """The usual terms: the smallest certificate, which has most permits, at the best price that can be floated."""
    state = turn.state
    permits = "ABC" if state.phase < "B1" else "BCD"
    usual = [one.value for one in offered(turn, "found") if one.value["permits"] == permits]
    if not usual:
        return []
    prices = sorted({terms["price"] for terms in usual})
    shares, cash = state.rules.float_percent // 10, state.players[turn.player].cash
    price = max((price for price in prices if price * shares <= cash), default=prices[0])
    names = sorted(dict.fromkeys(terms["company"] for terms in usual), key=lambda name: -_home_worth(state, name))
    directs = any(company.director == turn.player for company in state.companies.values())
    return [
        {"found": {"company": name, "price": price, "certificate": 20, "permits": permits}}
        for name in names[: _FOUNDINGS if directs else None]
    ]


def _home_worth(state: State, company: str) -> float:
    home = HEXES[COMPANIES[company].home]
    around = (site_worth(state, hex_id) + 10 * (hex_id in state.tiles) for hex_id in home.neighbours if hex_id)
    return site_worth(state, home.id) + sum(around) / 3
