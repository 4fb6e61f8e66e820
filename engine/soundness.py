"""Whether a position that comes from outside could be one of this game."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from dataclasses import fields, is_dataclass
from types import UnionType
from typing import Any, get_args, get_origin

from engine import fitting, layout, market, shares
from engine.board import HEXES, PRINTED, TILES
from engine.questions import ASKED, MERGER
from engine.refusal import Illegal
from engine.state import FLOAT_RULES, STAGES, STEPS, UNCHOSEN, State
from engine.tables import COMPANIES, INVESTORS, PERMITS, PHASES, PRIVATES, SLOTS, STARTING_CASH, TOKENS, TRAINS
from engine.words import listed


def fault(state: State) -> str | None:
    """The first thing that is impossible. Each check relies on those before it."""
    checks = (_misshapen, _unknown_names, misplaced, _turn)
    return next((str(found).removesuffix(".") for check in checks for found in check(state)), None)


def _misshapen(part: Any, path: str = "") -> Iterator[str]:
    """Each field against its annotation. No count and no amount is ever below zero."""
    for field in fields(part):
        value, name = getattr(part, field.name), path + field.name
        if not _fits(value, field.type):
            yield f"{name} cannot be {value!r}"
        inner = {f"{name}.{key}": each for key, each in value.items()} if isinstance(value, dict) else {name: value}
        for name, each in inner.items():
            if is_dataclass(each):
                yield from _misshapen(each, f"{name}.")
            elif isinstance(each, int) and each < 0:
                yield f"{name} cannot be {each}"


def _fits(value: Any, kind: Any) -> bool:
    parts = get_args(kind)
    if isinstance(kind, UnionType):
        return any(_fits(value, part) for part in parts)
    if not isinstance(value, get_origin(kind) or kind) or (kind is int and isinstance(value, bool)):
        return False
    if isinstance(value, dict):
        return all(_fits(each, parts[1]) for each in value.values())
    return ... not in parts or all(_fits(each, parts[0]) for each in value)


def _among(what: str, names: Iterable[object], known: Container[object]) -> Iterator[str]:
    return (f"there is no {what} {name!r}" for name in names if name is not None and name not in known)


def _unknown_names(state: State) -> Iterator[str]:
    if len(state.seats) not in STARTING_CASH or sorted(state.seats) != sorted(state.players):
        yield "the seats are not those of its 3 to 7 players"
    players, companies, investors = state.players.values(), state.companies.values(), state.investors.values()
    named: list[object] = [state.priority, *(one.director for one in companies), *(one.owner for one in investors)]
    named += [state.waiting and state.waiting.player, state.stock_round and state.stock_round.player]
    if auction := state.auction:
        named += [auction.opener, auction.bidder, auction.leader, *auction.out]
    yield from _among("player", named, state.seats)
    yield from _among("company", state.companies, COMPANIES)
    yield from _among("investor", state.investors, INVESTORS)
    named = [state.marker, state.operating and state.operating.merging_into, *(one.share for one in investors)]
    named += [name for one in players for name in (*one.shares, *one.sold)]
    yield from _among("founded company", named, state.companies)
    yield from _among("private", [auction and auction.lot, *(key for one in players for key in one.privates)], PRIVATES)
    yield from _among("train", [state.removing, *(train for one in companies for train in one.trains)], TRAINS)
    if state.bank_trains.keys() != (limited := {name for name, train in TRAINS.items() if train.supply}):
        yield f"the bank's trains are not of the types {', '.join(sorted(limited))}"
    yield from _among("phase", [state.phase], PHASES)
    yield from _among("stage", [state.stage], STAGES)
    yield from _among("rule for floating", [state.float_on], FLOAT_RULES)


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
        if company.par not in market.FOUNDING_SPACES or company.slot not in SLOTS:
            yield Illegal(f"{name} cannot have been founded at {company.par} in slot {company.slot}.", *path, "par")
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
    waiting, turn = state.waiting, state.operating
    if (waiting is None) != (state.stage == "finished") or (state.auction is None) == (state.stage == "auction"):
        yield f"it does not fit the stage {state.stage!r}"
    if turn:
        yield from _among("step", [turn.step], STEPS)
        if turn.step != "over":  # an investor may have merged since
            yield from _among("operator", [turn.operator], {*state.companies, *state.investors})
    if not waiting:
        return
    yield from _among("question", [waiting.kind], list(ASKED))
    fits = {
        "bid": state.auction,
        "stock": state.stock_round and state.stock_round.player == waiting.player,
        "claim": state.stock_round,
        "operate": turn and turn.step != "over" and waiting[::2] == (state.in_charge(turn.operator), turn.operator),
        **dict.fromkeys(("home", "discard"), waiting.company in state.companies),
        **dict.fromkeys(MERGER, turn and turn.merging_into),
    }
    if not fits.get(waiting.kind, True):
        yield f"{waiting.player} cannot be waited for with {waiting.kind!r}"
