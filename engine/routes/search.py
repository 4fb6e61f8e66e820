"""The best run for all of a railway's trains together."""

from collections.abc import Callable, Sequence

from engine.routes.express import Express
from engine.routes.network import IDLE, Budget, Network, OutOfTime, Path, reverse
from engine.routes.ordinary import Ordinary
from engine.routes.railway import Railway, Run
from engine.routes.revenue import route_along
from engine.routes.track import Link
from engine.tables import TRAINS


def best_routes(railway: Railway, trains: Sequence[str], out_of_time: Callable[[], bool] = lambda: False) -> Run:
    network = Network(railway)
    budget = Budget(out_of_time)
    names = sorted(trains, key=lambda name: (-TRAINS[name].stops, name))
    best = [IDLE] * len(names)
    total = 0

    def split(bans, paths):
        nonlocal best, total
        value = sum(path.revenue for path in paths)
        if value <= total:
            return
        used = shared = 0
        for path in paths:
            shared |= used & path.sides
            used |= path.sides
        if not shared:
            best, total = paths, value
            return
        side = shared & -shared
        children = []
        rivals = [i for i, path in enumerate(paths) if path.sides & side]
        tried = set()
        for owner in range(len(paths)):
            if bans[owner] & side or (names[owner], bans[owner]) in tried:
                continue
            tried.add((names[owner], bans[owner]))
            b = [ban if i == owner else ban | side for i, ban in enumerate(bans)]
            p = list(paths)
            for i in rivals:
                if i != owner:
                    p[i] = finders[names[i]].best(b[i], total - sum(x.revenue for x in p) + p[i].revenue)
                    if p[i] is None:
                        break
            else:
                children.append((b, p))
        for b, p in sorted(children, key=lambda c: -sum(x.revenue for x in c[1])):
            split(b, p)

    proven = True
    try:
        finders = {
            name: (Express if TRAINS[name].express else Ordinary)(network, TRAINS[name], budget)
            for name in dict.fromkeys(names)
        }
        used = 0
        for i, name in enumerate(names):
            best[i] = finders[name].best(used, -1)
            used |= best[i].sides
            total += best[i].revenue
        split([0] * len(names), [finders[name].best(0, -1) for name in names])
    except OutOfTime:
        proven = False
    return Run(
        tuple(route_along(railway, n, _in_order(p)) for n, p in zip(names, best, strict=True) if p.links), proven
    )


def _in_order(path: Path) -> list[Link]:
    both_ways = [*path.links, *map(reverse, path.links)]
    starts = [link.start for link in both_ways]
    here = min(place for place in starts if starts.count(place) == 1)
    chain: list[Link] = []
    for _ in path.links:
        chain.append(
            next(link for link in both_ways if link.start == here and not (chain and link.end == chain[-1].start))
        )
        here = chain[-1].end
    return chain
