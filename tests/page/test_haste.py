"""Quick taps at random, single and double, while the page loads and redraws. Only what was on the screen is done."""

import json
import random
import time
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import lxml.html
import pytest

from pbem import menu
from pbem.page import ledger
from pbem.referee import acts, order_files
from pbem.referee.table import Table
from pbem.report import position
from pbem.report.passages import passages
from pbem.storage.store import Store
from tests.page import games, sites
from tests.records import EXAMPLE

pytestmark = [pytest.mark.slow, pytest.mark.parametrize(("by", "turn"), [("touch", 193), ("mouse", 172)])]
TO_SEE = 450  # milliseconds: nobody takes in a new screen, and decides, in less
BUTTONS = {"play": "play", "undo": "take back the last turn", "redo": "redo", "sit out": "pass all round"}
_AIMS = ["#slip .main"] * 3 + ["#desk button, .mark"] * 3 + ["#slip button"]
_PAUSES = (0, 0.05, 0.3, 0.9, 0.9)


def flurry(hand, rng, taps, aims):
    """It aims at what it saw before its pause, as a person does."""
    page = hand.page
    touch = page.touchscreen.tap if hand.by == "touch" else page.mouse.click
    for _ in range(taps):
        if rng.random() < 0.2:
            page.evaluate("(to) => [window, desk.parentNode].map((box) => box.scrollTo(0, to))", rng.randrange(500))
        points = page.evaluate("(aim) => witness.targets(aim)", rng.choice(aims))
        point = rng.choice(points or page.evaluate("witness.targets('#when button')") or [(5, 5)])
        for pause in [rng.choice(_PAUSES), *rng.choice([[], [], [0.1], [0.4]])]:
            time.sleep(pause)
            touch(*point)


def visits(hand, url, seed, aims):
    """What the witness has seen of each. The second starts with the draft of the first."""
    rng, page = random.Random(seed), hand.page
    page.add_init_script(path=Path(__file__).with_name("witness.js"))
    for _ in range(2):
        page.goto("about:blank")
        page.goto(url, wait_until="domcontentloaded")
        flurry(hand, rng, 3, aims)
        flurry(hand.ready(), rng, 10, aims)
        hand.settle()
        for name in ("leave what if", "play", "send"):  # calmly, so that there is always something to check
            if hand.find(f"//*[@data-name='{name}' and not(@disabled)]"):
                time.sleep(0.6)
                hand.press(name)
        yield page.evaluate("({ ...witness, targets: null })")


def told(table, turn):
    return [line.text for one in passages([table.history[turn]], table.settings) for line in one.lines]


def check_none_was_lost(seen):
    taps = [json.loads(tap["click"]) for tap in seen["taps"] if tap.get("click")]
    assert len(taps) <= len([click for click in seen["asked"] if click]) + seen["refusals"]


def test_whatever_is_played_was_on_the_screen(visitor, tmp_path, by, turn):
    game, changes = games.folder(tmp_path / "game", EXAMPLE, turn), []
    with sites.served(game) as server:
        answer = server.host.click

        def noting(place, click, reader):
            before, screen = Table.open(Store(game)), answer(place, click, reader)
            if "do" in click and (after := Table.open(Store(game))).position != before.position:
                lines = told(after, before.state.turn + 1) if click["do"] == "play" else None
                changes.append((click["do"], before.state.turn, [*map(menu.words, place["orders"])], lines))
            return screen

        server.host.click = noting
        visited = list(visits(visitor(by, hasty=True), server.url, turn, [*_AIMS, "#when button"]))
    taps = (tap for seen in visited for tap in seen["taps"] if tap["age"] >= TO_SEE)
    for what, after_turn, orders, lines in changes:
        meant = BUTTONS[what], f"After turn {after_turn}", orders
        tap = next((tap for tap in taps if (tap.get("name"), tap["when"], tap["orders"]) == meant), None)
        assert tap, f"Nobody had seen this: {meant}"
        assert lines in (None, tap["told"])
    assert changes
    for seen in visited:
        check_none_was_lost(seen)


def test_send_gives_the_position_that_was_shown(visitor, runtime, tmp_path, by, turn):
    game = games.folder(tmp_path / "game", EXAMPLE, turn, runtime_url=runtime)
    with sites.static(game) as url:
        visited = list(visits(visitor(by, hasty=True), f"{url}#key=k1880secret&to=referee%40example.org", turn, _AIMS))
    mails = [mail for seen in visited for mail in seen["sent"]]
    for mail in mails:
        assert mail["age"] >= TO_SEE and not mail["busy"], f"Sent while the page was changing: {mail['orders']}"
        table = Table.open(Store(game))
        (act,) = order_files.acts_in(table, parse_qs(urlsplit(mail["href"]).query)["body"][0].encode())
        acts.apply(table, act)
        assert mail["told"] == told(table, turn + 1)
        tables = lxml.html.fromstring(ledger.tables(position.tables(table.state, table.settings))).text_content()
        assert not mail["orders"] or mail["tables"] == tables
    assert mails
    for seen in visited:
        check_none_was_lost(seen)
