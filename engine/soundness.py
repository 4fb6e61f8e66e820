"""Whether a position that has the shape of a save could be one of this game."""

from collections import Counter
from collections.abc import Iterator

from engine import fitting, flow, layout, market, shares
from engine.board import HEXES, PRINTED, TILES
from engine.game import Game
from engine.refusal import Illegal
from engine.state import UNCHOSEN, State
from engine.tables import PERMITS, PRIVATES, TOKENS, TRAINS
from engine.words import listed


def fault(state: State) -> str | None:
    """The first thing that is impossible. Each check relies on those before it, and may raise for an unknown name."""
    checks = (_names, misplaced, _turn)
    return next((str(found).removesuffix(".") for check in checks for found in check(state)), None)


def _names(state: State) -> Iterator[str]:
    """Those that no other check looks up."""
    investors = state.investors.values()
    players = {state.priority, *state.players, *(one.owner for one in investors)}
    held = (name for one in state.players.values() for name in one.shares)
    companies = {state.marker, *held, *(one.share for one in investors)}
    for name in sorted(map(str, (players - {*state.seats}) | (companies - {*state.companies, None}))):
        yield f"{name} is not in the game"


def misplaced(state: State) -> Iterator[Illegal]:
    """What no table could show. Of several values that clash, the path leads to the last."""
    for check in (_companies, _holdings, _board, _supplies):
        yield from check(state)


def _companies(state: State) -> Iterator[Illegal]:
    for name, company in state.companies.items():
        permits, path = PERMITS.get(10 * company.certificate, ()), ("companies", name)
        if not any(company.permits in (first, first.removesuffix("D") + "D") for first in permits):
            text = f"{name}'s {company.certificate}0% certificate comes with the permits {listed(permits)}"
            yield Illegal(f"{text}, not {company.permits}.", *path, "permits")
        if (company.row, company.column) not in market.PRICES:
            yield Illegal(f"{name} is not on the market.", *path, "price")
        if len(company.tokens) > TOKENS or (company.floated and not company.tokens):
            yield Illegal(f"{name} has 1 to {TOKENS} tokens on the map, not {len(company.tokens)}.", *path, "tokens")


def _holdings(state: State) -> Iterator[Illegal]:
    for name, company in state.companies.items():
        holders = [player for player in state.seats if shares.held(state, player, name)]
        if (count := shares.SHARES - shares.in_bank(state, name)) > shares.SHARES:
            parts = [f"{player} {shares.held(state, player, name)}0%" for player in holders]
            parts += [f"{key} 10%" for key, investor in state.investors.items() if investor.share == name]
            text = f"{name} has ten shares, and this makes {count}: {listed(parts, 'and')}."
            yield Illegal(text, "players", holders[-1], "shares", name)
        if (held := shares.held(state, company.director, name)) < company.certificate:
            text = f"{name}'s director holds at least its {company.certificate}0% certificate"
            yield Illegal(f"{text}, and {company.director} has {10 * held}%.", "players", company.director, "shares")


def _board(state: State) -> Iterator[Illegal]:
    for hex_id, (tile, rotation) in state.tiles.items():
        if hex_id not in HEXES or HEXES[hex_id].fixed or tile not in TILES or rotation not in fitting.ROTATIONS:
            yield Illegal(f"Tile {tile} cannot lie on {hex_id} at rotation {rotation}.", "tiles", hex_id)
        elif misfit := fitting.misfit(hex_id, PRINTED.get(hex_id), tile, rotation):
            yield Illegal(misfit(), "tiles", hex_id)
    for place, count in layout.occupied(state).items():
        hex_id, city = place
        laid = layout.tile_at(state, hex_id)
        spaces = [stop.spaces for stop in laid.stops] if laid else [count]
        if hex_id not in HEXES or (city != UNCHOSEN and (city >= len(spaces) or count > spaces[city])):
            owners = [name for name in (*state.investors, *state.companies) if place in layout.tokens_of(state, name)]
            text = f"{layout.city_name(state, place)} has no room for the token{'s' * (count > 1)} of "
            path = ("companies", owners[-1], "tokens") if owners[-1] in state.companies else ("tiles", hex_id)
            yield Illegal(f"{text}{listed(owners, 'and')}.", *path)


def _supplies(state: State) -> Iterator[Illegal]:
    for train, left in state.bank_trains.items():
        owners = [name for name, company in state.companies.items() for one in company.trains if one == train]
        if len(owners) + left > (supply := TRAINS[train].supply or 0):
            text = f"The game has {supply} {train}-trains, and this makes {len(owners) + left}"
            text += f", with the {left} in the bank." if left else "."
            yield Illegal(text, *(("companies", owners[-1], "trains") if owners else ("on_sale", "left")))
    for tile, count in Counter(tile for tile, _ in state.tiles.values()).items():
        if count > TILES[tile].count:
            sites = [hex_id for hex_id, (laid, _) in state.tiles.items() if laid == tile]
            text = f"The box has {TILES[tile].count} of tile {tile}, and this makes {count}: {listed(sites, 'and')}."
            yield Illegal(text, "tiles", sites[-1])
    for private in PRIVATES:
        if len(owners := [name for name in state.seats for one in state.players[name].privates if one == private]) > 1:
            text = f"There is one {private}, and this gives it to {listed(owners, 'and')}."
            yield Illegal(text, "players", owners[-1], "privates")


def _turn(state: State) -> Iterator[str]:
    """Who is awaited follows from the rest."""
    is_over = state.stage == "finished"
    awaited = None if is_over else flow.advance(Game(state.copy()))
    if state.waiting != awaited or not (awaited or is_over):
        yield "`waiting` does not follow from the rest"
