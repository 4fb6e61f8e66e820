"""The recorded games, and a row of results."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from engine import State, new_game, play

SHARED = Path(__file__).resolve().parents[2] / "shared"
GAMES = SHARED / "games"


class Result(NamedTuple):
    what: str
    measured: str
    target: str
    met: bool


def under(what: str, value: float, limit: float, unit: str, note: str = "") -> Result:
    return Result(what, f"{value:.3g} {unit}{note}", f"under {limit:g} {unit}", value < limit)


def record(name: str) -> tuple[list[str], list[dict[str, Any]]]:
    """The players in seat order, and the documents."""
    head, *turns = map(json.loads, (GAMES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines())
    return head["players"], [turn["order"] for turn in turns]


def replay(players: list[str], documents: list[dict[str, Any]]) -> State:
    state = new_game(players)
    for document in documents:
        state = play(state, document).state
    return state
