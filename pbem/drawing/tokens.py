"""Which space each token and each unopened home takes."""

from collections.abc import Mapping, Sequence

from engine.board import HEXES, SIDES, Place, Tile
from engine.state import UNCHOSEN
from engine.tables import COMPANIES
from pbem.drawing import pieces
from pbem.drawing.ground import site_spaces
from pbem.drawing.plan import plan_of
from pbem.drawing.svg import Mark


def _home(company: str, faces: Mapping[str, Tile]) -> Place:
    charter = COMPANIES[company]
    if not charter.side:
        return charter.home, UNCHOSEN
    side = SIDES.index(charter.side)
    return charter.home, next(index for index, stop in enumerate(faces[charter.home].stops) if side in stop.exits)


def _spaces(hex_id: str, tile: Tile | None) -> list[list[complex]]:
    return [plan_of(tile).spaces(index) for index in range(len(tile.stops))] if tile else site_spaces(HEXES[hex_id])


def token_marks(
    faces: Mapping[str, Tile], tokens: Mapping[str, Sequence[Place]], homes: Sequence[str]
) -> dict[str, list[Mark]]:
    """By hex. Whatever may stand in either of two cities is shown in both."""
    claims = [(place, operator, False) for operator in sorted(tokens) for place in tokens[operator]]
    claims += [(_home(company, faces), company, True) for company in sorted(homes)]
    free = {hex_id: _spaces(hex_id, faces.get(hex_id)) for hex_id in {place[0] for place, *_ in claims}}
    marks: dict[str, list[Mark]] = {hex_id: [] for hex_id in free}
    for (hex_id, index), operator, unopened in sorted(claims, key=lambda claim: claim[0][1] == UNCHOSEN):
        cities = [place for place, city in enumerate(free[hex_id]) if city and index in (place, UNCHOSEN)]
        if not cities:
            raise ValueError(f"{hex_id} has no space for another token")
        piece = pieces.kept_space if unopened else pieces.token
        # Cities have no numbers until there is a tile.
        choosing = len(cities) > 1 and hex_id in faces
        marks[hex_id] += [(piece(operator, city + 1 if choosing else 0), free[hex_id][city].pop(0)) for city in cities]
    return marks
