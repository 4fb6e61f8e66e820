"""The legal tiles and cities that fit a description."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any

from engine import Move, Order, State, split
from engine.board import HEXES, SIDES, TILES, Tile, distance, turned
from engine.fitting import unlike
from engine.layout import tile_at
from engine.prospects import earnings
from engine.tables import COMPANIES, INVESTORS
from engine.words import phrase, say
from pbem.language.intents import Terms

# Orders that the words may mean, and the question that the player is asked about them, if any.
Tier = tuple[str, list[Order]]

_BENDS = {"straight": {3}, "gentle": {2}, "sharp": {1}, "curve": {1, 2}}
_FIGURES = {"x": (0, 1, 3, 4), "k": (0, 1, 2, 3)}
_LOOKS = {"spaces", "links", "shapes", "stop", "colour", "cost", "earns", "sides"}
MISFIT = phrase("Nothing legal fits all of that description.")


def lays(terms: Terms, moves: list[Move], state: State, operator: str) -> Iterator[Tier]:
    if "home" in terms and operator:
        terms = terms | {"hex": (COMPANIES.get(operator) or INVESTORS[operator]).home}
    legal = [(value, move.cost) for move in moves for kind, value in [split(move.order)] if kind == "lay"]
    here = [(lay, cost) for lay, cost in legal if terms.get("hex", lay["hex"]) == lay["hex"]]
    named = [(lay, cost) for lay, cost in here if terms.get("tile", lay["tile"]) == lay["tile"]]
    fitting = [lay for lay, cost in named if terms.get("cost", cost) == cost and _looks_so(lay, terms)]
    fitting = _earning(fitting, terms["earns"], state) if "earns" in terms and fitting else fitting
    written = _as_written(terms)
    if written and written.keys() & {"rotation", "exits"}:
        yield "", [{"lay": written}]
    yield _doubt(terms, fitting, len(named)), _distinct(fitting)
    if written:
        yield "", [{"lay": written}]
    if "hex" in terms:
        yield say(MISFIT), _distinct([lay for lay, _ in named])
        yield say(MISFIT), _distinct([lay for lay, _ in here if _looks_so(lay, terms)])
        yield say(MISFIT), _distinct([lay for lay, _ in here])


def _earning(found: list[Any], wanted: int | str, state: State) -> list[Any]:
    """A turn mail gives the best run after each tile, so a tile may be named by that."""
    revenues = [run.revenue if run else 0 for run in earnings(state, [{"lay": lay} for lay in found])]
    best = max(revenues) if wanted == "most" else wanted
    return [lay for lay, revenue in zip(found, revenues, strict=True) if revenue == best]


def _as_written(terms: Terms) -> dict[str, Any] | None:
    """The order, if the words say no more than an order does."""
    if not {"hex", "tile"} <= terms.keys():
        return None
    written: dict[str, Any] = {key: terms[key] for key in ("hex", "tile", "rotation") if key in terms}
    sides = list(dict.fromkeys(terms.get("sides", ())))
    if set(sides) <= set(SIDES) and len(sides) == len(TILES[terms["tile"]].exits):
        return None if terms.keys() & _LOOKS - {"sides"} else written | {"exits": sides}
    return None if terms.keys() & _LOOKS else written


def _doubt(terms: Terms, fitting: list[Any], named: int) -> str:
    if not terms.keys() & {"hex", "links"}:
        return say("Where does the tile go?")
    between = any(len(_sides_towards(lay["hex"], link)) > 1 for lay in fitting for link in terms.get("links", ()))
    is_open = between and len(fitting) < named and not terms.keys() & {"sides", "rotation"}
    return say("Which way should the tile lie?") if is_open else ""


def _looks_so(lay: Mapping[str, Any], terms: Terms) -> bool:
    tile = turned(lay["tile"], lay["rotation"])
    wanted = [{SIDES.index(name) for name in side.split()} for side in terms.get("sides", ())]
    wanted += [_sides_towards(lay["hex"], link) for link in terms.get("links", ()) if link != lay["hex"]]
    stops = {stop.kind for stop in tile.stops} or {"none"}
    return (
        terms.get("rotation", lay["rotation"]) == lay["rotation"]
        and all(sides & tile.exits for sides in wanted)
        and terms.get("colour", tile.colour) == tile.colour
        and all(_has_shape(tile, shape) for shape in terms.get("shapes", ()))
        and terms.get("spaces") in (None, *(stop.spaces for stop in tile.stops))
        and terms.get("stop") in (None, *stops)
    )


def _has_shape(tile: Tile, shape: str) -> bool:
    if shape == "double":
        return len(tile.stops) == 2
    if shape in _FIGURES:
        return any(tile.exits == {(side + turn) % 6 for side in _FIGURES[shape]} for turn in range(6))
    lines = [*tile.track, *(tuple(stop.exits) for stop in tile.stops if len(stop.exits) == 2)]
    return any(min((a - b) % 6, (b - a) % 6) in _BENDS[shape] for a, b in lines)


def _sides_towards(hex_id: str, target: str) -> set[int]:
    """Those whose neighbour is nearer to the target."""
    if target not in HEXES:
        return set()
    around = enumerate(HEXES[hex_id].neighbours)
    return {side for side, other in around if other and distance(other, target) < distance(hex_id, target)}


def _distinct(found: list[Any]) -> list[Order]:
    """Of rotations that give the same track, one."""
    return [
        {"lay": {"hex": hex_id, "tile": tile, "rotation": rotation}}
        for (hex_id, tile), same in groupby(found, lambda lay: (lay["hex"], lay["tile"]))
        for rotation in unlike(tile, [lay["rotation"] for lay in same])
    ]


def cities(kind: str, terms: Terms, moves: list[Move], state: State, laid: list[str]) -> Iterator[Tier]:
    """For a token or a home. `laid` are the hexes built on in this turn."""
    hex_id, _, number = terms.get("place", laid[-1] if "there" in terms and laid else "").partition(".")
    number = str(terms.get("city", number))
    listed = [(*split(move.order), move.cost) for move in moves]
    legal = [move for move in listed if move[0] == "home"] or [move for move in listed if move[0] == "token"]
    here = [move for move in legal if hex_id in ("", move[1].partition(".")[0])]
    named = [move for move in here if _is_city(move[1], number, terms, state)]
    fitting = [move for move in named if terms.get("cost", move[2]) == move[2]]
    fitting.sort(key=lambda move: move[1].partition(".")[0] not in laid)
    joined = [move[1] for move in fitting if _is_city(move[1], "", {"joined": True}, state)]
    doubt = say("In which city? Only {city} has track.", city=joined[0]) if fitting[1:] and len(joined) == 1 else ""
    sure = hex_id or (legal and legal[0][0] == "home") or [move[1] for move in fitting] == laid[-1:]
    as_said = not legal or legal[0][0] == kind or kind == "token"
    if hex_id and not terms.keys() & {"cost", "side", "joined", "apart"}:
        yield "", [{kind: f"{hex_id}.{number}" if number else hex_id}]
    yield doubt if sure and as_said else say("Where does the token go?"), [{move[0]: move[1]} for move in fitting]
    yield say(MISFIT), [{move[0]: move[1]} for move in here]


def _is_city(city: str, number: str, terms: Terms, state: State) -> bool:
    hex_id, _, own = city.partition(".")
    tile = tile_at(state, hex_id)
    exits = tile.stops[int(own or 1) - 1].exits if tile else frozenset()
    sides = {SIDES.index(name) for name in terms.get("side", "").split()}
    is_as_joined = ("apart" if exits else "joined") not in terms
    return number in ("", own or "1") and is_as_joined and (not sides or bool(sides & exits))
