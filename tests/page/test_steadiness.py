"""In Chromium: nothing moves under the finger, a double tap is one tap, and what is needed is in sight."""

import time
from contextlib import ExitStack

import pytest

from pbem.referee.table import Table
from pbem.storage.store import Store
from tests.page import games, sites
from tests.page.test_in_chromium import RAILS, published
from tests.records import needs_records

pytestmark = needs_records
BOTH = pytest.mark.parametrize("by", ["touch", "mouse"])
_SEEN = """(one) => {
    const { left, right, top, bottom } = one.getBoundingClientRect();
    return [top + 4, bottom - 4].every((y) => one.contains(document.elementFromPoint((left + right) / 2, y)));
}"""


@pytest.fixture
def at(visitor, tmp_path):
    with ExitStack() as stack:

        def start(turn, by="mouse", **options):
            server = stack.enter_context(sites.served(games.folder(tmp_path / "game", RAILS, turn)))
            return visitor(by, **options).open(server.url)

        yield start


def turn_of(tmp_path):
    return Table.open(Store(tmp_path / "game")).state.turn


def middle(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(hand, point):
    (hand.page.touchscreen.tap if hand.by == "touch" else hand.page.mouse.click)(*point)


def in_sight(control):
    return control.evaluate(_SEEN)


def double_tap(hand, point, gap):
    """The times are given to the browser, so that a busy computer does not stretch the gap."""
    browser, start = hand.page.context.new_cdp_session(hand.page), time.time() + 1
    for moment in (start, start + gap):
        time.sleep(max(0, moment - time.time()))
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": point[0], "y": point[1], "button": "left", "clickCount": 1}
            browser.send("Input.dispatchMouseEvent", event | {"timestamp": moment})
        hand.settle()


@pytest.mark.parametrize("gap", [0.15, 0.4])
def test_a_double_click_on_pass_passes_once(at, tmp_path, gap):
    hand = at(0, hasty=True)
    double_tap(hand, middle(hand.named("play")), gap)
    assert turn_of(tmp_path) == 1 and "your last tap did nothing" in hand.text("toast")


def test_a_double_click_on_leave_neither_undoes_nor_redoes(at, tmp_path):
    hand = at(2, hasty=True)
    for name in ("take back the last turn", "what if"):
        hand.page.wait_for_timeout(600)
        hand.press(name)
    double_tap(hand, middle(hand.named("leave what if")), 0.4)
    assert turn_of(tmp_path) == 1 and "your last tap did nothing" in hand.text("toast")
    hand.page.wait_for_timeout(600)
    hand.press("redo")
    assert turn_of(tmp_path) == 2


@BOTH
@pytest.mark.parametrize("name", ["map: build on M5", "hex M5", "place a token on N4.1", "withhold", "buy a 2-train"])
def test_what_is_tapped_in_an_operating_turn_stays_where_it_is(at, by, name):
    hand = at(74, by)
    if not in_sight(hand.named(name)):
        hand.named(name).evaluate("(one) => one.scrollIntoView({ block: 'center' })")
    still = hand.page.locator("#map svg") if name.startswith("map") else hand.named(name)
    before = still.evaluate("(one) => one.getBoundingClientRect().top")
    tap(hand, middle(hand.named(name)))
    assert hand.settle().orders and still.evaluate("(one) => one.getBoundingClientRect().top") == pytest.approx(
        before, abs=1.5
    )
    assert "M5" not in name or in_sight(hand.page.locator("button.tile").first)


@BOTH
def test_a_sale_stays_under_the_finger_and_the_cash_in_sight(at, by):
    hand = at(362, by)
    hand.named("sell 1 BZU").evaluate("(one) => one.scrollIntoView({ block: 'center' })")
    point = middle(hand.named("sell 1 BZU"))
    tap(hand, point)
    assert hand.settle().orders == ["sell 1 BZU"] and "buy JGG" in hand.names
    assert middle(hand.named("sell 1 BZU")) == pytest.approx(point, abs=1.5)
    assert in_sight(hand.page.locator(".purse"))


def test_every_order_is_in_sight_above_the_main_button(at):
    hand = at(74, "touch")
    hand.enter([*games.orders(RAILS, 74), {"dividend": "withhold"}, {"buy_train": "2"}])
    assert len(hand.orders) == 5 and all(map(in_sight, hand.page.locator(".order").all()))


@BOTH
def test_the_final_map_is_seen_whole_and_arrow_keys_are_offered_only_with_a_mouse(at, by):
    hand = at(len(games.record(RAILS)[1]), by)
    hidden = "(box) => Math.max(box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight)"
    assert hand.page.locator("#viewport").evaluate(hidden) <= 1
    hand.slide_to(300)
    assert hand.page.get_by_text("arrow keys").is_visible() == (by == "mouse")
    for _ in range(8):
        hand.page.click("#zoom-out")
    assert hand.page.locator("#viewport").evaluate(hidden) <= 1


@BOTH
def test_the_slider_stays_where_it_is(at, by):
    hand = at(74, by)
    before = hand.page.locator("#later").bounding_box()
    for turn in (73, 2, 0):
        hand.slide_to(turn)
        assert hand.page.locator("#later").bounding_box() == before


def test_every_earlier_report_is_linked(visitor, tmp_path):
    hand = visitor()
    hand.page.goto(published(tmp_path, 140, "http://127.0.0.1:0/").as_uri())
    for summary in hand.page.locator("summary:has(+ .turns)").all():
        summary.click()
    assert sorted(hand.find("//*[@id='history']//a/@href")) == [f"reports/{turn:04}.html" for turn in range(141)]


def test_while_the_engine_loads_and_redraws(visitor, runtime, tmp_path):
    """The first tap is kept and the second refused. Send opens nothing while other orders are on their way."""
    hand, held = visitor(), []
    hand.page.route(f"{runtime}*", lambda route: held.append(route))
    hand.page.goto(published(tmp_path, 362, runtime).as_uri() + "#key=k1880secret&to=referee%40example.org")
    hand.page.get_by_text("Loading the game's engine").wait_for()
    for name in ("sell 2 BZU", "sell 1 HKR"):
        hand.named(name).click()
    assert "your last tap did nothing" in hand.text("toast")
    assert hand.find("//*[contains(@class, 'tapped')]/@data-name") == ["sell 2 BZU"]
    for route in held:
        route.continue_()
    assert hand.ready().orders == ["sell 2 BZU"]
    quickly = """() => ["buy JLR", "send"].map((name) => document.querySelector(`[data-name="${name}"]`)
        .dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true })))"""
    assert hand.page.evaluate(quickly) == [True, False]
    assert hand.settle().orders == ["sell 2 BZU", "buy JLR"] and "buy%20JLR" in hand.named("send").get_attribute("href")
