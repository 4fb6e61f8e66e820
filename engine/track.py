"""Laying and upgrading tiles."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from engine import fitting, layout, privates
from engine.board import COLOURS, HEXES, SIDES, TILES, hex_name, sides_text, turned
from engine.events import TileLaid
from engine.game import Game
from engine.refusal import Ambiguous, Illegal, advising, allows, refused
from engine.routes import Reach
from engine.state import UNCHOSEN, State
from engine.tables import PHASES
from engine.words import Message, listed, phrase, say, together

RIVER_DISCOUNT = 20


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
        raise refused("Tile {tile} comes with phase {phase}; this is {now}.", tile=name, phase=phase, now=state.phase)


class Survey:
    """Where the operator on turn may build now."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.operator = state.current.operator

    @cached_property
    def _reach(self) -> Reach:
        return Reach(layout.railway(self.state, self.operator))

    def check_builder(self) -> None:
        state, turn, name = self.state, self.state.current, self.operator
        company = state.companies.get(name)
        if company and state.phase[0] not in company.permits:
            from_p5 = state.phase[0] == "D" and allows(privates.check_permit, state, company.director, name)
            advice = say("First give it the D permit, which uses P5.") if from_p5 else ""
            text = phrase("{company} has the permits {permits}, and building now takes permit {permit}.")
            raise Illegal(together([say(text, company=name, permits=company.permits, permit=state.phase[0]), advice]))
        if turn.upgraded or turn.yellow_tiles >= yellow_limit(state, name):
            one = phrase("{operator} has done its building: a turn allows one yellow tile or one upgrade.")
            two = phrase("{operator} has done its building: a turn allows two yellow tiles or one upgrade.")
            raise refused(two if yellow_limit(state, name) == 2 else one, operator=name)

    def check_tile(self, hex_id: str, name: str) -> None:
        state, site, tile = self.state, layout.site(hex_id), TILES[name]
        old = layout.tile_at(state, hex_id)
        choices = fitting.successors(site, old)
        if not choices:
            raise refused("No tile can be laid on {place}.", place=hex_name(hex_id))
        if name not in choices:
            text = phrase("Tile {tile} does not go on {place}, which takes {tiles} next.")
            raise refused(text, tile=name, place=hex_name(hex_id), tiles=listed(choices))
        check_colour(state, name)
        if old and state.current.yellow_tiles:
            raise refused(
                "{operator} has laid a yellow tile, and cannot upgrade in the same turn.", operator=self.operator
            )
        if not layout.tiles_left(state, name):
            raise refused("No tile {tile} is left: the game has {number}.", tile=name, number=tile.count)
        cash, cost = state.operator(self.operator).cash, terrain_cost(state, self.operator, hex_id)
        if cost > cash:
            text = phrase("{operator} has ¥{cash} and the terrain of {place} costs ¥{cost}.")
            raise refused(text, operator=self.operator, cash=cash, place=hex_name(hex_id), cost=cost)

    def check_most_exits(self, hex_id: str, name: str) -> None:
        old = layout.tile_at(self.state, hex_id)
        if not old or not any(stop.kind == "city" for stop in old.stops):
            return
        for other in old.upgrades:
            larger = len(TILES[other].exits) > len(TILES[name].exits)
            if larger and allows(self.check_tile, hex_id, other) and self.rotations(hex_id, other):
                text = phrase(
                    "A city upgrade must have as many exits as fit. On {place}, lay tile {larger}, not {tile}."
                )
                raise refused(text, place=hex_name(hex_id), larger=other, tile=name)

    def touches(self, hex_id: str, sides: frozenset[int] = frozenset(range(6))) -> bool:
        own = layout.has_token(self.state, self.operator, hex_id)
        return own or self._reach.any_side(hex_id, sides)

    def fits(self, hex_id: str, name: str, rotation: int) -> bool:
        misfit = fitting.misfit(hex_id, layout.tile_at(self.state, hex_id), name, rotation)
        return not misfit and self.touches(hex_id, turned(name, rotation).exits)

    def rotations(self, hex_id: str, name: str) -> list[int]:
        return [rotation for rotation in fitting.ROTATIONS if self.fits(hex_id, name, rotation)]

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
        legal = [rotation for rotation in meant if self.fits(hex_id, name, rotation)]
        if not legal:
            raise Illegal(together(self._why_not(hex_id, name, meant[0])))
        self.check_most_exits(hex_id, name)
        if len(choices := fitting.unlike(name, legal)) > 1:
            raise Ambiguous(which_rotation(hex_id, name, choices))
        return choices[0]

    def _advice(self, hex_id: str) -> str:
        if tiles := self.tiles_for(hex_id):
            return say("{operator} can lay tile {tiles} there.", operator=self.operator, tiles=listed(tiles))
        near = [other for other in HEXES if self.touches(other) and self.tiles_for(other)]
        if not near:
            return say("{operator} can build nowhere now.", operator=self.operator)
        return say("{operator} can build on {hexes}.", operator=self.operator, hexes=listed(near, "and"))

    def _why_not(self, hex_id: str, name: str, rotation: int) -> list[str]:
        values = {"operator": self.operator, "place": hex_name(hex_id), "tile": name, "rotation": rotation}
        if not self.touches(hex_id):
            return [say("{operator} has no token on {place} and no route to it.", **values), self._advice(hex_id)]
        misfit = fitting.misfit(hex_id, layout.tile_at(self.state, hex_id), name, rotation)
        fault = (
            misfit()
            if misfit
            else say("Tile {tile} at rotation {rotation} does not join {operator}'s track.", **values)
        )
        legal = fitting.unlike(name, self.rotations(hex_id, name))
        if legal and allows(self.check_most_exits, hex_id, name):
            return [fault, say("It fits at rotation {rotations}.", rotations=_described(name, legal))]
        return [fault, say("No rotation of it is legal."), self._advice(hex_id)]


def meant_rotations(name: str, order: Mapping[str, Any]) -> list[int]:
    meant = [order["rotation"]] if "rotation" in order else list(fitting.ROTATIONS)
    if "exits" not in order:
        return meant
    exits = frozenset(map(SIDES.index, order["exits"]))
    if matching := [rotation for rotation in meant if turned(name, rotation).exits == exits]:
        return matching
    text = phrase("Tile {tile} does not have the exits {exits} at rotation {rotations}.")
    raise refused(text, tile=name, exits=sides_text(exits), rotations=_described(name, fitting.unlike(name, meant)))


def track_text(name: str, rotation: int) -> str:
    """The sides that a tile joins, such as W-E."""
    tile = turned(name, rotation)
    groups = [*(stop.exits for stop in tile.stops if stop.exits), *tile.track]
    return together(map(sides_text, groups), ", ")


def _described(name: str, rotations: list[int]) -> str:
    return listed(say("{name} ({note})", name=rotation, note=track_text(name, rotation)) for rotation in rotations)


def which_rotation(hex_id: str, name: str, rotations: list[int]) -> Message:
    text = phrase("Tile {tile} fits {place} at rotation {rotations}. Say which rotation.")
    return say(text, tile=name, place=hex_name(hex_id), rotations=_described(name, rotations))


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
