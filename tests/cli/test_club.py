"""`announce` and `club`."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from tests.post.club import PLAYERS, Club, pbem
from tools.selfplay import play_game


@pytest.mark.slow
def test_the_club_page_has_each_game_and_no_address(tmp_path):
    club = Club(tmp_path)
    waiting, over = club.new("spring"), club.new("<b>autumn")
    over.play(document | {"orders": outcome.played} for document, outcome in play_game(PLAYERS, 1))
    club.run(waiting)
    (tmp_path / "broken").mkdir()
    file = tmp_path / "club.html"
    pbem("club", waiting.path, over.path, tmp_path / "broken", "-o", file, "--now", "2027-01-07T10:00Z", status=3)
    page = file.read_text()
    for words in ("Ann is to bid for P0.", "Awaited for 3 days", " wins with ¥", 'href="spring/index.html"', "broken"):
        assert words in page
    assert ("example.org" in page, "<b>autumn" in page, str(tmp_path) in page) == (False, False, False)


def test_the_club_page_links_to_a_game_on_another_drive(tmp_path, monkeypatch):
    game = Club(tmp_path).new("spring")
    monkeypatch.setattr("pbem.cli.club.os", SimpleNamespace(path=SimpleNamespace(relpath=Mock(side_effect=ValueError))))
    pbem("club", game.path, "-o", tmp_path / "club.html")
    assert (game.path / "index.html").resolve().as_uri() in (tmp_path / "club.html").read_text(encoding="utf-8")


def test_an_announcement_is_mailed_and_reported(tmp_path):
    game = Club(tmp_path).new()
    pbem("announce", game.path, "We break for the holidays")
    pbem("announce", game.path, " ", status=2)
    game.club.run()
    assert "We break for the holidays" in game.read("Cy")[-1].words
    game.play([{"player": "Ann", "orders": ["pass"]}])
    assert "The moderator says: We break for the holidays" in game.report()
