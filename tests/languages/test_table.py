"""People of different languages at one table."""

import pytest

from engine.words import say
from pbem import languages
from tests.post.club import pbem


def put(language, english, **values):
    with languages.spoken(language):
        words = say(english, **values)
    assert language == "en" or words != say(english, **values)
    return " ".join(words.split())


@pytest.fixture
def game(club):
    """Ann reads the game's French, Bob German and Cy English."""
    game = club.new(settings="language: fr\ndeadline: {turn: 48h, timezone: Europe/Paris}\n")
    pbem("player", game.path, "Bob", "--language", "de")
    pbem("player", game.path, "Cy", "--language", "en")
    club.run()
    game.unread()
    return game


def test_one_event_reaches_each_reader_in_their_own_language(game):
    pbem("pause", game.path)
    game.club.run()
    for name, language in {"Ann": "fr", "Bob": "de", "Cy": "en"}.items():
        assert put(language, "The moderator has paused the game") in game.one(name).words


def test_the_report_is_in_the_games_language_and_the_moderators_mail_in_english(game):
    assert put("fr", "Players") in game.report()
    assert "Ann is to bid" in game.answer("Mo", "status").words
    assert "Ann is to bid" in pbem("status", game.path).output


def test_anyone_may_write_in_any_language_and_is_answered_in_their_own(game):
    for name, language, words in [("Ann", "fr", "Ich biete 15"), ("Bob", "de", "I bid 20"), ("Cy", "en", "Je passe")]:
        assert game.answer(name, words).words.startswith(put(language, "Accepted"))
    assert (game.turn, game.state.auction.high_bid) == (3, 20)


def test_talk_is_passed_on_as_written(game):
    game.answer("Ann", "message: Nothing was played {name}")
    assert "* Nothing was played {name}" in game.one("Bob").text


def test_a_stored_letter_is_worded_when_it_is_sent(game):
    pbem("pause", game.path)
    pbem("player", game.path, "Cy", "--language", "de")
    game.club.run()
    assert put("de", "The moderator has paused the game") in game.read("Cy")[0].words


@pytest.mark.parametrize(("word", "language"), [("deutsch", "de"), ("English", "en")])
def test_a_player_on_turn_who_changes_language_is_asked_again_in_it(game, word, language):
    deadline = pbem("games", game.path, "--json").output
    mail = game.answer("Ann", word)
    assert put(language, "Your turn") in mail.message["Subject"]
    assert f'lang="{language}"' in mail.html
    assert pbem("games", game.path, "--json").output == deadline


def test_the_deadline_is_dated_in_the_readers_language(game):
    assert put("fr", "Wednesday") in game.last["Ann"].message["Subject"]
    assert f"{put('fr', 'Wed')} 6 {put('fr', 'Jan')} 2027" in game.last["Ann"].words
