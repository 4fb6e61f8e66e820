import pytest

from engine.board import SIDES
from engine.refusal import Illegal
from engine.routes import Reach, best_routes, has_route, read_routes, reading
from tests.routes.boards import city, drawn, town, track

ROW = ["K3", "K5", "K7", "K9", "K11", "K13"]


def row(*tiles, tokens="K3", blocked=""):
    return drawn(tokens, blocked, **dict(zip(ROW, tiles, strict=False)))


def read(railway, *runs, trains=None):
    """Each run is a train and its hexes: "2 K3 K5"."""
    orders = [{"train": run.split()[0], "route": run.split()[1:]} for run in runs]
    return read_routes(railway, [order["train"] for order in orders] if trains is None else trains, orders)


def refusal(railway, *runs, **more):
    with pytest.raises(Illegal) as caught:
        read(railway, *runs, **more)
    return str(caught.value)


CITY, TOWN, LINE = city(30, "W E"), town("W E"), track("W E")
TRANS_SIBERIAN = {"A5": CITY, "A7": CITY, "A9": CITY, "A11": CITY, "A13": CITY}
# From K3, a junction at K7 and a loop beyond it; K5 has a branch to L4 that faces the loop.
BALLOON = {
    "K3": city(20, "E"),
    "K5": track("W E", "E SW"),
    "K7": track("W E", "W NE"),
    "K9": track("W NW"),
    "J8": track("SE SW"),
    "L4": city(50, "NE"),
}
# From K3 to K7 by K5, or by L4 and L6.
TWO_WAYS = {"K3": city(20, "E SE"), "K5": LINE, "L4": track("NW E"), "L6": track("W NE"), "K7": city(30, "W SW")}


def test_a_2_plus_2_runs_one_city_and_three_towns():
    railway = row(CITY, TOWN, TOWN, TOWN, TOWN)
    assert read(railway, "2+2 K3 K5 K7 K9").revenue == best_routes(railway, ["2+2"]).revenue == 90


def test_a_6_and_a_4_plus_4_compete_for_the_same_track():
    """Alone, the 4+4 earns most, and takes both ways out of the only city with a token."""
    east = {"H4": city(50, "W E"), "H6": city(50, "W E"), "H8": city(50, "W E"), "H10": TOWN, "H12": TOWN, "H14": TOWN}
    south = {hex_id: town("NW SE") for hex_id in ("I3", "J4", "K5", "L6", "M7", "N8", "O9")}
    railway = drawn("H2", H2=city(20, "E SE"), **east, **south)
    assert best_routes(railway, ["4+4"]).revenue == 250
    assert best_routes(railway, ["6"]).revenue == 210
    pair = best_routes(railway, ["6", "4+4"])
    assert {route.train: route.revenue for route in pair.routes} == {"6": 210, "4+4": 160}


def test_an_express_counts_its_best_stops_and_one_token():
    tiles = {f"H{column}": city(50, "W E") for column in range(4, 16, 2)}
    railway = drawn("H2", H2=city(20, "E"), **tiles)
    (route,) = read(railway, "6E H2 " + " ".join(tiles)).routes
    assert (route.revenue, len(route.stops), len(route.counted)) == (270, 7, 6)
    assert ("H2", 0) in route.counted
    assert best_routes(railway, ["6E"]).revenue == 270


@pytest.mark.parametrize(("train", "revenue"), [("8", 230), ("6E", 200)])
def test_russia_and_vladivostok_earn_50_if_both_are_counted(train, revenue):
    railway = drawn("A5", **TRANS_SIBERIAN)
    assert read(railway, f"{train} A3 A5 A7 A9 A11 A13 A15").revenue == revenue
    assert best_routes(railway, [train]).revenue == revenue


def test_a_ferry_costs_10_unless_ferries_are_free():
    railway = drawn("H14", H14=city(20, "SE"), K15=city(30, "NE"))
    assert read(railway, "2 H14 K15").routes[0].hexes == ("H14", "I15", "J16", "K15")
    assert read(railway, "2 H14 K15").revenue == best_routes(railway, ["2"]).revenue == 40
    assert best_routes(railway._replace(free_ferries=True), ["2"]).revenue == 50


@pytest.mark.parametrize(("letter", "bonus", "revenue"), [("A", 0, 60), ("A", 20, 80), ("C", 0, 30), ("C", 20, 50)])
def test_taiwan_pays_by_phase_with_its_bonus(letter, bonus, revenue):
    railway = drawn("N14", letter=letter, N14=CITY)._replace(taiwan_bonus=bonus)
    assert read(railway, "2 N14 N16").revenue == best_routes(railway, ["2"]).revenue == revenue


def test_taiwan_is_a_town():
    assert read(drawn("N14", N12=CITY, N14=CITY), "2+2 N12 N14 N16").revenue == 90


def test_two_cities_of_beijing_may_be_on_one_route():
    railway = drawn("F8.1", G7=track("NE NW"), F6=track("SE E"))
    assert read(railway, "2 F8 F8").revenue == best_routes(railway, ["2"]).revenue == 40
    assert read(railway, "2 F8.2 F8.1").routes[0].stops == (("F8", 1), ("F8", 0))


