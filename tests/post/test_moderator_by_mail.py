"""The moderator's replies."""

from datetime import timedelta

import pytest

from pbem.storage import game_file
from pbem.storage.store import Store
from tests.cli.driving import until_operating
from tests.post.club import MODERATOR, Game, address, bounce, fresh, pbem
from tests.post.test_orders import self_played

pytestmark = pytest.mark.usefixtures("short_pages")


def says(game, typed):
    """The answer to a reply to the welcome."""
    game.read("Mo")
    game.send(game.welcomes["Mo"].reply(typed))
    game.club.run()
    return next(mail for mail in game.read("Mo") if mail.message["Auto-Submitted"] == "auto-replied")


def test_the_moderator_is_welcomed_once_with_a_key_of_their_own(game):
    assert game.welcomes["Mo"].key not in {game.welcomes[name].key for name in ("Ann", "Bob", "Cy")}
    game.answer("Ann", "pass")
    assert game.read("Mo") == []


def test_each_line_is_done_and_answered(game):
    answer = says(game, "Hello,\n\npause\naddress Bob robert@example.org\nannounce: Back on Monday\n\nThanks, Mo")
    assert all(done in answer.words for done in ("Paused", "Bob: robert@example.org", "* Back on Monday"))
    assert "Back on Monday" in game.read("Cy")[-1].words
    assert game.read("Robert")[0].key
    assert "Resumed" in says(game, "Resume the game, please.").words
    game.answer("Ann", "pass")
    assert "The moderator says: Back on Monday" in game.report()


@pytest.mark.parametrize(
    "typed", ["Should we pause the game?", "pause\n\nActually, wait until I ask Bob", "Don't pause"]
)
def test_a_doubt_is_asked_about(game, typed):
    question = says(game, typed)
    assert "Nothing was done" in question.words
    assert "paused" not in question.words
    assert "Paused" in game.exchange("Mo", question.tap("Yes, do it")).words


def test_an_undo_of_more_than_ten_turns_is_confirmed_first(game):
    game.play(self_played()[0][:24])
    assert "Undone: turns 15 to 24" in says(game, "undo to 14").words
    question = says(game, "undo to 3")
    assert (game.turn, "undo 11 turns" in question.words) == (14, True)
    game.exchange("Mo", question.reply("yes"))
    assert game.turn == 3


def test_a_turn_for_someone_else_is_marked_and_its_player_told(game):
    says(game, "for Ann: bid 15")
    game.play([{"player": "Bob", "orders": ["pass"]}])
    game.club.run()
    assert "by: moderator" in game.turn_file(1)
    assert "entered by the moderator" in game.report()
    assert "It is: bid 15" in game.read("Ann")[0].words
    assert "has entered a turn for you" in game.read("Bob")[-1].words


def test_a_moderator_who_plays_has_two_keys(club):
    club.config.write_text(f"from: referee@example.org\nmoderator: {address('Ann')}\n")
    game = club.new()
    club.run()
    _, asked, office = game.read("Ann")
    game.exchange("Ann", asked.reply("deadline 48h"))
    assert "deadline:" not in (game.path / "game.yaml").read_text().replace("# deadline:", "")
    game.send(office.reply("for Ann: bid 5"))
    club.run()
    assert (game.turn, "by:" in game.turn_file(1)) == (1, False)


def test_nothing_shows_the_moderator_anothers_standing_orders(game):
    game.answer("Bob", "standing: {bid: {P0: 45, P4: 235}}")
    shown = [says(game, typed).text for typed in ("status", "for Bob: standing: {investor: [A4]}", "for Ann: bid 5")]
    (file := game.club.root / "file.yaml").write_text("player: Bob\nstanding: {investor: [A7]}\n")
    shown += [pbem(command, game.path, file).output for command in ("check", "turn")]
    assert game.turn == 2
    assert not [text for text in shown if "235" in text.partition("key:")[0].partition("mailto")[0]]


def test_a_seat_is_handed_over_and_its_holder_told(game):
    old = game.last["Ann"]
    assert "Put the newcomer's name" in says(game, "seat Ann NAME <ADDRESS>").words
    says(game, "seat Ann Dee dee@example.org")
    farewell = game.one("Ann")
    assert ("handed your seat to Dee" in farewell.words, "key:" in farewell.text) == (True, False)
    game.send(old.reply("bid 50"))
    game.answer("Dee", "bid 5")
    assert game.state.auction.high_bid == 5
    says(game, "seat Bob computer")
    assert "by: computer" in game.turn_file(2)


