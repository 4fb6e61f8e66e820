import copy

import pytest

from engine import Illegal, play
from pbem.standing.book import Book
from tests.standing.table import ROUTINE, Table, first_stock_round, founding, second_operating_round

LAY = {"lay": {"hex": "N14", "tile": 9, "exits": ["W", "E"]}}


@pytest.mark.parametrize(
    ("standing", "path", "words"),
    [
        ({"stock": ["pass", {"buy": "BCR"}]}, ("stock", 1), "Put `pass` last"),
        ({"stock": ["pass", {"once": ["pass"]}]}, ("stock", 1), "Put `pass` last"),
        ({"stock": [{"once": [LAY]}]}, ("stock", 0), "can only sell, repay"),
        ({"stock": [{"once": ["pass"], "buy": "JHA"}]}, ("stock", 0), "not both"),
        ({"operate_all": [{"buy_train": "2"}]}, ("operate_all", 0), "is an investor, which"),
        ({"operate": {"JHA": ROUTINE}}, ("operate", "JHA"), "run by Bob. Ann gives the orders for: A1 and BCR"),
        ({"next": {"A6": [ROUTINE]}}, ("next", "A6"), "not in the game"),
        ({"operate": {"BCR": [{"buy": "JHA"}]}}, ("operate", "BCR", 0), "BCR's turn has only"),
        ({"operate": {"A1": [{"token": "F10"}]}}, ("operate", "A1", 0), "is an investor, which"),
        ({"operate": {"BCR": ROUTINE[::-1]}}, ("operate", "BCR", 1), "goes in this order"),
        ({"operate": {"BCR": [ROUTINE[0]] * 2}}, ("operate", "BCR", 1), "one run"),
        ({"operate": {"BCR": ["pass", LAY]}}, ("operate", "BCR", 1), "after the pass"),
        ({"next": {"BCR": [[LAY], [LAY, {"token": "A2.1"}]]}}, ("next", "BCR", 1, 1), "no hex A2"),
        ({"next": {"BCR": [[{"run": [{"train": 2, "route": ["M3", "M4"]}]}]]}}, ("next", "BCR", 0, 0), "no hex M4"),
        ({"next": {"BCR": [[{"sell": {"company": "BCR", "shares": 1}}]]}}, ("next", "BCR", 0, 0), "never sell"),
        ({"next": {"BCR": [[{"rocket": "JHA"}]]}}, ("next", "BCR", 0, 0), "its own turn"),
        (
            {"operate": {"BCR": [{"buy_train": {"train": "2", "from": "BCR", "price": 5}}]}},
            ("operate", "BCR", 0),
            "another",
        ),
    ],
)
def test_a_wrong_order_is_refused_with_its_path_and_the_old_ones_stand(standing, path, words):
    state, book = second_operating_round().state, Book()
    book.give(state, "Ann", {"operate": {"BCR": ROUTINE}, "stock": ["pass"]})
    old = copy.deepcopy(book.data)
    with pytest.raises(Illegal, match=words) as refusal:
        book.give(state, "Ann", {"always": True} | standing)
    assert refusal.value.path == ("standing", *path)
    assert book.data == old


@pytest.mark.parametrize("first", [{"buy_train": "4"}, "pass"])
def test_answers_to_what_a_turn_sets_off_may_be_given_in_advance(first):
    book, turn = Book(), [first, {"discard": "3"}, {"rocket": "JHA"}]
    book.give(Table().state, "Ann", {"next": {"BCR": [turn]}})
    assert book.in_force(Table().state, "Ann") == {"next": {"BCR": [turn]}}


def test_each_key_replaces_its_own_earlier_value_and_null_cancels():
    state, book = Table().state, Book()

    def after(standing):
        book.give(state, "Ann", standing)
        return book.in_force(state, "Ann")

    after({"bid": {"P4": 90}, "investor": ["A4"], "operate": {"SCR": ROUTINE}})
    both = {"JHA": ROUTINE, "JHU": ROUTINE}
    assert after({"bid": {"P6": 200}, "operate": both}) == {"bid": {"P6": 200}, "investor": ["A4"], "operate": both}
    assert after({"bid": None, "operate": {"JHU": None}}) == {"investor": ["A4"], "operate": {"JHA": ROUTINE}}
    assert after(None) == {}


def test_orders_for_a_company_lost_by_the_same_file_are_dropped_and_not_refused():
    table = first_stock_round()
    table.state.stock_rounds, table.state.players["Bob"].shares = 2, {"BCR": 2}
    table.send("Ann", {"sell": {"company": "BCR", "shares": 1}}, operate={"BCR": ROUTINE})
    assert (table.state.companies["BCR"].director, table.held("Ann")) == ("Bob", {})


def test_after_an_undo_orders_sleep_until_their_own_player_writes_and_stock_orders_until_carry_on():
    table = second_operating_round()
    for player, investor in zip(("Ann", "Bob", "Cai"), ("A1", "A2", "A3"), strict=True):
        table.book.give(table.state, player, {"operate": {investor: ROUTINE}, "stock": ["pass"]})
    table.book.suspend()
    table.go_on()
    table.stand_in()
    table.send("Bob", "pass")
    assert table.automatic == []
    table.send("Cai", always=False)
    assert [document["player"] for document, _ in table.automatic] == ["Cai"]
    assert table.book.stopped(table.state, "Cai") == {"stock": ["pass"]}


def test_a_seat_that_is_handed_over_starts_with_none():
    table = Table()
    table.send("Bob", bid={"P0": 50})
    table.book.clear("Bob")
    table.send("Ann", "pass")
    assert table.automatic == []


def test_nothing_that_others_see_holds_a_limit():
    table = Table()
    table.send("Bob", bid={"P0": 385, "P1": 375}, next={"SCR": [[LAY]]})
    table.send("Cai", bid={"others": "pass"})
    table.send("Ann", bid={"others": 15})
    assert table.state.players["Bob"].privates == ("P0", "P1")
    seen = [table.automatic, table.notices, table.held("Ann")]
    assert [secret for secret in ("385", "375", "N14") if secret in repr(seen)] == []
    assert "385" in repr(table.book.data["Bob"])


def test_notices_use_the_names_now_shown():
    state, book, show = first_stock_round().state, Book(), {"Ann": "Zoe", "Bob": "Yan", "Cai": "Xi"}.get
    book.give(state, "Bob", {"stock": ["pass"]})
    document = {"player": "Ann", "orders": [founding("JHA")]}
    assert "Zoe founded JHA" in book.observe(state, document, play(state, document), show)[0].text
    state.players["Ann"].cash = 5
    book.give(state, "Ann", {"stock": [{"buy": "BCR"}]})
    assert "Zoe has ¥5" in book.next_turn(state, show=show)[1][0].text
