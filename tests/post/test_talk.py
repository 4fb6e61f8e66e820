"""Messages to the table and to the moderator."""

import pytest

from tests.post.club import pbem

pytestmark = pytest.mark.usefixtures("short_pages")


def test_talk_is_capped_for_each_player_and_day(game):
    answer = game.answer("Cy", "\n---\n".join(f"message: number {n}" for n in range(300)))
    assert "which is the limit" in answer.words
    heard = game.one("Bob").words
    assert ("number 9" in heard, "number 10" in heard) == (True, False)
    assert game.answer("Bob", "message: Mine counts apart").text.startswith("Accepted")
    game.club.run(hours=24)
    assert game.answer("Cy", "message: A new day").text.startswith("Accepted")


def test_no_turn_is_refused_for_its_message(game):
    game.answer("Ann", "\n---\n".join(["message: hello"] * 10))
    game.answer("Ann", "orders: [pass]\nmessage: one more")
    assert game.turn == 1


def test_an_undo_loses_no_talk(game):
    asked = game.last["Ann"]
    game.send(asked.reply("message: Shall we split it"))
    game.send(asked.reply("orders: [pass]\nmessage: Never mind"))
    game.club.run()
    pbem("undo", game.path)
    game.club.run()
    assert any("Shall we split it" in mail.words for mail in game.read("Bob"))
    game.answer("Ann", "bid 5")
    assert all(f"Ann says: {said}" in game.report() for said in ("Shall we split it", "Never mind"))
    game.answer("Bob", "pass")
    assert any("Never mind" in mail.words for mail in game.read("Cy"))


def test_a_newcomer_is_not_given_the_old_players_words(game):
    game.answer("Cy", "message: I quit")
    pbem("seat", game.path, "Cy", "Dee")
    game.club.run()
    game.answer("Ann", "bid 5")
    assert "Cy says: I quit" in game.report()


def test_in_a_pause_talk_is_passed_on_and_orders_wait(game):
    asked = game.last["Ann"]
    pbem("pause", game.path)
    game.send(asked.reply("bid 5"))
    game.send(asked.reply("message: Back on Friday"))
    game.club.run()
    assert any("Back on Friday" in mail.words for mail in game.read("Bob"))
    assert game.turn == 0
    pbem("resume", game.path)
    game.club.run()
    assert game.turn == 1


def test_words_for_the_moderator_reach_nobody_else(game):
    game.answer("Ann", "orders: [pass]\nto_moderator: Bob is too slow")
    assert "Bob is too slow" in game.one("Mo").words
    assert "too slow" not in game.published() + "".join(mail.text for mail in game.read("Bob") + game.read("Cy"))


def test_a_mail_tells_talk_once_though_the_report_hides_a_part_of_it(game):
    game.answer("Ann", "orders: [pass]\nmessage: Write to me at ann@example.org")
    game.send(game.one("Bob").reply("message: Ring me on 020 7946 0958"))
    game.send(game.last["Bob"].reply("pass"))
    game.club.run()
    assert game.read("Cy")[-1].words.count("Ring me on") == 1


def test_in_a_pause_a_short_mail_says_so(game):
    pbem("pause", game.path)
    game.club.run()
    game.read("Bob")
    assert "Ann is to bid for P0. The game is paused." in game.answer("Bob", "message: Hello").words
