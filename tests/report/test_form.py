import re
from contextlib import suppress
from dataclasses import replace
from urllib.parse import parse_qs, unquote

import pytest
from ruamel.yaml import YAML

from engine import Illegal, events, fitting, income, play, split
from pbem import menu
from pbem.menu import listing
from pbem.menu.memory import earnings
from pbem.report.choices import OPERATING_STEPS, rows
from pbem.report.form import default_orders, order_form
from pbem.report.form_lines import field, mailto
from pbem.report.text import width
from pbem.report.track_choices import more_track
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
    for scene in sample(game(), 4):
        check_unchanged(scene)


@needs_records
def test_so_are_the_forms_of_a_real_game():
    for scene in sample(recorded_scenes("real-site"), 4):
        check_unchanged(scene)


def test_a_choice_switched_on_is_that_order():
    kinds = set()
    for scene in (*sample(game(), 9), first("operate", lambda scene: scene.turn.moves("token"))):
        default = default_orders(scene) or []
        offered = [row.order for step in rows(scene.turn, default).values() for row in step if row.order]
        forms = list(choices(order_form(scene)))
        assert len(forms) == len(offered)
        for form, order in zip(forms, offered, strict=True):
            legal = order in [move.order for move in scene.turn.moves()] or split(order)[0] == "found"
            if legal and is_a_turn(scene, read_as := in_place(order, default)):
                assert sent(form, scene).state == is_a_turn(scene, read_as).state, form
                kinds.add(split(order)[0])
    assert kinds >= {"bid", "found", "investor", "buy", "sell", "lay", "token", "buy_train", "merge_cash"}


def in_place(order, default):
    steps = [*OPERATING_STEPS[:-1], split(order)[0], "pass"]
    return sorted([order, *default], key=lambda one: steps.index(split(one)[0]))


def is_a_turn(scene, orders):
    with suppress(Illegal):
        return play(scene.state, {"player": scene.state.waiting.player, "orders": orders}, scene.search)


def test_every_legal_tile_is_listed_with_what_it_would_earn():
    scene = first("operate", lambda scene: len(scene.turn.moves()) > 60 and scene.state.phase >= "B1")
    now = income.best_run(scene.state, scene.state.waiting.company).revenue
    listed = {}
    lines = [*(row.text for row in rows(scene.turn, ())["lay"] if row.detail), *more_track(scene.turn)]
    for row in (line.replace("\xa0", " ") for line in lines):
        hex_id, groups = re.search(r"[A-Q]\d+", row)[0], row.partition(": ")[2].split("; ")
        for group in groups:
            revenue = int(found[1]) if (found := re.search(r"runs ¥(\d+)", group)) else now
            for tile, turns in re.findall(r"(\d+) \(([\d,]+)\)", group):
                listed |= {(hex_id, tile, int(turn)): revenue for turn in turns.split(",")}
    assert len(set(listed.values())) > 1
    for move, run in zip(scene.turn.moves(), earnings(scene.turn), strict=True):
        if "lay" in move.order:
            hex_id, tile, rotation = move.order["lay"].values()
            (same,) = (
                key
                for key in listed
                if key[:2] == (hex_id, tile) and fitting.unlike(tile, [key[2], rotation]) == [key[2]]
            )
            assert listed[same] == run.revenue


def test_a_revenue_that_is_not_proven_is_marked(monkeypatch):
    scene = replace(first("operate"))
    monkeypatch.setattr(
        listing, "earnings", lambda turn: [run and run._replace(proven=False) for run in earnings(turn)]
    )
    assert "or more (unproven)" in order_form(scene)


def test_withholding_is_one_word_away():
    scene = first("operate", lambda scene: {"dividend": "pay"} in (default_orders(scene) or ()))
    form = order_form(scene)
    assert "  - run and pay  # or withhold\n" in form
    assert {"dividend": "withhold"} in sent(form.replace("and pay", "and withhold"), scene).played


def test_the_default_buys_a_due_train_only_from_the_treasury():
    scene = first("operate", lambda scene: scene.state.waiting.company in scene.state.companies)
    assert default_orders(scene) == [{"buy_train": "2"}]
    poor = scene.state.copy()
    poor.companies[poor.waiting.company].cash, poor.players[poor.waiting.player].cash = 99, 5
    assert default_orders(replace(scene, state=poor)) is None
    assert "  # - buy a 2-train  # costs ¥100. You pay ¥1 yourself." in order_form(replace(scene, state=poor))


def test_a_due_train_is_offered_when_the_refused_orders_lack_it():
    scene = first("operate", lambda scene: scene.state.waiting.company in scene.state.companies)
    form = order_form(scene, orders=[{"run": "best"}])
    assert "  # - buy a 2-train  # costs ¥100\n" in form
    assert "The next line" not in form


def test_a_purchase_that_needs_a_sale_is_shown_and_plays_with_it():
    scene = first("stock", lambda scene: listing.after_sales(scene.turn))
    purchase = listing.after_sales(scene.turn)[0]
    sale = next(
        one for one in menu.choices(scene.turn) if one.kind == "sell" and one.value["company"] != purchase.value
    )
    form = order_form(scene)
    assert form.index(sale.words) < form.index("After a sale") < form.index(purchase.words)
    chosen = form.replace(f"# - {sale.words}", f"- {sale.words}").replace(
        f"# - {purchase.words}", f"- {purchase.words}"
    )
    assert sent(chosen, scene).played[:2] == [sale.order, purchase.order]


def test_a_player_not_on_turn_gets_no_orders():
    scene = first("operate")
    other = next(seat for seat in SEATS if seat != scene.state.waiting.player)
    form = order_form(scene, other, "k3y")
    heading = {"game": "Test game", "turn": scene.state.turn + 1, "position": "3fa9c1", "player": other, "key": "k3y"}
    assert YAML(typ="safe").load(form) == heading
    assert max(map(len, form.splitlines())) <= 60
    assert "key" not in order_form(scene)


def test_refused_orders_come_back_as_they_were_given():
    scene = first("operate")
    run = {"run": [{"train": "2", "route": ["K15", "J16", "I15", "H14"] * 5}]}
    form = order_form(scene, orders=[{"buy_train": "3"}, {"token": "F10"}, run, {"bid": 5}, "pass"])
    assert YAML(typ="safe").load(form)["orders"][:2] == ["buy a 3-train", "place a token on F10"]
    assert YAML(typ="safe").load(form)["orders"][2]["run"][0]["route"] == run["run"][0]["route"]
    assert YAML(typ="safe").load(form)["orders"][3:] == ["bid 5", "pass"]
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


def test_a_link_that_is_decoded_twice_says_the_same():
    scene = first("operate", lambda scene: any(one.order == {"buy_train": "2+2"} for one in scene.turn.moves()))
    lines = ["buy a 2+2-train", "", *field("game", name := "A+B & 100%41 " * 6 + "!")]
    link = mailto("referee@example.org", "Turn 1", "\n".join(lines))
    [body] = parse_qs(unquote(link.partition("?")[2]))["body"]
    data = read(f"{body}\nplayer: {scene.state.waiting.player}", scene)
    assert (data["orders"], data["game"]) == ([{"buy_train": "2+2"}], name)
