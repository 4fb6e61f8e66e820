"""One test for each place, marked (≠) in docs/rules.md, where 18xx.games does otherwise."""

from tests.engine.table import Opening, Table, happened


def test_the_next_player_opens_after_a_lot_that_went_free():
    table = Opening()
    table.each("pass", "pass", "pass")
    assert (table.players["Ann"].privates, table.players["Ann"].cash) == (("P0",), 600)
    assert (table.waiting.player, table.state.auction.lot) == ("Bob", "P1")


def test_a_bid_is_a_multiple_of_5():
    Opening().refuses("bid: 12", "multiple of 5, such as 10 or 15")


def test_nobody_founds_while_in_debt():
    table = Table()
    table.players["Ann"].debt = 30
    found = "found: {company: JHA, price: 70, certificate: 20, permits: ABC}"
    table.stock().refuses(found, "owes ¥30")
    table.play(f"repay: all, {found}")
    assert table.players["Ann"].cash == 500 - 30 - 140


def test_founding_can_bring_the_second_capital():
    table = Table("B1").investor("A1").stock()
    table.play("found: {company: JHA, price: 70, certificate: 40, permits: B}")
    assert (table.companies["JHA"].cash, table.companies["JHA"].floated) == (350, False)


def test_the_bonus_is_paid_with_no_route():
    table = Table().company("JHU", "2", row=1, column=5).operate("JHU")
    table.play("pass")
    assert (table.players["Ann"].cash, table.price("JHU")) == (510, 115)


def test_the_markers_company_with_no_train_may_decline_and_buy_the_next_type():
    table = Table().company("JHU").operate("JHU", marker="JHU")
    table.play("pass")
    table.pass_stock_round()
    table.refuses("pass", "The 2+2-train costs ¥180")
    table.play("buy_train: 2+2")
    assert table.companies["JHU"].trains == ("2+2",)


def test_a_stock_round_brought_by_the_rocket_does_not_suspend_the_removal():
    table = Table(left=1, P7="Ann").company("JHU").operate("JHU", marker="JHU")
    table.play("rocket: JHU")
    table.pass_stock_round()
    assert happened(table.play("pass"), "TrainRemoved") == [("TrainRemoved", "2+2")] * 5


def test_discards_and_the_rocket_are_settled_before_the_stock_round():
    table = Table("B2", left=0, P7="Bob").company("JHU", "3").company("BCR", "3 3 3+3", "Bob")
    table.operate("JHU", marker="JHU").play("pass")
    assert (table.waiting, table.status["round"]) == (("Bob", "rocket", None), "operating")
    table.play("rocket: BCR")
    assert (table.waiting, table.status["round"]) == (("Bob", "discard", "BCR"), "operating")
    table.play("discard: 3")
    assert (table.companies["BCR"].trains, table.status["round"]) == (("3", "3+3", "4"), "stock")


def test_an_investors_token_is_not_replaced_where_the_company_has_one():
    table = Table("B1").tile("H6", 14, "SW W NE E").company("JGG", "2", also=["H6"]).investor("A3", share="JGG")
    table.operate("A3").play("merge_token: replace")
    assert table.status["companies"]["JGG"]["tokens"] == ["F8.1", "H6"]
    assert (table.state.investors, table.waiting) == ({}, ("Ann", "operate", "JGG"))


def test_in_the_takeover_a_director_may_not_sell_even_for_a_train():
    table = Table("B3", cash=0).company("JHU", holdings={"Ann": 5}, cash=0)
    table.company("BCR", "4", "Bob", holdings={"Bob": 2, "Ann": 1}).operate("JHU")
    table.refuses("sell: {company: JHU, shares: 1}, buy_train: 4", "a director may not sell")
    table.play("sell: {company: BCR, shares: 1}, buy_train: 4")
    assert table.players["Ann"].debt == 205 + 103


def test_every_unmerged_investor_is_paid_out_and_leaves():
    table = Table("D3").company("JHU", "10")
    for name, owner, cash in [("A1", "Ann", 104), ("A2", "Bob", 200), ("A3", "Cy", 300)]:
        table.investor(name, owner, cash=cash, share="JHU")
    table.state.last_round = 1
    table.operate("JHU", marker="JHU").play("pass")
    assert [player["worth"] for player in table.status["players"].values()] == [520 + 2 * 95, 540, 560]
    assert table.status["investors"] == {}
