"""Whatever a ruling sets, it is refused or the game can be saved and goes on."""

from random import Random

import pytest

from engine import Illegal, begin, play, saving
from engine.board import HEXES, TILES
from engine.market import PRICES
from engine.tables import PRIVATES, TRAINS
from tools.selfplay import play_game, quick_search


def any_ruling(state, dice):
    pick, seat = dice.choice, dice.choice(state.seats)
    company, investor = pick([*state.companies] or ["BCR"]), pick([*state.investors] or ["A1"])
    held = state.companies[company].tokens if company in state.companies else ()
    site, trains = pick([*state.tiles, pick(list(HEXES))]), [state.on_sale, pick(list(TRAINS))]
    of_player = {
        "cash": pick([0, 7, 900]),
        "debt": pick([0, 90]),
        "privates": dice.sample(list(PRIVATES), pick([0, 1])),
    }
    of_player["shares"] = {company: 10 * dice.randrange(8)}
    of_company = {
        "cash": pick([0, 2000]),
        "price": pick(list(PRICES.values())),
        "trains": dice.choices(trains, k=dice.randrange(4)),
        "tokens": [place[0] for place in held[: pick([1, 2])]] + [site],
        "floated": pick([True, False]),
        "director": seat,
        "permits": pick(["ABC", "ABCD", "A", "CD"]),
    }
    return pick(
        [{"players": {seat: {key: value}}} for key, value in of_player.items()]
        + [{"companies": {company: {key: value}}} for key, value in of_company.items()]
        + [{"investors": {investor: one}} for one in ({"owner": seat}, {"cash": 0}, {"share": pick([None, company])})]
        + [{"tiles": {site: one}} for one in (None, {"tile": pick(list(TILES)), "rotation": dice.randrange(6)})]
        + [{"marker": pick([None, company])}, {"on_sale": {"left": pick([1, 2])}}]
    )


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (6, 9, 10))])
def test_any_ruling_is_refused_or_leaves_a_game_that_goes_on(seed):
    dice, accepted = Random(seed), 0
    for _, outcome in play_game(["Ann", "Bob", "Cy", "Dee"], seed, wild=bool(seed)):
        for _ in range(4 if seed else 1):
            ruling = {"why": "A test"} | any_ruling(outcome.state, dice)
            try:
                state = play(outcome.state, {"ruling": ruling}, quick_search).state
            except Illegal:
                continue
            accepted += 1
            assert saving.from_json(saving.to_json(state)) == state, ruling
            for _ in range(3 if seed else 1):
                if state.waiting:
                    turn = begin(state, quick_search)
                    while not turn.over:
                        turn = turn.then(dice.choice(turn.moves()).order)
                    state = turn.finish().state
                    assert saving.from_json(saving.to_json(state)) == state, ruling
    assert accepted > 50
