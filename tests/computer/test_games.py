"""The computer in whole games, and in the positions that others leave."""

import json
import os
import re
import subprocess
import sys
from functools import cache
from itertools import islice
from pathlib import Path

import pytest

from bench import games, players, tournament
from engine import events, new_game, play, saving
from engine.words import Message
from pbem.computer import advise, explain
from pbem.settings import LEVELS
from tests.engine.table import Table
from tools import selfplay

ROOT = Path(saving.__file__).parents[1]
ADVISE_EACH = """
import json, sys
from engine.saving import from_json
from pbem.computer import explain
answers = [explain(from_json(state)) for state in json.load(sys.stdin)]
print(json.dumps([answers, sorted({name.partition(".")[0] for name in sys.modules} - sys.stdlib_module_names)]))
"""


@cache
def wild_positions(seed):
    game = selfplay.play_game(games.names_at(seed, 3 + seed % 5), seed, ("director", "sold")[seed % 2], wild=True)
    return [outcome.state for _, outcome in game if outcome.state.waiting]


def is_marked(text):
    """Its only plain values are names and codes."""
    if not isinstance(text, Message):
        return not re.search("[a-z] [a-z]", str(text))
    return all(map(is_marked, text.values.values()))


def check(state, careful, level):
    before = saving.to_json(state)
    document, reasons = explain(state, careful, level=level)
    assert saving.to_json(state) == before
    assert reasons
    assert not [reason for reason in reasons if not reason.endswith(".") or ": ." in reason or "¥-" in reason]
    assert all(is_marked(reason) for reason in reasons)
    outcome = play(state, document)
    assert not outcome.set_aside
    if careful:
        assert not [it for it in outcome.events if isinstance(it, events.ShareBought)]
    for bought in (event for event in outcome.events if isinstance(event, events.TrainBought)):
        assert f"for ¥{bought.price}" in " ".join(reasons)


@pytest.mark.parametrize(
    ("seed", "every"), [(1, 12), *(pytest.param(seed, 3, marks=pytest.mark.slow) for seed in range(2, 9))]
)
def test_it_takes_over_from_wild_players_anywhere(seed, every):
    for state in wild_positions(seed):
        if state.turn % every == 0 or state.waiting.kind not in ("bid", "stock", "operate"):
            check(state, careful=bool(state.turn // every % 2), level=LEVELS[state.turn // every % 3])


def test_a_saved_position_gets_the_same_answer_in_a_process_that_has_only_the_engine():
    states = wild_positions(1)[::36]
    here = [explain(state) for state in reversed(states)][::-1]
    saved = json.dumps([saving.to_json(state) for state in states])
    done = subprocess.run(
        [sys.executable, "-S", "-c", ADVISE_EACH],
        input=saved,
        cwd=ROOT,
        env=os.environ | {"PYTHONHASHSEED": "1880"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert json.loads(done.stdout) == [json.loads(json.dumps(here)), ["__main__", "engine", "pbem"]]


def test_other_seeds_open_otherwise():
    def opening(seed):
        state = new_game(["Ann", "Bob", "Cy", "Dee"])
        while state.auction:
            yield (document := advise(state, seed=seed))["orders"]
            state = play(state, document).state

    assert len({repr(list(islice(opening(seed), 30))) for seed in range(3)}) == 3


def test_a_move_is_chosen_without_wording_a_reason(monkeypatch):
    said = []
    for name, module in list(sys.modules.items()):
        if name.startswith("pbem.computer.") and hasattr(module, "say"):
            monkeypatch.setattr(module, "say", lambda english, **_: said.append(english))
    for state in wild_positions(1)[::24]:
        advise(state, level="club")
    assert not said


def test_an_unknown_level_is_refused():
    with pytest.raises(ValueError, match="easy, club or strong"):
        advise(new_game(["Ann", "Bob", "Cy"]), level="hard")


def test_the_dumper_strips_a_company_and_leaves_it():
    table = Table("C3").company("BCR", holdings={"Ann": 6}, cash=50).company("JHA", "6", holdings={"Ann": 2, "Bob": 2})
    table.companies["JHA"].cash, table.state.bank_trains["6E"] = 0, 1
    dumper = players.dumper(players.level("club", 0))
    state = play(table.operate("BCR").state, dumper(table.state)).state
    assert (state.companies["BCR"].trains[0], state.companies["JHA"].trains) == ("6", ())
    table.companies["JHA"].trains = ()
    assert play(table.stock().state, dumper(table.state)).state.companies["JHA"].director == "Bob"


def test_the_rusher_buys_all_that_it_can():
    table = Table("B1").company("BCR", "2", cash=700).operate("BCR")
    after = play(table.state, players.rusher(players.level("club", 0))(table.state)).state
    assert len(after.companies["BCR"].trains) == 4


@pytest.mark.slow
def test_computers_alone_finish_with_3_to_7_seats_and_both_options():
    played = tournament.games("itself", range(5))
    assert [len(game["worths"]) for game in played] == [3, 4, 5, 6, 7]
    assert all(10 <= game["rounds"] <= 24 and min(game["worths"]) > 2000 for game in played)


@pytest.mark.slow
@pytest.mark.parametrize("match", ["selfplay", "easy"])
def test_a_level_beats_the_one_below(match):
    assert sum(map(tournament.is_won, tournament.games(match, range(4)))) >= 3


def test_a_tie_is_no_win_and_the_interval_is_wilsons():
    assert [tournament.is_won({"seat": 1, "worths": [9, own, 3]}) for own in (8, 9, 10)] == [False, False, True]
    assert tournament.interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
