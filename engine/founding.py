"""Founding a company, and floating it."""

from collections.abc import Mapping
from typing import Any

from engine import market, shares
from engine.events import CompanyFounded, Floated, ShareReserved
from engine.game import Game
from engine.refusal import refused
from engine.state import Company, State
from engine.tables import PERMITS, SLOTS
from engine.words import listed, phrase


def free_slots(state: State, par: int) -> list[int]:
    taken = {company.slot for company in state.companies.values() if company.par == par}
    return [slot for slot in SLOTS if slot not in taken]


def cost(terms: Mapping[str, Any]) -> int:
    return int(terms["price"] * terms["certificate"] // 10)


def check_terms(state: State, terms: Mapping[str, Any]) -> int:
    """Returns the slot."""
    name, par, size = terms["company"], terms["price"], terms["certificate"]
    if name in state.companies:
        raise refused("{company} has been founded already. Its shares are bought one at a time.", company=name)
    if par not in market.FOUNDING_SPACES:
        raise refused("A founding price is {prices}.", prices=listed(sorted(market.FOUNDING_SPACES)))
    if terms["permits"] not in PERMITS[size]:
        text = phrase("A {size}% certificate comes with the permits {permits}, not {given}.")
        raise refused(text, size=size, permits=listed(PERMITS[size]), given=terms["permits"])
    free = free_slots(state, par)
    if not free:
        others = listed(other for other in sorted(market.FOUNDING_SPACES) if free_slots(state, other))
        raise refused("All four slots at {price} are taken. There is room at {prices}.", price=par, prices=others)
    slot: int = terms.get("slot", free[0])
    if slot not in free:
        raise refused("Slot {slot} at {price} is taken. Free: {free}.", slot=slot, price=par, free=listed(free, "and"))
    return slot


def found(game: Game, player: str, terms: Mapping[str, Any], payment: int) -> None:
    state, name, par, size = game.state, terms["company"], terms["price"], terms["certificate"]
    slot = check_terms(state, terms)
    state.companies[name] = Company(player, par, slot, size // 10, terms["permits"], *market.FOUNDING_SPACES[par])
    state.players[player].cash -= payment
    state.players[player].shares[name] = size // 10
    game.tell(CompanyFounded(player, name, par, size, terms["permits"], slot, payment))
    reserve_share(game, player, name)
    shares.pay_second_capital(game, name)


def reserve_share(game: Game, player: str, name: str) -> None:
    for key, investor in game.state.investors.items():
        if investor.owner == player and investor.share is None:
            investor.share = name
            game.tell(ShareReserved(key, name))


def would_float(state: State, name: str) -> bool:
    director = state.companies[name].director
    count = shares.held_by_players(state, name) if state.float_on == "sold" else shares.held(state, director, name)
    return 10 * count >= state.rules.float_percent or not shares.in_bank(state, name)


def float_companies(game: Game) -> list[str]:
    state = game.state
    names = [name for name in state.operating_order() if not state.companies[name].floated and would_float(state, name)]
    for name in names:
        company = state.companies[name]
        company.floated = True
        company.cash += shares.capital(company.par)
        game.tell(Floated(name, shares.capital(company.par)))
    return names
