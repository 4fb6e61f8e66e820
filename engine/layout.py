"""What lies on the map: tiles and tokens, and the railway that they make for one operator."""

from collections import Counter
from itertools import starmap

from engine.board import HEXES, PRINTED, TILES, Hex, Place, Tile, turned
from engine.refusal import Illegal
from engine.routes import Railway
from engine.state import UNCHOSEN, State
from engine.tables import INVESTORS
from engine.words import say, together

TAIWAN_BONUS = 20


def site(hex_id: str) -> Hex:
    if hex_id not in HEXES:
        row = sorted((other for other in HEXES if other[0] == hex_id[0]), key=lambda other: int(other[1:]))
        hint = say("Row {row} has {hexes}.", row=hex_id[0], hexes=", ".join(row)) if row else ""
        raise Illegal(together([say("There is no hex {hex} on the map.", hex=hex_id), hint]))
    return HEXES[hex_id]


def tile_at(state: State, hex_id: str) -> Tile | None:
    return turned(*state.tiles[hex_id]) if hex_id in state.tiles else PRINTED.get(hex_id)


def tiles_left(state: State, name: str) -> int:
    return TILES[name].count - sum(laid == name for laid, _ in state.tiles.values())


def tokens_of(state: State, operator: str) -> tuple[Place, ...]:
    return state.companies[operator].tokens if operator in state.companies else ((INVESTORS[operator].home, 0),)


def has_token(state: State, operator: str, hex_id: str) -> bool:
    return any(place[0] == hex_id for place in tokens_of(state, operator))


def occupied(state: State) -> Counter[Place]:
    homes = [(INVESTORS[name].home, 0) for name in state.investors]
    return Counter([place for company in state.companies.values() for place in company.tokens] + homes)


def city_name(state: State, place: Place) -> str:
    """As orders and the status write it: F10, or F8.3 where the tile has several cities."""
    hex_id, city = place
    tile = tile_at(state, hex_id)
    return f"{hex_id}.{city + 1}" if tile and len(tile.stops) > 1 and city != UNCHOSEN else hex_id


def railway(state: State, operator: str) -> Railway:
    tiles = PRINTED.copy()
    tiles.update(zip(state.tiles, starmap(turned, state.tiles.values()), strict=True))
    own = frozenset([place for place in tokens_of(state, operator) if place[0] in tiles and place[1] != UNCHOSEN])
    full = frozenset(
        place
        for place, count in occupied(state).items()
        if place[0] in tiles and place[1] != UNCHOSEN and count >= tiles[place[0]].stops[place[1]].spaces
    )
    taiwan = TAIWAN_BONUS * state.served_by("P3", operator)
    return Railway(tiles, own, full - own, state.phase[0], state.served_by("P2", operator), taiwan)
