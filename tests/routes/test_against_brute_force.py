import random
from itertools import count, islice, product

import pytest

from engine.board import HEXES
from engine.refusal import Illegal
from engine.routes import Reach, best_routes, has_route, read_routes
from tests.routes import brute
from tests.routes.boards import dealt

FLEETS = [
    "2 2 2 2", "2 2+2 3", "3 3+3 3+3", "4+4 6", "6 6 2R", "10 8", "10", "6E", "8E", "6E 2R", "6E 8", "6E 6E", "6E 8E",
]  # fmt: skip
BATCH = 50


def small_boards(batch, most_routes):
    """Those of a batch of seeds that a brute force can manage, each with its routes."""
    for seed in range(batch * BATCH, (batch + 1) * BATCH):
        railway = dealt(seed)
        routes = list(islice(brute.all_routes(railway), most_routes + 1))
        if len(routes) <= most_routes:
            yield seed, railway, routes


def assert_reads_back(railway, trains, run):
    orders = [{"train": route.train, "route": list(route.hexes)} for route in run.routes]
    assert read_routes(railway, trains, orders).routes == run.routes


@pytest.mark.parametrize("batch", range(8))
def test_reach_is_where_some_route_goes(batch):
    for seed in range(batch * BATCH, (batch + 1) * BATCH):
        railway = dealt(seed)
        sides = set()
        ends = {walk.stops[-1] for token in railway.tokens for walk in brute.walks(railway, token, sides)}
        stops = [(hex_id, index) for hex_id, tile in railway.tiles.items() for index in range(len(tile.stops))]
        assert set(filter(Reach(railway).stop, stops)) == ends | railway.tokens, seed
        reached = Reach(railway)
        assert {face for face in product(HEXES, range(6)) if reached.side(*face)} == sides, seed
        assert has_route(railway) == bool(ends), seed


@pytest.mark.parametrize("batch", range(8))
def test_the_search_finds_the_best_run(batch):
    for seed, railway, routes in small_boards(batch, 700):
        for fleet in random.Random(seed).sample(FLEETS, 3):
            trains = fleet.split()
            run = best_routes(railway, trains)
            assert (run.revenue, run.proven) == (brute.best_revenue(railway, trains, routes), True), (seed, fleet)
            assert_reads_back(railway, trains, run)


@pytest.mark.parametrize("batch", range(2))
def test_a_stopped_search_gives_a_legal_run_and_says_that_it_is_unproven(batch):
    found = best = 0
    for seed in range(batch * BATCH, (batch + 1) * BATCH):
        railway, trains = dealt(seed), ["10", "6E"] if seed % 3 else ["4+4", "8E"]
        polls = count()
        exact = best_routes(railway, trains, lambda polls=polls: next(polls) < 0)
        if next(polls):
            hasty = best_routes(railway, trains, lambda: True)
            assert not hasty.proven
            assert hasty.revenue <= exact.revenue
            assert_reads_back(railway, trains, hasty)
            found, best = found + hasty.revenue, best + exact.revenue
    assert found > 0.85 * best


def readings(railway, train, written, routes):
    """Unlisted hexes, revenue and sides of each route that a list of hexes could mean."""
    calls = [hex_id for hex_id in written if railway.tiles[hex_id].stops]
    for walk in routes:
        if [place[0] for place in walk.stops] == calls:
            hexes = iter(walk.hexes)
            earns = brute.revenue(railway, train, walk)
            if earns is not None and all(hex_id in hexes for hex_id in written):
                yield len(walk.hexes) - len(written), earns, walk.borders


@pytest.mark.parametrize("batch", range(6))
def test_routes_are_read_with_fewest_unlisted_hexes_then_most_revenue(batch):
    for seed, railway, routes in small_boards(batch, 1500):
        dice = random.Random(seed)
        for _ in range(12 if routes else 0):
            trains = dice.choices(["3+3", "6", "6E"], k=dice.randint(1, 2))
            lists = [
                [hex_id for hex_id in dice.choice(routes).hexes if railway.tiles[hex_id].stops or dice.random() < 0.2]
                for _ in trains
            ]
            if dice.random() < 0.2:
                lists[0].append(dice.choice(routes).hexes[-1])
            legal = [
                (sum(unlisted for unlisted, _, _ in meant), -sum(earns for _, earns, _ in meant))
                for meant in product(*(readings(railway, *pair, routes) for pair in zip(trains, lists, strict=True)))
                if len(meant) == 1 or meant[0][2].isdisjoint(meant[1][2])
            ]
            orders = [{"train": train, "route": route} for train, route in zip(trains, lists, strict=True)]
            if not legal:
                with pytest.raises(Illegal):
                    read_routes(railway, trains, orders)
                continue
            run = read_routes(railway, trains, orders)
            unlisted = sum(len(route.hexes) for route in run.routes) - sum(map(len, lists))
            assert (unlisted, -run.revenue) == min(legal), (seed, orders)
            assert_reads_back(railway, trains, run)
