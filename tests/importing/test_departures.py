"""Small positions in which the site's log is silent, or its rules are not ours."""

import pytest

from tests.engine.table import PLAYERS, Table
from tests.importing.exports import imported, refusal


@pytest.fixture
def log(monkeypatch):
    """An export that starts from the table's position. An action is its entity, its type and any other fields."""

    def export(table, *actions, **more):
        monkeypatch.setattr("pbem.importing.replay.new_game", lambda players: table.state)
        entries = [
            {"id": number, "entity": entity, "entity_type": entity_type(entity), "type": kind, **dict(*fields)}
            for number, (entity, kind, *fields) in enumerate(actions, 1)
        ]
        return {"title": "1880", "players": [{"name": name} for name in PLAYERS], "actions": entries, **more}

    return export


def entity_type(entity):
    if entity in PLAYERS:
        return "player"
    return "minor" if entity.isdigit() else "company" if entity[0] == "P" else "corporation"


def orders(data):
    return [document["orders"] for document in imported(data).documents]


def passes(*entities):
    return [(entity, "pass") for entity in entities]


def buys(company, train, price):
    return company, "buy_train", {"train": train, "price": price}


ROCKET = ("P7", "purchase_train")
NOTHING = [{"run": []}, {"dividend": "withhold"}]


def test_a_rocket_taken_after_a_skipped_run_does_not_run(log):
    table = Table(P7="Ann").company("JHU", permits="D").tianjin()
    table.companies["JHU"].cash = 30
    assert orders(log(table.operate("JHU"), ROCKET)) == [[*NOTHING, {"rocket": "JHU"}]]


def test_a_rocket_taken_before_the_run_runs(log):
    table = Table(P7="Ann").company("JHU").tianjin().operate("JHU")
    run = ("JHU", "run_routes", {"routes": [{"train": "2-6", "connections": [["F8", "F10"]]}]})
    data = log(table, ROCKET, *passes("JHU", "JHU"), run, ("JHU", "dividend", {"kind": "payout"}), *passes("JHU"))
    assert orders(data) == [[{"rocket": "JHU"}, {"run": [{"train": "2", "route": ["F8", "F10"]}]}, {"dividend": "pay"}]]


def test_the_rocket_goes_to_the_sister_when_the_site_has_skipped_the_first(log):
    table = Table(P7="Ann").company("JHU", "2", permits="D", cash=0).company("BCR").operate("JHU")
    assert orders(log(table, ROCKET, *passes("BCR", "BCR"))) == [NOTHING, [{"rocket": "BCR"}, *NOTHING]]


def test_the_rockets_train_is_sold_on_at_the_banks_price(log):
    table = Table("B1", P7="Ann").company("JHU").company("BCR").operate("JHU")
    data = log(table, ROCKET, *passes("JHU", "JHU"), *passes("BCR"), buys("BCR", "3-1", 180), *passes("BCR"))
    assert orders(data)[1] == [{"buy_train": {"train": "3", "from": "JHU", "price": 180}}]


def test_the_bonus_with_no_route_is_withheld_and_noted(log):
    game = imported(log(Table().company("JHU", "2", row=1, column=5).operate("JHU"), *passes("JHU", "JHU")))
    assert game.documents[0]["orders"] == NOTHING
    assert "share bonus, which the site does not pay: ¥50" in game.notes[0]


def test_a_discard_that_the_site_asks_after_the_stock_round_is_brought_forward(log):
    table = Table("B1", left=0).company("JHU", "3").company("BCR", "2 2 3 3", "Bob").operate("JHU", marker="JHU")
    discard = ("BCR", "discard_train", {"train": "2-1"})
    data = log(table, *passes("JHU", "JHU", "Ann", "Bob", "Cy"), discard)
    assert orders(data) == [NOTHING, [{"discard": "2"}], ["pass"], ["pass"], ["pass"]]


def test_a_discard_among_trains_of_one_type_is_no_turn(log):
    table = Table("B1", left=0).company("JHU").company("BCR", "3 3 3 3", "Bob").operate("JHU")
    data = log(table, *passes("JHU"), buys("JHU", "3+3-0", 300), ("BCR", "discard_train", {"train": "3-1"}))
    data["actions"].append({"id": 4, "entity": "JHU", "entity_type": "corporation", "type": "pass"})
    assert orders(data) == [[{"buy_train": "3+3"}]]


def test_the_last_turns_of_a_finished_game_may_all_be_skipped(log):
    table = Table("D3").company("JHU", "10").company("BCR", "10 10", "Bob", permits="A")
    table.state.last_round = 1
    game = imported(log(table.operate("JHU", marker="BCR"), *passes("JHU"), status="finished"))
    assert ([document["company"] for document in game.documents], game.notes) == (["JHU", "BCR"], [])


def test_founding_in_debt_is_refused(log):
    table = Table()
    table.players["Ann"].debt = 30
    par = ("Ann", "par", {"corporation": "JHA", "share_price": "70,7,3", "slot": 0})
    text = refusal(log(table.stock(), par, ("Ann", "choose", {"choice": "ABC"})))
    assert "nobody buys or founds while in debt" in text
    assert "`--until 1`" in text


def test_a_directors_sale_in_the_takeover_is_refused(log):
    table = Table("B3", cash=0).company("JHU", holdings={"Ann": 5}, cash=0).operate("JHU")
    text = refusal(log(table, *passes("JHU"), ("Ann", "sell_shares", {"shares": ["JHU_3"], "percent": 10})))
    assert "a director may not sell" in text
    assert "`--until 2`" in text


def test_a_second_token_in_a_hex_by_merger_is_refused(log):
    table = Table("B1").tile("H6", 14, "SW W NE E").company("JGG", "2", also=["H6"]).investor("A3", share="JGG")
    merger = [("3", "pass"), ("3", "destination_connection")]
    assert orders(log(table.operate("A3"), *merger, ("JGG", "choose", {"choice": "Discard"}))) == [[{"run": []}]]
    text = refusal(log(table, *merger, ("JGG", "choose", {"choice": "Replace"})))
    assert "not replaced where the company has one" in text
    assert "`--until 3`" in text


def test_a_removal_that_the_site_suspends_is_refused(log):
    table = Table(left=1, P7="Ann").company("JHU").company("BCR", "2", "Bob").operate("JHU", marker="JHU")
    text = refusal(log(table, *passes("JHU"), ROCKET, *passes("Ann", "Bob", "Cy", "JHU", "BCR")))
    assert "JHU holds the marker and bought no train" in text
    assert "`--until 7`" in text
