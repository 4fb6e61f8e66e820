"""Track, tokens, income, trains, investors and the end."""

import pytest

from engine import Ambiguous, moves
from tests.engine.table import Table, happened


def lay(hex_id, tile, exits=""):
    return f"lay: {{hex: {hex_id}, tile: {tile}" + (f", exits: [{', '.join(exits.split())}]}}" if exits else "}")


def jhu(phase="A1", trains="2", **fields):
    return Table(phase).company("JHU", trains, **fields).operate("JHU")


def test_the_order_of_play_and_the_privates_income():
    table = Table(P4="Bob").company("JHA", "2", par=70, row=0, column=13).company("JHU", "2", slot=2)
    table.company("BCR", "2", slot=1).company("SCR", floated=False).investor("A7").investor("A2", "Bob").operate("JHA")
    order = [table.play("pass").state.waiting.company for _ in range(5)]
    assert (order, table.players["Bob"].cash) == (["A2", "A7", "BCR", "JHU", "JHA"], 520)


@pytest.mark.parametrize(
    ("orders", "words"),
    [
        (lay("F10", 8852), "takes 5, 6 or 57"),
        (lay("F10", 57, "SW NE"), "stub"),
        (lay("F10", 57, "W NE"), "does not have the exits"),
        (lay("H10", 57), "can build on F10"),
        (lay("F12", 9), "No tile can be laid"),
        (lay("F20", 9), "no hex F20"),
        (lay("F8", 8886), "comes with phase B1"),
        (f"{lay('F10', 6, 'W NE')}, {lay('E11', 9)}", "one yellow tile or one upgrade"),
    ],
)
def test_tiles_that_are_refused(orders, words):
    jhu().refuses(orders, words)


def test_a_tile_that_fits_two_ways_needs_a_rotation():
    assert isinstance(jhu().refuses(lay("F10", 6), "Say which rotation"), Ambiguous)
    assert jhu().play("lay: {hex: F10, tile: 57, rotation: 4}").state.tiles == {"F10": ("57", 4)}


def test_two_yellow_tiles_or_one_upgrade_from_b1():
    first = lay("F10", 6, "W NE")
    jhu("B1").refuses(f"{first}, {lay('F8', 8886)}", "cannot upgrade")
    jhu("B1").refuses(f"{lay('F8', 8886)}, {first}", "has done its building")
    jhu("B1").refuses(f"{first}, {lay('E11', 8, 'SW E')}", "barrier")
    assert list(jhu("B1").play(f"{first}, {lay('E11', 9)}").state.tiles) == ["F10", "E11"]


def test_the_bcr_lays_two_tiles_and_terrain_is_paid_once():
    table = Table().company("BCR", "2").operate("BCR")
    table.play(f"{lay('M3', 57, 'W E')}, {lay('M5', 8852)}, run: []")
    assert table.companies["BCR"].cash == 470
    table.state.phase = "B1"
    assert happened(table.play("lay: {hex: M5, tile: 887, rotation: 1}"), "TileLaid")[0][-2:] == (0, True)


def test_building_takes_a_permit_and_p5_gives_one_d():
    table = (
        Table("D1", left=1, P5="Ann").company("JHU", "8", permits="ABC").company("BCR", "8", permits="A", certificate=4)
    )
    table.operate("JHU").refuses(lay("F10", 57), "First give it the D permit")
    table.play(f"d_permit: JHU, {lay('F10', 57)}")
    table.refuses("d_permit: BCR", "has given it")
    assert table.players["Ann"].privates == ("P5",)


def test_the_supply_of_a_tile_and_its_return():
    table = Table("B1").company("JHU", "3", also=["H6"])
    for hex_id in ("H6", "A5", "B8", "C9", "C11", "J6"):
        table.tile(hex_id, 57, "W E")
    table.operate("JHU").refuses(lay("F10", 57), "No tile 57 is left: the game has 6. JHU can lay tile 5 or 6")
    table.each(lay("H6", 14, "SW W NE E"), lay("F10", 57))
    assert table.state.tiles["F10"] == ("57", 1)


def test_63_comes_before_611():
    table = Table("C1").tile("H6", 14, "SW W NE E").company("JHU", "4", also=["H6"]).operate("JHU")
    table.refuses("lay: {hex: H6, tile: 611, rotation: 0}", "lay tile 63")


def test_tokens_keep_their_cities_through_upgrades():
    table = Table("C1").company("JHU", "4").operate("JHU")
    table.play("lay: {hex: F8, tile: 8886, rotation: 1}")
    assert table.status["companies"]["JHU"]["tokens"] == ["F8.4"]
    table.play(lay("F8", 8887))
    assert table.status["companies"]["JHU"]["tokens"] == ["F8"]


