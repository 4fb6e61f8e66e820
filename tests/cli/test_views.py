import json
import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from pbem.notation import validation
from pbem.referee import searches
from tests.cli.driving import order, pbem, send, status_of, until_operating, whole_game


@pytest.fixture
def operating(game):
    send(game, *until_operating())
    return game


@pytest.mark.parametrize("name", ["order", "game", "save", "config"])
def test_the_schemas_are_valid(name):
    Draft202012Validator.check_schema(validation.schema(name))


def test_status_has_each_players_cash_and_a_row_for_each_company(operating):
    facts, rows = status_of(operating), [line.split() for line in pbem("status", operating).stdout.splitlines()]
    assert ["Cash", *(f"¥{player['cash']}" for player in facts["players"].values())] in rows
    assert facts["companies"].keys() <= {row[0] for row in rows if row}


def test_moves_lists_the_lowest_bid(game):
    assert json.loads(pbem("moves", game, "--json").stdout)["orders"] == [{"bid": 5}, "pass"]
    assert "bid 5" in pbem("moves", game).stdout


def test_moves_names_every_hex_that_can_be_built_on(operating):
    orders = json.loads(pbem("moves", operating, "--json").stdout)["orders"]
    hexes, text = {one["lay"]["hex"] for one in orders if "lay" in one}, pbem("moves", operating).stdout
    assert set(re.findall(r"lay tile \d+ on (\w+)", text)) == hexes != set()


def test_moves_gives_the_run_after_each_tile(operating):
    listed = json.loads(pbem("moves", operating, "--json").stdout)
    assert [revenue is not None for revenue in listed["revenues"]] == ["lay" in one for one in listed["orders"]]
    revenue, lay = max(zip(listed["revenues"], listed["orders"], strict=True), key=lambda pair: pair[0] or 0)
    waiting = status_of(operating)["waiting"]
    send(operating, order(waiting["player"], lay))
    assert json.loads(pbem("routes", operating, waiting["company"], "--json").stdout)["revenue"] == revenue


def moves_after(game, text, status=0):
    (file := game.parent / "so-far.yaml").write_text(text)
    return pbem("moves", game, "--after", file, "--json", status=status)


def test_moves_lists_what_may_follow_a_file(operating):
    player, first = status_of(operating)["waiting"]["player"], json.loads(pbem("moves", operating, "--json").stdout)
    assert json.loads(moves_after(operating, json.dumps(order(player))).stdout) == first
    for so_far in (json.dumps(order(player, first["orders"][0])), first["words"][0]):
        after = json.loads(moves_after(operating, so_far).stdout)["orders"]
        assert "pass" in after
        assert first["orders"][0] not in after


def test_moves_after_whole_turns_and_refused_ones(game):
    assert json.loads(moves_after(game, "player: Ann\norders: [bid: 5]").stdout)["orders"] == []
    two = "player: Ann\norders: [bid: 5]\n---\nplayer: Bob\norders:\n  - bid: 5"
    assert "so-far.yaml: Line 6: The lowest bid" in moves_after(game, two, status=1).stderr
    assert "not Bob's turn" in moves_after(game, "player: Bob\norders: [pass]", status=1).stderr
    assert status_of(game)["turn"] == 0


def test_routes_covers_every_company(operating):
    assert status_of(operating)["companies"].keys() <= json.loads(pbem("routes", operating, "--json").stdout).keys()
    assert "There is no company XYZ" in pbem("routes", operating, "XYZ", status=2).stderr


@pytest.mark.slow
def test_a_search_that_runs_out_of_time_is_marked_and_its_turn_replays(game, monkeypatch):
    documents, states = whole_game()
    last = max(turn for turn, state in enumerate(states[:-1]) if state.waiting.kind == "operate")
    send(game, *documents[: last + 1])
    search = searches.best_routes
    monkeypatch.setattr(searches, "best_routes", lambda *given: search(*given[:2])._replace(proven=False))
    waiting = states[last].waiting
    assert not json.loads(pbem("routes", game, waiting.company, "--json").stdout)["proven"]
    send(
        game,
        order(waiting.player, *({"run": "best"} if "run" in one else one for one in documents[last + 1]["orders"])),
    )
    assert "unproven" in pbem("report", game).stdout
    pbem("verify", game)


def test_the_map_is_svg_or_png_by_its_suffix(game, tmp_path):
    for name, start in (("map.svg", b"<svg"), ("map.PNG", b"\x89PNG")):
        pbem("map", game, "-o", tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    pbem("map", game, "-o", tmp_path / "map.gif", status=2)
    pbem("map", game, "-o", tmp_path / "nowhere/map.svg", status=2)


@pytest.mark.slow
def test_the_demo_plays_to_the_end_beside_an_earlier_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("demo").mkdir()
    printed = pbem("demo").stdout
    facts = status_of("demo-2")
    assert facts["round"] == "finished"
    assert all(f"¥{player['worth']:,}" in printed for player in facts["players"].values())
    assert str(Path(f"demo-2/reports/{facts['turn']:04}.html")) in printed
    assert "pbem serve demo-2" in printed
    pbem("verify", "demo-2")


def test_stored_reports_link_onward_and_an_undo_takes_the_link_back(game):
    send(game, order("Ann", {"bid": 5}))
    send(game, order("Bob", {"bid": 10}))
    assert "[Previous report](0000.md) · [Next report](0002.md)\n\n" in (game / "reports/0001.md").read_text()
    assert 'href="0002.html" rel="next"' in (game / "reports/0001.html").read_text()
    pbem("undo", game)
    assert "Next report" not in (game / "reports/0001.md").read_text() + (game / "reports/0001.html").read_text()
