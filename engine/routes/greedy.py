"""A good run for a small, bounded amount of work: what is run when the exact search is stopped early."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.routes.network import IDLE, Network, Path, bits
from engine.routes.track import Link
from engine.tables import Train

_BEAM = 16


class _Line(NamedTuple):
    revenue: int
    stops: int
    ends: tuple[int, int]
    sides: int
    fares: int
    cities: int
    links: tuple[Link, ...]


def greedy(network: Network, trains: Sequence[Train]) -> list[Path]:
    """Each train in turn takes the best that it finds on the track that is left."""
    paths = []
    closed = 0
    for train in trains:
        paths.append(_good_path(network, train, closed))
        closed |= paths[-1].sides
    return paths


def _good_path(network: Network, train: Train, closed: int) -> Path:
    """Lengthens routes from the tokens a stop at a time, keeping the richest few."""
    best = IDLE
    lines = [_Line(0, 1 << token, (token, token), 0, 0, 1, ()) for token in bits(network.tokens)]
    for _ in range((3 * train.stops if train.express else train.stops) - 1):
        longer = {(new.stops, new.sides): new for line in lines for new in _longer(network, train, closed, line)}
        lines = sorted(longer.values(), key=lambda line: -line.revenue)[:_BEAM]
        if lines and lines[0].revenue > best.revenue:
            best = Path(lines[0].revenue, lines[0].sides, lines[0].links)
    return best


def _longer(network: Network, train: Train, closed: int, line: _Line) -> Iterator[_Line]:
    for here, far_end in (line.ends, line.ends[::-1]):
        if line.links and not network.passable[here]:
            continue
        for end, crossed, fare, link in network.hops[here]:
            cities = line.cities + (not network.towns[end])
            if (
                line.stops >> end & 1
                or crossed & (closed | line.sides)
                or (cities > train.cities and not train.express)
            ):
                continue
            stops, fares = line.stops | 1 << end, line.fares + fare
            revenue = network.takings(stops, train.stops) - fares
            yield _Line(revenue, stops, (end, far_end), line.sides | crossed, fares, cities, (*line.links, link))