@pytest.mark.parametrize(
    ("phase", "also", "cost"), [("A1", [], 40), ("C3", ["Q7"], 100), ("D1", [], 80), ("D1", ["Q7"], 200)]
)
def test_what_a_token_costs(phase, also, cost):
    table = Table(phase).tianjin().company("JHU", "6", also=also).operate("JHU")
    assert happened(table.play("token: F10"), "TokenPlaced") == [("TokenPlaced", "JHU", "F10", cost)]


def test_a_token_needs_a_route_and_a_space_that_is_not_kept():
    table = Table("B1").tile("N10", 57, "W E").tile("N12", 8860, "W SE NW E").company("JHU", "3", also=["N10"])
    table.operate("JHU").refuses("token: N12", "kept for the home token of SCR")
    table.refuses("token: A3", "no route to A3")
    table.refuses("token: F8.1", "at most one in a hex")


def test_one_space_is_kept_once_a_two_city_home_is_one_city():
    table = Table("C1").tile("N10", 57, "W E").tile("N12", 8872, "SW W NW NE").company("JHU", "4", also=["N10"])
    table.company("BCR", "4", also=["M11"]).tile("M11", 57, "NW SE").operate("JHU").play("token: N12")
    table.refuses("token: N12", "kept for the home token of SCR")


def test_paying_withholding_and_running_for_less():
    def after(orders):
        table = Table().tianjin().company("JHU", "2", holdings={"Ann": 3, "Bob": 1}).operate("JHU")
        table.play(orders)
        return table.players["Ann"].cash, table.players["Bob"].cash, table.companies["JHU"].cash, table.price("JHU")

    assert after("dividend: pay") == (512, 504, 500, 105)
    assert after("dividend: withhold") == (500, 500, 540, 95)
    assert after("run: [], dividend: pay") == (500, 500, 500, 95)


def test_no_bonus_without_a_train():
    assert jhu(trains="", row=0, column=13).play("buy_train: 2").state.companies["JHU"].last_income == 0


def test_the_limit_holds_even_if_the_purchase_would_rust_trains():
    Table("B2", left=0).company("JHU", "2 2 2").operate("JHU").refuses("buy_train: 4", "limit of 3")


def test_a_new_phase_rusts_trains_and_discards_go_in_table_order():
    table = Table("C2", left=0).company("BCR", "4 4+4 6", "Bob").company("JHU", "3+3", cash=700)
    table.company("JHA", "4 4 6", "Cy").operate("JHU").play("buy_train: 6E")
    table.refuses("discard: 3", "It has: 4, ")
    table.play("discard: 6", player="Cy")
    assert (table.companies["JHU"].trains, table.waiting) == (("6E",), ("Bob", "discard", "BCR"))


def test_trains_change_hands_from_b1_under_one_director_without_the_marker():
    def table(phase, director):
        return Table(phase).company("JHU").company("BCR", "2", director).operate("JHU")

    deal = "buy_train: {train: 2, from: BCR, price: 500}"
    table("A2", "Ann").refuses(deal, "from phase B1")
    table("B1", "Bob").refuses(deal, "same director")
    table("B1", "Ann").refuses(deal.replace("500", "501"), "has ¥500")
    state = table("B1", "Ann").play(deal).state
    assert (state.companies["BCR"].cash, state.companies["JHU"].trains, state.marker) == (1000, ("2",), None)


def test_the_2r():
    jhu("C1", "4").refuses("buy_train: 2R", "from phase C2")
    jhu("C2", "4").refuses("buy_train: 2R, buy_train: 2R", "at most one")
    jhu("C2", "", cash=249).refuses("buy_train: 2R", "never pays for a 2R")
    table = Table("C2").company("JHU", "6").operate("JHU", marker="JHU")
    assert len(happened(table.play("buy_train: 2R"), "TrainRemoved")) == 4


def test_the_director_pays_the_rest_of_one_train():
    table = jhu(trains="", cash=30)
    table.refuses("buy_train: 2, buy_train: 2", "only for a company with no train")
    table.play("buy_train: 2")
    assert (table.companies["JHU"].cash, table.players["Ann"].cash, table.state.marker) == (0, 430, "JHU")


def test_sales_for_a_train():
    table = Table("C2", cash=100).company("JHU", cash=350, holdings={"Ann": 5, "Bob": 4})
    table.company("BCR", "6", holdings={"Ann": 6}).operate("JHU")
    table.refuses("sell: {company: BCR, shares: 3}", "at most 2 shares")
    table.refuses("sell: {company: JHU, shares: 2}", "Ann can sell at most 1 share")
    table.refuses("sell: {company: BCR, shares: 1}, buy_train: {train: 6, from: BCR, price: 1}", "only the bank's")
    table.refuses("sell: {company: BCR, shares: 1}, buy_train: 2R", "only the bank's")
    table.play("sell: {company: BCR, shares: 1}, buy_train: 6")
    assert (table.players["Ann"].cash, table.players["Ann"].debt) == (0, 55 + 28)


