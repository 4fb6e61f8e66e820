"""Seven long names, in Chromium."""

from dataclasses import replace

import pytest

from pbem import languages
from pbem.report import offering, pages
from tests.page.sites import chromium
from tests.records import scenes
from tests.report.games import mailed
from tools.selfplay import play_game, quick_search

NAMES = ["Maximilian", "Anne-Sophie", "Bob", "Christopher", "Dee", "Wolfgang", "Jean-Baptiste"]
OVERFLOWING = """[document.documentElement, ...document.querySelectorAll('.scroll, pre')]
    .filter(part => part.scrollWidth > part.clientWidth + 1).map(part => part.parentNode.className ?? 'the page')"""


def turn_mail(scene):
    offers = scene.state.waiting and offering.offers(scene.turn, {}, advice=True)
    panel = offers and offering.turn_panel(scene, offers, lambda _: "mailto:a@example.org")
    return mailed(scene, panel=panel).html


@pytest.mark.slow
def test_nothing_is_wider_than_the_screen_and_the_last_map_is_seen_whole():
    played = list(scenes(NAMES, [document for document, _ in play_game(NAMES, 1)]))
    shown = [replace(scene, search=quick_search) for scene in played[:: -len(played) // 4]]
    with chromium() as browser:
        page = browser.new_page()
        for language in languages.available():
            with languages.spoken(language):
                written = [write(scene) for scene in shown for write in (pages.html, turn_mail)]
            for width in (360, 1280):
                page.set_viewport_size({"width": width, "height": 740})
                for text in reversed(written):
                    page.set_content(text)
                    assert page.evaluate(OVERFLOWING) == [], (language, width)
                assert page.locator(".map svg").bounding_box()["height"] <= 740
