"""Positions of whole games, as scenes and as game folders."""

import base64
import bz2
import json
from dataclasses import replace
from functools import cache

from click.testing import CliRunner

from engine import new_game, play, status
from engine.board import turned
from pbem.cli import main
from pbem.notation import write_document
from pbem.page import runtime
from pbem.referee import door, new_games
from pbem.report.passages import passages
from pbem.report.scene import Scene
from pbem.settings import Settings
from pbem.storage import history
from tests.records import EXAMPLE, NAMES, WILD, record

record = cache(record)
# Between them, each kind of decision and each kind of order.
SAMPLES = [
    *(("real-rails", turn) for turn in (0, 2, 40, 48, 52, 53, 64, 68, 74, 82, 102, 112, 113, 115, 127, 130, 138, 246)),
    ("real-site", 260),
    *(("random-132", turn) for turn in (191, 223, 226, 247, 248, 315, 335)),
]
OWN_SAMPLES = [
    *((EXAMPLE, turn) for turn in (0, 36, 50, 60, 64, 65, 76, 78, 86, 87, 97, 125, 150, 165, 215, 220, 301, 331)),
    *((WILD, turn) for turn in (1, 138, 149, 152, 209)),
]


@cache
def _replayed(name):
    players, turns = record(name)
    states = [new_game(players)]
    entries = [history.opening(states[0])]
    for turn in turns:
        outcome = play(states[-1], turn["order"])
        states.append(outcome.state)
        entries.append(history.entry(turn["order"], outcome))
    return states, entries


def with_seats(seats):
    return next(name for name in NAMES if len(record(name)[0]) == seats)


def state(name, turn):
    return _replayed(name)[0][turn]


def first(name, condition):
    """The first turn after which the position meets it."""
    return next(turn for turn, position in enumerate(_replayed(name)[0]) if condition(position))


def scene(name, turn, /, **settings):
    """After that many turns."""
    (players, turns), entries = record(name), _replayed(name)[1]
    return Scene(
        replace(Settings(name, tuple(players)), **settings),
        state(name, turn),
        entries[: turn + 1],
        max(0, turn - 1),
        f"f{turn:05}",
        reports=range(turn + 1),
        turn_files=lambda: [write_document(one["order"]).encode() for one in turns[:turn]],
    )


def folder(path, name, turn, addresses=None, **settings):
    players, turns = record(name)
    with new_games.new_table(path, Settings(name, tuple(players), **settings), addresses or {}) as table:
        new_games.copy_turns(table, [one["order"] for one in turns[:turn]])
        door.save(table, "New game")
    return path


def orders(name, turn):
    """What was played after that many turns, less the routes where they earn as much as the best."""
    played = record(name)[1][turn]
    routes = played.get("routes", {})
    is_best = routes.get("ran") == routes.get("best")  # our own games always run the best
    return [order for order in played["order"]["orders"] if not (is_best and "run" in order)]


def told(name, turn):
    """The lines of its report, for what was played after that many turns."""
    after = scene(name, turn + 1)
    return [line.text for one in passages(after.history[-1:], after.settings) for line in one.lines]


def track(tile, rotation):
    """The same for rotations that cannot be told apart."""
    face = turned(str(tile), rotation)
    return face.name, frozenset(map(frozenset, face.track)), frozenset(face.stops)


def essence(position):
    """The page offers only the lowest of such rotations, which may also number a tile's cities otherwise."""
    found = status(position)
    found["tiles"] = {hex_id: track(*tile) for hex_id, tile in position.tiles.items()}
    return found


def carried(language="en"):
    """The files in a published page."""
    packed = runtime.source(True, language).replace(".", "<").replace(",", "#")
    return json.loads(bz2.decompress(base64.b85decode(packed)))


def pbem(*words, text=None):
    result = CliRunner().invoke(main, list(map(str, words)), input=text, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout
