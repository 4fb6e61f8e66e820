"""A harmless legal turn for a player whose time has run out."""

from collections.abc import Callable

from engine import State, auction, moves, operating, play, rocket, shares, stock_round, tokens, trains
from engine.game import Game, Order, Search
from engine.income import best_run
from engine.refusal import allows
from engine.routes import best_routes
from engine.tables import RESTORED, TRAINS

_FIXED: dict[str, Order] = {
    "found": {"found": auction.BCR_TERMS | {"permits": "ABC"}},
    "claim": "pass",  # P0 pays most to an owner who waits
    "merge_cash": {"merge_cash": "company"},
    "merge_token": {"merge_token": "replace"},
}


def orders(state: State, search: Search = best_routes) -> list[Order]:
    """For whoever is awaited."""
    assert state.waiting
    player, kind, company = state.waiting.player, state.waiting.kind, state.waiting.company or ""
    match kind:
        case "bid":
            return [_bid(state)]
        case "investor":
            return [{kind: auction.free_investors(state)[0]}]
        case "stock":
            return _sales_to_the_limit(state, player) or ["pass"]
        case "operate":
            return _operate(state, company, search) or ["pass"]
        case "home":
            return [{kind: tokens.home_choices(company)[0]}]
        case "discard":
            return [{kind: min(state.companies[company].trains, key=_strength)}]
        case "rocket":
            return [{kind: max(rocket.takers(state, player), key=lambda name: _need(state, name))}]
    return [_FIXED[kind]]


def _bid(state: State) -> Order:
    """A lot that nobody wants is offered for ever, so someone must open it."""
    lot = state.auction
    return {"bid": lot.price} if lot and lot.offered_again and not lot.leader else "pass"


def _strength(train: str) -> int:
    return -1 if train == RESTORED else list(TRAINS).index(train)


def _need(state: State, name: str) -> tuple[bool, int]:
    return state.companies[name].floated, -len(state.companies[name].trains)


def _sales_to_the_limit(state: State, player: str) -> list[Order]:
    return _sales(
        state,
        player,
        lambda now, name: (
            not allows(stock_round.check_end_of_turn, now, player)
            and allows(stock_round.check_sale, now, player, name, 1)
        ),
    )


def _sales(state: State, player: str, is_due: Callable[[State, str], bool]) -> list[Order]:
    """Sell while a sale is due: other people's companies first, then the cheapest, and a directorship last."""
    now, counts = state.copy(), dict[str, int]()

    def harm(name: str) -> tuple[bool, bool, int, str]:
        director = now.companies[name].director
        handed_over = shares.director_after(now, name, player, -1) != director
        return handed_over, director == player, shares.sale_price(state.companies[name]), name

    while names := [name for name in now.players[player].shares if is_due(now, name)]:
        name = min(names, key=harm)
        counts[name] = counts.get(name, 0) + 1
        # One order for each company: its shares then all fetch the price before the fall.
        now = state.copy()
        for company, count in counts.items():
            shares.sell(Game(now), player, company, count)
    return [{"sell": {"company": name, "shares": count}} for name, count in counts.items()]


def _operate(state: State, name: str, search: Search) -> list[Order]:
    turn = state.current
    run: list[Order] = [{"run": "best"}] if operating.is_open(turn, "run") else []
    if name in state.investors:
        return run
    pay: list[Order] = [{"dividend": "pay"}] if operating.is_open(turn, "dividend") else []
    if trains.needs_train(state, name):
        return [*run, *pay, *_cheapest_train(moves.at_trains(state, search), name)]
    # Only the Rocket's train has left the bank. Without a purchase no train is ever removed, and the game cannot end.
    if state.marker is None and allows(trains.check_purchase, state, state.on_sale):
        return [*run, *pay, {"buy_train": state.on_sale}]
    if state.marker is None and pay:
        return [*_track_to_earn(state, name, search), *run, {"dividend": "withhold"}]
    return [*run, *pay]


def _track_to_earn(state: State, name: str, search: Search) -> list[Order]:
    def merit(move: moves.Move) -> tuple[int, int]:
        after = play(state, {"player": state.in_charge(name), "orders": [move.order]}, search).state
        return best_run(after, name, search).revenue, -move.cost

    lays = [] if best_run(state, name, search).revenue else list(moves.lays(state))
    return [max(lays, key=merit).order] if lays else []


def _cheapest_train(state: State, name: str) -> list[Order]:
    """A sister's spare train, the treasury, the Rocket, a rich sister's only train, and last the director's means."""
    director, price = state.in_charge(name), TRAINS[state.on_sale].price
    deals = [deal for deal in trains.purchases(state) if not isinstance(deal, str) and deal["train"] != RESTORED]
    deals.sort(key=lambda deal: _strength(deal["train"]))
    for deal in deals:
        if sum(train != RESTORED for train in state.companies[deal["from"]].trains) > 1:
            return [{"buy_train": deal}]
    if state.companies[name].cash >= price:
        return [{"buy_train": state.on_sale}]
    if not state.current.sold and allows(rocket.check_exchange, state, director, name):
        return [{"rocket": name}]
    for deal in deals:
        if state.companies[deal["from"]].cash >= price:
            return [{"buy_train": deal}]
    sales = _sales(state, director, lambda now, company: allows(trains.check_sale, now, company, 1))
    return [*sales, {"buy_train": state.on_sale}]
