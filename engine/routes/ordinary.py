"""The best route for a train that counts every stop, off any given hex sides."""

from typing import Any

from engine.routes.network import IDLE, Budget, Network, Path, bits
from engine.routes.revenue import TRANS_SIBERIAN_BONUS
from engine.tables import Train


class Ordinary:
    """Lists the routes once, richest first. A set of them is a bit mask, so each question is a few operations."""

    def __init__(self, network: Network, train: Train, budget: Budget) -> None:
        self._network = network
        self._train = train
        self._budget = budget
        self._routes = sorted(self._list(), key=lambda route: -route[0])
        table = "".join([f"{route[1]:0{network.side_count}b}" for route in self._routes])
        self._crossing = [
            int(table[column :: network.side_count] or "0", 2) for column in reversed(range(network.side_count))
        ]

    def best(self, banned: int, floor: int) -> Path | None:
        self._budget.spend(10)
        lost = 0
        for side in bits(banned):
            lost |= self._crossing[side]
        left = ((1 << len(self._routes)) - 1) ^ lost
        if not left:
            return IDLE if floor < 0 else None
        revenue, sides, chain = self._routes[-left.bit_length()]
        if revenue <= floor:
            return None
        links = []
        while chain:
            link, chain = chain
            links.append(link)
        return Path(revenue, sides, tuple(links))

    def _list(self) -> list[tuple[int, int, Any]]:
        net = self._network
        found = []
        values, towns, passable, hops, both = net.values, net.towns, net.passable, net.hops, net.trans_siberian

        def grow(options, stops, cities, seen, sides, revenue, chain, second):
            self._budget.spend(3)
            for end, crossed, fare, link in options:
                if seen >> end & 1 or sides & crossed or not (cities or towns[end]):
                    continue
                s, d, r, c = seen | 1 << end, sides | crossed, revenue + values[end] - fare, (link, chain)
                found.append((r + (TRANS_SIBERIAN_BONUS if s & ~done & both == both else 0), d, c))
                if stops > 1:
                    k = cities - (not towns[end])
                    if passable[end]:
                        grow(hops[end], stops - 1, k, s, d, r, c, second)
                    if second:
                        grow(second, stops - 1, k, s, d, r, c, ())

        done = 0
        for token in bits(net.tokens):
            for i, hop in enumerate(hops[token]):
                second = hops[token][i + 1 :] if passable[token] else ()
                grow(
                    [hop],
                    self._train.stops - 1,
                    self._train.cities - 1,
                    done | 1 << token,
                    0,
                    values[token],
                    None,
                    second,
                )
            done |= 1 << token
        return found
