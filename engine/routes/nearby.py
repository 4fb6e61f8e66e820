"""Where new track could matter to a railway's trains."""

from collections.abc import Iterable, Iterator, Sequence

from engine.board import Place
from engine.routes.railway import Railway
from engine.routes.track import ACROSS, SIDE_COUNT, passable
from engine.tables import TRAINS

_Face = tuple[str, int]


def most_links(trains: Sequence[str]) -> int:
    """How far from a token, in links, a route of these trains may go."""
    return max((SIDE_COUNT if TRAINS[name].express else TRAINS[name].stops - 1 for name in trains), default=0)


def hexes_in_range(railway: Railway, trains: Sequence[str]) -> set[str]:
    """At least every hex that a route could enter with room for one more stop."""
    hexes: set[str] = set()
    found, edge = set(railway.tokens), set(railway.tokens)
    for _ in range(most_links(trains)):
        exits = [(hex_id, side) for hex_id, index in edge for side in railway.tiles[hex_id].stops[index].exits]
        entered = list(_entered(railway, exits))
        hexes.update(hex_id for hex_id, _ in entered)
        edge = {place for face in entered for place in _stops(railway, face) if passable(railway, place)} - found
        found |= edge
        if not edge:
            break
    return hexes


def live_sides(railway: Railway, hex_id: str) -> frozenset[int]:
    """The sides of a hex beyond which the track comes to a stop, or back to the hex."""
    return frozenset(
        side
        for side in range(6)
        if any(face[0] == hex_id or _stops(railway, face) for face in _entered(railway, [(hex_id, side)]))
    )


def _entered(railway: Railway, exits: Iterable[_Face]) -> Iterator[_Face]:
    """The faces by which plain track from these exits enters a hex, be there track in it or not."""
    ahead = list(exits)
    seen = set(ahead)
    while ahead:
        if face := ACROSS.get(ahead.pop()):
            yield face
            hex_id, side = face
            lines = railway.tiles[hex_id].track if hex_id in railway.tiles else ()
            onward = {(hex_id, a + b - side) for a, b in lines if side in (a, b)} - seen
            seen |= onward
            ahead += onward


def _stops(railway: Railway, face: _Face) -> list[Place]:
    tile = railway.tiles.get(face[0])
    return [(face[0], index) for index, stop in enumerate(tile.stops) if face[1] in stop.exits] if tile else []
