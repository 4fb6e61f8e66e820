"""The positions that other referees have got wrong. Those on routes are in tests/routes."""

from tests.engine.table import Table, happened, reloaded


def test_the_rocket_takes_the_second_4_when_the_4s_are_removed():
    table = Table("B2", left=0, P7="Ann").company("JHU", "3").operate("JHU", marker="JHU")
    outcome = table.play("pass, rocket: JHU")
    removed = ("TrainRemoved", "4")
    assert happened(outcome, "TrainRemoved", "PhaseStarted", "RocketUsed", "StockRoundOpened") == [
        removed,
        ("PhaseStarted", "B3"),
        ("RocketUsed", "Ann", "JHU", "4"),
        *[removed] * 3,
        ("StockRoundOpened", 3),
    ]


def test_a_save_between_any_two_steps_of_a_rocket_exchange_plays_on():
    table = Table("B2", left=0, P7="Bob").company("JHU", "3", cash=900).company("BCR", "3 3 3+3", "Bob").operate("JHU")
    for orders in ("buy_train: 4", "rocket: BCR", "discard: 3+3", "pass"):
        table.play(orders)
        table.state = reloaded(table.state)
    assert (table.companies["BCR"].trains, table.waiting) == (("3", "3", "4"), ("Bob", "operate", "BCR"))
    assert table.status["on_sale"] == {"train": "4", "left": 3}


def test_a_company_with_no_train_and_no_permit_takes_the_rocket_and_runs_it():
    table = Table(P7="Ann").tianjin().company("JHU", permits="BCD").operate("JHU")
    table.play("rocket: JHU, dividend: withhold")
    assert table.companies["JHU"].cash == 540


def test_no_float_for_a_director_who_reaches_the_percentage_and_then_sells():
    table = Table("B1").company("BCR", "3", "Bob").company("JHU", floated=False).stock()
    table.each("buy: JHU", "pass", "pass", "sell: {company: JHU, shares: 1}")
    table.pass_stock_round()
    assert not table.companies["JHU"].floated


def test_the_second_8e_is_not_removed():
    table = Table("D2", left=1).company("JHU", "8").operate("JHU", marker="JHU")
    table.play("pass")
    assert table.status["on_sale"] == {"train": "8E", "left": 1}


def test_the_game_ends_with_the_markers_company_though_it_has_nothing_to_do():
    table = Table("D3").company("JHU", "10 10", permits="ABC", cash=0).company("BCR", "10", "Bob")
    table.state.last_round = 1
    table.operate("JHU", marker="JHU").play("pass")
    assert (table.status["round"], table.waiting) == ("finished", None)


def test_a_company_buys_again_with_a_second_capital_from_the_stock_round():
    table = Table("B1", left=1).company("JHU", cash=180, holdings={"Ann": 4}, second_capital=False).operate("JHU")
    table.each("buy_train: 3", "buy: JHU")
    table.pass_stock_round()
    table.play("buy_train: 3+3")
    assert (table.companies["JHU"].trains, table.companies["JHU"].cash) == (("3", "3+3"), 200)


def test_a_sisters_2r_does_not_meet_the_duty():
    table = Table("C2").company("JHU").company("BCR", "6 2R").operate("JHU")
    deal = "buy_train: {train: 2R, from: BCR, price: 1}"
    table.refuses(deal, "other than a 2R")
    table.play(f"{deal}, buy_train: 6")
    assert table.companies["JHU"].trains == ("6", "2R")


def test_after_the_exchange_reopens_investors_stay_idle_and_can_merge():
    table = Table("C2").tile("H6", 57, "SW NE").company("JGG", "6").investor("A3", cash=10, share="JGG")
    table.operate("JGG").play("lay: {hex: G7, tile: 9}")
    assert (table.waiting, table.state.investors["A3"].cash) == (("Ann", "merge_cash", "A3"), 10)


def test_p4_makes_a_river_free_for_an_investor_with_no_cash():
    lay = "lay: {hex: H4, tile: 9, exits: [W, E]}"
    tables = [Table(P4=owner).tile("H6", 57, "W E").company("JHU").investor("A3") for owner in ("Ann", "Bob")]
    assert happened(tables[0].operate("A3").play(lay), "TileLaid") == [("TileLaid", "A3", "H4", "9", 1, 0, False)]
    tables[1].operate("A3").refuses(lay, "costs ¥20")


def test_the_owner_decides_the_cash_and_the_director_the_token():
    table = Table().tile("H6", 57, "SW NE").tile("G7", 9, "SW NE").company("JGG", "2", "Bob")
    table.investor("A3", "Ann", share="JGG").operate("A3").play("merge_cash: owner, merge_token: discard")
    assert (table.players["Ann"].cash, table.waiting) == (500 + 50 + 8, ("Bob", "merge_token", "A3"))
    table.play("merge_token: replace")
    assert table.status["companies"]["JGG"]["tokens"] == ["F8.1", "H6"]


def test_a_merger_leads_through_a_full_city_and_leaves_other_tokens():
    table = Table("B1").tile("P12", 14, "W NW E SE").tile("P14", 6, "W SE").company("JHU", "2", also=["Q15"])
    table.company("BCR", "2", "Bob", also=["P12", "P14"]).investor("A6", share="JHU").operate("A6")
    table.play("merge_cash: company, merge_token: discard")
    assert (table.state.investors, table.players["Ann"].shares) == ({}, {"JHU": 3})
    assert table.status["companies"]["BCR"]["tokens"] == ["M3", "P12", "P14"]


def test_scrs_director_picks_the_city_when_another_company_lays_the_tile():
    table = Table().tile("N10", 57, "W E").company("JHU", "2", also=["N10"]).company("SCR", "2", "Bob")
    table.operate("JHU").play("lay: {hex: N12, tile: 235, exits: [W]}")
    assert table.waiting == ("Bob", "home", "SCR")
    table.play("home: N12.2")
    assert (table.status["companies"]["SCR"]["tokens"], table.waiting) == (["N12.2"], ("Ann", "operate", "JHU"))


def test_an_unmerged_investor_with_no_cash_gives_nothing():
    table = Table("D3").company("JHU", "10").investor("A1", "Bob", share="JHU")
    table.state.last_round = 1
    table.operate("JHU", marker="JHU").play("pass")
    assert (table.status["round"], table.status["players"]["Bob"]["worth"]) == ("finished", 500)
