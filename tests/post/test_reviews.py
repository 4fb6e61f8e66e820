"""The review in the last mail, the report and the page."""

import json

import pytest

from pbem import menu
from pbem.computer.review import Review
from pbem.referee import chat, review
from pbem.report.verdict import verdict
from tests.computer import endings
from tests.page import games
from tests.post.clones import Host
from tests.post.club import Game, address, pbem
from tests.records import EXAMPLE

pytestmark = pytest.mark.usefixtures("real_review")


def about_to_end(club, name="ending", **settings):
    addresses = {seat: address(seat) for seat in endings.SEATS}
    path = endings.folder(club.root / name, endings.TURNS - 1, addresses, **settings)
    club.games.append(game := Game(club, path))
    club.run()
    assert mails(game)
    return game


def mails(game):
    return [mail for seat in endings.SEATS for mail in game.read(seat)]


def end(game):
    last = endings.LAST_TURNS[-1]
    game.send(game.last[last["player"]].reply(menu.turn_words(last["orders"])))


def test_the_last_mail_and_report_have_it_and_none_before(club, real_pages):
    game = about_to_end(club)
    before = [mail.words for mail in game.last.values()] + [
        game.report(),
        (game.path / "index.html").read_text("utf-8"),
    ]
    assert not [text for text in before if "cost about" in text or "chance of winning" in text]
    end(game)
    club.run()
    for seat in endings.SEATS:
        mail = game.one(seat)
        assert "HOW IT WAS WON" in mail.words
        assert "Turn 1 cost about" in mail.words
        assert sum(part.get_content_type() == "image/png" for part in mail.message.walk()) == 3
    assert "Turn 1 cost about" in game.report()
    assert (game.path / "reports" / f"{endings.TURNS:04}-chances.svg").exists()
    assert "Turn 1 cost about" in (game.path / "index.html").read_text("utf-8")
    club.run()
    assert not mails(game)


def test_other_games_have_their_mail_and_chat_first_and_the_game_is_not_locked(club, monkeypatch):
    game, other, make, seen = about_to_end(club, "a-first"), club.start("later"), review.make, []

    def watched(*given):
        pbem("announce", game.path, "Well played")
        seen.append((other.turn, bool(other.read("Bob")), other.path in told))
        return make(*given)

    told = []
    monkeypatch.setattr(chat, "news", lambda _: ("An address", "News"))
    monkeypatch.setattr(chat, "send_all", lambda games, *_: told.extend(games))
    monkeypatch.setattr(review, "make", watched)
    end(game)
    other.send(other.last["Ann"].reply("pass"))
    club.run()
    assert seen == [(1, True, True)]


@pytest.mark.unix
def test_one_pass_in_a_new_clone_of_a_sealed_game_mails_and_pushes_it(online, monkeypatch):
    game = about_to_end(online, git=True)
    host = Host(game, monkeypatch)
    end(game)
    host.run()
    assert ["Turn 1 cost about" in mail.words for mail in mails(game)] == [True] * len(endings.SEATS)
    assert "Review the game" in host.log()
    host.run()
    assert not mails(game)


@pytest.mark.slow
def test_mail_that_comes_during_a_review_is_answered_between_its_steps(online, monkeypatch):
    game, second, other = about_to_end(online), about_to_end(online, "second"), online.start("other")
    work, seen = Review.work, []

    def interrupted(self):
        steps = work(self)
        if not seen:
            other.send(other.last["Ann"].reply("pass"))
            game.send(game.last["Bob"].reply("message: Well played"))
            end(second)
        yield next(steps)
        seen.append((other.turn, len(other.read("Bob")), len(game.read("Dee"))))
        yield from steps

    monkeypatch.setattr(review, "STINT", 0)
    monkeypatch.setattr(Review, "work", interrupted)
    end(game)
    online.run()
    assert seen == [(1, 1, 0), (1, 0, 0)]
    assert ["Turn 1 cost about" in mail.words for mail in game.read("Dee")] == [True, True]
    assert online.post.imap.mails() == []


def test_a_review_that_fails_does_not_cost_the_last_mail(club, monkeypatch):
    game = about_to_end(club)
    monkeypatch.setattr(review, "make", lambda *_: 1 / 0)
    end(game)
    club.run(says="the review failed")
    assert "HOW IT WAS WON" in game.one("Bob").words


def test_nor_does_a_pass_that_is_killed_in_it(club, monkeypatch):
    def killed(*_):
        raise KeyboardInterrupt

    game = about_to_end(club)
    monkeypatch.setattr(review, "make", killed)
    end(game)
    club.run(status=1, says="Aborted")
    assert not mails(game)
    club.run()
    assert "HOW IT WAS WON" in game.one("Bob").words


def test_an_undo_takes_it_away(tmp_path):
    path = endings.folder(tmp_path / "game", endings.TURNS)
    pbem("review", path)
    assert "Turn 1 cost about" in (path / "reports" / f"{endings.TURNS:04}.md").read_text("utf-8")
    pbem("undo", path)
    assert not [file for file in (path / "reports").iterdir() if "cost about" in file.read_text("utf-8")]
    assert not list(path.glob("reports/*-review.json"))


def test_the_command_reviews_a_game_under_way_and_keeps_nothing(tmp_path):
    path = endings.folder(tmp_path / "game", 2)
    before = {file: file.read_bytes() for file in path.rglob("*") if file.is_file()}
    found = json.loads(pbem("review", path, "--json").stdout)
    assert [(list(one), sum(one.values())) for one in found["chances"]] == [(endings.SEATS, pytest.approx(1))] * 3
    assert found["moments"][0].keys() >= {"turn", "player", "played", "better", "loss"}
    assert before == {file: file.read_bytes() for file in path.rglob("*") if file.is_file()}


def test_the_verdict_sets_the_winner_beside_the_next():
    scene = games.scene(EXAMPLE, len(endings.DOCUMENTS))
    assert verdict(scene) == [
        "Cy ended ¥151 ahead of Ann, and led from turn 358 on, in phase D2.",
        "Dividends brought Cy ¥6305, and Ann ¥6154.",
        "QSR paid Cy the most, ¥2977.",
    ]
    assert verdict(games.scene(EXAMPLE, 300)) == []
