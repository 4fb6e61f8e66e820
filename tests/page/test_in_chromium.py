"""Turns by clicks, on both back ends."""

import json
import shutil
from itertools import groupby

import lxml.html
import pytest

from pbem import computer, languages
from pbem.page.page import index_page
from pbem.referee.table import Table
from pbem.storage.store import Store
from tests.page import games, sites
from tests.page.games import pbem
from tests.page.hands import Direct
from tests.records import needs_records

pytestmark = needs_records
RAILS = "real-rails"
SAMPLES = {name: [turn for _, turn in group] for name, group in groupby(games.SAMPLES, key=lambda sample: sample[0])}


def published(folder, turn, runtime, name=RAILS, **settings):
    file = folder / "index.html"
    file.write_text(index_page(games.scene(name, turn, runtime_url=runtime, **settings)), encoding="utf-8")
    return file


def check_turn(game, name, turn, told):
    """The game has got where the record did, and its report has each line that the page showed beforehand."""
    assert games.essence(Table.open(Store(game)).state) == games.essence(games.state(name, turn + 1))
    report = lxml.html.fromstring(pbem("report", game, "--format", "html")).text_content()
    assert told and [line for line in told if line not in report] == []


@pytest.mark.parametrize("name", SAMPLES)
def test_each_kind_of_turn_behind_serve_with_no_other_request(visitor, tmp_path, name):
    hand, requests = visitor(), []
    hand.page.on("request", lambda request: requests.append(request.url))
    for turn in SAMPLES[name]:
        game = games.folder(tmp_path / str(turn), name, turn)
        with sites.served(game) as server:
            hand.open(server.url).enter(games.orders(name, turn))
            told = hand.told
            hand.press("play")
        check_turn(game, name, turn, told)
        assert {url.partition("#")[0].removeprefix(server.url.partition("#")[0]) for url in requests} == {"", "click"}
        requests.clear()


@pytest.mark.parametrize("name", SAMPLES)
def test_each_kind_of_turn_under_pyodide_from_a_file(visitor, runtime, tmp_path, name):
    """As "what if" from that turn, so that the runtime starts once."""
    hand = visitor().open(published(tmp_path, len(games.record(name)[1]), runtime, name).as_uri())
    for turn in SAMPLES[name]:
        hand.slide_to(turn)
        hand.press("what if")
        hand.enter(games.orders(name, turn))
        game = games.folder(tmp_path / str(turn), name, turn)
        orders = json.loads(hand.page.get_attribute("[data-name=play]", "data-click"))["trial"][-1]
        pbem("turn", game, "-", text=json.dumps({"player": games.state(name, turn).waiting.player, "orders": orders}))
        check_turn(game, name, turn, hand.told)
        hand.press("leave what if")


def test_a_published_page_by_touch_from_the_link_to_send(visitor, runtime, tmp_path):
    published(tmp_path, 393, runtime, advice=True)
    hand = visitor("touch")
    with sites.static(tmp_path) as url:
        hand.open(f"{url}#key=k1880secret&to=referee%40example.org&seat=Bob&next=394")
        assert hand.page.url == url
        hand.enter([{"lay": {"hex": "E9", "tile": "455", "rotation": 0}}, {"dividend": "withhold"}])
        hand.page.fill("#message", "Saving up")
        hand.settle()
        assert "BZU's treasury ¥60 → ¥410" in hand.text("purse")
        assert "key%3A%20k1880secret" in hand.named("send").get_attribute("href")
        assert "secret" not in hand.page.evaluate("JSON.stringify(localStorage)") + hand.copied
        assert hand.overflow() == []

        orders = hand.orders
        hand.page.reload()
        assert (hand.ready().orders, hand.page.input_value("#message")) == (orders, "Saving up")
        assert "send" in hand.names

    game = games.folder(tmp_path / "game", RAILS, 393)
    text = hand.copied.replace("f00393", Table.open(Store(game)).position)
    assert json.loads(pbem("turn", game, "-", "--json", text=text))["companies"]["BZU"]["cash"] == 410
    assert "Bob says: Saving up" in pbem("report", game)
    hand.press("the computer's suggestion")
    assert "Run the best routes" in hand.text("advice")


@pytest.mark.parametrize("by", ["touch", "keyboard"])
@pytest.mark.parametrize("turn", [0, 53, 140, 246])
def test_by_touch_at_360_px_and_by_keyboard(visitor, tmp_path, by, turn):
    game = games.folder(tmp_path / "game", RAILS, turn)
    with sites.served(game) as server:
        hand = visitor(by).open(server.url)
        hand.enter(games.orders(RAILS, turn))
        told = hand.told
        assert hand.overflow() == []
        hand.press("play")
    check_turn(game, RAILS, turn, told)


def test_a_click_on_a_city_in_a_new_tile_places_the_token_and_leaves_the_tile(visitor, tmp_path):
    with sites.served(games.folder(tmp_path / "game", RAILS, 74)) as server:
        hand = visitor().open(server.url)
        hand.enter(games.orders(RAILS, 74)[:2])
        tiles, ring = hand.orders, hand.named("map: place a token on M7")
        ring.scroll_into_view_if_needed()
        box = ring.bounding_box()
        hand.page.mouse.click(box["x"] + 2, box["y"] + box["height"] / 2)
        assert hand.settle().orders == [*tiles, "place a token on M7"]


