"""The legal tiles as an order form's comments: a line for each tile on each hex, with its other rotations."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import Any

from engine import State, operating, track
from engine.board import SIDES, hex_name
from engine.game import split
from engine.moves import Move
from pbem.report.form_lines import aside, offered, remark

# With more placements than these, a tile's sides are given once and not at each rotation.
_MOST_DESCRIBED = 60


def sides_text(sides: Collection[int]) -> str:
    return "-".join(SIDES[side] for side in sorted(sides))


def _shape(tile: str, rotation: int) -> str:
    """Each piece of track by the sides that it joins, such as "W-E+NW-SE"."""
    return track.track_text(tile, rotation).replace(", ", "+")


def _lay(move: Move) -> dict[str, Any]:
    return dict(split(move.order)[1])


def lays(state: State, moves: Sequence[Move]) -> Iterator[str]:
    name = state.current.operator
    if not moves:
        company = state.companies.get(name)
        if company and operating.is_open(state.current, "track") and state.phase[0] not in company.permits:
            yield from remark(f"No track: {name} has no permit {state.phase[0]}.")
        return
    two = track.yellow_limit(state, name) - state.current.yellow_tiles > 1
    yield from remark("Track: one upgrade, or up to two yellow tiles." if two else "Track: one tile.")
    yield from remark("In place of rotation you may write exits: [W, E].")
    described = len(moves) <= _MOST_DESCRIBED
    for hex_id, on_hex in groupby(moves, key=lambda move: _lay(move)["hex"]):
        here = list(on_hex)
        yield from remark(f"{hex_name(hex_id)}, {f'¥{here[0].cost}' if here[0].cost else 'free'}:")
        for _, placements in groupby(map(_lay, here), key=lambda lay: lay["tile"]):
            first, *others = placements
            yield from (_described if described else _brief)(first, [lay["rotation"] for lay in others])
    if not described:
        tiles = sorted({_lay(move)["tile"] for move in moves}, key=int)
        shapes = ", ".join(f"{tile}:\xa0{_shape(tile, 0)}" for tile in tiles)
        yield from remark(f"Each step of rotation turns a tile one side clockwise. At 0, these tiles join {shapes}.")


def _described(lay: dict[str, Any], rotations: list[int]) -> list[str]:
    first = _shape(lay["tile"], lay["rotation"])
    alike: dict[str, list[str]] = {}
    for rotation in rotations:
        shape = _shape(lay["tile"], rotation)
        alike.setdefault("same\xa0sides" if shape == first else shape, []).append(str(rotation))
    others = ", ".join(f"{','.join(turns)}:\xa0{shape}" for shape, turns in alike.items())
    return offered({"lay": lay}, first) + (aside(f"or {others}") if others else [])


def _brief(lay: dict[str, Any], rotations: list[int]) -> list[str]:
    others = "1-5" if len(rotations) == len(SIDES) - 1 else ",".join(map(str, rotations))
    return offered({"lay": lay}, others and f"or {others}")
