"""The opening, stock rounds and the market."""

import pytest

from engine import market, new_game
from engine.game import Game
from tests.engine.table import Opening, Table, happened


def sale(company, count):
    return f"sell: {{company: {company}, shares: {count}}}"


def founding(price=70, certificate=20, permits="ABC", more=""):
    return f"found: {{company: NXR, price: {price}, certificate: {certificate}, permits: {permits}{more}}}"


@pytest.mark.parametrize("players", [["A", "B"], list("ABCDEFGH"), ["A", "B", "A"]])
def test_a_game_has_3_to_7_different_players(players):
    with pytest.raises(ValueError, match="3 to 7"):
        new_game(players)


def test_who_passes_is_out_and_the_last_bidder_pays():
    table = Opening()
    table.each("pass", "bid: 5", "bid: 15")
    table.refuses("bid: 15", "now ¥20", player="Bob")
    table.refuses("bid: 605", "has ¥600")
    table.play("pass")
    assert (table.players["Cy"].privates, table.players["Cy"].cash, table.players["Bob"].cash) == (("P0",), 585, 600)


def test_p1_gets_cheaper_and_a_later_lot_brings_income():
    table = Opening()
    table.each(*["pass"] * 6, "bid: 5", "pass", "pass")
    assert (table.players["Bob"].cash, table.waiting.player) == (595, "Cy")
    table.each("pass", "pass", "pass")
    assert (table.players["Bob"].cash, table.state.auction.price, table.waiting.player) == (600, 25, "Cy")


def test_the_bcr_the_seats_and_the_investors():
    table = Opening()
    for bid in (5, 10, 25, 45, 70, 105, 160):
        table.each(f"bid: {bid}", "pass", "pass")
    table.refuses("found: {company: BCR, price: 90, certificate: 20, permits: ABC}", "at 100")
    table.each("found: {company: BCR, price: 100, certificate: 20, permits: BCD, slot: 3}", "bid: 50", "pass", "pass")
    assert table.state.seats == ("Ann", "Bob", "Cy")
    assert [(table.players[name].cash, table.players[name].privates) for name in table.state.seats] == [
        (390, ("P0", "P3")),
        (470, ("P1", "P4", "P7")),
        (470, ("P2", "P5")),
    ]
    table.play("investor: A4")
    table.refuses("investor: A4", "belongs to Ann")
    table.each("investor: A1", "investor: A2")
    assert (table.state.investors["A4"].share, table.waiting) == ("BCR", ("Ann", "stock", None))
    table.each("buy: BCR", "pass", "pass")
    table.refuses(sale("BCR", 1), "first stock round")


def test_founding_terms():
    table = Table().company("JHU", "2", par=70).stock()
    table.refuses(founding(certificate=30), "AB, BC or CD")
    table.refuses(founding(more=", slot: 1"), "Free: 2, 3 and 4")
    table.play(founding(certificate=40, permits="D"))
    assert (table.companies["NXR"].slot, table.players["Ann"].cash) == (2, 220)


def test_only_a_players_first_company_is_set_aside_on_the_investor():
    table = Table().company("JHU", "2").investor("A1", share="JHU").stock()
    table.play(founding())
    assert table.state.investors["A1"].share == "JHU"


def test_a_turn_is_sales_and_then_one_purchase():
    table = Table().company("JHU", holdings={"Ann": 4}).company("BCR", director="Bob").stock()
    table.refuses(f"buy: BCR, {sale('JHU', 1)}", "too late")
    table.refuses("buy: BCR, buy: BCR", "too late")
    table.refuses(f"{sale('JHU', 1)}, buy: JHU", "Ann can buy BCR (¥100)")
    table.play(f"{sale('JHU', 2)}, buy: BCR")
    assert (table.players["Ann"].cash, table.price("JHU")) == (500 + 2 * 95 - 100, 90)


def test_the_last_five_shares_come_on_sale_in_b1():
    Table("A2").company("JHU", holdings={"Ann": 5}).stock().refuses("buy: JHU", "until phase B1")
    table = Table("B1").company("JHU", holdings={"Ann": 9}).stock()
    table.play("buy: JHU")
    assert table.status["players"]["Ann"]["shares"] == {"JHU": 100}


def test_the_player_after_the_last_to_act_starts_the_next_round():
    table = Table(P5="Cy").company("JHU").company("BCR", director="Cy", permits="AB", certificate=3).stock()
    table.each("pass", "buy: JHU", "d_permit: BCR", "pass", "pass")
    assert (table.state.priority, table.status["round"], table.companies["BCR"].permits) == ("Cy", "operating", "ABD")