def test_the_arrow_keys_step_through_the_game_and_back_keeps_the_orders(visitor, tmp_path):
    with sites.served(games.folder(tmp_path / "game", RAILS, 74)) as server:
        hand = visitor().open(server.url)
        hand.enter(games.orders(RAILS, 74))
        orders = hand.orders
        hand.page.fill("#message", "Hello")
        hand.page.locator("#message").blur()
        for key in ("ArrowLeft", "ArrowLeft", "ArrowRight"):
            hand.page.keyboard.press(key)
            hand.settle()
        assert hand.page.url.endswith("/#turn=73") and "After turn 73" in hand.text("when")
        assert "After turn 60" in visitor().open(hand.page.url.replace("=73", "=60")).text("when")
        hand.page.get_by_text("The report with this turn").click()
        hand.page.wait_for_url("**/reports/*")
        hand.page.go_back()
        hand.ready().press("back to now")
        assert (hand.orders, hand.page.input_value("#message")) == (orders, "Hello")


def shows_the_position(hand):
    parts = ("#map svg", "#tables .players", "#news .turn", "#history a", "[data-name='hex E9']")
    return all(hand.page.locator(part).first.is_visible() for part in parts)


def test_until_the_engine_is_here_and_if_it_never_comes_the_position_shows(visitor, tmp_path):
    hand, held = visitor(), []
    hand.page.route(lambda url: url.startswith("https:"), lambda route: held.append(route))
    hand.page.goto(published(tmp_path, 393, None).as_uri())
    hand.page.get_by_text("Loading the game's engine").wait_for()
    assert shows_the_position(hand)
    assert held[0].request.url.startswith("https://cdn.jsdelivr.net/npm/pyodide@")
    held[0].abort()
    hand.page.get_by_text("could not be loaded").wait_for()
    assert shows_the_position(hand)


def test_a_runtime_with_another_hash_is_not_run(visitor, runtime, tmp_path):
    changed = shutil.copytree(sites.RUNTIME, tmp_path / "runtime")
    with (changed / "pyodide.mjs").open("a") as file:
        file.write("\n")
    with sites.static(changed) as url:
        hand = visitor()
        hand.page.goto(published(tmp_path, 393, url).as_uri())
        hand.page.get_by_text("could not be loaded").wait_for()


def test_with_scripts_off_it_says_to_download_it(visitor, tmp_path):
    hand = visitor(java_script_enabled=False)
    hand.page.goto(published(tmp_path, 393, None).as_uri())
    assert hand.page.get_by_text("download this page").is_visible() and shows_the_position(hand)


@pytest.mark.parametrize("width", [360, 390])
@pytest.mark.parametrize("seats", [3, 6, 7])
def test_long_names_fit_a_phone(visitor, tmp_path, width, seats):
    name = games.with_seats(seats)
    players, turns = games.record(name)
    shown = {seat: f"Wolfeschlegelsteinhausenbergerdorff {seat}" for seat in players}
    hand = visitor("touch", viewport={"width": width, "height": 740})
    for turn in (len(turns) - 30, len(turns)):
        hand.page.goto(published(tmp_path, turn, "http://127.0.0.1:0/", name, shown=shown).as_uri())
        assert hand.overflow() == []


@pytest.mark.parametrize("language", languages.available()[1:])
def test_another_language_under_pyodide_fits_a_phone(visitor, runtime, tmp_path, language):
    """Its screens are those that the whole catalogue gives."""
    last = len(games.record(RAILS)[1])
    hand = visitor("touch").open(published(tmp_path, last, runtime, language=language, advice=True).as_uri())
    direct = Direct(games.scene(RAILS, last, language=language), explain=computer.explain)
    assert hand.overflow() == []
    for turn in (0, 53, 74, 362):
        hand.slide_to(turn)
        direct.click({"turn": turn})
        for name in ("what if", "the computer's suggestion", "leave what if"):
            hand.press(name)
            direct.press(name)
            assert hand.overflow() == []
            assert [hand.text(part) for part in direct.screen["parts"]] == [*map(direct.text, direct.screen["parts"])]


def test_a_typed_bid_is_not_lost_to_the_pass_button(visitor, tmp_path):
    with sites.served(games.folder(tmp_path / "game", RAILS, 0)) as server:
        hand = visitor().open(server.url)
        hand.named("another bid").clear()
        for digit in "145":
            hand.page.keyboard.type(digit)
            hand.settle()
        assert hand.orders == ["bid 145"] and "Pass" not in hand.text("slip")
        hand.press("play")
        assert "bids ¥145" in hand.text("news")


@pytest.mark.parametrize("by", ["mouse", "touch"])
def test_the_bar_leads_to_the_trains_and_every_investor_is_in_sight(visitor, tmp_path, by):
    from playwright.sync_api import expect

    turn = games.first(RAILS, lambda state: state.waiting.kind == "operate" and state.waiting.company == "BCR")
    with sites.served(games.folder(tmp_path / "game", RAILS, turn)) as server:
        hand = visitor(by).open(server.url)
        hand.page.click("[data-show]")
        expect(hand.page.locator("[data-step=trains] button").first).to_be_in_viewport()
        hand.slide_to(games.first(RAILS, lambda state: state.waiting.kind == "investor"))
        hand.press("what if")
        for investor in ("A1", "A5"):
            expect(hand.named(f"map: take investor {investor}")).to_be_in_viewport()


def test_the_map_is_mended_into_what_the_controller_drew(visitor, tmp_path):
    parsed = "(html) => Object.assign(document.createElement('div'), { innerHTML: html }).firstChild.outerHTML"
    with sites.served(games.folder(tmp_path / "game", RAILS, 394)) as server:
        hand = visitor().open(server.url)
        for turn in (393, 0, 141, 140):
            hand.slide_to(turn)
            drawn = server.host.click({}, {"turn": turn}, {})["parts"]["map"]
            shown, meant = hand.page.inner_html("#map"), hand.page.evaluate(parsed, drawn)
            assert shown.replace("\n", "") == meant.replace("\n", "")
