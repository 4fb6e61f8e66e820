"""The best route for an E train, off any given hex sides."""

from engine.routes.network import IDLE, Budget, Network, Path, bits
from engine.routes.revenue import TRANS_SIBERIAN_BONUS
from engine.tables import Train


class Express:
    def __init__(self, network: Network, train: Train, budget: Budget) -> None:
        self._network = network
        self._count = train.stops
        self._budget = budget
        self._found: list[Path] = [IDLE]
        self._ceilings: list[tuple[int, int]] = []
        self._worths = [{} for _ in network.values]

    def best(self, banned: int, floor: int) -> Path | None:
        known = max((path for path in self._found if not path.sides & banned), key=lambda path: path.revenue)
        ceiling = min((top for ban, top in self._ceilings if not ban & ~banned), default=10**6)
        self._budget.spend(5 + (len(self._found) + len(self._ceilings)) // 10)
        bar = max(floor, known.revenue)
        if bar < ceiling:
            better = self._search(banned, bar, ceiling)
            if better:
                known = better
                self._found.append(better)
            self._ceilings.append((banned, max(bar, known.revenue)))
        return known if known.revenue > floor else None

    def _worth(self, start, stops):
        net = self._network
        counted = 1 << start
        if not stops & net.tokens:
            return -1000
        best = 0
        both = net.trans_siberian
        for counted in (counted, both) if stops & both == both else (counted,):
            if not counted & net.tokens:
                own = stops & net.tokens
                counted |= own & -own
            rest = stops ^ counted
            for _ in range(self._count - counted.bit_count()):
                counted |= rest & -rest
                rest &= rest - 1
            best = max(
                best,
                sum(net.values[stop] for stop in bits(counted))
                + (TRANS_SIBERIAN_BONUS if counted & both == both else 0),
            )
        return best

    def _search(self, banned, bar, ceiling):
        net = self._network
        hops = [[hop for hop in row if not hop.sides & banned] for row in net.hops]
        passable = net.passable
        n = len(hops)
        result = None
        links = []

        def worth(stops):
            value = worths.get(stops)
            if value is None:
                value = worths[stops] = self._worth(start, stops)
            return value

        def chains(here, seen, sides):
            order = [0] * n
            order[here] = 1
            blocks = []
            exits = []
            clock = 1
            live = 0

            def visit(stop):
                nonlocal clock, live
                clock += 1
                low = mine = order[stop] = clock
                group = 1 << stop
                for end, crossed, _, _ in hops[stop]:
                    if crossed & sides:
                        continue
                    if order[end]:
                        live |= crossed
                        if order[end] < low:
                            low = order[end]
                    elif seen >> end & 1:
                        continue
                    elif passable[end]:
                        below, members = visit(end)
                        if below >= mine:
                            blocks.append((stop, members))
                        else:
                            group |= members
                            if below < low:
                                low = below
                    else:
                        live |= crossed
                        exits.append((stop, end))
                return low, group

            clock = 0
            visit(here)
            self._budget.spend(5 + 2 * clock)
            chain = [(1 << here, seen)]
            out = []
            for top, members in reversed(blocks):
                for m, c in reversed(chain):
                    if m >> top & 1:
                        chain.append((members, c | members))
                        out.append((members, c | members))
                        break
            for top, end in exits:
                for m, c in chain:
                    if m >> top & 1:
                        out.append((1 << end, c | 1 << end))
                        break
            return out, live

        def grow(here, seen, sides, fares):
            nonlocal bar, result
            if links and worth(seen) - fares > bar and enders >> here & 1:
                bar = worth(seen) - fares
                result = Path(bar, sides, tuple(links))
            if bar >= ceiling or (links and not passable[here]):
                return
            out, live = chains(here, seen, sides)
            useful = 0
            for members, c in out:
                if members & enders and worth(c) - fares > bar:
                    useful |= c
            if not useful:
                return
            for end, crossed, fare, link in hops[here]:
                if crossed & sides or seen >> end & 1 or not useful >> end & 1:
                    continue
                links.append(link)
                grow(end, seen | 1 << end, sides | crossed, fares + fare)
                links.pop()

        enders = (1 << n) - 1
        for start in sorted(range(n), key=lambda stop: passable[stop]):
            worths = self._worths[start]
            enders ^= 1 << start
            grow(start, 1 << start, 0, 0)
        return result
