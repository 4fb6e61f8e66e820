"""Whether a position that has the shape of a save could be one of this game."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator

from engine import fitting, flow, layout, market, shares
from engine.board import HEXES, PRINTED, TILES
from engine.game import Game
from engine.refusal import Illegal
from engine.state import UNCHOSEN, State
from engine.tables import PERMITS, PRIVATES, TOKENS, TRAINS
from engine.words import listed


def fault(state: State) -> str | None:
    """The first thing that is impossible. Each check relies on those before it."""
    checks = (_unknown_names, misplaced, _turn)
    return next((str(found).removesuffix(".") for check in checks for found in check(state)), None)


def _among(what: str, names: Iterable[object], known: Container[object]) -> Iterator[str]:
    return (f"there is no {what} {name!r}" for name in names if name is not None and name not in known)


def _unknown_names(state: State) -> Iterator[str]:
    if sorted(state.seats) != sorted(state.players):
        yield "the seats are not those of its players"
    players, companies, investors = state.players.values(), state.companies.values(), state.investors.values()
    named: list[object] = [state.priority, *(one.director for one in companies), *(one.owner for one in investors)]
    named += [state.waiting and state.waiting.player, state.stock_round and state.stock_round.player]
    if auction := state.auction:
        named += [auction.opener, auction.bidder, auction.leader, *auction.out]
    yield from _among("player", named, state.seats)
    named = [state.marker, state.operating and state.operating.merging_into, *(one.share for one in investors)]
    named += [name for one in players for name in (*one.shares, *one.sold)]
    yield from _among("founded company", named, state.companies)
    yield from _among("private", [auction and auction.lot], PRIVATES)
    yield from _among("train", [state.removing], state.bank_trains)
    if (turn := state.operating) and turn.step != "over":  # an investor may have merged since
        yield from _among("operator", [turn.operator], {*state.companies, *state.investors})
    if state.bank_trains.keys() != (limited := {name for name, train in TRAINS.items() if train.supply}):
        yield f"the bank's trains are not of the types {', '.join(sorted(limited))}"


def misplaced(state: State) -> Iterator[Illegal]:
    """What no table could show. A mistake with several possible causes comes once with the path to each."""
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
            yield from (Illegal(text, "investors", key, "share") for key in state.investors)
            yield from (Illegal(text, "players", player, "shares", name) for player in holders)
        if (held := shares.held(state, company.director, name)) < company.certificate:
            text = f"{name}'s director holds at least its {company.certificate}0% certificate"
            text += f", and {company.director} has {10 * held}%."
            yield Illegal(text, "companies", name, "director")
            yield Illegal(text, "players", company.director, "shares", name)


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
            text += f"{listed(owners, 'and')}."
            yield Illegal(text, "tiles", hex_id)
            yield from (Illegal(text, "companies", name, "tokens") for name in owners)


def _supplies(state: State) -> Iterator[Illegal]:
    for train, left in state.bank_trains.items():
        owners = [name for name, company in state.companies.items() for one in company.trains if one == train]
        if len(owners) + left > (supply := TRAINS[train].supply or 0):
            text = f"The game has {supply} {train}-trains, and this makes {len(owners) + left}"
            text += f", with the {left} in the bank." if left else "."
            yield Illegal(text, "on_sale", "left")
            yield from (Illegal(text, "companies", name, "trains") for name in owners)
    for tile, count in Counter(tile for tile, _ in state.tiles.values()).items():
        if count > TILES[tile].count:
            sites = [hex_id for hex_id, (laid, _) in state.tiles.items() if laid == tile]
            text = f"The box has {TILES[tile].count} of tile {tile}, and this makes {count}: {listed(sites, 'and')}."
            yield from (Illegal(text, "tiles", hex_id) for hex_id in sites)
    for private in PRIVATES:
        if len(owners := [name for name in state.seats for one in state.players[name].privates if one == private]) > 1:
            text = f"There is one {private}, and this gives it to {listed(owners, 'and')}."
            yield from (Illegal(text, "players", name, "privates") for name in owners)


def _turn(state: State) -> Iterator[str]:
    """Who is awaited follows from the rest."""
    is_over = state.stage == "finished"
    awaited = None if is_over else flow.advance(Game(state.copy()))
    if state.waiting != awaited or not (awaited or is_over):
        yield "`waiting` does not follow from the rest"
