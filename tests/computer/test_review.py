"""The chances, and the turns that a review picks out."""

import pytest

from engine import new_game, play
from pbem.computer import advise
from pbem.computer.chances import chances
from pbem.computer.review import Review
from tests.computer import endings
from tests.page import games
from tests.records import EXAMPLE


def reviewed(start, documents):
    turns, state = [], start
    for document in documents:
        outcome = play(state, document)
        turns.append(outcome)
        state = outcome.state
    review = Review(start, turns)
    assert len(turns) <= len(list(review.work())) <= review.steps
    return review


@pytest.mark.parametrize("seats", [3, 7])
def test_all_start_even(seats):
    assert list(chances(new_game(list("ABCDEFG"[:seats]))).values()) == pytest.approx([1 / seats] * seats)


@pytest.mark.parametrize("turn", [100, 220, 340])
def test_cash_betters_a_chance(turn):
    state = games.state(EXAMPLE, turn)
    richer = state.copy()
    richer.players["Bob"].cash += 400
    assert sum(chances(state).values()) == pytest.approx(1)
    assert chances(richer)["Bob"] > chances(state)["Bob"]


def test_a_ruinous_bid_costs_at_once():
    review = reviewed(
        new_game(["Ann", "Bob", "Cy"]),
        [{"player": "Ann", "orders": [{"bid": 5}]}, {"player": "Bob", "orders": [{"bid": 400}]}],
    )
    [moment] = review.moments
    assert (moment.turn, moment.player, moment.played) == (2, "Bob", [{"bid": 400}])
    assert moment.loss > 0.15
    assert review.chances[2]["Bob"] < 0.15 < review.chances[1]["Bob"]


def test_a_late_withholding_is_explained_by_the_dividend_alone():
    start, documents = endings.start(), endings.blundered()
    review = reviewed(start, documents)
    moment = review.moments[0]
    assert (moment.turn, moment.better) == (1, advise(start)["orders"])
    assert {"dividend": "withhold"} in moment.played
    assert any(reason.startswith("Pay out") for reason in moment.reasons)
    assert not any(reason.startswith("Run the best") for reason in moment.reasons)
    assert len(review.chances) == endings.TURNS + 1
    assert sorted(review.chances[-1].values()) == [0, 0, 0, 1]


def test_the_computers_own_turns_cost_nothing():
    start = state = games.state(EXAMPLE, 240)
    documents = []
    for _ in range(3):
        documents.append(advise(state))
        state = play(state, documents[-1]).state
    assert reviewed(start, documents).moments == []
