"""One reply for all of a player's turns in the round, and what the player is told about it."""

import pytest

from engine import Illegal, begin, upcoming
from tests.standing.table import ROUTINE, first_stock_round, positions, second_operating_round

LAY = {"lay": {"hex": "M3", "tile": 5, "rotation": 4}}


def operated(table):
    return [document.get("company") for document, _ in table.automatic]


def test_the_operators_still_to_come_are_those_who_are_asked():
    foreseen, compared = [], 0
    for state in positions(4, 2):
        if state.waiting.kind != "operate" or state.current.interrupted_by:
            foreseen = []
            continue
        if foreseen and foreseen[0] in (*state.investors, *state.companies) and state.phase != "B3":
            assert state.waiting.company == foreseen[0]
            compared += 1
        foreseen = upcoming.operators(state)
        assert state.waiting.company not in foreseen
    assert compared > 50
    assert upcoming.operators_of(second_operating_round().state, "Bob") == ["A2", "JHA"]
    assert upcoming.operators(first_stock_round().state) == []


def test_a_later_turn_can_be_tried_out():
    state = second_operating_round().state
    assert begin(upcoming.on_turn(state, "BCR")).then(LAY).state.tiles["M3"] == ("5", 4)
    assert state.waiting.company == "A1"
    with pytest.raises(Illegal, match="SCR does not operate"):
        upcoming.on_turn(state, "SCR")


@pytest.mark.parametrize(("in_words", "kept"), [(True, ["A2", "JHA"]), (False, ["A2"])])
def test_words_leave_the_plans_for_other_operators_alone(in_words, kept):
    table = second_operating_round()
    table.send("Bob", next={"JHA": [ROUTINE]}, in_words=in_words)
    table.send("Bob", next={"A2": [ROUTINE]}, in_words=in_words)
    assert list(table.held("Bob")["next"]) == kept


def test_the_answer_names_the_round():
    table = second_operating_round()
    table.send("Ann", "pass", next={"A1": [ROUTINE], "BCR": [ROUTINE]}, stock=["pass"], operate={"SCR": ROUTINE})
    assert table.book.in_words(table.state, "Ann") == [
        "pass for the rest of the round",
        "A1 next turn: run",
        "BCR next turn: run and pay",
        "SCR every turn: run and pay",
    ]
    assert table.book.remarks(table.state, "Ann") == [
        "The stock orders are for stock round 2.",
        "The orders for A1 start in operating round 3.",
        "The orders for BCR start in operating round 2.",
    ]


def test_a_plan_that_would_fail_is_warned_of_and_kept():
    table = second_operating_round()
    table.send("Ann", next={"BCR": [[{"buy_train": 3}]]}, in_words=True)
    [warning] = table.book.obstacles(table.state, "Ann")
    assert "could not be played: BCR next turn: buy a 3-train. The bank sells trains in order" in warning
    assert "BCR" in table.held("Ann")["next"]
    table.send("Ann", next={"BCR": [[LAY]]}, in_words=True)
    assert table.book.obstacles(table.state, "Ann") == []
    table.stand_in_until("operate", "JHA")
    assert table.state.tiles["M3"] == ("5", 4)


@pytest.mark.parametrize(("in_words", "always", "stops"), [(True, False, 1), (True, True, 0), (False, False, 0)])
def test_a_next_in_words_stops_as_operate_does(in_words, always, stops):
    table = second_operating_round()
    table.send("Bob", next={"JHA": [ROUTINE]}, in_words=in_words, always=always)
    assert len(table.book.obstacles(table.state, "Bob")) == stops
    table.stand_in_until("operate", "BCR").send(
        "Ann", "pass", next={"BCR": [ROUTINE]}, in_words=in_words, always=always
    )
    assert ("would remove the bank's 2-trains" in table.told("Bob")) == stops
    if stops:
        table.send("Bob", "pass")
    assert ("for BCR have stopped. A stock round has opened" in table.told("Ann")) == stops
    assert ("next" in table.held("Ann")) != stops


def test_an_undo_leaves_awake_the_orders_that_it_does_not_concern():
    table = second_operating_round()
    before = table.state
    table.send("Cai", operate={"A3": ROUTINE})
    table.send("Ann", "pass", operate={"A1": ROUTINE})
    table.send("Bob", next={"JHA": [ROUTINE]})
    table.book.go_back(before.turn, {"Ann"})
    assert ["They sleep" in str(table.book.remarks(before, name)) for name in ("Ann", "Bob", "Cai")] == [1, 1, 0]
    table.state = before
    table.go_on()
    assert table.state == before
    table.stand_in_until("operate", "BCR")
    assert operated(table) == ["A3"]
