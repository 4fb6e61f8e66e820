"""A company's trains, with all that a forecast asks of them worked out once."""

from collections.abc import Iterable, Mapping
from functools import cache

from engine.tables import RESTORED, TRAINS
from pbem.computer.pace import LIMITS, RUSTS_IN, TYPES
from pbem.computer.weights import WEIGHTS

FOR_GOOD = 99


def stops(trains: Iterable[str], sizes: Mapping[str, float], crowding: float) -> float:
    """How many good stops these trains count. Each further train finds poorer track."""
    largest_first = sorted((sizes[train] for train in trains), reverse=True)
    return sum(size * crowding**rank for rank, size in enumerate(largest_first))


class Fleet:
    """Made by `fleet_of`, so that equal fleets are one object."""

    def __init__(self, trains: tuple[str, ...]) -> None:
        self.trains = trains
        self.size = len(trains)
        self.has_restored = RESTORED in trains
        self.newest = max((TYPES.index(train) for train in trains if train != RESTORED), default=-1)
        self.gone_in = RUSTS_IN.get(TYPES[self.newest], FOR_GOOD) if self.newest >= 0 else 0  # a phase
        self.stops = stops(trains, WEIGHTS["sizes"], WEIGHTS["crowding"])
        self.plus, self.in_phase = cache(self._plus), cache(self._in_phase)

    def _plus(self, train: str) -> "Fleet":
        return fleet_of(tuple(sorted((*self.trains, train), key=list(TRAINS).index)))

    def _in_phase(self, phase: int) -> "Fleet":
        """Without what has rusted, and without the oldest if there are too many."""
        left = tuple(train for train in self.trains if RUSTS_IN.get(train, FOR_GOOD) > phase)
        return fleet_of(left[-LIMITS[phase] :])


fleet_of = cache(Fleet)
