"""Every order that may open the next document, found with the checks that judge them."""

from collections.abc import Iterator
from typing import NamedTuple

from engine import auction, events, flow, founding, market, operating, privates, rocket, shares, tokens, track, trains
from engine import stock_round as stock
from engine.board import HEXES
from engine.events import Event
from engine.game import Game
from engine.orders import Order
from engine.refusal import allows
from engine.routes import Search, best_routes
from engine.state import State, Waiting
from engine.tables import COMPANIES, PERMITS, TRAINS

_PARS = sorted(market.FOUNDING_SPACES)
_NOTABLE = (
    events.PhaseStarted,
    events.TrainsRusted,
    events.TrainDiscarded,
    events.TrainRemoved,
    events.StockRoundOpened,
    events.LoanTaken,
    events.Merged,
    events.EndInSight,
    events.GameEnded,
)


class Move(NamedTuple):
    order: Order
    cost: int = 0  # below zero for a sale or a claim
    sets_off: tuple[Event, ...] = ()


def moves(state: State, search: Search = best_routes, kind: str | None = None) -> list[Move]:
    """Of an amount of money, only the lowest is listed. With a `kind`, others that take work are left out."""
    waiting = state.waiting
    if waiting is None:
        return []
    if waiting.kind == "stock":
        return [*_stock_moves(state, waiting.player, kind), *permits(state, waiting.player)]
    if waiting.kind == "operate":
        return [*_operating_moves(state, search, kind), *permits(state, waiting.player)]
    return _answers(state, waiting)


def _answers(state: State, waiting: Waiting) -> list[Move]:
    company = waiting.company or ""
    match waiting.kind:
        case "bid":
            assert state.auction
            lowest = auction.lowest_bid(state.auction)
            return [Move({"bid": lowest}, lowest), Move("pass")]
        case "found":
            return [Move({"found": terms}) for terms in _charters(state, "BCR", 100, 20)]
        case "claim":
            return [Move({"claim": "P0"}, -privates.CLAIMS[state.phase]), Move("pass")]
        case "investor":
            choices = auction.free_investors(state)
        case "home":
            choices = tokens.home_choices(company)
        case "discard":
            choices = list(dict.fromkeys(state.companies[company].trains))
        case "rocket":
            choices = rocket.takers(state, waiting.player)
        case "merge_cash":
            choices = ["company", "owner"]
        case _:
            choices = ["replace", "discard"]
    return [Move({waiting.kind: choice}) for choice in choices]


def _charters(state: State, name: str, par: int, size: int) -> list[dict[str, object]]:
    return [
        {"company": name, "price": par, "certificate": size, "permits": permits, "slot": slot}
        for permits in PERMITS[size]
        for slot in founding.free_slots(state, par)
    ]


def _stock_moves(state: State, player: str, kind: str | None) -> Iterator[Move]:
    yield from (sale for sale, name, n in _sales(state, player) if allows(stock.check_sale, state, player, name, n))
    if allows(stock.check_repayment, state, player, 1):
        yield Move({"repay": 1}, 1)
    for name in state.operating_order():
        if allows(stock.check_purchase, state, player, name):
            yield Move({"buy": name}, market.price(state.companies[name]))
    if kind in (None, "found"):
        yield from _foundings(state, player)
    if allows(stock.check_end_of_turn, state, player):
        yield Move("pass")


def _foundings(state: State, player: str) -> list[Move]:
    """The terms that are open to one new company are open to all."""
    names = [name for name in COMPANIES if name not in state.companies]
    offers = (_charters(state, name, par, size) for name in names[:1] for par in _PARS for size in PERMITS)
    legal = [alike for alike in offers if alike and allows(stock.check_founding, state, player, alike[0])]
    priced = [(terms, founding.cost(terms)) for alike in legal for terms in alike]
    return [Move({"found": terms | {"company": name}}, cost) for name in names for terms, cost in priced]


def _sales(state: State, player: str) -> Iterator[tuple[Move, str, int]]:
    for name in state.operating_order():
        each = shares.sale_price(state.companies[name])
        for count in range(1, shares.held(state, player, name) + 1):
            yield Move({"sell": {"company": name, "shares": count}}, -count * each), name, count


def permits(state: State, player: str) -> list[Move]:
    names = (name for name in state.operating_order() if allows(privates.check_permit, state, player, name))
    return [Move({"d_permit": name}) for name in names]


def lays(state: State) -> Iterator[Move]:
    survey = track.Survey(state)
    if not operating.is_open(state.current, "track") or not allows(survey.check_builder):
        return
    for hex_id in filter(survey.touches, HEXES):
        cost = track.terrain_cost(state, survey.operator, hex_id)
        for tile, rotations in survey.tiles_for(hex_id).items():
            yield from (Move({"lay": {"hex": hex_id, "tile": tile, "rotation": turn}}, cost) for turn in rotations)


def _operating_moves(state: State, search: Search, kind: str | None) -> Iterator[Move]:
    turn, name = state.current, state.current.operator
    is_company = name in state.companies
    if kind in (None, "lay"):
        yield from lays(state)
    if kind in (None, "token") and is_company and operating.is_open(turn, "token"):
        yield from (Move({"token": city}, tokens.cost(state, name)) for city in tokens.sites(state, name))
    if operating.is_open(turn, "run"):
        yield Move({"run": "best"})
    if is_company and operating.is_open(turn, "dividend"):
        yield from (Move({"dividend": choice}) for choice in ("pay", "withhold"))
    if is_company and allows(rocket.check_exchange, state, state.in_charge(name), name):
        yield _tried(state, search, "rocket", name)
    if kind in (None, "buy_train", "sell", "pass"):
        yield from _last_step(at_trains(state, search), search)


def _last_step(state: State, search: Search) -> Iterator[Move]:
    is_company = state.current.operator in state.companies
    if is_company:
        for purchase in trains.purchases(state):
            price = TRAINS[purchase].price if isinstance(purchase, str) else purchase["price"]
            yield _tried(state, search, "buy_train", purchase)._replace(cost=price)
        yield from sales_for_train(state)
    if not is_company or allows(trains.check_duty, state):
        yield _tried(state, search, "pass", None)


def sales_for_train(state: State) -> list[Move]:
    sales = _sales(state, state.in_charge(state.current.operator))
    return [sale for sale, name, count in sales if allows(trains.check_sale, state, name, count)]


def at_trains(state: State, search: Search = best_routes) -> State:
    """The position after the defaults of the steps before buying trains."""
    game = Game(state.copy(), search)
    operating.skip_to(game, "trains")
    return game.state


def _tried(state: State, search: Search, kind: str, value: object) -> Move:
    game = Game(state.copy(), search, holds_turn=True)
    if kind == "pass":
        operating.end_turn(game)
    else:
        operating.give(game, kind, value)
    flow.settle(game)
    notable = tuple(event for event in game.events if isinstance(event, _NOTABLE))
    return Move(kind if kind == "pass" else {kind: value}, 0, notable)
