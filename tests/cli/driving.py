"""Using `pbem` as a moderator does, in this process."""

import json
import subprocess
from functools import cache

from click.testing import CliRunner

from pbem.cli import main
from pbem.notation import write_document
from tools.selfplay import play_game

PLAYERS = ("Ann", "Bob", "Cy")


def pbem(*words, given=None, status=0):
    result = CliRunner().invoke(main, list(map(str, words)), input=given, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def start(folder, *options, players=PLAYERS):
    pbem("new", folder, "--keep-order", *(word for name in players for word in ("--player", name)), *options)
    return folder


def status_of(folder):
    return json.loads(pbem("status", folder, "--json").stdout)


def as_file(documents):
    return "---\n".join(map(write_document, documents))


def send(folder, *documents, status=0):
    return pbem("turn", folder, "-", given=as_file(documents), status=status)


def order(player, *orders, **more):
    return {"player": player, "orders": list(orders), **more}


@cache
def whole_game(players=PLAYERS, seed=1):
    """The documents of a self-played game, and the state after each."""
    documents, outcomes = zip(*play_game(players, seed), strict=True)
    return documents, [outcome.state for outcome in outcomes]


def until_operating():
    """The documents up to a company's first turn with a train."""
    documents, states = whole_game()

    def has_train(state):
        return state.waiting.kind == "operate" and getattr(state.operator(state.waiting.company), "trains", None)

    return documents[: 1 + next(turn for turn, state in enumerate(states) if has_train(state))]


def contents(folder):
    files = (path for path in folder.rglob("*") if ".git" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes() for path in files}


def git(folder, *words):
    return subprocess.run(["git", *words], cwd=folder, check=True, capture_output=True, encoding="utf-8").stdout
