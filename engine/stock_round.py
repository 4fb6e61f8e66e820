"""A stock round: its opening, a player's turn, and its end."""

from collections.abc import Callable, Mapping
from typing import Any

from engine import founding, market, privates, shares, tokens
from engine.events import DebtGrew, DebtRepaid, Passed, ShareBought, StockRoundEnded, StockRoundOpened
from engine.game import Game
from engine.refusal import advising, allows, refused
from engine.state import State, StockRound, Waiting
from engine.tables import COMPANIES, PERMITS
from engine.words import Message, listed, phrase, say


def with_interest(amount: int) -> int:
    return amount + (amount + 1) // 2


def open_round(game: Game) -> None:
    state = game.state
    state.stock_round_due = False
    state.stock_rounds += 1
    owner = state.owner_of("P0")
    state.stock_round = StockRound(state.priority, claim_open=bool(owner) and state.phase in privates.CLAIMS)
    game.interrupt("stock_round")
    game.tell(StockRoundOpened(state.stock_rounds))
    if owner and state.phase == "B2":
        privates.answer_claim(game, owner, take=True)


def advance(game: Game, current: StockRound) -> Waiting | None:
    state = game.state
    if current.claim_open and (owner := state.owner_of("P0")):
        return Waiting(owner, "claim")
    if current.passes == len(state.seats):
        _close_round(game)
    elif _can_act(state, current.player):
        return Waiting(current.player, "stock")
    else:
        end_turn(game, current.player, acted=False, forced=True)
    return None


def _can_act(state: State, player: str) -> bool:
    return (
        allows(check_repayment, state, player, 1)
        or any(allows(check_sale, state, player, name, 1) for name in state.players[player].shares)
        or any(allows(check_purchase, state, player, name) for name in state.companies)
        or any(allows(check_founding, state, player, terms) for terms in _cheapest_foundings(state))
    )


def _cheapest_foundings(state: State) -> list[dict[str, Any]]:
    name, size = next((name for name in COMPANIES if name not in state.companies), None), min(PERMITS)
    terms = {"company": name, "certificate": size, "permits": PERMITS[size][0]}
    return [terms | {"price": par} for par in market.FOUNDING_SPACES] if name else []


def check_sale(state: State, player: str, name: str, count: int) -> None:
    if state.stock_rounds == 1:
        raise refused("Shares cannot be sold in the first stock round.")
    shares.check_sale(state, player, name, count)


def saleable(state: State, player: str) -> list[str]:
    return [name for name in sorted(state.players[player].shares) if allows(check_sale, state, player, name, 1)]


def sell(game: Game, player: str, sale: Mapping[str, Any]) -> None:
    name, seller = sale["company"], game.state.players[player]
    check_sale(game.state, player, name, sale["shares"])
    shares.sell(game, player, name, sale["shares"])
    seller.sold += (name,) * (name not in seller.sold)


def check_repayment(state: State, name: str, amount: int) -> None:
    player = state.players[name]
    if not player.debt:
        raise refused("{player} has no debt to repay.", player=name)
    if amount > (most := min(player.debt, player.cash)):
        text = phrase("{player} owes ¥{debt} and has ¥{cash}, so cannot repay ¥{amount}. The most for now is ¥{most}.")
        raise refused(text, player=name, debt=player.debt, cash=player.cash, amount=amount, most=most)


def repay(game: Game, name: str, wanted: int | str) -> None:
    player = game.state.players[name]
    amount = wanted if isinstance(wanted, int) else player.debt
    check_repayment(game.state, name, amount)
    player.cash -= amount
    player.debt -= amount
    game.tell(DebtRepaid(name, amount, player.debt))


def _check_buyer(state: State, name: str) -> None:
    player, limit = state.players[name], shares.certificate_limit(state)
    if player.debt:
        text = phrase("{player} owes ¥{debt}, and nobody buys or founds while in debt. Repay it first.")
        raise refused(text, player=name, debt=player.debt)
    if (count := shares.certificates(state, name)) >= limit:
        text = phrase("{player} holds {held} certificates and the limit is {limit}. Sell first.")
        raise refused(text, player=name, held=count, limit=limit)


