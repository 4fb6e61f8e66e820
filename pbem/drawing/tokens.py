"""Which space each token and each unopened home takes."""

from engine import State, layout, tokens
from engine.board import HEXES, Tile
from engine.state import UNCHOSEN
from pbem.drawing import pieces
from pbem.drawing.ground import site_spaces
from pbem.drawing.plan import plan_of
from pbem.drawing.svg import Mark


def _spaces(hex_id: str, tile: Tile | None) -> list[list[complex]]:
    return [plan_of(tile).spaces(index) for index in range(len(tile.stops))] if tile else site_spaces(HEXES[hex_id])


def token_marks(state: State) -> dict[str, list[Mark]]:
    """By hex. Whatever may stand in either of two cities is shown in both."""
    operators = sorted((*state.companies, *state.investors))
    claims = [(place, operator, False) for operator in operators for place in layout.tokens_of(state, operator)]
    claims += [(tokens.home_city(state, company), company, True) for company in sorted(tokens.unopened_homes(state))]
    free = {hex_id: _spaces(hex_id, layout.tile_at(state, hex_id)) for (hex_id, _), *_ in claims}
    marks: dict[str, list[Mark]] = {hex_id: [] for hex_id in free}
    for (hex_id, index), operator, unopened in sorted(claims, key=lambda claim: claim[0][1] == UNCHOSEN):
        cities = [place for place, city in enumerate(free[hex_id]) if city and index in (place, UNCHOSEN)]
        if not cities:
            raise ValueError(f"{hex_id} has no space for another token")
        piece = pieces.kept_space if unopened else pieces.token
        # Cities have no numbers until there is a tile.
        choosing = len(cities) > 1 and layout.tile_at(state, hex_id)
        marks[hex_id] += [(piece(operator, city + 1 if choosing else 0), free[hex_id][city].pop(0)) for city in cities]
    return marks
