"""A player's undo."""

import pytest

from tests.post.club import pbem

pytestmark = pytest.mark.usefixtures("short_pages")

UNDO, AGREE = "undo: true", "agree: true"


def test_at_once_if_nobody_has_played_since(club):
    game = club.start(git=True)
    game.answer("Ann", "bid 5")
    game.read("Bob")
    answer = game.answer("Ann", UNDO)
    assert (game.turn, answer.asks, "That takes back turn 1" in answer.words) == (0, True, True)
    assert all("Ann has taken back turn 1" in game.one(name).words for name in ("Bob", "Cy"))
    assert game.subjects()[-1] == "Undo turn 1"
    game.answer("Ann", "bid 10")
    assert game.state.auction.high_bid == 10
    pbem("verify", game.path)


def test_all_who_have_played_since_must_agree(game):
    for name, bid in (("Ann", 5), ("Bob", 10), ("Cy", 15)):
        game.answer(name, f"bid {bid}")
    assert "waits for Bob and Cy, or the moderator, to agree" in game.answer("Ann", UNDO).words
    assert "Agree" in game.one("Mo").links
    asked = game.one("Bob")
    assert "Cy bids ¥15" in asked.words
    game.exchange("Bob", asked.tap("Agree"))
    assert "No take-back is waiting" in game.answer("Ann", AGREE).words
    assert game.turn == 3
    game.send(game.read("Cy")[-1].reply("confirm: true"))
    game.club.run()
    assert game.turn == 0


def test_a_no_ends_the_wish(game):
    game.answer("Ann", "bid 5")
    game.answer("Bob", "bid 10")
    game.answer("Ann", UNDO)
    game.answer("Bob", "confirm: false")
    assert "Bob does not agree" in game.one("Ann").words
    game.answer("Bob", AGREE)
    assert game.turn == 2


def test_whoever_plays_while_it_is_open_is_asked_too(game):
    game.answer("Ann", "bid 5")
    game.answer("Bob", "bid 10")
    game.answer("Ann", UNDO)
    game.read("Cy")
    game.send(game.last["Cy"].reply("bid 15"))
    game.club.run()
    assert sum("asks to take back" in mail.words for mail in game.read("Cy")) == 1
    game.answer("Bob", AGREE)
    assert game.turn == 3


def test_a_wish_lapses_when_its_owner_plays_on(game):
    for name, typed in (("Ann", "bid 5"), ("Bob", "bid 10"), ("Ann", UNDO), ("Cy", "pass"), ("Ann", "bid 15")):
        game.read(name)
        game.send(game.last[name].reply(typed))
        game.club.run()
    assert "No take-back is waiting" in game.answer("Bob", AGREE).words


def test_an_undo_cannot_probe_a_secret_limit(game):
    game.answer("Bob", "standing: {bid: {P0: 40}}")
    assert "Bob would have to agree" in game.answer("Ann", "bid 35").words
    game.answer("Ann", UNDO)
    assert game.turn == 2


def test_a_game_may_leave_undo_to_the_moderator(club):
    game = club.start(settings="take_backs: false\n")
    assert "Only the moderator can take it back" in game.answer("Ann", "bid 5").words
    assert "only the moderator" in game.answer("Ann", UNDO).words
    assert game.turn == 1


def test_an_undo_sent_twice_takes_back_one_turn(game):
    for name, bid in (("Ann", 5), ("Bob", 10), ("Cy", 15)):
        game.answer(name, f"bid {bid}")
    answer = game.answer("Ann", "bid 20")
    game.exchange("Ann", answer.reply(UNDO))
    assert "before an undo" in game.exchange("Ann", answer.reply(UNDO)).words
    assert game.turn == 3


def test_a_check_takes_nothing_back(game):
    game.answer("Ann", "bid 5")
    game.answer("Ann", f"{UNDO}\ncheck: true")
    assert (game.turn, (game.path / "turns/0001.yaml").exists()) == (1, True)


def test_a_file_may_play_take_back_and_play_again(game):
    game.play([{"player": "Ann", **one} for one in ({"orders": [{"bid": 5}]}, {"undo": True}, {"orders": ["pass"]})])
    assert "- pass" in game.turn_file(1)
    pbem("verify", game.path)
