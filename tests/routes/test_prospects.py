"""The revenue after each tile and token, against a fresh search."""

from itertools import islice

import pytest

from engine import begin, income, split
from engine.prospects import earnings
from pbem.menu import memory
from tools.selfplay import play_game, quick_search


def operating_turns(seed):
    for _, outcome in play_game(["Ann", "Bob", "Cy", "Dee"], seed, wild=True):
        if outcome.state.waiting and outcome.state.waiting.kind == "operate":
            yield begin(outcome.state, quick_search)


def fresh(turn):
    """What `pbem routes` says after each move."""
    builds = (move.order if split(move.order)[0] in ("lay", "token") else None for move in turn.moves())
    name = turn.state.current.operator
    return [order and (income.best_run(turn.then(order).state, name).revenue, True) for order in builds]


@pytest.mark.parametrize(
    ("seed", "every"), [(1, 9), *(pytest.param(seed, 1, marks=pytest.mark.slow) for seed in (2, 3, 4))]
)
def test_each_revenue_is_that_of_a_fresh_search(seed, every):
    gains = 0
    for turn in islice(operating_turns(seed), 0, None, every):
        found = memory.earnings(turn)
        assert found == fresh(turn), turn.state.turn
        gains += len(set(found) - {None}) > 1
    assert gains


def test_with_no_effort_a_figure_is_marked_and_never_too_high():
    unproven = 0
    for turn in islice(operating_turns(1), 60, None, 5):
        hasty = earnings(turn.state, [move.order for move in turn.moves()], effort=0)
        for guess, exact in zip(hasty, memory.earnings(turn), strict=True):
            assert guess == exact or (not guess.proven and guess.revenue <= exact.revenue)
            unproven += guess != exact
    assert unproven


def test_a_position_is_searched_once(monkeypatch):
    turn = next(operating_turns(1))
    first = memory.earnings(turn)
    monkeypatch.setattr(memory, "prospects", None)
    assert memory.earnings(begin(turn.state.copy())) == first
