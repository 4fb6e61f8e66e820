"""Buying trains, and the duty to own one."""

from collections.abc import Iterator, Mapping
from typing import Any

from engine import phases, shares
from engine.events import LoanTaken, MarkerMoved, TrainBought
from engine.game import Game
from engine.refusal import Illegal, advising, allows, refused
from engine.state import State
from engine.stock_round import with_interest
from engine.tables import RESTORED, TRAINS
from engine.words import listed, phrase, say, together

# A type of train from the bank, or the train, seller and price of a deal between two companies.
Purchase = str | Mapping[str, Any]


def needs_train(state: State, name: str) -> bool:
    return all(train == RESTORED for train in state.companies[name].trains)


def shortfall(state: State) -> int:
    """What treasury and director together lack for the type on sale."""
    company = state.companies[state.current.operator]
    return max(0, TRAINS[state.on_sale].price - company.cash - state.players[company.director].cash)


def check_purchase(state: State, purchase: Purchase) -> None:
    name = state.current.operator
    train = str(purchase["train"] if isinstance(purchase, Mapping) else purchase)
    phases.check_room(state, name)
    if train == RESTORED and RESTORED in state.companies[name].trains:
        raise refused("{company} has a 2R, and a company owns at most one.", company=name)
    if state.current.sold and (train == RESTORED or isinstance(purchase, Mapping)):
        text = phrase("After selling shares for a train, {company} can buy only the bank's {train}-train.")
        raise refused(text, company=name, train=state.on_sale)
    if isinstance(purchase, Mapping):
        _check_deal(state, name, train, purchase["from"], purchase["price"])
    else:
        _check_from_bank(state, name, train)


def _check_from_bank(state: State, name: str, train: str) -> None:
    cash, price = state.companies[name].cash, TRAINS[train].price
    if train == RESTORED and state.phase < "C2":
        raise refused("2Rs are on sale from phase C2; this is {now}.", now=state.phase)
    if train == RESTORED and not state.bank_trains[train]:
        raise refused("The bank has no 2R left.")
    if train not in (RESTORED, state.on_sale):
        text = phrase("The bank sells trains in order, and now sells {on_sale}-trains, not {train}-trains.")
        raise refused(text, on_sale=state.on_sale, train=train)
    if price > cash and train == RESTORED:
        text = phrase("{company} has ¥{cash} and a 2R-train costs ¥{price}; the director never pays for a 2R.")
        raise refused(text, company=name, cash=cash, price=price)
    if price > cash and not needs_train(state, name):
        text = phrase(
            "{company} has ¥{cash} and the {train}-train costs ¥{price}; "
            "the director pays only for a company with no train."
        )
        raise refused(text, company=name, cash=cash, train=train, price=price)


def _check_deal(state: State, name: str, train: str, seller: str, price: int) -> None:
    company, other = state.companies[name], shares.founded(state, seller)
    if state.phase < "B1":
        raise refused("Trains change hands between companies from phase B1; this is {now}.", now=state.phase)
    if seller == name:
        raise refused("{company} cannot buy a train from itself.", company=name)
    if other.director != company.director:
        text = phrase("{company} can buy only from a company with the same director; {player} directs {seller}.")
        raise refused(text, company=name, player=other.director, seller=seller)
    if train not in other.trains:
        raise phases.lacks_train(other, seller, train)
    if not 1 <= price <= company.cash:
        text = phrase("Another company's train costs from ¥1 up to the buyer's treasury; {company} has ¥{cash}.")
        raise refused(text, company=name, cash=company.cash)


def purchases(state: State) -> list[Purchase]:
    """Every train that the operator could buy now; another company's at the lowest price."""
    deals = (
        {"train": train, "from": seller, "price": 1}
        for seller in state.operating_order()
        if state.in_charge(seller) == state.in_charge(state.current.operator)
        for train in dict.fromkeys(state.companies[seller].trains)
    )
    offers: list[Purchase] = [state.on_sale, RESTORED, *deals]
    return [offer for offer in offers if allows(check_purchase, state, offer)]


def _advice(state: State) -> str:
    if offers := [_offer(purchase) for purchase in purchases(state)]:
        return say("{buyer} can buy {offers}.", buyer=state.current.operator, offers=listed(offers))
    return say("{company} can buy no train now.", company=state.current.operator)


