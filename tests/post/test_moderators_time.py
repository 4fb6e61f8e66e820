"""A set amount of time, a pause with an end, the time zone, and an answer to one player."""

import pytest

from tests.post.club import pbem


@pytest.fixture
def timed(club):
    """Ann's turn is due on Wednesday at 09:00."""
    return club.start(settings="deadline: {turn: 48h, remind: 12h}\n")


@pytest.mark.parametrize(("hours", "due"), [(1, "Thu 7 Jan 2027, 09:00"), (60, "Thu 7 Jan 2027, 21:00")])
def test_more_time_counts_from_the_deadline_or_from_now_if_that_is_later(timed, hours, due):
    timed.club.run(hours=hours)
    timed.read("Ann")
    timed.answer("Mo", "Give Ann another day")
    assert f"The deadline is {due}" in timed.one("Ann").words
    timed.club.run(hours=max(48 - hours, 0) + 13)
    assert "A reminder" in timed.one("Ann").words
    timed.club.run(hours=12)
    assert "You are late" in timed.one("Ann").words


def test_the_moderator_hears_the_deadline_as_it_now_stands(timed):
    assert "The deadline is Wed 6 Jan 2027, 09:00" in timed.answer("Mo", "status").words
    assert "The deadline is Thu 7 Jan 2027, 09:00" in timed.answer("Mo", "give Ann 1 day").words
    words = timed.answer("Mo", "deadline 6h").words
    assert "The reminder, 12h before the deadline, no longer fits" in words
    assert "The deadline is Mon 4 Jan 2027, 15:00" in words
    assert "The deadline is" not in timed.answer("Mo", "deadline none").words


def test_mail_that_waited_on_the_server_plays_in_the_pass_that_ends_the_pause(online):
    game = online.start()
    pbem("pause", game.path, "--until", "2027-01-05", "--now", online.now.isoformat())
    game.send(game.last["Ann"].reply("bid 5"))
    online.run()
    game.unread()
    online.run(hours=48)
    assert game.turn == 1
    assert not any("Your turn" in mail.message["Subject"] for mail in game.read("Ann"))


def test_more_time_is_for_the_player_on_turn(timed):
    assert "waits for Ann, not for Bob" in timed.answer("Mo", "give Bob 2 days").words


def test_a_pause_ends_by_itself_and_costs_no_time(timed):
    timed.answer("Mo", "time zone america/new_york")
    assert "when Sun 10 Jan 2027 is over" in timed.answer("Mo", "pause until 10 January").words
    timed.unread()
    timed.club.run(hours=6 * 24 + 19)
    assert timed.unread() == {}
    timed.club.run(hours=1)
    assert "Wed 13 Jan 2027, 00:00 America/New_York" in timed.one("Ann").words


def test_mail_that_waited_plays_when_the_pause_ends(timed):
    pbem("pause", timed.path, "--until", "2027-01-05", "--now", timed.club.now.isoformat())
    timed.send(timed.last["Ann"].reply("bid 5"))
    timed.club.run()
    assert timed.turn == 0
    timed.club.run(hours=48)
    assert timed.turn == 1


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("pause until 2026-01-10", "Today is 2027-01-04"),
        ("timezone GMT+2", "no time zone"),
        ("give Ann 0 days", "1 to 999"),
    ],
)
def test_what_cannot_be_meant_is_refused(timed, words, why):
    assert why in timed.answer("Mo", words).words
    assert timed.unread() == {}


def test_an_answer_to_one_player_reaches_nobody_else(game):
    game.answer("Bob", "moderator: May I swap seats?")
    assert "reply `tell Bob:`" in game.one("Mo").words
    game.answer("Mo", "Tell Bob: Not this season, sorry")
    assert "Not this season" in game.one("Bob").words
    assert game.unread() == {}
    game.answer("Ann", "pass")
    assert "Not this season" not in game.published()
