"""Buying trains, and the duty to own one."""

from collections.abc import Mapping
from typing import Any

from engine import phases, shares
from engine.events import LoanTaken, MarkerMoved, TrainBought
from engine.game import Game
from engine.refusal import Illegal, advising, allows, counted
from engine.state import State
from engine.stock_round import with_interest
from engine.tables import RESTORED, TRAINS
from engine.words import listed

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
    if not phases.has_room(state, name):
        raise Illegal(f"{name} is at the limit of {state.rules.train_limit} trains, and cannot buy another.")
    if train == RESTORED and RESTORED in state.companies[name].trains:
        raise Illegal(f"{name} has a 2R, and a company owns at most one.")
    if state.current.sold and (train == RESTORED or isinstance(purchase, Mapping)):
        raise Illegal(f"After selling shares for a train, {name} can buy only the bank's {state.on_sale}-train.")
    if isinstance(purchase, Mapping):
        _check_deal(state, name, train, purchase["from"], purchase["price"])
    else:
        _check_from_bank(state, name, train)


def _check_from_bank(state: State, name: str, train: str) -> None:
    cash, price = state.companies[name].cash, TRAINS[train].price
    if train == RESTORED and state.phase < "C2":
        raise Illegal(f"2Rs are on sale from phase C2; this is {state.phase}.")
    if train == RESTORED and not state.bank_trains[train]:
        raise Illegal("The bank has no 2R left.")
    if train not in (RESTORED, state.on_sale):
        raise Illegal(f"The bank sells trains in order, and now sells {state.on_sale}-trains, not {train}-trains.")
    if price > cash and (train == RESTORED or not needs_train(state, name)):
        why = "never pays for a 2R" if train == RESTORED else "pays only for a company with no train"
        raise Illegal(f"{name} has ¥{cash} and a {train}-train costs ¥{price}; the director {why}.")


def _check_deal(state: State, name: str, train: str, seller: str, price: int) -> None:
    company, other = state.companies[name], shares.founded(state, seller)
    if state.phase < "B1":
        raise Illegal(f"Trains change hands between companies from phase B1; this is {state.phase}.")
    if seller == name:
        raise Illegal(f"{name} cannot buy a train from itself.")
    if other.director != company.director:
        raise Illegal(f"{name} can buy only from a company with the same director; {other.director} directs {seller}.")
    if train not in other.trains:
        raise Illegal(f"{seller} has no {train}-train. It has: {', '.join(other.trains) or 'none'}.")
    if not 1 <= price <= company.cash:
        raise Illegal(f"Another company's train costs from ¥1 up to the buyer's treasury; {name} has ¥{company.cash}.")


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
    offers = [
        f"the bank's {offer} (¥{TRAINS[offer].price})"
        if isinstance(offer, str)
        else f"{offer['from']}'s {offer['train']}"
        for offer in purchases(state)
    ]
    return f"{state.current.operator} can buy {listed(offers) if offers else 'no train now'}."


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
        raise Illegal(f"Shares are sold in an operating turn only to pay for a train that is due; {name} has one.")
    if not missing:
        raise Illegal(
            f"{name} has ¥{state.companies[name].cash} and {player} ¥{state.players[player].cash}, enough for the "
            f"{state.on_sale}-train at ¥{TRAINS[state.on_sale].price}, so no sale is allowed. Leave out this `sell`."
        )
    shares.check_sale(state, player, company, count)
    each = shares.sale_price(state.companies[company])
    if count > (needed := -(-missing // each)):
        raise Illegal(
            f"¥{missing} is missing and {company} fetches ¥{each}, so sell {counted(needed, 'share')} at most."
        )
    if (director := shares.director_after(state, company, player, -count)) != state.companies[company].director:
        most = shares.held(state, player, company) - shares.held(state, director, company)
        raise Illegal(
            f"A sale for a train may not change a director, and this would hand {company} to {director}. "
            f"{player} can sell at most {counted(most, 'share')} of it; the bank lends what is still missing."
        )


def sell_for_train(game: Game, sale: Mapping[str, Any]) -> None:
    check_sale(game.state, sale["company"], sale["shares"])
    shares.sell(game, game.state.in_charge(game.state.current.operator), sale["company"], sale["shares"])
    game.state.current.sold = True


def check_duty(state: State) -> None:
    """A company that would remove trains may put its duty off, unless shares were sold to meet it."""
    name, train = state.current.operator, state.on_sale
    if not needs_train(state, name) or (phases.removal_due(state) and not state.current.sold):
        return
    cash, price = state.companies[name].cash, TRAINS[train].price
    advice = f"Add `buy_train: {train}` (¥{price}; {name} has ¥{cash}"
    if price > cash:
        advice += f", and {state.in_charge(name)} pays the rest"
    if missing := shortfall(state):
        advice += f", borrowing ¥{missing} unless shares are sold first"
    other = " other than a 2R" if state.phase >= "C2" else ""
    raise Illegal(f"{name} must end its turn with a train{other}. {advice}).")
