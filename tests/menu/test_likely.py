import re

import pytest

from engine import events, play
from pbem.menu import likely, tracks
from tests.report.games import first, game


def offered(scene):
    return likely.turns(scene.turn, 27)


@pytest.mark.slow
def test_each_likely_turn_is_legal_and_does_what_it_says():
    told = set()
    for scene in game(2, wild=False)[:-1:9]:
        state, player = scene.state, scene.state.waiting.player
        offers = offered(scene)
        assert 0 < len({one.words for one in offers}) == len(offers) <= 27
        for one in offers:
            outcome = play(state, {"player": player, "orders": list(one.orders)}, scene.search)
            assert not outcome.set_aside
            kinds = {type(event) for event in outcome.events}
            assert (events.TrainRemoved in kinds) == any("removed" in text for text in one.warnings)
            for who, cash in re.findall(r"(?:leaves|and) (\w+) ¥(\d+)", one.note):
                holder = outcome.state.players[player] if who == "you" else outcome.state.operator(who)
                assert holder.cash == int(cash), one
                told.add(who == "you")
    assert told == {True, False}


def test_tiles_are_ranked_by_revenue():
    scene = first("operate", lambda scene: len({lay.earning for lay in tracks.ranked(scene.turn)}) > 2)
    earned = [lay.earning.revenue for lay in tracks.ranked(scene.turn)]
    assert earned == sorted(earned, reverse=True)


def test_with_no_train_the_track_that_leads_to_a_city_comes_first():
    scene = first("operate", lambda scene: scene.state.waiting.company == "BCR")
    lays = tracks.ranked(scene.turn)
    assert len(lays) == 15  # of 18 placements, the straight's are alike in pairs
    assert lays[0].towards in ("N4", "M5")


def test_a_shortlist_has_several_hexes():
    scene = first("operate", lambda scene: len({lay.value["hex"] for lay in tracks.ranked(scene.turn)}) > 4)
    lays = tracks.ranked(scene.turn)
    short = tracks.shortlist(lays, 8)
    assert short[0] == lays[0]
    assert len({lay.value["hex"] for lay in short}) >= 4


def test_a_routine_is_offered_only_until_it_is_given():
    scene = first("stock")
    player = scene.state.waiting.player
    assert "pass for the rest of the round" in [one.words for one in likely.routines(scene.state, player, {})]
    assert [one.label for one in likely.routines(scene.state, player, {"stock": ["pass"]})] == [
        "Change my standing orders"
    ]
