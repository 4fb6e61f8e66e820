"""What the computer does in small positions, and what it says for it."""

import pytest

from engine import split
from pbem.computer import advise, explain
from pbem.computer.judge import Judge
from pbem.computer.purchases import holding
from pbem.computer.style import Style
from tests.engine.table import Opening, Table
from tests.page import games
from tests.records import EXAMPLE


def kinds(document):
    return [split(order)[0] for order in document["orders"]]


def plays(table, careful=False):
    document, reasons = explain(table.state, careful)
    table.play(", ".join(map(str, document["orders"])))
    return document["orders"], " ".join(reasons)


def test_it_bids_up_to_what_a_lot_brings():
    table = Opening()
    orders, why = plays(table)
    assert 5 < orders[0]["bid"] < 100
    assert f"Bid ¥{orders[0]['bid']}. P0 brings ¥100" in why
    table.play("bid: 100")
    orders, why = plays(table)
    assert orders == ["pass"]
    assert "¥105 is too much" in why


def test_a_lot_that_nobody_wants_is_bought_in_the_end():
    table = Opening()
    for player in table.state.players.values():
        player.cash = 150
    while table.state.auction.lot < "P3":
        plays(table)
        assert table.state.turn < 200


def test_a_finished_game_has_no_advice():
    table = Opening()
    table.state.waiting = None
    with pytest.raises(ValueError, match="over"):
        advise(table.state)


def test_it_repays_a_debt_first():
    table = Table("C2", cash=300).company("BCR", "6").stock()
    table.players["Ann"].debt = 120
    orders, why = plays(table)
    assert orders == [{"repay": 120}]
    assert "grows by half" in why


def test_it_buys_what_floats_its_company():
    table = Table("B1", cash=100).company("JHA", floated=False, cash=0, second_capital=False).stock()
    orders, why = plays(table)
    assert orders == [{"buy": "JHA"}]
    assert "floats JHA, which then gets ¥500" in why


def test_it_takes_a_company_over_before_it_fills_its_last_place():
    """A share of JHA, bought first, would be sold again for the takeover."""
    table = Table("C3", cash=1000).company("BCR", "6E 6E", holdings={"Ann": 10})
    table.company("JHA", "6 6", holdings={"Ann": 8}).company("NJR", "6E", "Cy", holdings={"Cy": 9})
    table.company("JHU", "6E", "Bob", certificate=4, permits="C", holdings={"Ann": 3, "Bob": 4}).stock()
    table.players["Bob"].cash = 0
    orders, why = plays(table)
    assert orders == [{"buy": "JHU"}]
    assert "makes you the director" in why


def test_it_starts_no_takeover_that_the_director_can_outbuy():
    def first_order(directors_cash):
        table = Table("C3", cash=400).company("BCR", "6E 6E", "Cy", holdings={"Cy": 6})
        table.company("JHU", "6E", "Bob", certificate=4, permits="C", holdings={"Ann": 2, "Bob": 4}).stock()
        table.players["Bob"].cash = directors_cash
        return " ".join(explain(table.state)[1])

    assert "The plan is to buy 3 of its shares" in first_order(0)
    assert "The plan" not in first_order(500)


def test_a_share_is_worth_as_much_to_keep_as_it_was_to_buy():
    """The last one on sale too, for which the price rises. Or it would be bought, and then sold for a poorer one."""
    table = Table("C2", cash=0).company("JHA", "6", holdings={"Ann": 6, "Bob": 3}).company("JHU", "6", "Bob").stock()
    before, after = table.state, holding(table.state, "Ann", "JHA", 1)
    buyer, seller = (Judge(state, "Ann", Style()) for state in (before, after))
    rise = buyer.outlook(after, "JHA").price - buyer.outlook(before, "JHA").price
    assert seller.outlook(after, "JHA").price - seller.outlook(before, "JHA").price == pytest.approx(rise, abs=1)
    assert rise > 2


def test_it_sells_no_share_of_a_company_that_it_can_still_float():
    table = Table("C2", cash=145).company("BCR", "6 6", holdings={"Ann": 8}).company("JHU", "6 6", holdings={"Ann": 9})
    table.company("HKR", "6", "Bob", certificate=4, permits="C", holdings={"Ann": 3, "Bob": 4})
    table.company("JHA", floated=False, cash=0, certificate=4, permits="C", holdings={"Ann": 5}).stock()
    table.players["Bob"].cash = 0
    assert plays(table)[0][-1] == {"buy": "JHA"}


def test_the_founding_price_goes_by_the_cash():
    state = games.state(EXAMPLE, games.first(EXAMPLE, lambda state: state.waiting.kind == "stock")).copy()

    def price(cash):
        state.players[state.waiting.player].cash = cash
        return advise(state)["orders"][0]["found"]["price"]

    assert [price(cash) for cash in (210, 285)] == [70, 80]


def test_it_leaves_a_company_that_would_cost_it_a_train():
    table = Table("C3", cash=0).company("LHR", cash=0, holdings={"Ann": 2, "Bob": 2}).stock()
    _, why = plays(table)
    assert table.companies["LHR"].director == "Bob"
    assert "leave the company" in why


@pytest.mark.parametrize("careful", [False, True])
def test_over_the_limit_it_sells_enough_though_its_certificate_comes_back_as_shares(careful):
    table = Table("C3", cash=500).company("BCR", "6E", "Bob", holdings={"Ann": 4, "Bob": 6})
    table.company("JHA", "6E", holdings={"Ann": 10}).company("JHU", "6E", holdings={"Ann": 9})
    table.company("LHR", cash=0, permits="A", certificate=4, holdings={"Ann": 4, "Cy": 4}).stock()
    orders, why = plays(table, careful)
    assert {split(order)[0] for order in orders} == {"sell"}
    assert "certificate limit" in why
    assert table.waiting.player == "Bob"


def test_a_company_without_a_train_neither_runs_nor_pays():
    table = Table().company("BCR").operate("BCR")
    assert set(kinds(advise(table.state))) == {"lay", "buy_train"}


def test_a_sister_keeps_its_last_train_if_the_buyer_can_pay_the_bank():
    table = Table("C3").company("BCR", cash=750).company("JHA", "6E", cash=0).operate("BCR")
    plays(table)
    assert (table.companies["BCR"].trains, table.companies["JHA"].trains) == (("6E",), ("6E",))


def test_a_stand_in_neither_bids_nor_buys():
    for table in (Opening(), Table("B1").company("JHA", floated=False, cash=0, second_capital=False).stock()):
        assert advise(table.state)["orders"] != ["pass"]
        assert advise(table.state, careful=True)["orders"] == ["pass"]


def test_a_stand_in_keeps_the_price_of_the_train_in_the_treasury():
    table = Table().company("BCR", cash=100).operate("BCR")
    plays(table, careful=True)
    assert (table.companies["BCR"].trains, table.players["Ann"].cash) == (("2",), 500)


def test_a_stand_in_takes_a_sisters_train_rather_than_pay():
    table = Table("C3").company("BCR", cash=690).company("JHA", "4 6", cash=0).operate("BCR")
    plays(table, careful=True)
    assert table.players["Ann"].cash == 500
    assert table.companies["BCR"].trains


def test_a_stand_in_pays_what_the_rules_force():
    table = Table("C3").company("BCR", cash=600).operate("BCR")
    _, why = plays(table, careful=True)
    assert table.players["Ann"].cash == 400
    assert "¥100 of it yours" in why