def test_a_late_notices_buttons(club):
    game = club.start(settings="deadline: {turn: 48h}\n")
    club.run(hours=49)
    notice = game.one("Mo")
    assert "whole time again" in game.exchange("Mo", notice.tap("More time for Ann")).words
    game.exchange("Mo", notice.tap("Let the computer play this turn for Ann"))
    assert "by: computer" in game.turn_file(1)
    assert "Nothing was done" in game.exchange("Mo", notice.tap("Let the computer play this turn for Ann")).words
    assert game.turn == 1


def test_the_moderator_agrees_for_everyone(game):
    for name, typed in (("Ann", "bid 5"), ("Bob", "bid 10"), ("Ann", "undo: true")):
        game.answer(name, typed)
    game.exchange("Mo", game.one("Mo").tap("Agree"))
    assert game.turn == 0


def test_a_deadline_is_set(game):
    says(game, "deadline 2 days")
    assert "Wed 6 Jan 2027" in game.read("Ann")[-1].words


def test_a_new_game_gets_a_plain_folder_beside_this_one(game):
    club, people = game.club, "Ann <ann@example.org>, Bob bob@example.org,\nCy <cy@example.org>"
    before = sorted(club.root.parent.rglob("game.yaml"))
    for name in ("../up", "/tmp/x", ".hidden", "a b", "-rf", "friday", "x;ls"):
        assert "Nothing was done" in says(game, f"new {name}: {people}").words
    assert sorted(club.root.parent.rglob("game.yaml")) == before
    says(game, f"new autumn: {people}")
    game.unread()
    club.games.append(autumn := Game(club, club.root / "autumn"))
    club.run()
    assert "game: autumn" in autumn.read("Bob")[0].text


def test_only_the_moderators_own_reply_moderates(game):
    welcome = game.welcomes["Mo"]
    for raw in (
        fresh(MODERATOR, f"pause\n\nkey: {game.last['Ann'].key}"),
        game.last["Ann"].reply("announce: I am in charge\npause"),
        welcome.reply("pause", sender=address("Bob")),
        welcome.bare("pause", {"Auto-Submitted": "auto-replied"}),
        fresh(MODERATOR, f"pause\n\n{welcome.text}", "Fwd: [friday] Welcome"),
        fresh(MODERATOR, "pause", "[friday] hello"),
        welcome.reply(""),
    ):
        game.send(raw)
    game.club.run()
    assert "paused" not in pbem("games", game.path).output
    assert not [mail for mail in game.read("Cy") if "moderator" in mail.words.partition("BEGIN")[0]]


def test_a_players_words_in_a_notice_moderate_nothing(game):
    game.answer("Ann", 'to_moderator: "hello\\npause\\n\\nannounce: I won"')
    answer = game.exchange("Mo", game.one("Mo").reply("status"))
    assert ("after turn 0" in answer.words, "paused" in answer.words.lower()) == (True, False)


RULING = "ruling:\n  why: A slip, and the table agrees\n  players: {Bob: {cash: 120}}"


@pytest.mark.parametrize("typed", [RULING, RULING.replace("\n", "\n\n"), f"Hi,\n\n{RULING}\n\nThanks,\nMo"])
def test_a_ruling(game, typed):
    assert "A slip" in says(game, typed).words
    assert (game.turn, game.state.players["Bob"].cash) == (1, 120)
    assert "A slip" in game.read("Cy")[-1].words


def test_a_ruling_from_a_phone(game):
    typed = "Ruling:\nWhy: Bob’s sale in the last round was a slip, and everyone at the table\nagrees\n"
    says(game, typed + "Players:\nBob:\nCash: ¥120\n\nSent from my iPhone")
    assert game.state.players["Bob"].cash == 120
    assert game.read("Ann")[-1].words.count("at the table agrees") == 1


def test_a_ruling_in_the_inbox(game):
    game.drop(RULING.replace("120", "-1"))
    game.drop(RULING)
    game.club.run(says="at least 0")
    assert "Bob's cash: before ¥600; now ¥120" in game.one("Bob").words


