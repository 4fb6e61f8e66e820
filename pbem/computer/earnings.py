"""What a company's trains earn on today's map, and what they would on a well-built one."""

from functools import cache, cached_property

from engine import State, layout
from engine.board import FIRST_TILES, HEXES
from engine.tables import COMPANIES, RESTORED, TRAINS
from pbem.computer.pace import PHASE_NAMES
from pbem.computer.prospects import Prospects, railway_of
from pbem.computer.runs import Lines
from pbem.computer.style import clamp

Fleet = tuple[str, ...]

STOP_WORTH = (22, 23, 26, 30, 32, 35, 39, 43, 46, 48, 49)  # of a stop on a good route, by phase
_COMING: tuple[Fleet, ...] = (*[("3", "3+3")] * 2, *[("3+3", "4")] * 2, *[("4", "6")] * 3, *[("6",)] * 4)
_USUAL_HOME = 135  # by `Prospects.around`


@cache
def stops(fleet: Fleet) -> float:
    """How many good stops these trains count. Towns count for less, and each further train finds poorer track."""
    sizes = [
        train.cities * (1.15 if train.express or train.name == RESTORED else 1) + (train.stops - train.cities) * 0.45
        for train in map(TRAINS.__getitem__, fleet)
    ]
    return sum(size * 0.85**rank for rank, size in enumerate(sorted(sizes, reverse=True)))


def coming_fleet(state: State) -> Fleet:
    """The trains to build track for."""
    return _COMING[PHASE_NAMES.index(state.phase)]


class Earnings:
    """A company's revenue. With no `name` it is that of a usual company, and no route is searched."""

    def __init__(self, state: State, name: str | None) -> None:
        self._state, self._name = state, name
        self.stop_worth = STOP_WORTH[PHASE_NAMES.index(state.phase)]
        self._lines = Lines(railway_of(state, name)) if name else None
        self._runs: dict[Fleet, float] = {(): 0}
        self._pairs: dict[tuple[Fleet, bool], tuple[float, float]] = {}

    def now_and_built_up(self, fleet: Fleet, is_near: bool) -> tuple[float, float]:
        """The revenue on today's track, and what a well-built railway would add to it."""
        if (fleet, is_near) not in self._pairs:
            today = self.today(fleet) if is_near else self.guess(fleet)
            self._pairs[fleet, is_near] = today, max(0, stops(fleet) * self.stop_worth * self.strength - today)
        return self._pairs[fleet, is_near]

    def today(self, fleet: Fleet) -> float:
        if fleet not in self._runs:
            self._runs[fleet] = self._lines.run(fleet).revenue if self._lines else self.guess(fleet)
        return self._runs[fleet]

    def guess(self, fleet: Fleet) -> float:
        return stops(fleet) * self.stop_worth * self.built

    @cached_property
    def built(self) -> float:
        """Its track, where 1 is that of a well-built company."""
        fleet = coming_fleet(self._state)
        return min(1.3, self.today(fleet) / stops(fleet) / self.stop_worth) if self._lines else 0.9

    @cached_property
    def site(self) -> float:
        """The country around its home, on the same scale."""
        if not (self._lines and self._name):
            return 1
        home = HEXES[COMPANIES[self._name].home]
        first_tiles = () if home.id in self._lines.railway.tiles else FIRST_TILES[home.site]
        if first_tiles and not any(layout.tiles_left(self._state, tile) for tile in first_tiles):
            return 0.5 if self._state.phase < "B3" else 0  # until an upgrade frees one
        bare = Prospects(self._lines.railway, self._state.rules.colour)
        return clamp(0.5 + 0.5 * bare.around(home.id) / _USUAL_HOME, 0.6, 1.15)

    @cached_property
    def strength(self) -> float:
        return self.built if self.built >= 1 else max(self.built, self.site)