def check_purchase(state: State, player: str, name: str) -> None:
    company, buyer = shares.founded(state, name), state.players[player]
    if name in buyer.sold:
        text = phrase("{player} has sold {company} in this stock round, and cannot buy it before the next.")
        raise refused(text, player=player, company=name)
    if not shares.on_sale(state, name):
        if not shares.in_bank(state, name):
            raise refused("No share of {company} is on sale: it is sold out.", company=name)
        raise refused("No share of {company} is on sale: the bank keeps the last five until phase B1.", company=name)
    _check_buyer(state, player)
    if (cost := market.price(company)) > buyer.cash:
        text = phrase("{player} has ¥{cash} and a share of {company} costs ¥{cost}.")
        raise refused(text, player=player, cash=buyer.cash, company=name, cost=cost)


def _advice(state: State, player: str) -> str:
    names = [name for name in state.operating_order() if allows(check_purchase, state, player, name)]
    if not names:
        return say("{player} can buy no share as things stand.", player=player)
    offers = listed(priced(name, market.price(state.companies[name])) for name in names)
    return say("{buyer} can buy {offers}.", buyer=player, offers=offers)


def priced(name: str, price: int) -> Message:
    return say("{name} (¥{price})", name=name, price=price)


def buy(game: Game, player: str, name: str) -> None:
    with advising(lambda: _advice(game.state, player)):
        check_purchase(game.state, player, name)
    price = market.price(game.state.companies[name])
    game.state.players[player].cash -= price
    game.tell(ShareBought(player, name, price))
    shares.change_holding(game, player, name, 1)
    shares.pay_second_capital(game, name)


def check_founding(state: State, player: str, terms: Mapping[str, Any]) -> None:
    founding.check_terms(state, terms)
    _check_buyer(state, player)
    if (cost := founding.cost(terms)) > (cash := state.players[player].cash):
        text = phrase("{player} has ¥{cash} and a {size}% certificate at {price} costs ¥{cost}.")
        raise refused(text, player=player, cash=cash, size=terms["certificate"], price=terms["price"], cost=cost)


def found(game: Game, player: str, terms: Mapping[str, Any]) -> None:
    check_founding(game.state, player, terms)
    founding.found(game, player, terms, founding.cost(terms))


ORDERS: dict[str, Callable[[Game, str, Any], None]] = {
    "sell": sell,
    "repay": repay,
    "buy": buy,
    "found": found,
    "d_permit": privates.grant_permit,
}


def check_end_of_turn(state: State, player: str) -> None:
    count, limit = shares.certificates(state, player), shares.certificate_limit(state)
    if count <= limit:
        return
    if names := saleable(state, player):
        text = phrase(
            "{player} holds {held} certificates and the limit is {limit}, so must sell {over} more, of {companies}."
        )
        raise refused(text, player=player, held=count, limit=limit, over=count - limit, companies=listed(names))


def end_turn(game: Game, player: str, acted: bool, forced: bool = False) -> None:
    state, current = game.state, game.state.stock_round
    assert current
    current.player = state.seats_after(player)[0]
    if acted:
        current.passes, state.priority = 0, current.player
    else:
        current.passes += 1
        game.tell(Passed(player, None, forced))


def _close_round(game: Game) -> None:
    state = game.state
    state.stock_round = None
    game.tell(StockRoundEnded(state.stock_rounds))
    floated = founding.float_companies(game)
    for name in state.seats:
        player = state.players[name]
        player.sold, player.debt = (), with_interest(player.debt)
        if player.debt:
            game.tell(DebtGrew(name, player.debt))
    for name in state.operating_order():
        if state.companies[name].floated and not shares.on_sale(state, name):
            market.move(game, name, "up")
    for name in floated:
        tokens.place_home(game, name)
