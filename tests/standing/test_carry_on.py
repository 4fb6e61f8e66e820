"""Orders that stop and come back: by `carry on`, and by a take-back."""

import pytest

from pbem.standing.book import Book
from tests.standing.table import ROUTINE, Table, founding, once, sale, second_operating_round, second_stock_round

EVERYTHING = {"operate": {"A1": [{"run": "best"}], "BCR": ROUTINE}}


def stopped_by_a_stock_round():
    table = second_operating_round().stand_in_until("operate", "JHA")
    table.send("Ann", operate_all=ROUTINE)
    assert table.held("Ann") == EVERYTHING
    table.send("Bob", "pass")
    assert (table.held("Ann"), table.book.stopped(table.state, "Ann")) == ({}, EVERYTHING)
    return table


def test_carry_on_puts_back_all_that_stopped_since_the_player_last_wrote():
    table = stopped_by_a_stock_round()
    table.send("Ann", carry_on=True)
    assert table.held("Ann") == EVERYTHING


def test_carry_on_twice_reaches_no_further_back_until_the_later_orders_have_had_their_day():
    table = stopped_by_a_stock_round().stand_in_until("stock")
    table.send("Ann", stock=["pass"])
    table.rule(players={"Bob": {"cash": 400}})
    for _ in range(2):
        table.send("Ann", carry_on=True)
        assert table.held("Ann") == {"stock": ["pass"]}
    while table.state.stock_round:
        table.stand_in()
    assert table.book.stopped(table.state, "Ann") == EVERYTHING


@pytest.mark.parametrize("word", [None, {"operate": None}, {"operate": {"A1": None, "BCR": None}, "in_words": True}])
def test_what_is_cancelled_does_not_come_back(word):
    table = stopped_by_a_stock_round()
    table.book.give(table.state, "Ann", word)
    table.book.go_back(0, ())
    table.send("Ann", carry_on=True)
    assert table.held("Ann") == {}


def test_a_turn_by_hand_takes_the_place_of_the_first_that_stopped():
    table = second_stock_round()
    table.send("Bob", stock=[once({"buy": "BCR"}), once("pass")])
    table.send("Ann", founding("SCR"))
    table.send("Bob", {"buy": "SCR"}, carry_on=True)
    assert table.held("Bob") == {"stock": [once("pass")]}


def test_carry_on_accepts_the_removal_that_stopped_them():
    table = second_operating_round().stand_in_until("operate", "JHA")
    table.send("Bob", operate={"JHA": ROUTINE})
    assert table.automatic == []
    table.send("Bob", carry_on=True)
    assert table.state.bank_trains["2"] == 0


def test_carry_on_passes_on_the_lot_that_is_offered_again():
    table = Table()
    for player in table.state.seats:
        table.send(player, bid={"others": "pass"})
    asked = table.state.waiting.player
    table.send(asked, carry_on=True)
    assert table.state.waiting.player != asked


@pytest.mark.parametrize("always", [False, True])
def test_a_ruling_is_news_for_every_kind_of_order(always):
    table = second_operating_round()
    orders = {"stock": ["pass"], "next": {"JHA": [ROUTINE]}, "operate": {"A2": [{"run": "best"}]}}
    table.send("Bob", **orders, always=always)
    table.rule(players={"Cai": {"cash": 400}})
    assert table.book.stopped(table.state, "Bob") == ({} if always else orders)
    assert ("made a ruling" in table.told("Bob")) != always


def test_a_take_back_restores_what_the_undone_turns_stopped_or_used_up():
    table = second_stock_round()
    start = table.state
    table.send("Bob", stock=[once({"buy": "BCR"}), "pass"], always=True)
    table.send("Cai", stock=["pass"])
    table.send("Ann", founding("SCR"))
    table.send("Cai", "pass")
    table.take_back("Ann", start)
    table.send("Ann", "pass")
    assert (table.played("Bob"), table.played("Cai")) == ([[{"buy": "BCR"}]], [["pass"]])


def test_a_take_back_leaves_stopped_what_an_earlier_turn_stopped():
    table = second_stock_round()
    table.send("Cai", stock=["pass"])
    table.send("Ann", founding("SCR"))
    kept = table.state
    table.send("Bob", "pass")
    table.take_back("Bob", kept)
    assert table.held("Cai") == {}


def test_a_take_back_keeps_newer_orders_and_restores_the_others():
    table = second_operating_round().stand_in_until("operate", "JHA")
    start = table.state
    table.send("Ann", operate_all=ROUTINE)
    table.send("Bob", "pass")
    table.send("Ann", operate={"BCR": [{"dividend": "withhold"}]}, in_words=True)
    table.take_back("Bob", start)
    assert table.held("Ann") == {"operate": {"A1": [{"run": "best"}], "BCR": [{"dividend": "withhold"}]}}


def test_whole_turns_whose_first_is_taken_back_wait_for_carry_on():
    table = second_stock_round()
    start, row = table.state, [once({"buy": "BCR"}), once(sale("JHA"))]
    table.send("Ann", stock=row)
    table.take_back("Ann", start)
    assert (table.automatic, table.book.stopped(start, "Ann")) == ([], {"stock": row})


@pytest.mark.parametrize(("notes", "plays"), [({}, True), ({"suspended": True}, False), ({"turn_asked": 1}, False)])
def test_a_plan_that_is_stored_as_keys_with_notes_goes_on(notes, plays):
    table = second_operating_round()
    orders = {"stock": ["pass"], "next": {"BCR": [ROUTINE]}, "operate": {"A1": [{"run": "best"}]}, "always": True}
    stored = orders | {"given": 30, "stock_round": 2, "operate_since": 1, "next_in_words": ["BCR"]} | notes
    table.book = Book({"Ann": stored})
    assert table.held("Ann") == orders
    table.go_on()
    assert bool(table.automatic) == plays