def _offer(purchase: Purchase) -> str:
    if isinstance(purchase, str):
        # Translators: this and the next are objects of "can buy".
        return say("the bank's {train} (¥{price})", train=purchase, price=TRAINS[purchase].price)
    return say("{company}'s {train}", company=purchase["from"], train=purchase["train"])


def buy(game: Game, purchase: Purchase) -> None:
    state, name = game.state, game.state.current.operator
    with advising(lambda: _advice(state)):
        check_purchase(state, purchase)
    if not isinstance(purchase, Mapping):
        _buy_from_bank(game, name, str(purchase))
        return
    train, seller, price = str(purchase["train"]), state.companies[purchase["from"]], purchase["price"]
    phases.drop_train(seller, train)
    phases.add_train(state.companies[name], train)
    seller.cash += price
    state.companies[name].cash -= price
    game.tell(TrainBought(name, train, price, purchase["from"], 0))


def _buy_from_bank(game: Game, name: str, train: str) -> None:
    state, company, price = game.state, game.state.companies[name], TRAINS[train].price
    director, from_director = state.players[company.director], max(0, price - company.cash)
    loan = max(0, from_director - director.cash)
    company.cash -= price - from_director
    director.cash -= from_director - loan
    director.debt += with_interest(loan)
    phases.add_train(company, train)
    game.tell(TrainBought(name, train, price, None, from_director))
    if loan:
        game.tell(LoanTaken(company.director, loan, director.debt))
    if train != RESTORED:
        state.current.bought = True
        if state.last_round is None and state.marker != name:
            state.marker = name
            game.tell(MarkerMoved(name))
    phases.leave_bank(game, train)


def check_sale(state: State, company: str, count: int) -> None:
    name = state.current.operator
    player, missing = state.in_charge(name), shortfall(state)
    if not needs_train(state, name):
        text = phrase("Shares are sold in an operating turn only to pay for a train that is due; {company} has one.")
        raise refused(text, company=name)
    if not missing:
        text = phrase("{company} and {player} have enough for the {train}-train at ¥{price}, so no sale is allowed.")
        raise refused(text, company=name, player=player, train=state.on_sale, price=TRAINS[state.on_sale].price)
    shares.check_sale(state, player, company, count)
    each = shares.sale_price(state.companies[company])
    if count > (needed := -(-missing // each)):
        why = say("¥{missing} is missing and {company} fetches ¥{price}.", missing=missing, company=company, price=each)
        raise Illegal(together([why, shares.at_most(player, needed)]))
    if (director := shares.director_after(state, company, player, -count)) != state.companies[company].director:
        most = shares.held(state, player, company) - shares.held(state, director, company)
        text = phrase("A sale for a train may not change a director, and this would hand {company} to {player}.")
        why = say(text, company=company, player=director)
        raise Illegal(together([why, shares.at_most(player, most), say("The bank lends what is still missing.")]))


def sell_for_train(game: Game, sale: Mapping[str, Any]) -> None:
    check_sale(game.state, sale["company"], sale["shares"])
    shares.sell(game, game.state.in_charge(game.state.current.operator), sale["company"], sale["shares"])
    game.state.current.sold = True


def check_duty(state: State) -> None:
    """A company that would remove trains may put its duty off, unless shares were sold to meet it."""
    if needs_train(state, state.current.operator) and (state.current.sold or not phases.removal_due(state)):
        raise Illegal(together(_duty(state)))


def _duty(state: State) -> Iterator[str]:
    name, train = state.current.operator, state.on_sale
    cash, price = state.companies[name].cash, TRAINS[train].price
    if state.phase >= "C2":
        yield say("{company} must end its turn with a train other than a 2R.", company=name)
    else:
        yield say("{company} must end its turn with a train.", company=name)
    yield say(
        "The {train}-train costs ¥{price}, and {company} has ¥{cash}.",
        train=train,
        price=price,
        company=name,
        cash=cash,
    )
    if missing := shortfall(state):
        text = phrase("{player} pays the rest, borrowing ¥{loan} unless shares are sold first.")
        yield say(text, player=state.in_charge(name), loan=missing)
    elif price > cash:
        yield say("{player} pays the rest.", player=state.in_charge(name))
