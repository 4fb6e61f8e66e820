"""Whether a position that comes from outside could be one of this game."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from dataclasses import fields, is_dataclass
from types import UnionType
from typing import Any, get_args, get_origin

from engine import fitting, layout, market, shares
from engine.board import HEXES, TILES
from engine.questions import ASKED, MERGER
from engine.state import FLOAT_RULES, STAGES, STEPS, UNCHOSEN, State
from engine.tables import COMPANIES, INVESTORS, PERMITS, PHASES, PRIVATES, SLOTS, STARTING_CASH, TOKENS, TRAINS


def fault(state: State) -> str | None:
    """The first thing that is impossible. Each check relies on those before it."""
    checks = (_misshapen, _unknown_names, _companies, _board, _supplies, _turn)
    return next((found for check in checks for found in check(state)), None)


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
    yield from _among("phase", [state.phase], PHASES)
    yield from _among("stage", [state.stage], STAGES)
    yield from _among("rule for floating", [state.float_on], FLOAT_RULES)


def _companies(state: State) -> Iterator[str]:
    for name, company in state.companies.items():
        permits = PERMITS.get(10 * company.certificate, ())
        if not any(company.permits in (first, first + "D") for first in permits):
            yield f"{name} cannot have a {company.certificate}0% certificate and the permits {company.permits}"
        if company.par not in market.FOUNDING_SPACES or company.slot not in SLOTS:
            yield f"{name} cannot have been founded at {company.par} in slot {company.slot}"
        if (company.row, company.column) not in market.PRICES:
            yield f"{name} is not on the market"
        if shares.in_bank(state, name) < 0:
            yield f"more than 100% of {name} is held"
        if shares.held(state, company.director, name) < company.certificate:
            yield f"{company.director} holds too little of {name} to direct it"
        if len(company.tokens) > TOKENS or (company.floated and not company.tokens):
            yield f"{name} cannot have {len(company.tokens)} tokens on the map"


def _board(state: State) -> Iterator[str]:
    for hex_id, (tile, rotation) in state.tiles.items():
        known = hex_id in HEXES and not HEXES[hex_id].fixed and tile in TILES and rotation in fitting.ROTATIONS
        if not known or fitting.misfit(hex_id, None, tile, rotation):
            yield f"tile {tile} cannot lie on {hex_id} at rotation {rotation}"
    for (hex_id, city), count in layout.occupied(state).items():
        laid = layout.tile_at(state, hex_id)
        spaces = [stop.spaces for stop in laid.stops] if laid else [count]
        if hex_id not in HEXES or (city != UNCHOSEN and (city >= len(spaces) or count > spaces[city])):
            yield f"{hex_id} has no space for the tokens in its city {city + 1}"


def _supplies(state: State) -> Iterator[str]:
    supply = {name: train.supply for name, train in TRAINS.items() if train.supply}
    if state.bank_trains.keys() != supply.keys():
        yield f"the bank's trains are not of the types {', '.join(supply)}"
    trains = Counter(train for company in state.companies.values() for train in company.trains)
    over = [f"{name}-trains" for name, most in supply.items() if trains[name] + state.bank_trains[name] > most]
    over += [f"tiles {tile}" for tile, _ in state.tiles.values() if layout.tiles_left(state, tile) < 0]
    privates = Counter(key for player in state.players.values() for key in player.privates)
    over += [f"copies of {key}" for key, count in privates.items() if count > 1]
    yield from (f"there are more {things} than the game has" for things in over)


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
