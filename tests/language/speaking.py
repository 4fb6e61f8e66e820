"""Positions of our own games, and what becomes of words in them."""

import json
from datetime import date
from functools import cache

from engine import new_game, play
from pbem import menu
from pbem.language.doubt import Doubt
from pbem.language.reader import understand
from pbem.notation import Sheet
from tests.records import EXAMPLE, record

TODAY = date(2026, 12, 30)


@cache
def positions(name=EXAMPLE):
    players, turns = record(name)
    states = [new_game(players)]
    for turn in turns:
        states.append(play(states[-1], turn["order"]).state)
    return states


def read(state, *texts, player=None, language="en"):
    """What comes of the last text. Each answers the question about the one before."""
    question, names = None, {name: name for name in state.players}
    for text in texts:
        options = {"defaults": {"player": player or state.waiting.player}, "question": question, "today": TODAY}
        result = next(understand(text, lambda: state, names, language=language, **options), None)
        question = json.loads(json.dumps(result.question())) if isinstance(result, Doubt) else None
    return result


def meant(state, *texts, **who):
    result = read(state, *texts, **who)
    assert isinstance(result, Sheet), (texts, result)
    return {key: value for key, value in result.data.items() if key != "player"}


def played(state, *texts):
    return menu.turn_words(meant(state, *texts)["orders"])


def offered(state, *texts):
    """The turns, in their order."""
    result = read(state, *texts)
    assert isinstance(result, Doubt), result
    return list(dict.fromkeys(menu.turn_words(one["orders"]) for one in result.readings if "orders" in one))
