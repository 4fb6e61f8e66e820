"""Laying and upgrading tiles."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from engine import fitting, layout, privates
from engine.board import COLOURS, HEXES, SIDES, TILES, hex_name, turned
from engine.events import TileLaid
from engine.game import Game
from engine.refusal import Ambiguous, Illegal, advising, allows
from engine.routes import Reach, reach
from engine.state import UNCHOSEN, State
from engine.tables import PHASES
from engine.words import listed

RIVER_DISCOUNT = 20
_MOST_NAMED = 12  # hexes in a refusal


def yellow_limit(state: State, operator: str) -> int:
    return 2 if operator == "BCR" or (operator in state.companies and state.phase >= "B1") else 1


def terrain_cost(state: State, operator: str, hex_id: str) -> int:
    site = HEXES[hex_id]
    discount = RIVER_DISCOUNT * ("river" in site.terrain and state.served_by("P4", operator))
    return 0 if hex_id in state.tiles else site.cost - discount


def check_colour(state: State, name: str) -> None:
    colour = TILES[name].colour
    if COLOURS.index(colour) > COLOURS.index(state.rules.colour):
        phase = next(key for key, rules in PHASES.items() if rules.colour == colour)
        raise Illegal(f"Tile {name} is {colour}, and those come with phase {phase}; this is {state.phase}.")


class Survey:
    """Where the operator on turn may build now."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.operator = state.current.operator

    @cached_property
    def _reach(self) -> Reach:
        return reach(layout.railway(self.state, self.operator))

    def check_builder(self) -> None:
        state, turn, name = self.state, self.state.current, self.operator
        company = state.companies.get(name)
        if company and state.phase[0] not in company.permits:
            from_p5 = state.phase[0] == "D" and allows(privates.check_permit, state, company.director, name)
            advice = f"Put `d_permit: {name}` first, which uses P5." if from_p5 else "Leave out `lay`."
            raise Illegal(
                f"{name} has the permits {company.permits}, and building now takes permit {state.phase[0]}. {advice}"
            )
        if turn.upgraded or turn.yellow_tiles >= yellow_limit(state, name):
            yellow = "two yellow tiles" if yellow_limit(state, name) == 2 else "one yellow tile"
            raise Illegal(f"{name} has done its building: a turn allows {yellow} or one upgrade.")

    def check_tile(self, hex_id: str, name: str) -> None:
        state, site, tile = self.state, layout.site(hex_id), TILES[name]
        old = layout.tile_at(state, hex_id)
        choices = fitting.successors(site, old)
        if not choices:
            raise Illegal(f"No tile can be laid on {hex_name(hex_id)}" + ("." if site.fixed else " any more."))
        if name not in choices:
            raise Illegal(f"Tile {name} does not go on {hex_name(hex_id)}, which takes {listed(choices)} next.")
        check_colour(state, name)
        if old and state.current.yellow_tiles:
            raise Illegal(f"{self.operator} has laid a yellow tile, and cannot upgrade in the same turn.")
        if not layout.tiles_left(state, name):
            raise Illegal(f"No tile {name} is left: the game has {tile.count}.")
        cash, cost = state.operator(self.operator).cash, terrain_cost(state, self.operator, hex_id)
        if cost > cash:
            raise Illegal(f"{self.operator} has ¥{cash} and the terrain of {hex_name(hex_id)} costs ¥{cost}.")

    def check_most_exits(self, hex_id: str, name: str) -> None:
        old = layout.tile_at(self.state, hex_id)
        if not old or not any(stop.kind == "city" for stop in old.stops):
            return
        for other in old.upgrades:
            larger = len(TILES[other].exits) > len(TILES[name].exits)
            if larger and allows(self.check_tile, hex_id, other) and self.rotations(hex_id, other):
                raise Illegal(
                    f"A city upgrade must have as many exits as fit. On {hex_name(hex_id)}, lay tile {other} "
                    f"({len(TILES[other].exits)} exits), not {name} ({len(TILES[name].exits)})."
                )

    def touches(self, hex_id: str, sides: frozenset[int] = frozenset(range(6))) -> bool:
        own = layout.has_token(self.state, self.operator, hex_id)
        return own or self._reach.any_side(hex_id, sides)

    def fault(self, hex_id: str, name: str, rotation: int) -> str | None:
        if fault := fitting.misfit(hex_id, layout.tile_at(self.state, hex_id), name, rotation):
            return fault
        if not self.touches(hex_id, turned(name, rotation).exits):
            return f"does not join {self.operator}'s track"
        return None

    def rotations(self, hex_id: str, name: str) -> list[int]:
        return [rotation for rotation in fitting.ROTATIONS if not self.fault(hex_id, name, rotation)]

    def tiles_for(self, hex_id: str) -> dict[str, list[int]]:
        """Each tile that may be laid on the hex, with its rotations."""
        found = {
            name: self.rotations(hex_id, name)
            for name in fitting.successors(HEXES[hex_id], layout.tile_at(self.state, hex_id))
            if allows(self.check_tile, hex_id, name) and allows(self.check_most_exits, hex_id, name)
        }
        return {name: rotations for name, rotations in found.items() if rotations}

    def placement(self, hex_id: str, name: str, order: Mapping[str, Any]) -> int:
        """The rotation that the order means."""
        self.check_builder()
        layout.site(hex_id)
        with advising(lambda: self._advice(hex_id)):
            self.check_tile(hex_id, name)
        meant = meant_rotations(name, order)
        legal = [rotation for rotation in meant if not self.fault(hex_id, name, rotation)]
        if not legal:
            raise Illegal(self._why_not(hex_id, name, meant))
        self.check_most_exits(hex_id, name)
        if len(choices := fitting.unlike(name, legal)) > 1:
            raise Ambiguous(f"Tile {name} fits {hex_name(hex_id)} at {described(name, choices)}. Say which rotation.")
        return choices[0]

    def _advice(self, hex_id: str) -> str:
        if tiles := self.tiles_for(hex_id):
            return f"{self.operator} can lay tile {listed(tiles)} there."
        near = [other for other in HEXES if self.touches(other) and self.tiles_for(other)]
        if len(near) > _MOST_NAMED:
            near = [*near[: _MOST_NAMED - 1], f"{len(near) - _MOST_NAMED + 1} other hexes"]
        return f"{self.operator} can build " + (f"on {listed(near, 'and')}." if near else "nowhere now.")

    def _why_not(self, hex_id: str, name: str, meant: list[int]) -> str:
        if not self.touches(hex_id):
            return f"{self.operator} has no token on {hex_name(hex_id)} and no route to it. {self._advice(hex_id)}"
        legal = fitting.unlike(name, self.rotations(hex_id, name))
        if legal and allows(self.check_most_exits, hex_id, name):
            advice = f"It fits at {described(name, legal)}."
        else:
            advice = f"No rotation of it is legal. {self._advice(hex_id)}"
        return f"Tile {name} at rotation {meant[0]} {self.fault(hex_id, name, meant[0])}. {advice}"


