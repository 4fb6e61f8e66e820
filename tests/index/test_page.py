import re
from dataclasses import replace

from pbem.index import index_page
from tests.index.player import game


def scenes():
    return [scene for scene, _ in game(3, wild=True)]


def test_each_report_is_linked_with_the_turns_that_it_covers():
    reports = [0, 1, 7, *range(8, 20), 60]
    page = index_page(replace(scenes()[60], reports=reports))
    assert {int(turn) for turn in re.findall(r'href="reports/(\d{4})\.html"', page)} == set(reports)
    assert '0007.html">2–7<' in page and '0060.html">Turns 20–60<' in page


def test_the_page_is_small_and_the_same_each_time():
    for scene in scenes()[::-25]:
        page = index_page(scene)
        assert len(page.encode()) <= 250_000
        assert page == index_page(replace(scene))


def test_only_a_web_address_is_linked():
    def page(url):
        return index_page(replace(scenes()[0], settings=replace(scenes()[0].settings, url=url)))

    assert 'href="https://example.org/game/"' in page("https://example.org/game/")
    assert "javascript:" not in page("javascript:alert(1)")


def test_a_finished_game_has_standings_and_no_composer(player):
    player.open(scenes()[-1])
    assert player.page.get_by_role("heading", name="Standings").is_visible()
    assert player.page.locator("#composer").count() == 0
