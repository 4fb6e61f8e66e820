"""Where routes of any length can go from a railway's tokens.

A flood fill would go round a balloon loop and come back over its own track. A legal route is an alternating path in a
graph whose matched pairs are the two faces of a hex side and the two doors of a stop, so Edmonds' blossom search
finds exactly the faces by which a route can enter a hex.
"""

from collections import deque
from collections.abc import Iterable

from engine.board import Place
from engine.routes.railway import Railway
from engine.routes.track import ACROSS, passable

# A hex and 0 to 5 for the face of a side; from _DOORS on, two numbers for each stop.
Node = tuple[str, int]
_DOORS = 6
_ROOT: Node = ("", 0)


class Reach:
    """Searches only as far as each question needs."""

    def __init__(self, railway: Railway) -> None:
        self._railway = railway
        self._entered: dict[Node, Node] = {_ROOT: _ROOT}  # each points towards the base of its blossom
        self._stem: dict[Node, tuple[Node, Node]] = {}  # a node's mate, and the node from which that was found
        self._queue = deque([_ROOT])

    def side(self, hex_id: str, side: int) -> bool:
        """Whether a route can cross this side into this hex."""
        return self.any_side(hex_id, [side])

    def any_side(self, hex_id: str, sides: Iterable[int]) -> bool:
        return self._enters([(hex_id, side) for side in sides if self._has_track_behind((hex_id, side))])

    def _has_track_behind(self, face: Node) -> bool:
        behind = ACROSS.get(face)
        tile = behind and self._railway.tiles.get(behind[0])
        return bool(behind and tile and behind[1] in tile.exits)

    def stop(self, place: Place) -> bool:
        """Whether a route can end at this stop, or it holds one of the tokens."""
        if place in self._railway.tokens:
            return True
        hex_id, index = place
        tile = self._railway.tiles.get(hex_id)
        return self._enters([(hex_id, side) for side in tile.stops[index].exits] if tile else [])

    def _enters(self, faces: list[Node]) -> bool:
        while self._entered.keys().isdisjoint(faces):
            if not (faces and self._queue):
                return False
            self._advance()
        return True

    def _advance(self) -> None:
        node = self._queue.popleft()
        entered = self._entered
        for other in self._onward(node):
            if other in entered:
                self._shrink(node, other)
                continue
            mate = ACROSS.get(other) if other[1] < _DOORS else (other[0], other[1] ^ 1)
            if mate and mate not in entered:
                entered[mate] = mate
                self._stem[mate] = (other, node)
                self._queue.append(mate)

    def _onward(self, node: Node) -> list[Node]:
        """The nodes joined to this one by track within its hex."""
        railway = self._railway
        if node is _ROOT:
            return [(home, side) for home, index in railway.tokens for side in railway.tiles[home].stops[index].exits]
        hex_id, number = node
        tile = railway.tiles.get(hex_id)
        if tile is None:
            return []
        if number >= _DOORS:
            return [(hex_id, side) for side in tile.stops[(number - _DOORS) // 2].exits]
        for index, stop in enumerate(tile.stops):
            if number in stop.exits:
                # What lies beyond a token is reached from that token.
                if (hex_id, index) in railway.tokens or not passable(railway, (hex_id, index)):
                    return []
                return [(hex_id, _DOORS + 2 * index), (hex_id, _DOORS + 2 * index + 1)]
        return [(hex_id, a + b - number) for a, b in tile.track if number in (a, b)]

    def _base(self, node: Node) -> Node:
        entered = self._entered
        while entered[node] != node:
            entered[node] = entered[entered[node]]
            node = entered[node]
        return node

    def _shrink(self, one: Node, other: Node) -> None:
        """Two branches meet: the loop that they make can be run either way round."""
        one, other = self._base(one), self._base(other)
        if one == other:
            return
        left, right = self._bases_to_root(one), self._bases_to_root(other)
        fork = _ROOT
        while left and right and left[-1] == right[-1]:
            fork = left.pop()
            right.pop()
        for base in left + right:
            mate = self._stem[base][0]
            self._entered[base] = self._entered[mate] = fork
            self._queue.append(mate)

    def _bases_to_root(self, base: Node) -> list[Node]:
        bases = []
        while base != _ROOT:
            bases.append(base)
            base = self._base(self._stem[base][1])
        return bases
