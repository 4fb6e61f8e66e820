"""Whole games of our own, written in the site's format and read back."""

import re
from random import Random

import pytest

from pbem.errors import Refused
from pbem.notation import validation
from tests.importing.exports import PLAYERS, export, imported, played, position, refusal
from tests.records import needs_records, record

ODD = [None, True, -1, 0, 3, 10**30, 2.5, "", "x", "A3", "7", "BCR", "P7", "57-0", "2R-0", "\ud800", [], [[]], {}, [{}]]


def first(data, kind, where=lambda action: True):
    return next(action for action in data["actions"] if action["type"] == kind and where(action))


def last_position(players, documents):
    return position(played(players, documents)[-1])


def test_a_game_comes_back_with_its_routes_written_out(own_game):
    documents, data = own_game
    game = imported(data)
    assert (game.players, game.notes) == (PLAYERS, [])
    assert last_position(PLAYERS, game.documents) == last_position(PLAYERS, documents)
    assert not any({"run": "best"} in document["orders"] for document in game.documents)
    assert not [fault for document in game.documents for fault in validation.faults("order", document)]


def test_passes_that_the_site_asks_for_and_we_do_not(own_game):
    documents, data = own_game
    talkative = export(PLAYERS, documents, talkative=True)
    assert len(talkative["actions"]) > len(data["actions"])
    assert last_position(PLAYERS, imported(talkative).documents) == last_position(PLAYERS, documents)


def test_a_player_whom_the_site_skips_passes(whole):
    expected, actions = imported(whole).documents, whole["actions"]
    place = next(
        i
        for i, a in enumerate(actions)
        if a["type"] == "buy_shares" and actions[i - 1]["type"] == "pass" and actions[i - 1]["entity_type"] == "player"
    )
    del actions[place - 1]
    assert last_position(PLAYERS, imported(whole).documents) == last_position(PLAYERS, expected)


@needs_records
@pytest.mark.parametrize("name", ["random-033", "random-055", "random-159", "random-220"])
def test_records_with_late_permits_and_rockets(name):
    players, turns = record(name)
    documents = [turn["order"] for turn in turns]
    assert last_position(players, imported(export(players, documents)).documents) == last_position(players, documents)


def test_half_a_founding_is_left_over(whole):
    par = first(whole, "par", lambda action: action["corporation"] != "BCR")
    game = imported(whole, until=par["id"] + 2)
    assert game.documents == imported(whole, until=par["id"]).documents
    assert re.search(rf"left over.*{par['id']} \(\w+: par\) and {par['id'] + 1} \(\w+: choose\)", game.notes[0])


def test_a_wrong_price_is_refused(whole):
    action = first(whole, "buy_train")
    action["price"] = 80
    assert f"¥100, and the site took ¥80. To import the game up to there, add `--until {action['id']}`" in refusal(
        whole
    )


def test_an_illegal_tile_is_refused_with_the_rule(whole):
    action = first(whole, "lay_tile")
    action["tile"] = "63-0"
    assert re.match(rf"Action {action['id']} .*Tile 63 does not go on", refusal(whole))


def test_a_company_that_can_run_is_never_skipped_in_silence(whole):
    run = first(whole, "run_routes", lambda action: action["entity_type"] == "corporation")
    actions = whole["actions"]
    start = end = actions.index(run)
    while actions[start - 1]["entity"] == run["entity"]:
        start -= 1
    while actions[end]["entity"] == run["entity"]:
        end += 1
    del actions[start:end]
    assert f"is to operate {run['entity']}" in refusal(whole)


def test_another_revenue_and_another_score_are_noted(whole):
    run = first(whole, "run_routes")
    run["routes"][0]["revenue"] = 990
    whole["result"]["9000"] += 1
    income, score = imported(whole).notes
    assert income.startswith(f"At action {run['id']}")
    assert "the site paid ¥990" in income
    assert score.startswith("Our final score differs from the site's: Ann has")


def test_a_file_that_only_claims_to_be_finished(whole):
    del whole["actions"][-40:]
    game = imported(whole)
    assert played(PLAYERS, game.documents)[-1].waiting
    assert "do not reach the end" in game.notes[-1]


@pytest.mark.slow
def test_every_early_cut_is_the_start_of_the_game(own_game):
    _, data = own_game
    whole, length = imported(data).documents, 0
    for action in data["actions"][:160]:
        cut = imported(data, until=action["id"]).documents
        assert cut[:-1] == whole[: len(cut)][:-1]
        assert length <= len(cut) <= length + 3
        length = len(cut)
    assert length > 60


def mutate(data, dice):
    actions = data["actions"]
    place, other = dice.randrange(len(actions)), dice.choice(actions)
    match dice.randrange(6):
        case 0:
            del actions[place : place + dice.choice([1, 1, 5])]
        case 1:
            actions.insert(place, other | {"id": 5000 + place})
        case 2:
            actions.insert(place, {"type": dice.choice(["undo", "redo", "end_game", "message"]), "id": 5000 + place})
        case 3:
            key = dice.choice(list(other))
            alike = [action[key] for action in actions if key in action]
            other[key] = dice.choice(alike)
        case _:
            spoil(dice.choice([data, other, other, other]), dice)


def spoil(part, dice):
    key = dice.choice(list(part)) if isinstance(part, dict) else dice.randrange(len(part))
    if part[key] and isinstance(part[key], dict | list) and dice.random() < 0.8:
        spoil(part[key], dice)
    elif dice.random() < 0.2:
        del part[key]
    else:
        part[key] = dice.choice(ODD)


def check_game_or_refusal(data):
    try:
        game = imported(data)
    except Refused as refused:
        text = str(refused)
        assert text.endswith(".") and len(text.encode()) < 1000
        if not (offer := re.search(r"`--until (-?\d+)`", text)):
            return
        game = imported(data, until=int(offer[1]))
    played(game.players, game.documents)
    assert not [fault for document in game.documents[-5:] for fault in validation.faults("order", document)]


@pytest.mark.parametrize("seed", range(60))
def test_a_mutated_export_gives_a_game_or_a_refusal(whole, seed):
    dice = Random(seed)
    del whole["actions"][dice.choice([100, 200, 300, 10_000]) :]
    mutate(whole, dice)
    check_game_or_refusal(whole)
