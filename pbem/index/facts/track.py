"""The board as data, from which the composer sees what a tile opens."""

from collections.abc import Iterable
from typing import Any

from engine import fitting, layout, moves, tokens, track
from engine.board import HEXES, PRINTED, SIDES, TILES, Tile, turned
from engine.orders import split
from engine.refusal import Illegal
from engine.state import State
from pbem.drawing.plan import plan_of, space_offsets
from pbem.index.facts.offers import values
from pbem.report.scene import Scene

# By hex: the terrain's `cost`, and `tiles`, the rotations of each.
Lays = dict[str, dict[str, Any]]


def building(scene: Scene) -> dict[str, Any]:
    state, orders = scene.state, values(scene, "lay")
    needs_permit = not orders and state.current.operator in values(scene, "d_permit") and state.phase[0] == "D"
    if needs_permit:
        permitted = state.copy()
        permitted.companies[state.current.operator].permits += "D"
        orders = [split(move.order)[1] for move in moves.lays(permitted)]
    first = _first_lays(state, orders)
    second = _second_lays(state, first)
    on_offer = {tile for lays in (first, second) for lay in lays.values() for tile in lay["tiles"]}
    return {
        "first": first,
        "second": second,
        "needsPermit": needs_permit and bool(first),
        "barred": _why_barred(state),
        "left": {name: layout.tiles_left(state, name) for name in TILES if name in on_offer},
    }


def _why_barred(state: State) -> str:
    """The first sentence of the engine's refusal; the rest is advice on typing."""
    try:
        track.Survey(state).check_builder()
    except Illegal as refusal:
        return str(refusal).partition(". ")[0].rstrip(".") + "."
    return ""


def _first_lays(state: State, orders: Iterable[dict[str, Any]]) -> Lays:
    lays: Lays = {}
    for order in orders:
        hex_id, name, rotation = order["hex"], order["tile"], order["rotation"]
        old = layout.tile_at(state, hex_id)
        cost = track.terrain_cost(state, state.current.operator, hex_id)
        lay = lays.setdefault(hex_id, {"cost": cost, "upgrade": bool(old), "tiles": {}, "stops": {}})
        lay["tiles"].setdefault(name, []).append(rotation)
        if old and len(old.stops) > 1:
            lay["stops"][f"{name}/{rotation}"] = fitting.new_stops(old, turned(name, rotation))
    return lays


def _second_lays(state: State, first: Lays) -> Lays:
    """What fits each bare hex that track points at, or could after one more tile."""
    operator = state.current.operator
    bare = [hex_id for hex_id, lay in first.items() if not lay["upgrade"]]
    if not bare or track.yellow_limit(state, operator) - state.current.yellow_tiles < 2:
        return {}
    faces = layout.railway(state, operator).tiles
    in_supply = {name for name, tile in TILES.items() if tile.colour == "yellow" and layout.tiles_left(state, name)}
    near = {HEXES[hex_id].neighbours[side] for hex_id, tile in faces.items() for side in tile.exits}
    near.update(bare, *(HEXES[hex_id].neighbours for hex_id in bare))
    return {
        hex_id: {"cost": track.terrain_cost(state, operator, hex_id), "tiles": _fitting(hex_id, in_supply)}
        for hex_id in HEXES
        if hex_id in near and hex_id not in faces
    }


def _fitting(hex_id: str, in_supply: set[str]) -> dict[str, list[int]]:
    return {
        name: [rotation for rotation in fitting.ROTATIONS if not fitting.misfit(hex_id, None, name, rotation)]
        for name in fitting.successors(HEXES[hex_id], None)
        if name in in_supply
    }


def board(state: State) -> dict[str, Any]:
    """What lies on the map now."""
    standing = [
        {"name": name, "hex": hex_id, "stop": stop}
        for name in (*state.companies, *state.investors)
        for hex_id, stop in layout.tokens_of(state, name)
    ]
    faces = layout.railway(state, state.current.operator).tiles
    homes = ((name, *tokens.home_city(state, name)) for name in tokens.unopened_homes(state))
    return {
        "laid": dict(sorted(state.tiles.items())),
        "spots": {hex_id: _points(plan_of(tile).spots) for hex_id, tile in faces.items() if _has_city(tile)},
        "tokens": standing,
        "kept": [{"name": name, "hex": hex_id, "stop": stop} for name, hex_id, stop in homes],
    }


def _has_city(tile: Tile) -> bool:
    return any(stop.spaces for stop in tile.stops)


def _points(points: Iterable[complex]) -> list[tuple[int, int]]:
    return [(round(point.real), round(point.imag)) for point in points]


def components() -> dict[str, Any]:
    """What is printed, which is the same in every game."""
    return {
        "sides": SIDES,
        "hexes": {key: [site.name, bool(site.fixed), site.neighbours] for key, site in HEXES.items()},
        "faces": {hex_id: _face(tile) for hex_id, tile in PRINTED.items()},
        "tiles": {name: _face(tile) for name, tile in TILES.items()},
    }


def _face(tile: Tile) -> dict[str, Any]:
    stops = [{"exits": sorted(stop.exits), "spaces": _points(space_offsets(stop.spaces))} for stop in tile.stops]
    return {"stops": stops, "track": tile.track}