def test_a_sale_for_a_train_commits_the_markers_company_to_buying():
    table = Table(cash=0).company("JHU", cash=0, holdings={"Ann": 3}).operate("JHU", marker="JHU")
    table.refuses("sell: {company: JHU, shares: 1}", "must end its turn with a train")


def test_trains_are_removed_once_a_turn_and_privates_do_not_pay_again():
    table = Table(P4="Ann").company("JHU", "2").company("BCR", "2").operate("JHU", marker="JHU")
    table.play("pass")
    table.pass_stock_round()
    table.play("pass")
    assert (table.status["on_sale"], table.players["Ann"].cash) == ({"train": "2+2", "left": 5}, 500)


def test_a_company_floated_in_an_interruption_plays_if_its_place_is_to_come():
    table = Table(left=1).company("JHU", par=90, cash=100).company("JHA", floated=False)
    table.company("BZU", par=80, floated=False).operate("JHU").play("buy_train: 2")
    table.pass_stock_round()
    assert (table.waiting.company, table.state.operating_rounds) == ("BZU", 1)


def test_the_rocket_in_a_turn():
    table = Table("A2", left=0, P7="Ann").company("JHU", "2").company("BCR", "2 2 2 2").operate("BCR")
    table.refuses("rocket: BCR", "no room")
    table.refuses("rocket: JHU", "in its own turn")
    table.each("pass", "rocket: JHU")
    assert (table.state.phase, table.state.marker, table.players["Ann"].privates) == ("B1", None, ())


def test_the_rockets_4_goes_where_there_is_room_or_leaves_the_game():
    table = Table("B2", left=0, P7="Bob").company("JHU", "3").company("BCR", "3 3 3", "Bob")
    table.company("SCR", director="Bob", floated=False).operate("JHU").play("buy_train: 4")
    table.refuses("rocket: BCR", "with room if any has: SCR")
    table = Table("B2", left=0, P7="Bob").company("JHU", "3").operate("JHU")
    table.play("buy_train: 4")
    assert (table.status["on_sale"]["left"], table.players["Bob"].privates) == (3, ())


def test_an_investor_builds_once_runs_on_loan_and_buys_nothing():
    table = Table("B1", P2="Ann").company("JHU", "2").investor("A6").operate("A6")
    table.refuses("buy_train: 3", "An investor only lays track and runs")
    table.refuses(f"{lay('P12', 5, 'E SE')}, {lay('P14', 57)}", "one yellow tile")
    table.play(lay("P12", 5, "E SE"))
    assert table.state.investors["A6"].cash == 20 + 30


def test_no_merger_through_a_stop_on_a_fixed_hex():
    table = Table().tile("P12", 57, "NW SE").tile("P14", 57, "SW NE").company("JHU", "2", also=["P14"])
    assert happened(table.investor("A6", share="JHU").operate("A6").play("pass"), "Merged") == []


def test_the_mergers_share_can_change_the_director_who_decides_the_token():
    table = Table().tile("H6", 57, "SW NE").tile("G7", 9, "SW NE")
    table.company("JGG", "2", "Bob", holdings={"Ann": 2, "Bob": 2}).investor("A3", share="JGG").operate("A3")
    table.play("merge_cash: company")
    assert table.waiting == ("Ann", "merge_token", "A3")


def test_after_the_last_8_every_company_has_three_more_turns():
    table = Table("D1", left=1).company("JHA", "6", cash=0).company("JHU", cash=800).company("BCR", "6", cash=900)
    table.operate("JHU").play("buy_train: 8")
    table.pass_stock_round()
    table.play("buy_train: 8E")
    turns = ["BCR"]
    while table.waiting:
        turns.append(table.waiting.company)
        table.play("pass")
    assert (turns, table.state.marker) == (["BCR", "JHA", "JHU"] * 3, "JHU")
    table.refuses("pass", "The game is over")
    assert moves.moves(table.state) == []


def test_moves_say_what_buying_or_not_buying_sets_off():
    table = Table("B2", left=0).company("JHU", "2").operate("JHU", marker="JHU")
    listed = {str(move.order): move for move in moves.moves(table.state)}
    buying, passing = listed["{'buy_train': '4'}"], listed["pass"]
    assert (buying.cost, [type(event).__name__ for event in buying.sets_off]) == (300, ["PhaseStarted", "TrainsRusted"])
    assert type(passing.sets_off[-1]).__name__ == "StockRoundOpened"