def test_the_certificate_limit():
    table = Table("B1").company("JHU", holdings={"Ann": 10}).company("JHA", holdings={"Ann": 10})
    table.company("BCR", director="Bob", holdings={"Bob": 4, "Ann": 3}).stock()
    table.refuses("pass", "must sell 1 more, of")
    table.refuses(f"{sale('JHU', 1)}, buy: BCR", "holds 20 certificates")
    table.play(f"{sale('JHU', 2)}, buy: BCR")
    assert table.players["Ann"].shares["BCR"] == 4


def test_a_director_changes_on_strictly_more_and_by_seat_among_equals():
    table = Table("B1").company("JHU", director="Bob", holdings={"Bob": 3, "Ann": 2, "Cy": 3}).stock()
    table.play("buy: JHU")
    assert table.companies["JHU"].director == "Bob"
    table.play(sale("JHU", 3))
    assert table.companies["JHU"].director == "Cy"


def test_the_certificate_never_goes_to_the_bank():
    table = Table("B1").company("JHU", certificate=3, holdings={"Ann": 4, "Bob": 2}).stock()
    table.refuses(sale("JHU", 2), "at most 1 share")


def test_the_second_capital_comes_with_b1_and_only_once():
    table = Table("A2", left=0).company("JHU").company("BCR", "2", par=80, holdings={"Ann": 5}).operate("JHU")
    assert happened(table.play("buy_train: 3"), "SecondCapital") == [("SecondCapital", "BCR", 400)]
    assert happened(table.stock().play("buy: BCR"), "SecondCapital") == []


@pytest.mark.parametrize(
    ("float_on", "holdings", "floats"),
    [
        ("director", {"Ann": 4}, True),
        ("director", {"Ann": 3, "Bob": 3}, False),
        ("sold", {"Ann": 2, "Bob": 1, "Cy": 1}, True),
        ("sold", {"Ann": 2, "Bob": 1}, False),
    ],
)
def test_floating_at_40_percent(float_on, holdings, floats):
    table = Table("B3", float_on=float_on).company("BCR", "4").investor("A1", share="JHU")
    table.company("JHU", par=70, holdings=holdings, floated=False, cash=0).stock().pass_stock_round()
    assert (table.companies["JHU"].cash, table.status["companies"]["JHU"]["tokens"]) == (
        (350, ["F8.4"]) if floats else (0, [])
    )


def test_a_sold_out_company_floats_and_rises():
    table = Table("C2").company("JHU", par=70, holdings={"Ann": 4, "Bob": 3, "Cy": 3}, floated=False).stock()
    table.pass_stock_round()
    assert (table.companies["JHU"].floated, table.price("JHU")) == (True, 75)


def test_debt_is_repaid_in_part_and_grows_by_half():
    table = Table().company("JHU")
    table.players["Ann"].debt = 601
    table.stock().refuses("repay: all", "The most for now is ¥500")
    table.play("repay: 500")
    table.pass_stock_round()
    assert (table.players["Ann"].debt, table.status["players"]["Ann"]["worth"]) == (152, 200 - 152)


@pytest.mark.parametrize(
    ("phase", "train", "answer", "paid"),
    [
        ("A1", "2", None, 0),
        ("A2", "2+2", "claim: P0", 40),
        ("B1", "3", "claim: P0", 70),
        ("B1", "3", "pass", 0),
        ("B2", "3+3", None, 100),
    ],
)
def test_p0s_payment(phase, train, answer, paid):
    table = Table(phase, left=1, P0="Bob").company("JHU").operate("JHU")
    table.play(f"buy_train: {train}")
    if answer:
        table.play(answer, player="Bob")
    assert (table.players["Bob"].cash - 500, table.players["Bob"].privates) == (paid, () if paid else ("P0",))
    assert table.waiting == ("Ann", "stock", None)


@pytest.mark.parametrize(
    ("space", "direction", "after"),
    [
        ((3, 11), "right", (2, 11)),
        ((0, 13), "right", (0, 13)),
        ((1, 1), "left", (2, 1)),
        ((8, 0), "left", (8, 0)),
        ((2, 0), "up", (2, 0)),
        ((4, 9), "down", (4, 9)),
    ],
)
def test_prices_at_the_markets_edges(space, direction, after):
    table = Table().company("JHU", row=space[0], column=space[1])
    market.move(Game(table.state), "JHU", direction)
    assert (table.companies["JHU"].row, table.companies["JHU"].column) == after


@pytest.mark.parametrize(("phase", "price"), [("B2", 95), ("B3", 100), ("C1", 100), ("C2", 95)])
def test_no_price_moves_in_the_takeover(phase, price):
    table = Table(phase).company("JHU", director="Bob", holdings={"Bob": 2, "Ann": 1}).stock()
    table.play(sale("JHU", 1))
    assert table.price("JHU") == price
