"""The position as the public interface shows it."""

from typing import Any

from engine import layout, market, shares
from engine.state import Company, State


def round_name(state: State) -> str:
    if state.stage != "play":
        return state.stage
    return "stock" if state.stock_round else "operating"


def status(state: State) -> dict[str, Any]:
    waiting = state.waiting
    return {
        "turn": state.turn,
        "round": round_name(state),
        "phase": state.phase,
        "marker": state.marker,
        "waiting": waiting and {"player": waiting.player, "for": waiting.kind, "company": waiting.company},
        "on_sale": {"train": state.on_sale, "left": state.bank_trains.get(state.on_sale)},
        "players": {name: _player(state, name) for name in state.seats},
        "companies": {name: _company(state, state.companies[name]) for name in state.operating_order()},
        "investors": {name: {"owner": one.owner, "cash": one.cash} for name, one in sorted(state.investors.items())},
        "tiles": {site: {"tile": tile, "rotation": rotation} for site, (tile, rotation) in sorted(state.tiles.items())},
    }


def _player(state: State, name: str) -> dict[str, Any]:
    player = state.players[name]
    return {
        "cash": player.cash,
        "debt": player.debt,
        "worth": shares.worth(state, name),
        "privates": list(player.privates),
        "shares": {company: 10 * count for company, count in sorted(player.shares.items())},
    }


def _company(state: State, company: Company) -> dict[str, Any]:
    return {
        "director": company.director,
        "cash": company.cash,
        "price": market.price(company),
        "floated": company.floated,
        "permits": company.permits,
        "trains": list(company.trains),
        "tokens": [layout.city_name(state, place) for place in company.tokens],
    }