def test_trains_share_stops_and_are_read_together():
    railway = drawn("K3", **TWO_WAYS)
    assert read(railway, "2 K3 K7").routes[0].hexes == ("K3", "K5", "K7")
    assert [route.hexes[1] for route in read(railway, "2 K3 K7", "3 K3 K5 K7").routes] == ["L4", "K5"]


def test_a_train_with_nothing_to_earn_is_left_out():
    assert [route.train for route in best_routes(row(city(30, "E"), CITY, CITY), ["2", "3"]).routes] == ["3"]
    for lonely in (row(city(30, "E")), row(CITY, CITY, tokens="")):
        assert best_routes(lonely, ["2", "6E"]) == ((), True)
        assert not has_route(lonely)


def test_a_balloon_loop_does_not_turn_a_train():
    railway = drawn("K3", **BALLOON)
    reached = Reach(railway)
    assert reached.side("K7", SIDES.index("E")) and reached.side("K7", SIDES.index("NE"))
    assert not reached.side("K5", SIDES.index("E"))
    assert not reached.stop(("L4", 0))
    assert "cannot reverse" in refusal(railway, "2 K3 L4")


def test_a_full_city_is_reached_but_not_passed():
    reached = Reach(row(CITY, CITY, CITY, blocked="K5"))
    assert reached.stop(("K5", 0))
    assert not reached.stop(("K7", 0))


def test_a_token_on_a_fixed_hex_only_begins_or_ends_routes():
    railway = drawn("Q7", P6=town("SE"), P8=city(20, "SW"))
    assert best_routes(railway, ["3"]).revenue == 50
    assert best_routes(railway, ["3", "3"]).revenue == 100
    assert "passes through French Indochina (Q7); a route may only begin or end" in refusal(railway, "3 P6 Q7 P8")


@pytest.mark.parametrize(
    ("run", "says"),
    [
        ("2 K3", "has fewer than two stops"),
        ("2", "has fewer than two stops"),
        ("2 K3 Z9", "lists Z9, which has no track"),
        ("2 K3 L4", "lists L4, which has no track"),
        ("2 K3.2 K5", "K3 has no stop 2"),
        ("2 K3 K5 K7", "has an end at K7, which has no stop"),
        ("2 K3 K5 K9", "has 3 stops, and a 2-train runs at most 2"),
        ("2+2 K3 K5 K9 K11", "has 3 stops that are not towns, K3, K9 and K11, and a 2+2-train runs at most 2"),
        ("2 K5 K9", "has no city with one of its owner's tokens: it must include K3"),
        ("3 K3 K9", "from K3 to K9 with no stop between. List every town and city"),
        ("2 K3 K7 K5", "has no track from K3 to K5 by way of K7"),
        ("2 K3 A3", "has no track that leads from K3 to Russia (A3)"),
        ("3 K3 K5 K3", "comes back to K3"),
        ("4 K3 K5 K9 K11", "passes through K9, which is full"),
    ],
)
def test_a_refusal_names_the_rule_and_the_place(run, says):
    assert says in refusal(row(CITY, TOWN, LINE, CITY, CITY, blocked="K9"), run)


def test_the_stops_of_one_hex_are_not_joined():
    text = refusal(row(CITY, city(30, "W", "E"), CITY), "3 K3 K5 K7")
    assert "arrives at K5.1, but the track to K7 leaves from K5.2" in text


def test_a_route_cannot_leave_a_stop_by_the_side_it_came_in():
    railway = drawn("K3", **BALLOON | {"K7": CITY})
    assert "crosses no hex side twice" in refusal(railway, "3 K3 K7 L4")
    assert best_routes(railway, ["6E"]).revenue == 50


def test_two_trains_cannot_share_a_junction():
    railway = drawn("K7", **BALLOON | {"K7": CITY})
    with pytest.raises(Illegal, match=r"Route 2, of a 2-train, .* route 1 \(2-train\), between K5 and K7") as caught:
        read(railway, "2 K7 K3", "2 K7 L4")
    assert caught.value.path == (1,)
    assert best_routes(railway, ["2", "2"]).revenue == 80


def test_only_owned_trains_run_and_each_once():
    railway = drawn("K3", **TWO_WAYS)
    assert "No 3-train is left for route 1" in refusal(railway, "3 K3 K7", trains=["2", "4"])
    assert "No 2-train is left for route 2" in refusal(railway, "2 K3 K7", "2 K3 K7", trains=["2", "4"])


def test_an_order_with_too_many_readings_is_asked_for_every_hex(monkeypatch):
    monkeypatch.setattr(reading, "MOST_READINGS", 3)
    railway = drawn("K3", **TWO_WAYS)
    assert "List every hex" in refusal(railway, "2 K3 K7", "2 K3 K7")
    assert read(railway, "2 K3 K5 K7", "2 K3 L4 L6 K7").revenue == 100
