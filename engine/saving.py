"""The position to and from JSON's own types."""

from dataclasses import replace
from typing import Any

from engine import soundness
from engine.state import Auction, Company, Investor, Player, State, StockRound, Turn, Waiting


def to_json(state: State) -> dict[str, Any]:
    return _plain(state) | {
        "waiting": state.waiting and state.waiting._asdict(),
        "bank_trains": dict(state.bank_trains),
        "players": {name: _player_to_json(state.players[name]) for name in state.seats},
        "companies": {name: _company_to_json(company) for name, company in sorted(state.companies.items())},
        "investors": {name: _plain(investor) for name, investor in sorted(state.investors.items())},
        "tiles": {site: f"{tile}/{rotation}" for site, (tile, rotation) in sorted(state.tiles.items())},
        "auction": state.auction and _plain(state.auction),
        "stock_round": state.stock_round and _plain(state.stock_round),
        "operating": state.operating and _plain(state.operating),
    }


def from_json(data: dict[str, Any]) -> State:
    """Of data that the save's schema allows. Raises ValueError if it could not be a position of the game."""
    try:
        state = _read(data)
        fault = soundness.fault(state)
    except (AssertionError, AttributeError, LookupError, TypeError, ValueError) as error:
        fault = f"a part is missing or has the wrong shape ({error})"
    if fault:
        raise ValueError(f"The position is impossible: {fault}.")
    return state


def _read(data: dict[str, Any]) -> State:
    parts: dict[str, Any] = {
        "waiting": data["waiting"] and Waiting(**data["waiting"]),
        "bank_trains": dict(data["bank_trains"]),
        "players": {name: Player(**_frozen(player)) for name, player in data["players"].items()},
        "companies": {name: _company_from_json(company) for name, company in data["companies"].items()},
        "investors": {name: Investor(**investor) for name, investor in data["investors"].items()},
        "tiles": {site: (laid[:-2], int(laid[-1])) for site, laid in data["tiles"].items()},
        "auction": data["auction"] and Auction(**_frozen(data["auction"])),
        "stock_round": data["stock_round"] and StockRound(**data["stock_round"]),
        "operating": data["operating"] and Turn(**data["operating"]),
    }
    return State(**_frozen(data) | parts).copy()


def _plain(part: object) -> dict[str, Any]:
    return {key: list(value) if isinstance(value, tuple) else value for key, value in vars(part).items()}


def _frozen(data: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in data.items()}


def _player_to_json(player: Player) -> dict[str, Any]:
    return _plain(player) | {"shares": dict(sorted(player.shares.items()))}


def _company_to_json(company: Company) -> dict[str, Any]:
    return _plain(company) | {"tokens": [f"{site}.{city + 1}" for site, city in company.tokens]}


def _company_from_json(data: dict[str, Any]) -> Company:
    tokens = tuple((token[:-2], int(token[-1]) - 1) for token in data["tokens"])
    return replace(Company(**_frozen(data)), tokens=tokens)
