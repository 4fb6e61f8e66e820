"""Where a tile's track, stops and token spaces lie."""

from functools import cache
from itertools import product

from engine.board import Stop, Tile
from pbem.drawing.geometry import EDGES, Curve, along, arc, first_part, spur, towards

SPACE = 13  # the radius of a token
TOWN = 7
RING = 31  # from the middle of Beijing to each of its spaces
_SPIKE = 17  # the length of track into an off-board area


class Plan:
    def __init__(self, tile: Tile) -> None:
        self.tile = tile
        self.spots: list[complex] = []  # by stop
        self.legs: dict[int, Curve] = {}  # by side: the track from there to its stop
        self.strands = [[arc(*ends)] for ends in tile.track]  # track that does not meet the other strands
        if len(tile.track) == 2 and len(tile.exits) == 3:
            self.strands = [self.strands[0] + self.strands[1]]
        if tile.stops and all(len(stop.exits) == 2 for stop in tile.stops) and not self._is_hub():
            self._thread_stops()
        else:
            for stop in tile.stops:
                self._join(stop, self._spot(stop))

    def _is_hub(self) -> bool:
        return not self.tile.name or (len(self.tile.stops) == 1 and self.tile.stops[0].kind == "city")

    def _thread_stops(self) -> None:
        """Each stop sits on an arc between its two exits."""
        ends = [sorted(stop.exits) for stop in self.tile.stops]
        arcs = [arc(*sides) for sides in ends]
        shares = _apart(arcs[0], arcs[1], 25 if self.tile.stops[0].spaces else 19) if len(arcs) == 2 else (0.5,)
        for (start, end), curve, share in zip(ends, arcs, shares, strict=True):
            self.legs[start] = first_part(curve, share)
            self.legs[end] = first_part(arc(end, start), 1 - share)
            self.spots.append(self.legs[start][3])
            self.strands.append([curve])

    def _spot(self, stop: Stop) -> complex:
        stops = self.tile.stops
        if len(stops) > 1:
            reach = RING if len(stops) > 2 else 25
            return towards(min(stop.exits), reach) if stop.exits else -towards(min(self.tile.exits), reach)
        if self.tile.name or stop.kind == "offboard":
            return 0
        # A fixed hex keeps its stop near its exits, to leave room for its values.
        pull = sum(EDGES[side] for side in stop.exits)
        return pull / abs(pull) * 25

    def _join(self, stop: Stop, spot: complex) -> None:
        self.spots.append(spot)
        legs = {
            side: spur(side, EDGES[side] - towards(side, _SPIKE) if stop.kind == "offboard" else spot)
            for side in sorted(stop.exits)
        }
        self.legs |= legs
        if legs:
            self.strands.append(list(legs.values()))

    def spaces(self, index: int) -> list[complex]:
        return [self.spots[index] + offset for offset in space_offsets(self.tile.stops[index].spaces)]


def space_offsets(count: int) -> list[complex]:
    if count == 6:
        return [towards((side + 1) % 6, RING) for side in range(6)]
    return [complex((place - (count - 1) / 2) * (2 * SPACE + 2)) for place in range(count)]


def _apart(one: Curve, other: Curve, room: float) -> tuple[float, float]:
    """How far along each arc its stop sits: as near the middle as keeps it clear of the other's track and stop."""
    ours, theirs = along(one, 8), along(other, 8)
    eighths = 4, 3, 5, 2, 6
    our_room = {step: min([abs(ours[step] - point) for point in theirs]) for step in eighths}
    their_room = {step: min([abs(theirs[step] - point) for point in ours]) for step in eighths}

    def merit(steps: tuple[int, int]) -> tuple[float, int]:
        a, b = steps
        clear = min(abs(ours[a] - theirs[b]) * 0.7, our_room[a], their_room[b], room)
        return round(clear), -abs(a - 4) - abs(b - 4)

    first, second = max(product(eighths, eighths), key=merit)
    return first / 8, second / 8


plan_of = cache(Plan)
