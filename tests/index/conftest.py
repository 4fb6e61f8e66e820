import shutil

import pytest

from tests.index.player import Player


@pytest.fixture(scope="module")
def browser():
    """Not kept for the session: while it lives, no other test can run an event loop."""
    if not shutil.which("chromium"):
        pytest.skip("chromium is not installed")
    api = pytest.importorskip("playwright.sync_api")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def player(browser, tmp_path):
    """Whatever a test does, the page may fetch nothing and log nothing."""
    context = browser.new_context(viewport={"width": 1440, "height": 900})
    context.set_default_timeout(15_000)
    player = Player(context.new_page(), tmp_path)
    yield player
    context.close()
    assert player.complaints == []
    assert set(player.requests) <= set(player.opened)
