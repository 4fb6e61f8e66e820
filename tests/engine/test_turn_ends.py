"""Where a turn ends, and when the referee moves on without asking."""

import pytest

from engine import Illegal, play
from tests.engine.table import Opening, Table, happened


def running():
    return Table().tianjin().company("JHU", "2").company("BCR", "2", "Bob").operate("JHU")


def before_b2(bcr="Ann", trains="2 2 2+2 3"):
    """JHU's first 3+3 will put BCR over the limit."""
    return Table("B1", left=0).company("JHU", "3", cash=900).company("BCR", trains, bcr).operate("JHU")


def merging(cash=0):
    table = Table().tile("H6", 57, "SW NE").company("JGG", "2")
    return table.investor("A3", cash=cash, share="JGG").operate("A3")


@pytest.mark.parametrize("orders", ["", "pass", "run: best", "dividend: pay", "dividend: pay, pass, pass"])
def test_steps_left_out_take_their_default(orders):
    table = running()
    table.play(orders)
    assert (table.players["Ann"].cash, table.price("JHU"), table.waiting) == (508, 105, ("Bob", "operate", "BCR"))


def test_a_later_order_gives_the_steps_before_it_their_default():
    outcome = running().play("buy_train: 2")
    assert outcome.played == [{"run": [{"train": "2", "route": ["F10", "F8"]}]}, {"buy_train": 2}]
    assert happened(outcome, "DividendPaid") == [("DividendPaid", "JHU", 40, {"Ann": 8})]


@pytest.mark.parametrize(
    "orders",
    [
        "run: best, token: F10",
        "buy_train: 2, dividend: pay",
        "run: best, run: best",
        "pass, buy_train: 2",
        "pass, run: []",
    ],
)
def test_orders_out_of_step_or_after_the_turn_are_refused(orders):
    assert running().refuses(orders, "turn").path == ("orders", 1)


def test_a_duty_left_undone_refuses_the_document():
    assert Table().company("JHU").operate("JHU").refuses("run: best", "The 2-train costs ¥100").path == ("orders",)


def test_the_same_player_answers_in_the_same_document_and_goes_on():
    table = before_b2()
    table.play("buy_train: 3+3, discard: 2, buy_train: 3+3")
    assert (table.companies["JHU"].trains, table.waiting) == (("3", "3+3", "3+3"), ("Ann", "operate", "BCR"))


def test_an_unanswered_question_sets_later_orders_aside():
    table = before_b2()
    assert table.play("buy_train: 3+3, buy_train: 3+3").set_aside == [{"buy_train": "3+3"}]
    table.refuses("buy_train: 3+3", "Ann is to discard a train of BCR")
    table.refuses("pass", "An answer is needed")
    table.play("discard: 2, buy_train: 3+3")
    assert table.waiting == ("Ann", "operate", "BCR")


@pytest.mark.parametrize("director", ["Ann", "Bob"])
def test_an_answer_alone_ends_nobodys_turn(director):
    table = before_b2(director)
    table.each("buy_train: 3+3", "discard: 2")
    assert table.waiting == ("Ann", "operate", "JHU")


def test_another_players_answer_cannot_play_the_turn():
    table = before_b2("Bob")
    table.play("buy_train: 3+3")
    assert table.play("discard: 2, buy_train: 3+3, pass").set_aside == [{"buy_train": "3+3"}]
    assert (table.companies["JHU"].trains, table.waiting) == (("3", "3+3"), ("Ann", "operate", "JHU"))


def test_a_discard_meant_for_another_company_is_refused():
    table = before_b2()
    table.play("buy_train: 3+3")
    table.refuses("discard: 3", "These orders are for JHU", company="JHU")


@pytest.mark.parametrize("answer", ["discard: 2", "claim: P0", "home: N12.1", "merge_cash: owner"])
def test_a_stray_answer_does_not_remove_trains(answer):
    Table(P0="Ann").company("JHU", "2").operate("JHU", marker="JHU").refuses(answer, "is not a move for now")


def test_an_answer_to_what_the_end_of_the_turn_sets_off():
    table = Table("A2", P0="Ann").company("JHU", "2").operate("JHU", marker="JHU")
    table.play("run: best, claim: P0")
    assert (table.players["Ann"].cash, table.waiting) == (540, ("Ann", "stock", None))


def test_the_rockets_answer_after_a_turn_is_not_replayed_as_an_exchange_within_it():
    table = Table("B2", left=0, P7="Ann").company("JHU", "3").company("BCR", "3").operate("JHU", marker="JHU")
    assert table.play("run: best, pass, rocket: BCR", company="JHU").played[1:] == ["pass", {"rocket": "BCR"}]


def test_the_rockets_answer_may_name_the_company_that_gets_the_train():
    table = Table("B2", left=0, P7="Bob").company("JHU", "3").company("BCR", "3", "Bob").operate("JHU")
    table.play("buy_train: 4")
    table.play("rocket: BCR", company="BCR")
    assert table.companies["BCR"].trains == ("3", "4")


def test_a_home_is_chosen_in_the_document_that_ends_the_stock_round():
    table = Table().tile("N12", 235, "W").company("SCR", director="Cy", floated=False).stock()
    table.refuses("pass, home: N12.1", "comes after a pass")
    table.each("pass", "pass", "pass, home: N12.1")
    assert (table.status["companies"]["SCR"]["tokens"], table.waiting) == (["N12.1"], ("Cy", "operate", "SCR"))


def test_merge_answers_are_used_if_needed_and_else_ignored():
    answers = "merge_cash: company, merge_token: replace"
    apart, joined = merging(), merging()
    assert apart.play(answers).set_aside == []
    joined.play(f"lay: {{hex: G7, tile: 9}}, {answers}")
    assert apart.waiting == joined.waiting == ("Ann", "operate", "JGG")
    assert (list(apart.state.investors), joined.companies["JGG"].cash) == (["A3"], 540)