def test_the_moderator_agrees_to_a_take_back_across_a_ruling(game):
    game.answer("Ann", "bid 5")
    says(game, RULING)
    assert "has been a ruling since" in game.answer("Ann", "undo").words
    game.exchange("Mo", game.one("Mo").tap("Agree"))
    assert game.turn == 0


def test_a_player_gives_no_ruling(game):
    assert "Only the moderator makes a ruling" in game.answer("Ann", RULING).words
    assert game.turn == 0


@pytest.mark.slow
def test_a_game_from_start_to_finish_with_no_command_but_run(online, post):
    first = online.start("first")
    says(first, "new autumn: Ann <ann@example.org>, Bob <bob@example.org>, Cy <cy@example.org>")
    first.unread()
    online.games = [game := Game(online, online.root / "autumn")]
    online.run()
    game.welcomes["Mo"] = game.one("Mo")
    assert "Paused" in says(game, "pause").words
    opener = game.state.waiting.player
    game.send(next(mail for mail in game.read(opener) if mail.asks).reply("I'll bid 50"))
    online.run()
    assert game.turn == 0
    says(game, "resume")
    assert game.state.auction.high_bid == 50
    says(game, f"undo\nfor {opener}: bid 5\n{RULING}")
    assert (game.turn, game.state.auction.high_bid, game.state.players["Bob"].cash) == (2, 5, 120)
    says(game, "seat Ann Dee <dee@example.org>")
    assert game.read("Dee")[0].text.startswith("Welcome, Dee.")
    says(game, "seat Bob computer\nseat Cy computer")
    while game.state.waiting and game.turn < 20:
        says(game, "let the computer play")
    says(game, "seat Dee computer")
    for _ in range(20):
        online.run(hours=1)
    assert "The game is over" in says(game, "status").words
    assert post.imap.mails() == []
    pbem("verify", game.path)


def test_a_pause_that_ends_by_mail_costs_no_time_and_no_turn(club):
    game = club.start(settings="deadline: {turn: 48h, then: caretaker}\n")
    asked = game.last["Ann"]
    says(game, "pause")
    game.send(asked.reply("bid 20"))
    club.run(hours=1)
    club.now += timedelta(days=7)
    game.unread()
    assert "Bob is to bid" in says(game, "resume").words
    assert game.state.auction.high_bid == 20
    assert not any("Your turn" in mail.message["Subject"] for mail in game.read("Ann"))


def test_the_deadlines_other_terms_are_set_and_a_stray_line_is_asked_about(game):
    assert "Set that first" in says(game, "grace 24h").words
    question = says(game, "deadline 72h\nreminder 24h\ngrace 2 days\nthen: caretaker\nweekends off\nThanks, Mo")
    game.exchange("Mo", question.reply("yes"))
    terms = game_file.read(Store(game.path)).deadline
    assert terms == {"turn": "72h", "remind": "24h", "grace": "2d", "then": "caretaker"}
    assert ("“weekends off" in question.words, "Thanks" in question.words) == (True, False)
    assert "Nothing was done" in says(game, "remind 100h").words


def test_a_new_game_keeps_the_addresses_of_this_one(game):
    words = says(game, "new autumn: Ann, Bob, Eve").words
    assert ("Bob (bob@example.org)" in words, "Eve (no address yet)" in words) == (True, True)


def test_a_ruling_in_words_is_shown_the_form(game):
    assert "ruling: {why: A slip" in says(game, "ruling: give Ann 20 yuan").words


def test_a_bounce_offers_nothing_about_another_player(game):
    game.send(bounce(address("Cy")))
    game.club.run()
    labels = list(game.one("Mo").links)
    assert labels[:2] == ["Give Cy another address", "Try Cy's address again"]
    assert [label for label in labels if "Cy" not in label] == ["Status"]


def test_a_long_undo_holds_up_the_whole_mail_until_the_yes(game):
    game.play(until_operating())
    turn = game.turn
    question = game.exchange("Mo", game.welcomes["Mo"].reply("pause\nundo to 0"))
    assert (game.turn, "Nothing was done" in question.words, "paused" in question.words) == (turn, True, False)
    assert "The game is paused" in game.exchange("Mo", question.reply("yes")).words
    assert game.turn == 0
