import json

import pytest

from engine import layout, new_game, play
from engine.routes import best_routes
from tests.records import SHARED, needs_records, record


@needs_records
@pytest.mark.parametrize("game", ["real-site", "real-rails", "random-017", "random-021", "random-159", "random-210"])
def test_full_boards_are_proven_at_their_recorded_best(game):
    players, turns = record(game)
    state = new_game(players)
    for turn in turns:
        state = play(state, turn["order"]).state
    recorded = json.loads((SHARED / "games" / "final-routes.json").read_text(encoding="utf-8"))[game]
    runs = {name: best_routes(layout.railway(state, name), state.companies[name].trains) for name in recorded}
    assert {name: run.revenue for name, run in runs.items()} == recorded
    assert all(run.proven for run in runs.values())
