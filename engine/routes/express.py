"""The best route for an E train, which has too many to list."""

from typing import NamedTuple

from engine.routes.chains import chains
from engine.routes.network import IDLE, Budget, Network, Path, bits
from engine.routes.track import Link
from engine.tables import Train

_UNKNOWN = 1_000_000  # more than any route earns


class Express:
    """Answers from earlier searches where it can: closing more sides never helps a train."""

    def __init__(self, network: Network, train: Train, budget: Budget) -> None:
        self.network = network
        self.count = train.stops
        self.budget = budget
        self.forks = _forks(network)
        self._found = [IDLE]
        self._ceilings: list[tuple[int, int]] = []  # closed sides, and what no route off them can beat

    def best(self, closed: int, floor: int, shunned: int) -> Path | None:
        self.budget.spend(10 + (len(self._found) + len(self._ceilings)) // 10)
        path = max(
            (path for path in self._found if not path.sides & closed),
            key=lambda path: (path.revenue, -(path.sides & shunned).bit_count()),
        )
        ceiling = min((most for sides, most in self._ceilings if not sides & ~closed), default=_UNKNOWN)
        if max(floor, path.revenue) < ceiling:
            if better := _Hunt(self, closed, shunned).beat(max(floor, path.revenue), ceiling):
                path = better
                self._found.append(path)
            self._ceilings.append((closed, max(floor, path.revenue)))
        return path if path.revenue > floor else None


class _Fork(NamedTuple):
    """A link, as one of the branches that a junction offers."""

    ends: int
    sides: int


def _forks(network: Network) -> dict[int, list[_Fork]]:
    """By the sides of each link, the links that cross any of them. Several links may have the same sides."""
    links = [
        _Fork(1 << stop | 1 << hop.end, hop.sides)
        for stop, hops in enumerate(network.hops)
        for hop in hops
        if stop < hop.end
    ]
    return {link.sides: [fork for fork in links if fork.sides & link.sides] for link in links}


class _Ahead(NamedTuple):
    """The track that is left to a route."""

    stops: int
    neighbours: list[int]  # by stop
    lost: tuple[_Fork, ...]  # links between those stops that the route has ruled out
    ferries: bool  # whether one might still be worth its fare


class _Hunt:
    """One depth-first search. A best route begins and ends at stops that it counts, so each start is counted."""

    def __init__(self, express: Express, closed: int, shunned: int) -> None:
        self._express = express
        self._network = network = express.network
        self._hops = [[hop for hop in hops if not hop.sides & closed] for hops in network.hops]
        self._through = self._ports = 0
        self._fare = _UNKNOWN  # the lowest
        for stop, hops in enumerate(self._hops):
            hops.sort(key=lambda hop: (hop.sides & shunned).bit_count())
            common = -1
            for hop in hops:
                common &= hop.sides
                if hop.fare:
                    self._ports |= 1 << stop
                    self._fare = min(self._fare, hop.fare)
            if network.passable[stop] and not common:
                self._through |= 1 << stop
        self._ends = (1 << len(self._hops)) - 1  # stops from which routes have yet to be tried
        self._start = 0
        self._bar = self._ceiling = 0
        self._best: Path | None = None
        self._links: list[Link] = []
        self._takings: dict[int, int] = {}
        self._tried: set[tuple[object, ...]] = set()

    def beat(self, bar: int, ceiling: int) -> Path | None:
        """The best route, if it earns more than the bar. None can earn more than the ceiling."""
        self._bar, self._ceiling = bar, ceiling
        neighbours = [self._neighbours(stop, 0, True) for stop in range(len(self._hops))]
        stops = self._connected(neighbours)
        self._express.budget.spend(8 * len(neighbours))
        # Dead ends go first: once tried as a start, they drop out of every bound.
        for start in [*bits(stops & ~self._through), *bits(stops & self._through)]:
            self._start = 1 << start
            self._ends ^= self._start
            self._takings.clear()
            self._tried.clear()
            others = stops & (self._through | self._ends) & ~self._start
            if self._bar < ceiling and self._worth(others | self._start) > self._bar:
                self._grow(start, self._start, 0, 0, _Ahead(others, neighbours, (), True))
        return self._best

    def _grow(self, here: int, seen: int, sides: int, fares: int, ahead: _Ahead) -> None:
        ahead, hope = self._narrow(here, seen, sides, fares, ahead)
        if hope <= self._bar or self._tried_before(here, seen, fares, ahead):
            return
        for end, crossed, fare, link in self._hops[here]:
            if crossed & sides or not ahead.stops >> end & 1 or (fare and not ahead.ferries):
                continue
            self._links.append(link)
            stops, used, paid = seen | 1 << end, sides | crossed, fares + fare
            if self._ends >> end & 1 and self._worth(stops) - paid > self._bar:
                self._bar = self._worth(stops) - paid
                self._best = Path(self._bar, used, tuple(self._links))
            if self._through >> end & 1 and self._bar < hope:
                self._grow(end, stops, used, paid, self._beyond(end, crossed, used, ahead))
            self._links.pop()
            if self._bar >= hope:
                return

    def _narrow(self, here: int, seen: int, sides: int, fares: int, ahead: _Ahead) -> tuple[_Ahead, int]:
        """The track on which this route might still beat the bar, and a bound on what it could earn."""
        stops, neighbours, lost, ferries = ahead
        self._express.budget.spend(15 + stops.bit_count())
        useful = hope = 0
        for chain in chains(neighbours, here, stops & self._through, stops & self._ends & ~self._through):
            if chain & self._ends and (most := self._worth(seen | chain) - fares) > self._bar:
                useful |= chain
                hope = max(hope, most)
        around = useful | 1 << here
        if ferries and useful and hope - self._fare <= self._bar and (around & self._ports).bit_count() > 1:
            by_land = self._rejoin(neighbours, self._ports, sides, False)
            return self._narrow(here, seen, sides, fares, _Ahead(useful, by_land, lost, False))
        if lost:
            lost = tuple([fork for fork in lost if not fork.ends & ~around])
        return _Ahead(useful, neighbours, lost, ferries), min(hope, self._ceiling)

    def _tried_before(self, here: int, seen: int, fares: int, ahead: _Ahead) -> bool:
        """Whether another way here had as much in hand and the same track ahead."""
        tokens = seen & self._network.tokens
        in_hand = self._network.best_values(seen, self._express.count)
        position = (here, ahead.stops, ahead.lost, fares, tokens & -tokens, *in_hand)
        if position in self._tried:
            return True
        self._tried.add(position)
        return False

    def _beyond(self, end: int, crossed: int, used: int, ahead: _Ahead) -> _Ahead:
        """What is left after one more link."""
        stops, neighbours, lost, ferries = ahead
        for fork in self._express.forks[crossed]:
            if not fork.ends & ~stops:
                lost = (*lost, fork)
                neighbours = self._rejoin(neighbours, fork.ends, used, ferries)
        return _Ahead(stops ^ 1 << end, neighbours, lost, ferries)

    def _worth(self, stops: int) -> int:
        worth = self._takings.get(stops)
        if worth is None:
            worth = self._takings[stops] = self._network.takings(stops, self._express.count, self._start)
        return worth

    def _neighbours(self, stop: int, used: int, ferries: bool) -> int:
        found = 0
        for end, crossed, fare, _ in self._hops[stop]:
            if not crossed & used and (ferries or not fare):
                found |= 1 << end
        return found

    def _rejoin(self, neighbours: list[int], stops: int, used: int, ferries: bool) -> list[int]:
        """A copy in which these stops' neighbours are worked out anew."""
        neighbours = neighbours.copy()
        for stop in bits(stops):
            neighbours[stop] = self._neighbours(stop, used, ferries)
        return neighbours

    def _connected(self, neighbours: list[int]) -> int:
        stops = edge = self._network.tokens
        while edge:
            beyond = 0
            for stop in bits(edge):
                beyond |= neighbours[stop]
            edge = beyond & ~stops & self._through
            stops |= beyond
        return stops