def meant_rotations(name: str, order: Mapping[str, Any]) -> list[int]:
    meant = [order["rotation"]] if "rotation" in order else list(fitting.ROTATIONS)
    if "exits" not in order:
        return meant
    exits = frozenset(map(SIDES.index, order["exits"]))
    if matching := [rotation for rotation in meant if turned(name, rotation).exits == exits]:
        return matching
    shown = described(name, fitting.unlike(name, meant))
    raise Illegal(f"Tile {name} does not have the exits {', '.join(order['exits'])} at {shown}.")


def track_text(name: str, rotation: int) -> str:
    """The sides that a tile joins, such as W-E."""
    tile = turned(name, rotation)
    groups = [*(stop.exits for stop in tile.stops if stop.exits), *tile.track]
    return ", ".join("-".join(SIDES[side] for side in sorted(group)) for group in groups)


def described(name: str, rotations: list[int]) -> str:
    return "rotation " + listed(f"{rotation} ({track_text(name, rotation)})" for rotation in rotations)


def lay(game: Game, order: Mapping[str, Any]) -> dict[str, Any]:
    """Returns the order with its rotation written out."""
    state, turn, hex_id, name = game.state, game.state.current, order["hex"], str(order["tile"])
    rotation = Survey(state).placement(hex_id, name, order)
    old, cost = layout.tile_at(state, hex_id), terrain_cost(state, turn.operator, hex_id)
    state.operator(turn.operator).cash -= cost
    put(state, hex_id, name, rotation)
    if old:
        turn.upgraded = True
    else:
        turn.yellow_tiles += 1
    game.tell(TileLaid(turn.operator, hex_id, name, rotation, cost, replaced=bool(old)))
    return {"hex": hex_id, "tile": name, "rotation": rotation}


def put(state: State, hex_id: str, name: str, rotation: int) -> None:
    """The tokens move to the new tile's cities."""
    old, state.tiles[hex_id] = layout.tile_at(state, hex_id), (name, rotation)
    if not old or not (cities := fitting.new_stops(old, turned(name, rotation))):
        return
    for company in state.companies.values():
        company.tokens = tuple(
            (site, cities[city]) if site == hex_id and city != UNCHOSEN else (site, city)
            for site, city in company.tokens
        )
