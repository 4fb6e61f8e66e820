"""Any button, in any order: the page answers, and a turn that it lets go is one that the referee takes."""

import random

import pytest

from engine import Outcome, play
from tests.page import games
from tests.page.hands import Direct
from tests.records import NAMES, needs_records

pytestmark = needs_records
PLAYS = ("play", "copy", "what if")


def wander(hand, rng):
    names = hand.find("//*[@data-click and not(@disabled)]/@data-name | //input/@data-name")
    name = rng.choice([name for name in names if name not in PLAYS] or ["what if"])
    if hand.find(f'//input[@data-name="{name}"]'):
        hand.type(name, rng.choice([None, -5, 0, 1, 7.5, 40, 95, 10**30]))
    else:
        hand.press(name)


@pytest.mark.parametrize("seed", range(4))
def test_random_clicks(seed):
    rng = random.Random(seed)
    game = rng.choice(NAMES)
    for turn in rng.sample(range(len(games.record(game)[1])), 8):
        hand, state = Direct(games.scene(game, turn)), games.state(game, turn)
        for _ in range(10):
            wander(hand, rng)
            assert set(hand.find("//@data-show")) <= set(hand.find("//@data-step")) and "`" not in hand.text()
            if hand.screen["mode"] == "now" and hand.find("//@data-copy"):
                draft = hand.controller.draft(hand.screen["place"])
                outcome = play(state, {"player": state.waiting.player, "orders": draft.whole.orders})
                assert isinstance(draft.ending, Outcome) and outcome.state == draft.ending.state
                assert outcome.set_aside == []
