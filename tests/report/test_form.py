import re
from dataclasses import replace

import pytest
from ruamel.yaml import YAML

from engine import Illegal, events, play
from engine.game import split
from pbem.report.form import default_orders, order_form
from pbem.report.text import width
from pbem.settings import Settings
from tests.records import needs_records, recorded_scenes
from tests.report.games import SEATS, choices, first, game, read


def sample(scenes, every):
    """Every so many of the usual turns, and all the rare ones."""
    usual = ("bid", "stock", "operate")
    waiting = [scene for scene in scenes if scene.state.waiting]
    return [scene for scene in waiting if scene.state.waiting.kind not in usual or scene.state.turn % every == 0]


def sent(form, scene):
    return play(scene.state, read(form, scene), scene.search)


def check_unchanged(scene):
    form, default = order_form(scene), default_orders(scene)
    assert max(map(width, form.splitlines())) <= 60
    assert YAML(typ="safe").load(form)["turn"] == scene.state.turn + 1
    if default is None:
        assert YAML(typ="safe").load(form)["orders"] is None
        assert "There is no default." in form
        return
    assert read(form, scene)["orders"] == default
    outcome = sent(form, scene)
    assert not outcome.set_aside
    assert not any(getattr(event, "from_director", 0) for event in outcome.events)
    assert ("WARNING" in form) == any(isinstance(event, events.TrainRemoved) for event in outcome.events)


def test_a_form_sent_back_unchanged_is_a_legal_turn():
    for scene in game()[:-1]:
        check_unchanged(scene)


@needs_records
def test_so_are_the_forms_of_a_real_game():
    for scene in sample(recorded_scenes("real-site"), 4):
        check_unchanged(scene)


def test_a_choice_switched_on_is_played():
    played = set()
    for scene in sample(game(), 5):
        forms = list(choices(order_form(scene)))
        assert forms or len(scene.moves) <= 4
        for form in forms[:-6:12] + forms[-6:]:
            orders = read(form, scene)["orders"]
            (chosen,) = [order for order in orders if order not in (default_orders(scene) or ())]
            try:
                sent(form, scene)
                played.add(split(chosen)[0])
            except Illegal as refusal:
                # Only a duty that one line cannot meet, or a train on top of the default's, may be refused.
                two_trains = sum("buy_train" in order for order in orders) == 2
                assert two_trains or (default_orders(scene) is None and refusal.path == ("orders",)), form
    assert played >= {"bid", "found", "investor", "buy", "sell", "lay", "token", "buy_train", "merge_cash"}


def test_every_legal_tile_and_rotation_is_offered():
    for scene in (first("operate"), first("operate", lambda scene: len(scene.moves) > 100)):
        form, offered = order_form(scene), set()
        for hex_id, tile, rotation, rest in re.findall(
            r"hex: (\w+), tile: (\d+), rotation: (\d)}(.*(?:\n  #   #.*)*)", form
        ):
            offered |= {
                (hex_id, tile, int(turn)) for turn in rotation + re.sub(r"\D", "", rest.replace("1-5", "12345"))
            }
        lays = (move.order["lay"] for move in scene.moves if "lay" in move.order)
        assert offered == {(lay["hex"], lay["tile"], lay["rotation"]) for lay in lays}


def test_withholding_is_one_word_away():
    scene = first("operate", lambda scene: {"dividend": "pay"} in (default_orders(scene) or ()))
    form = order_form(scene)
    assert form.count("dividend:") == 1
    assert "  - dividend: pay  # or withhold\n" in form
    assert {"dividend": "withhold"} in sent(form.replace(": pay", ": withhold"), scene).played


def test_the_default_buys_a_due_train_only_from_the_treasury():
    scene = first("operate", lambda scene: scene.state.waiting.company in scene.state.companies)
    assert default_orders(scene) == [{"buy_train": "2"}]
    poor = scene.state.copy()
    poor.companies[poor.waiting.company].cash = 99
    assert default_orders(replace(scene, state=poor)) is None
    assert "  # - buy_train: 2  # costs ¥100; takes ¥1 of your own" in order_form(replace(scene, state=poor))


def test_a_due_train_is_offered_when_the_refused_orders_lack_it():
    scene = first("operate", lambda scene: scene.state.waiting.company in scene.state.companies)
    form = order_form(scene, orders=[{"run": "best"}])
    assert "  # - buy_train: 2  # costs ¥100\n" in form
    assert "The next line" not in form


def test_rotations_with_the_same_sides_are_not_spelt_out_again():
    form = order_form(first("operate", lambda scene: scene.state.waiting.company == "BCR"))
    assert "tile: 57, rotation: 0}  # SW-NE\n  #   # or 1,4: W-E, 2,5: NW-SE, 3: same sides\n" in form


def test_a_player_not_on_turn_gets_no_orders():
    scene = first("operate")
    other = next(seat for seat in SEATS if seat != scene.state.waiting.player)
    form = order_form(scene, other, "k3y", suggestions=["standing:", "  stock: [pass]", "long " * 30])
    heading = {"game": "Test game", "turn": scene.state.turn + 1, "position": "3fa9c1", "player": other, "key": "k3y"}
    assert YAML(typ="safe").load(form) == heading
    assert "# standing:\n#   stock: [pass]\n" in form
    assert max(map(len, form.splitlines())) <= 60
    assert "key" not in order_form(scene)


def test_refused_orders_come_back_as_they_were_given():
    scene = first("operate")
    route = ["K15", "J16", "I15", "H14"] * 5
    orders = [{"buy_train": "3"}, {"token": "F10"}, {"run": [{"train": "2", "route": route}]}, {"bid": 5}, "pass"]
    form = order_form(scene, orders=orders)
    assert read(form, scene)["orders"] == orders
    assert max(map(len, form.splitlines())) <= 60


@pytest.mark.parametrize(
    "name",
    [
        *("007", "1e5", "0x1f", "no", "2027-01-04", "a: b", "- x", 'say "hi"', "back\\slash", "Tom & Jerry", "&amp;"),
        *("<b>", "# END ORDERS", "END ORDERS", "```", "Zoë", "李" * 60, "x" * 60, "a" + " " * 58 + "b", "<" * 60),
    ],
)
def test_any_name_is_read_back_whole_from_short_lines(name):
    scene = replace(game()[0], settings=Settings(name, SEATS, {"Ann": name}), position="123456")
    form = order_form(scene)
    data = YAML(typ="safe").load(form)
    assert (data["game"], data["player"], data["position"]) == (name, name, "123456")
    assert read(form, scene)["player"] == "Ann"
    assert max(map(width, form.splitlines())) <= 60
    assert form.count("# END ORDERS") == 1