def test_an_answer_behind_an_unanswered_question_is_listed():
    table = merging()
    assert table.play("lay: {hex: G7, tile: 9}, merge_token: replace").set_aside == [{"merge_token": "replace"}]
    assert table.waiting == ("Ann", "merge_cash", "A3")


def test_merge_answers_are_listed_when_the_investors_turn_is_interrupted():
    table = Table().tile("P12", 6, "W NE").tile("O13", 8, "SW NW").company("SCR", "2", "Bob").investor("A6")
    outcome = table.operate("A6").play("lay: {hex: N12, tile: 235, exits: [SE]}, run: best, merge_cash: owner")
    assert outcome.set_aside == [{"run": "best"}, {"merge_cash": "owner"}]


def test_a_stock_round_sets_later_orders_aside_and_the_turn_waits():
    table = Table(left=1).company("JHU").operate("JHU")
    assert table.play("buy_train: 2, buy_train: 2+2").set_aside == [{"buy_train": "2+2"}]
    table.pass_stock_round()
    assert (table.companies["JHU"].trains, table.waiting) == (("2",), ("Ann", "operate", "JHU"))
    table.refuses("run: best", "too late")


def test_removing_the_8es_interrupts_the_turn_with_no_stock_round():
    table = Table("D1", left=0).company("JHU", "8", cash=1000).operate("JHU", marker="JHU")
    assert table.play("pass, buy_train: 10").set_aside == [{"buy_train": 10}]
    assert (table.status["phase"], table.waiting) == ("D2", ("Ann", "operate", "JHU"))
    table.play("buy_train: 10")
    assert table.status["on_sale"] == {"train": "10", "left": None}


def test_the_heading_must_fit():
    table = running()
    assert table.refuses("pass", "The next is turn 1", turn=2).path == ("turn",)
    assert table.refuses("pass", "Ann is to operate JHU", player="Bob").path == ("player",)
    assert table.refuses("pass", "These orders are for BCR", company="BCR").path == ("company",)
    with pytest.raises(Illegal, match="no `orders`"):
        play(table.state, {"player": "Ann"})


def test_a_whole_number_with_a_point_is_that_number():
    table = Table()
    table.players["Ann"].debt = 30
    table.stock().play("repay: 10.0")
    assert repr(table.players["Ann"].debt) == "20"


def test_a_bidder_who_cannot_afford_the_next_bid_is_not_asked():
    table = Opening()
    table.players["Bob"].cash = 100
    assert happened(table.play("bid: 100"), "Passed") == [("Passed", "Bob", "P0", True)]
    assert table.waiting.player == "Cy"


@pytest.mark.parametrize(("cash", "debt", "asked"), [(99, 0, "Cy"), (100, 0, "Bob"), (1, 9, "Bob"), (0, 9, "Cy")])
def test_a_stock_turn_with_nothing_to_do_is_not_asked(cash, debt, asked):
    table = Table().company("JHU", "2")
    table.players["Bob"].cash, table.players["Bob"].debt = cash, debt
    table.stock().play("pass")
    assert table.waiting.player == asked


@pytest.mark.parametrize(
    ("trains", "cash", "sister", "asked"),
    [
        ("2", 480, "Bob", "JHU"),
        ("2", 479, "Bob", "BCR"),
        ("2", 181, "Ann", "JHU"),
        ("2", 180, "Ann", "BCR"),
        ("2 2 2", 900, "Ann", "BCR"),
    ],
)
def test_a_resumed_turn_is_asked_only_if_a_train_can_be_bought(trains, cash, sister, asked):
    table = Table("B1", left=1, P5="Ann", P7="Ann").company("JHU", trains, cash=cash, permits="ABC")
    table.company("BCR", "3", sister).operate("JHU").play("buy_train: 3")
    table.pass_stock_round()
    assert table.waiting.company == asked


def test_an_investor_is_not_asked_from_b3_on():
    table = Table("B3").company("JHU", "4").investor("A3", "Bob", share="JHU").operate("JHU")
    table.play("pass")
    assert (table.waiting, table.state.operating_rounds) == (("Ann", "operate", "JHU"), 2)


def test_a_home_tile_with_one_city_is_not_asked():
    table = Table("C1").tile("N12", 8872, "SW W NW NE").company("SCR", floated=False, certificate=4, permits="C")
    table.stock()
    table.pass_stock_round()
    assert (table.status["companies"]["SCR"]["tokens"], table.waiting.kind) == (["N12"], "operate")


@pytest.mark.parametrize("answer", ["", ", discard: 2"])
def test_a_discard_among_trains_of_one_type_is_not_asked(answer):
    table = before_b2(trains="2 2 2 2")
    table.play(f"buy_train: 3+3{answer}")
    assert (table.companies["BCR"].trains, table.waiting) == (("2", "2", "2"), ("Ann", "operate", "BCR"))


def test_an_investor_with_no_cash_is_not_asked_about_it():
    table = merging()
    table.play("lay: {hex: G7, tile: 9}, run: []")
    assert table.waiting == ("Ann", "merge_token", "A3")


def test_a_token_that_cannot_be_replaced_is_not_asked_about():
    table = merging()
    table.companies["JGG"].tokens += (("A3", 0), ("Q7", 0))
    table.play("lay: {hex: G7, tile: 9}, merge_cash: company")
    assert table.waiting == ("Ann", "operate", "JGG")


def test_the_rockets_question_is_asked_even_with_one_answer():
    table = Table("B2", left=0, P7="Ann").company("JHU", "3").operate("JHU")
    table.play("buy_train: 4")
    assert table.waiting == ("Ann", "rocket", None)
