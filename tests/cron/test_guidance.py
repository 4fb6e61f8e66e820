"""A mail tells its reader what to do next, and offers nothing that leads nowhere."""

import re

import pytest

from pbem import drawing
from tests.cron.club import pbem
from tests.cron.conftest import TINY_PNG
from tests.cron.test_orders import self_played

WHOLE_TURN = "Send the whole turn again"


def asked_for(club, kind):
    """A game at its first turn of this kind, who is on turn, and their report."""
    game, (documents, firsts) = club.new(), self_played()
    game.play(documents[: firsts[kind]])
    club.run()
    name = game.state.waiting.player
    return game, name, game.read(name)[-1]


def test_words_with_no_order_get_an_example_only_on_turn(game):
    on_turn, other = (game.answer(name, "Oops, undo that").words for name in ("Ann", "Bob"))
    assert "still your turn" in on_turn
    assert "`bid 45` or `pass`" in on_turn
    assert "your turn" not in other
    assert all("write to the moderator" in words for words in (on_turn, other))


@pytest.mark.usefixtures("short_pages")
def test_a_refusal_asks_for_the_whole_turn_again(club):
    game, name, _ = asked_for(club, "operate")
    assert WHOLE_TURN in game.answer(name, "lay F10 999 1").words
    other = next(seat for seat in game.state.seats if seat != name)
    assert WHOLE_TURN not in game.answer(other, "pass").words


@pytest.mark.usefixtures("short_pages")
def test_a_share_is_bought_with_one_tap(club):
    game, name, report = asked_for(club, "stock")
    assert list(report.links) == ["Pass", "Buy BCR"]
    assert f"{name} buys a share of BCR" in game.exchange(name, report.tap("Buy BCR")).words


@pytest.mark.usefixtures("real_pages")
def test_the_attached_composer_links_only_to_itself(club, monkeypatch):
    monkeypatch.setattr(drawing, "to_png", lambda *_: TINY_PNG)
    game = club.start()
    (page,) = (part.get_content() for part in game.last["Ann"].message.walk() if part.get_filename() == "composer.html")
    links = re.findall(r'<a href="(.*?)"', page)
    assert links
    assert [link for link in links if f'id="{link[1:]}"' not in page] == []
    assert 'href="reports/0000.html"' in (game.path / "index.html").read_text()


def test_doctor_says_where_the_configuration_belongs(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    assert re.search(rf"Write it in {re.escape(str(tmp_path))}/.*pbem/config.yaml", pbem("doctor", status=2).stdout)
