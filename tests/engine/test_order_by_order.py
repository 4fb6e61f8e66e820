"""`begin`, `then` and `finish` against `play`, and `moves` against both."""

from random import Random

import pytest

from engine import begin, new_game, play, saving, split
from engine.board import turned
from engine.questions import QUESTIONS
from engine.refusal import allows
from tests.records import EXAMPLE, NAMES, needs_records, record
from tools.selfplay import quick_search

SEATS = ["Ann", "Bob", "Cy", "Dee", "Eve", "Fay", "Gus"]
# Left to pure chance, players sell all that they buy, and the auction and the stock rounds hardly end.
WEIGHTS = {"pass": 3, "buy": 6, "found": 3, "sell": 0.5, "lay": 6, "buy_train": 2}


def any_move(dice, listed):
    kinds = sorted({split(move.order)[0] for move in listed})
    [kind] = dice.choices(kinds, [WEIGHTS.get(kind, 1) for kind in kinds])
    return dice.choice([move for move in listed if split(move.order)[0] == kind])


def walk(seed, tries_all):
    """A whole game of random moves. At that share of its points, every listed move is tried."""
    dice, state = Random(seed), new_game(SEATS[: 3 + seed % 5])
    while state.waiting:
        turn = begin(state, quick_search)
        assert turn.state == state
        while not turn.over:
            of_a_kind = turn.moves(kind := dice.choice([*WEIGHTS, *QUESTIONS, "token"]))
            listed = turn.moves()
            assert of_a_kind == [move for move in listed if split(move.order)[0] == kind]
            assert listed, "a dead end"
            if dice.random() < tries_all:
                assert all(turn.then(move.order).orders[-1] == move.order for move in listed)
            if any(move.order == "pass" for move in listed):
                assert allows(turn.finish)
            turn = turn.then(any_move(dice, listed).order)
        assert turn.moves() == []
        outcome = turn.finish()
        assert outcome == play(state, {"player": turn.player, "orders": turn.orders}, quick_search)
        assert not outcome.set_aside
        assert play(state, {"player": turn.player, "orders": outcome.played}).state == outcome.state
        state = saving.from_json(saving.to_json(outcome.state))
    return state


def test_a_random_walk_reaches_the_end():
    assert walk(0, tries_all=0.05).stage == "finished"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 6))
def test_every_move_of_a_random_walk_is_accepted(seed):
    assert walk(seed, tries_all=1).stage == "finished"


def in_essence(turn, order):
    """Without amounts, equal rotations and written-out routes."""
    kind, value = split(order)
    if kind in ("bid", "repay", "run"):
        return kind
    if kind == "buy_train" and isinstance(value, dict):
        return kind, str(value["train"]), value["from"]
    if kind == "lay":
        tile = turned(str(value["tile"]), value["rotation"])
        return kind, value["hex"], tile.name, {*map(frozenset, tile.track), *(stop.exits for stop in tile.stops)}
    if kind in ("found", "token"):
        return turn.then(order).events[-2:]
    return kind, value if isinstance(value, dict) else str(value)


@pytest.mark.parametrize("name", [EXAMPLE, *(pytest.param(name, marks=needs_records) for name in NAMES)])
def test_a_record_is_made_of_listed_moves(name):
    players, turns = record(name)
    state = new_game(players)
    for document in (each["order"] for each in turns):
        turn = begin(state, quick_search, company=document.get("company"))
        for order in document["orders"]:
            alike = [move.order for move in turn.moves(split(order)[0])]
            assert in_essence(turn, order) in (in_essence(turn, other) for other in alike), (state.turn + 1, order)
            turn = turn.then(order)
        whole = play(state, document, quick_search)
        assert turn.finish() == whole
        state = saving.from_json(saving.to_json(whole.state))
