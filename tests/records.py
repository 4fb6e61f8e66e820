"""Whole games for the tests: two of the project's own, and the recorded ones that lie beside the repository."""

import json
from functools import cache
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from engine import new_game, play
from pbem.report.scene import Scene
from pbem.settings import Settings
from pbem.storage import history
from tools.selfplay import play_game

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
NAMES = sorted(path.stem for path in SHARED.glob("games/*.jsonl"))
# Makes a test slow, and skips it where ../shared is missing. See conftest.py.
needs_records = pytest.mark.records

# The computer's game of examples/, and one of wild self-play that has each kind of decision and a loan.
EXAMPLE, WILD = "example", "wild"
_SEATS, _WILD_SEED = ["Ann", "Bob", "Cy", "Dee"], 10


def record(name):
    """The players in seat order, and the turns. Each has its document under `order`."""
    if name in (EXAMPLE, WILD):
        return _SEATS, [{"order": document} for document in _own_game(name)]
    head, *turns = map(json.loads, (SHARED / "games" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines())
    return head["players"], turns


@cache
def _own_game(name):
    if name == EXAMPLE:
        return list(YAML(typ="safe").load_all(ROOT / "examples/whole-game.yaml"))
    return [document for document, _ in play_game(_SEATS, _WILD_SEED, wild=True)]


def scenes(players, documents, name="Test game"):
    """The scene at the start and after each document, each reporting one turn."""
    settings, state = Settings(name, tuple(players)), new_game(players)
    entries = [history.opening(state)]
    yield Scene(settings, state, entries, 0, "f00000")
    for document in documents:
        outcome = play(state, document)
        state, entries = outcome.state, [*entries, history.entry(document, outcome)]
        yield Scene(settings, state, entries, state.turn - 1, f"f{state.turn:05}", reports=range(state.turn + 1))


def recorded_scenes(name):
    players, turns = record(name)
    return scenes(players, [turn["order"] for turn in turns], name)


def even_review(table, *_):
    """Stands in for the review of a whole game."""
    seats = table.settings.players
    return {"chances": [dict.fromkeys(seats, 1 / len(seats))] * (table.state.turn + 1), "moments": []}
