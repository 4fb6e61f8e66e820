"""The run and the dividend."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine import layout, market, shares
from engine.events import DividendPaid, IncomeWithheld, TrainsRan
from engine.game import Game
from engine.routes import Run, Search, best_routes, read_routes
from engine.state import State


def trains_of(state: State, operator: str) -> tuple[str, ...]:
    if operator in state.companies:
        return state.companies[operator].trains
    return (state.on_sale,) if state.phase < "B3" else ()


def share_bonus(state: State, operator: str) -> int:
    company = state.companies.get(operator)
    return shares.SHARES * market.bonus_at(company.row, company.column) if company and company.trains else 0


def best_run(state: State, operator: str, search: Search = best_routes) -> Run:
    trains = trains_of(state, operator)
    return search(layout.railway(state, operator), trains) if trains else Run(())


def as_orders(run: Run) -> list[dict[str, Any]]:
    return [{"train": route.train, "route": list(route.hexes)} for route in run.routes]


def run_trains(game: Game, wanted: str | Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """Returns the routes with every hex written out."""
    state, name = game.state, game.state.current.operator
    run = best_run(state, name, game.search) if isinstance(wanted, str) else _named(game, name, wanted)
    game.unproven = not run.proven
    operator, bonus = state.operator(name), share_bonus(state, name)
    operator.last_income = state.current.income = run.revenue + bonus
    if name in state.investors:
        operator.cash += run.revenue
    if trains_of(state, name):
        game.tell(TrainsRan(name, [route._asdict() for route in run.routes], run.revenue, bonus))
    return as_orders(run)


def _named(game: Game, name: str, wanted: Sequence[Mapping[str, Any]]) -> Run:
    runs = [{"train": str(entry["train"]), "route": entry["route"]} for entry in wanted]
    run = read_routes(layout.railway(game.state, name), trains_of(game.state, name), runs) if runs else Run(())
    if game.compare and (best := best_run(game.state, name, game.compare).revenue) > run.revenue:
        game.best = best
    return run


def pay_dividend(game: Game, choice: str) -> None:
    state, name, income = game.state, game.state.current.operator, game.state.current.income
    if choice == "withhold" or not income:
        state.companies[name].cash += income
        game.tell(IncomeWithheld(name, income))
        market.move(game, name, "left")
        return
    holdings = {player: shares.held(state, player, name) for player in state.seats}
    payments = {player: income * count // shares.SHARES for player, count in holdings.items() if count}
    for player, amount in payments.items():
        state.players[player].cash += amount
    game.tell(DividendPaid(name, income, payments))
    market.move(game, name, "right")
