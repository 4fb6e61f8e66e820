import pytest

from tests.standing.table import Table, first_stock_round, founding, second_operating_round


def at_lot(lot):
    table = Table()
    while table.state.auction.lot != lot:
        table.stand_in()
    return table


def test_bids_rise_by_the_minimum_up_to_each_limit_and_an_uncovered_lot_is_asked():
    table = Table()
    table.send("Bob", bid={"P0": 22})
    table.send("Cai", bid={"others": "pass"})
    table.send("Ann", bid={"P0": 40})
    assert [document["orders"] for document, _ in table.automatic] == [
        [{"bid": 5}], [{"bid": 10}], ["pass"], [{"bid": 15}], [{"bid": 20}], [{"bid": 25}], ["pass"],
    ]  # fmt: skip
    assert table.state.players["Ann"].privates == ("P0",)
    assert (table.state.waiting.player, table.notices) == ("Bob", [])


@pytest.mark.parametrize("limit", ["pass", 0])
def test_passes_stop_when_a_lot_from_p2_on_is_offered_again_even_with_always(limit):
    table = Table()
    for player in table.state.seats:
        table.send(player, bid={"others": limit}, always=True)
    assert (table.state.auction.lot, table.state.auction.offered_again) == ("P2", 1)
    table.go_on()
    assert [notice.player for notice in table.notices] == ["Cai"]
    assert "P2" in table.told("Cai")
    table.send("Cai", {"bid": 25})
    table.send("Ann", "pass")
    table.send("Bob", "pass")
    assert (table.state.auction.lot, table.state.auction.offered_again) == ("P3", 1)


def test_a_pass_given_after_the_new_offer_holds_for_that_offer_only():
    table = at_lot("P2")
    for _ in range(3):
        table.stand_in()
    for player in table.state.seats:
        table.send(player, bid={"P2": "pass"})
    assert table.state.auction.offered_again == 2


def test_the_first_free_investor_is_taken_and_a_spent_list_is_reported():
    table = Table().stand_in_until("investor")
    first, second, third = table.state.seats
    table.send(second, investor=["A4", "A7"])
    table.send(third, investor=["A7", "A4"])
    table.send(first, {"investor": "A4"})
    assert table.state.investors["A7"].owner == second
    assert table.state.waiting[:2] == (third, "investor")
    assert "is taken" in table.told(third)


def test_buying_goes_on_to_the_percentage_then_passes_and_ends_with_the_round():
    table = first_stock_round()
    table.send("Bob", stock=["pass"])
    table.send("Cai", stock=["pass"])
    table.send("Ann", stock=[{"buy": "BCR", "until": 40}, "pass"])
    assert table.state.players["Ann"].shares == {"BCR": 4}
    assert (table.state.waiting.kind, table.held("Ann"), table.notices) == ("operate", {}, [])


def test_a_purchase_that_is_not_possible_does_not_apply():
    table = first_stock_round()
    table.state.players["Ann"].cash = 75
    table.send("Ann", "pass")
    table.send("Bob", founding("JHA"))
    table.send("Cai", "pass", stock=["pass"])
    table.send("Ann", stock=[{"buy": "SCR"}, {"buy": "BCR"}, {"buy": "JHA"}])
    assert table.state.players["Ann"].shares == {"BCR": 2, "JHA": 1}


def test_the_player_is_told_once_when_no_entry_applies():
    table = first_stock_round()
    table.send("Ann", stock=[{"buy": "BCR", "until": 20}, {"buy": "SCR"}])
    table.go_on()
    assert (len(table.notices), table.automatic) == (1, [])
    assert "SCR has not been founded." in table.told("Ann")


def test_orders_given_between_rounds_are_for_the_next():
    table = second_operating_round()
    table.send("Ann", stock=[{"buy": "JHA", "until": 10}, "pass"])
    table.stand_in_until("stock").stand_in_until("operate", "A1")
    assert table.state.players["Ann"].shares["JHA"] == 1
    assert table.held("Ann") == {}


def test_orders_sent_with_the_pass_that_closes_a_round_do_not_reach_the_next():
    table = first_stock_round()
    table.send("Ann", "pass")
    table.send("Bob", "pass")
    table.send("Cai", "pass", stock=["pass"])
    assert table.held("Cai") == {}


@pytest.mark.parametrize("always", [False, True])
@pytest.mark.parametrize(
    ("order", "why"),
    [
        (founding("JHA"), "Bob founded JHA"),
        ({"sell": {"company": "BCR", "shares": 1}}, "Bob sold BCR"),
        ({"buy": "BCR"}, "Bob is one share from taking BCR"),
    ],
)
def test_stock_orders_stop_for_news_unless_always(order, why, always):
    table = first_stock_round()
    table.state.stock_rounds, table.state.players["Bob"].shares = 2, {"BCR": 1}
    table.send("Ann", "pass", stock=["pass"], always=always)
    table.send("Bob", order)
    table.send("Cai", "pass")
    assert table.state.waiting.player == ("Bob" if always else "Ann")
    assert table.told("Ann") == ("" if always else f"Your standing stock orders have stopped. {why}.")


def test_neither_a_harmless_purchase_nor_the_players_own_move_stops_them():
    table = first_stock_round()
    table.send("Ann", stock=[{"buy": "BCR", "until": 30}, "pass"])
    table.send("Bob", {"buy": "BCR"})
    table.send("Cai", "pass")
    assert (table.state.waiting.player, table.notices) == ("Bob", [])


def test_a_standing_pass_never_leaves_a_player_over_the_certificate_limit(monkeypatch):
    table = first_stock_round()
    monkeypatch.setattr("engine.shares.certificate_limit", lambda state: 1)
    table.state.stock_rounds, table.state.players["Ann"].shares = 2, {"BCR": 3}
    table.send("Ann", stock=["pass"], always=True)
    assert table.automatic == []
    assert "must sell 1 more" in table.told("Ann")
