"""The figures in the computer's reasons, beside what the turn then earns."""

import re

import pytest

from engine import begin, income
from pbem.computer import advise, explain
from tests.engine.table import Table
from tests.page import games
from tests.records import EXAMPLE


def test_a_tile_that_earns_less_now_names_the_trade():
    table = Table().company("SCR").investor("A6", share="SCR").operate("A6")
    why = explain(table.state)[1][0]
    assert "run stays at ¥0. That gives up ¥40 now, which building in" in why


def test_a_merger_that_is_put_off_is_named():
    table = Table().company("SCR", "2").investor("A6", share="SCR").tile("P12", 6, "NE SE").tile("N12", 235, "SE")
    table.companies["SCR"].tokens = (("N12", 0),)
    assert "A merger now would end A6's earnings early" in explain(table.operate("A6").state)[1][0]


@pytest.mark.parametrize("turn", [97, 172, 299])
def test_a_figure_for_this_turns_run_is_the_real_one(turn):
    state = games.state(EXAMPLE, turn)
    document, reasons = explain(state)
    assert document == advise(state)
    so_far = begin(state)
    for order in document["orders"]:
        so_far = so_far.then(order) if order.keys() & {"lay", "token"} else so_far
    stated = re.findall(r"This turn's run (?:stays at|goes from ¥\d+ to) ¥(\d+)", " ".join(reasons))
    assert int(stated[-1]) == income.best_run(so_far.state, state.waiting.company).revenue
    assert "adds about" not in " ".join(reasons)


def test_a_tie_is_called_one():
    table = Table(cash=100).company("JHA", "2", "Bob").company("JHU", "2", "Cy").stock()
    assert "is about as good" in explain(table.state)[1][-1]
