"""Stock turns for later, buying until a company floats, and which news stops them."""

import pytest

from engine import market
from tests.standing.table import founding, once, sale, second_stock_round


def test_buying_goes_on_until_the_company_will_float_and_then_the_player_is_asked():
    table = second_stock_round()
    table.state.phase = "B1"
    table.others_pass("Ann").send("Ann", founding("SCR"), stock=[{"buy": "SCR", "until": "floats"}])
    assert 10 * table.state.players["Ann"].shares["SCR"] == table.state.rules.float_percent > 20
    assert table.told("Ann") == "Your standing stock orders have stopped. SCR will float when the round ends."
    assert (table.state.waiting.player, table.book.stopped(table.state, "Ann")) == ("Ann", {})


def test_whoever_would_float_a_company_of_anothers_is_warned():
    table = second_stock_round()
    table.send("Ann", founding("SCR"))
    table.state.phase = "B1"
    table.send("Cai", stock=[{"buy": "SCR", "until": "floats"}])
    assert "its director, Ann, float SCR" in table.book.remarks(table.state, "Cai")[1]


def test_whole_turns_are_played_in_a_row_and_then_the_player_is_asked():
    table = second_stock_round().others_pass("Ann")
    turns = [[sale("JHA"), {"buy": "BCR"}], [sale("JHA")]]
    table.send("Ann", stock=[once(*turn) for turn in turns])
    assert (table.played("Ann"), table.notices) == (turns, [])
    assert (table.state.waiting.player, table.held("Ann")) == ("Ann", {})


def test_pass_once_is_one_pass():
    table = second_stock_round()
    table.send("Bob", stock=[once("pass")])
    for player in ("Ann", "Cai", "Ann"):
        table.send(player, founding("SCR") if player == "Cai" else "pass")
    assert (table.played("Bob"), table.state.waiting.player) == ([["pass"]], "Bob")


def test_the_first_legal_alternative_is_played():
    table = second_stock_round()
    table.send("Ann", stock=[once({"buy": "SCR"}) | {"otherwise": [[{"buy": "BCR"}], ["pass"]]}])
    assert table.played("Ann") == [[{"buy": "BCR"}]]


@pytest.mark.parametrize("first", [once({"buy": "SCR"}), {"buy": "SCR", "until": "floats"}])
def test_no_whole_turn_is_played_before_the_entry_that_it_follows(first):
    table = second_stock_round()
    table.send("Ann", stock=[first, once(sale("JHA")), "pass"])
    assert table.automatic == []
    assert "SCR has not been founded" in table.told("Ann")


def test_turns_can_be_added_after_those_in_force():
    table = second_stock_round()
    table.send("Bob", stock=[once({"buy": "BCR"}), "pass"])
    assert "drops: next stock turn: buy BCR" in table.book.displaced("Bob", {"stock": ["pass"]})[0]
    table.send("Bob", stock=[once(sale("JHA"))], append=True)
    assert table.held("Bob") == {"stock": [once({"buy": "BCR"}), once(sale("JHA")), "pass"]}


def test_a_turn_that_would_fail_is_warned_of():
    table = second_stock_round()
    table.send("Cai", stock=[once(sale("BCR"), {"buy": "BCR"})])
    [warning] = table.book.obstacles(table.state, "Cai")
    assert "could not be played: next stock turn: sell 1 BCR, buy BCR. Cai has sold BCR" in warning


@pytest.mark.parametrize("always", [False, True])
def test_a_sale_stops_if_its_price_has_fallen_and_carry_on_accepts_that_price(always):
    table = second_stock_round()
    was = market.price(table.state.companies["BCR"])
    table.send("Cai", stock=[once(sale("BCR")) | {"otherwise": [["pass"]]}], always=always)
    table.send("Ann", sale("BCR"))
    table.send("Bob", "pass")
    assert table.automatic == []
    assert f"fallen from ¥{was} to ¥{market.price(table.state.companies['BCR'])}" in table.told("Cai")
    table.send("Cai", carry_on=True)
    assert table.played("Cai") == [[sale("BCR")]]


def test_carry_on_accepts_no_fall_that_came_after_the_stop():
    table = second_stock_round()
    table.state.players["Bob"].shares["BCR"], table.state.players["Ann"].shares["BCR"] = 1, 3
    table.send("Cai", stock=[once(sale("BCR"))])
    table.send("Ann", sale("BCR"))
    table.send("Bob", sale("BCR"))
    table.send("Cai", carry_on=True)
    assert (table.automatic, table.told("Cai").count("has fallen")) == ([], 2)


def test_a_sale_stops_if_it_has_come_to_cost_the_directorship():
    table = second_stock_round()
    table.state.phase, table.state.players["Cai"].shares["BCR"] = "B1", 2
    table.send("Ann", "pass", stock=[once(sale("BCR"))], always=True)
    table.send("Bob", "pass")
    table.send("Cai", {"buy": "BCR"})
    assert table.automatic == []
    assert "would now lose you its directorship" in table.told("Ann")


@pytest.mark.parametrize(
    ("order", "cash", "stock", "news"),
    [
        (sale("JHA"), 10, "pass", ""),
        (sale("JHA"), 500, "pass", "Ann sold JHA."),
        (sale("JHA"), 10, once(sale("BCR"), {"buy": "JHA"}), "Ann sold JHA."),
        (sale("BCR"), 10, "pass", "Ann sold BCR."),
        (founding("SCR"), 69, "pass", ""),
        (founding("SCR"), 70, "pass", "Ann founded SCR."),
    ],
)
def test_news_stops_only_a_player_who_holds_the_company_has_orders_for_it_or_can_buy_it(order, cash, stock, news):
    table = second_stock_round()
    table.state.players["Cai"].cash = cash
    table.send("Cai", stock=[stock])
    table.send("Ann", order)
    assert table.told("Cai") == (news and f"Your standing stock orders have stopped. {news}")
