"""What a company's trains earn on today's map. A forecast grows this, turn by turn."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache, partial

from engine import State, layout
from engine.board import FIRST_TILES, HEXES
from engine.tables import COMPANIES
from pbem.computer.fleet import Fleet, fleet_of
from pbem.computer.pace import PHASE_NAMES
from pbem.computer.prospects import railway_of
from pbem.computer.runs import Lines
from pbem.computer.weights import WEIGHTS

STOP_WORTH = (22, 23, 26, 30, 32, 35, 39, 43, 46, 48, 49)  # by phase
_COMING = (*[("3", "3+3")] * 2, *[("3+3", "4")] * 2, *[("4", "6")] * 3, *[("6",)] * 4)


def coming_fleet(state: State) -> Fleet:
    """The trains to build track for."""
    return fleet_of(_COMING[PHASE_NAMES.index(state.phase)])


def usual_stop(state: State) -> float:
    """What a stop earns on a well-built railway."""
    return STOP_WORTH[PHASE_NAMES.index(state.phase)]


class Earnings:
    def __init__(self, state: State, name: str) -> None:
        self._state, self._name = state, name
        self.lines = lines = Lines(railway_of(state, name))
        self.today: Callable[[Fleet], int] = cache(lambda fleet: lines.run(fleet.trains).revenue)

    @cached_property
    def per_stop(self) -> float:
        fleet = coming_fleet(self._state)
        return self.today(fleet) / fleet.stops

    @cached_property
    def country(self) -> float:
        """1, unless the tiles for its home are used up: then only an upgrade elsewhere can free one."""
        home = HEXES[COMPANIES[self._name].home]
        if home.id in self.lines.railway.tiles or any(
            layout.tiles_left(self._state, it) for it in FIRST_TILES[home.site]
        ):
            return 1.0
        return 0.5 if self._state.phase < "B3" else 0.0

    @cached_property
    def site(self) -> float:
        """How fast its revenue grows, where 1 is usual."""
        return float(WEIGHTS["sites"][self._name]) * self.country

    @cached_property
    def lack(self) -> float:
        """What its first tiles will add to each stop."""
        lacking = max(0.0, self.country * usual_stop(self._state) - self.per_stop)
        return float(WEIGHTS["catch_up"][self._state.phase[0]]) * lacking


@dataclass(frozen=True)
class _Map:
    """A position as a key, by all that decides revenue."""

    key: Hashable
    state: State = field(compare=False)


@lru_cache(maxsize=64)
def _on_map(board: _Map, name: str) -> Earnings:
    return Earnings(board.state.copy(), name)


def earnings_in(state: State) -> Callable[[str], Earnings]:
    """Of each company. They are kept from turn to turn while the map stays, and so are the rollouts on them."""
    placed = frozenset((name, it.tokens, it.director) for name, it in state.companies.items() if it.tokens)
    powers = state.owner_of("P2"), state.owner_of("P3")
    key = frozenset(state.tiles.items()), placed, frozenset(state.investors), state.phase, powers
    return cache(partial(_on_map, _Map(key, state)))
