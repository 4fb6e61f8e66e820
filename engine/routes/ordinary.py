"""The best route for a train that counts every stop."""

from collections.abc import Sequence
from operator import itemgetter

from engine.routes.network import IDLE, Budget, Hop, Network, Path, bits
from engine.routes.revenue import TRANS_SIBERIAN_BONUS
from engine.routes.track import Link
from engine.tables import Train

_PAGE = 512

# A route's last link and the trail before it: routes that begin alike share their memory.
_Trail = tuple[Link, "_Trail"] | None
_Listed = tuple[int, int, _Trail]  # revenue, sides, links


class Ordinary:
    """Lists the routes once, richest first, and indexes them by side a page at a time, as far as questions go."""

    def __init__(self, network: Network, train: Train, budget: Budget) -> None:
        self._width = network.side_count
        self._budget = budget
        self._routes = sorted(_routes(network, train, budget), key=itemgetter(0), reverse=True)
        self._pages: list[list[int]] = []

    def best(self, closed: int, floor: int, shunned: int) -> Path | None:
        """The best route off the closed sides, if it beats the floor. Only `Express` heeds `shunned`, in a tie."""
        sides = list(bits(closed))
        for first in range(0, len(self._routes), _PAGE):
            self._budget.spend(15)
            if self._routes[first][0] <= floor:
                return None
            crossing = self._page(first)
            left = (1 << min(_PAGE, len(self._routes) - first)) - 1
            for side in sides:
                left &= ~crossing[side]
            if left:
                revenue, used, trail = self._routes[first + next(bits(left))]
                return Path(revenue, used, _links(trail)) if revenue > floor else None
        return IDLE if floor < 0 else None

    def _page(self, first: int) -> list[int]:
        """For each side, the set of this page's routes that cross it."""
        if first // _PAGE == len(self._pages):
            routes, width = self._routes[first : first + _PAGE], self._width
            self._budget.spend(len(routes))
            # Written out in binary, one under another, the routes' sides have those sets as their columns.
            table = "".join([f"{sides:0{width}b}" for _, sides, _ in reversed(routes)])
            self._pages.append([int(table[width - 1 - side :: width], 2) for side in range(width)])
        return self._pages[first // _PAGE]


def _links(trail: _Trail) -> tuple[Link, ...]:
    links = []
    while trail:
        link, trail = trail
        links.append(link)
    return tuple(links)


def _routes(network: Network, train: Train, budget: Budget) -> list[_Listed]:
    """Every route once, as one or two arms from the first of its tokens."""
    values, towns, passable, hops = network.values, network.towns, network.passable, network.hops
    both = network.trans_siberian
    found: list[_Listed] = []

    def grow(
        onward: Sequence[Hop], other_arm: Sequence[Hop], room: int, cities: int, seen: int, route: _Listed
    ) -> None:
        revenue, sides, trail = route
        for end, crossed, fare, link in onward:
            stop = 1 << end
            if (seen | done) & stop or sides & crossed or not (cities or towns[end]):
                continue
            bonus = TRANS_SIBERIAN_BONUS if both & stop and (seen | stop) & both == both else 0
            longer = (revenue + values[end] + bonus - fare, sides | crossed, (link, trail))
            found.append(longer)
            if room > 1:
                cities_left = cities if towns[end] else cities - 1
                if room > 2:
                    budget.spend(6)
                if passable[end]:
                    grow(hops[end], other_arm, room - 1, cities_left, seen | stop, longer)
                if other_arm:
                    grow(other_arm, (), room - 1, cities_left, seen | stop, longer)

    done = 0
    for token in bits(network.tokens):
        for index, hop in enumerate(hops[token]):
            other_arm = hops[token][index + 1 :] if passable[token] else ()
            grow([hop], other_arm, train.stops - 1, train.cities - 1, 1 << token, (values[token], 0, None))
        done |= 1 << token
    return found
