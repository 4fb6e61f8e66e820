"""The best run for all of a railway's trains together.

Each train takes its own best route, and the sum bounds the run. Where two routes cross the same hex side, the search
tries each train as the only one allowed there, and the others look again.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import NamedTuple

from engine.routes.express import Express
from engine.routes.greedy import greedy
from engine.routes.nearby import most_links
from engine.routes.network import IDLE, Budget, Network, OutOfTime, Path, bits, reverse
from engine.routes.ordinary import Ordinary
from engine.routes.railway import Railway, Run
from engine.routes.revenue import route_along
from engine.routes.track import Link
from engine.tables import TRAINS, Train

# Finds the best run of these trains. A caller with a clock gives one that has a time limit.
Search = Callable[[Railway, tuple[str, ...]], Run]


def best_routes(railway: Railway, trains: Sequence[str], out_of_time: Callable[[], bool] = lambda: False) -> Run:
    """The same position always gives the same routes, longest train first. Trains that earn nothing are left out.

    `out_of_time` is called at fixed counts of work, so counting its calls gives a limit that repeats.
    """
    if not trains:
        return Run(())
    network = Network(railway)
    fleet = _fleet(trains)
    search = _Search(network, fleet, Budget(out_of_time))
    try:
        search.run()
        paths, proven = search.best, True
    except OutOfTime:
        paths, proven = max(search.best, greedy(network, fleet), key=_revenue), False
    running = [(train, path) for train, path in zip(fleet, paths, strict=True) if path.links]
    return Run(tuple(route_along(railway, train.name, _in_order(path)) for train, path in running), proven)


def counted(polls: int) -> Search:
    """One that gives up after so many polls, each about a millisecond, and so is the same on any machine."""

    def search(railway: Railway, trains: tuple[str, ...]) -> Run:
        made = count()
        return best_routes(railway, trains, lambda: next(made) > polls)

    return search


def best_revenue(
    railway: Railway, trains: Sequence[str], floor: int, out_of_time: Callable[[], bool]
) -> tuple[int, bool]:
    """What the best run earns, and whether that is proven. `floor` is what some run is known to earn."""
    network, fleet = Network(railway, most_links(trains)), _fleet(trains)
    search = _Search(network, fleet, Budget(out_of_time))
    try:
        search.beat(floor) if floor else search.run()
    except OutOfTime:
        return max(_revenue(search.best), floor or _revenue(greedy(network, fleet))), False
    return _revenue(search.best), True


def _fleet(trains: Sequence[str]) -> list[Train]:
    return sorted((TRAINS[name] for name in trains), key=lambda train: (-train.stops, train.name))


class _Share(NamedTuple):
    """A sharing out of the track: by train, the sides closed to it and its best route off them."""

    closed: list[int]
    paths: list[Path]


class _Search:
    def __init__(self, network: Network, fleet: Sequence[Train], budget: Budget) -> None:
        self._network = network
        self._fleet = fleet
        self._budget = budget
        self._finders: dict[Train, Express | Ordinary] = {}
        self.best = [IDLE] * len(fleet)

    def run(self) -> None:
        for index, train in enumerate(self._fleet):
            self.best[index] = self._finder(train).best(_sides(self.best), 0, 0) or IDLE
        alone = [self._finder(train).best(0, 0, 0) or IDLE for train in self._fleet]
        self._settle(_Share([0] * len(alone), alone))

    def beat(self, floor: int) -> None:
        """Look only for a run that earns more. Until one is found, `best` has this revenue and no routes."""
        self.best, alone = [Path(floor, 0, ())], list[Path]()
        for train in reversed(self._fleet):
            is_last = len(alone) == len(self._fleet) - 1
            if not (path := self._finder(train).best(0, floor - _revenue(alone) if is_last else -1, 0)):
                return
            alone.insert(0, path)
        self._settle(_Share([0] * len(alone), alone))

    def _finder(self, train: Train) -> Express | Ordinary:
        if train not in self._finders:
            self._finders[train] = (Express if train.express else Ordinary)(self._network, train, self._budget)
        return self._finders[train]

    def _settle(self, share: _Share) -> None:
        bound = _revenue(share.paths)
        if bound <= _revenue(self.best):
            return
        used = contested = 0
        for path in share.paths:
            contested |= used & path.sides
            used |= path.sides
        if not contested:
            self.best = share.paths
            return
        # Best to split on is a side that costs something whoever gives way; failing that, the one with least left open.
        splits = []
        for side in bits(contested):
            ways = self._split(share, 1 << side)
            if len(ways) < 2 or _revenue(ways[0].paths) < bound:
                break
            splits.append(ways)
        else:
            ways = min(splits, key=lambda ways: sorted(_revenue(way.paths) for way in ways))
        for way in ways:
            self._settle(way)

    def _split(self, share: _Share, side: int) -> list[_Share]:
        """The ways to give a side to one train that might beat the best so far, most hopeful first."""
        # Trains of one type that have the same track open to them are interchangeable.
        owners = {alike: index for index, alike in enumerate(zip(self._fleet, share.closed, strict=True))}
        ways = [self._give(share, side, owner) for owner in owners.values() if not share.closed[owner] & side]
        return sorted(filter(None, ways), key=lambda way: -_revenue(way.paths))

    def _give(self, share: _Share, side: int, owner: int) -> _Share | None:
        self._budget.spend(10)
        closed = [sides if index == owner else sides | side for index, sides in enumerate(share.closed)]
        paths = share.paths.copy()
        for index, train in enumerate(self._fleet):
            if paths[index].sides & closed[index]:
                others = paths[:index] + paths[index + 1 :]
                floor = _revenue(self.best) - _revenue(others)
                path = self._finders[train].best(closed[index], floor, _sides(others))
                if path is None:
                    return None
                paths[index] = path
        return _Share(closed, paths)


def _revenue(paths: Iterable[Path]) -> int:
    return sum([path.revenue for path in paths])


def _sides(paths: Iterable[Path]) -> int:
    sides = 0
    for path in paths:
        sides |= path.sides
    return sides


def _in_order(path: Path) -> list[Link]:
    """The links from one end of the route to the other."""
    left = [*path.links, *map(reverse, path.links)]
    here = min(place for place, ways in Counter(link.start for link in left).items() if ways == 1)
    chain = []
    while left:
        chain.append(next(link for link in left if link.start == here))
        left = [link for link in left if here not in (link.start, link.end)]
        here = chain[-1].end
    return chain
