"""The clock, as `run --now` sees it. Games start on Monday 4 January 2027 at 09:00 UTC."""

import socket
from datetime import UTC, datetime

import pytest

from pbem.post.inbound import inbox
from tests.post.club import PLAYERS, pbem


def timed(club, git=False, **changes):
    rules = {"turn": "48h", "remind": "12h", "grace": "24h", "then": "caretaker"} | changes
    return club.start(git=git, settings=deadline(**rules))


def deadline(**rules):
    return "deadline:\n" + "".join(f"  {key}: {value}\n" for key, value in rules.items() if value)


def after(game, hours):
    """The first words of each mail that a pass, so much later, sends."""
    game.club.run(hours=hours)
    return [f"{name}: {mail.text.partition('.')[0]}" for name in (*PLAYERS, "Mo") for mail in game.read(name)]


REMINDER, LATE = ["Ann: A reminder"], ["Ann: You are late"]


def test_the_time_is_in_the_mail_and_the_report(club):
    game = timed(club, timezone="Europe/Paris")
    for text in (game.last["Ann"].text, game.last["Ann"].html, game.report()):
        assert "Wed 6 Jan 2027, 10:00 Europe/Paris" in text
    club.run(hours=5)
    game.answer("Ann", "pass")
    assert "Wed 6 Jan 2027, 15:00" in game.one("Bob").text
    assert "Wed 6 Jan 2027, 15:00" in game.report()


def test_a_reminder_a_notice_and_the_caretaker_each_once(club):
    game = timed(club, git=True)
    assert [after(game, hours) for hours in (35.9, 0.1, 11.9, 0.1, 23.9)] == [[], REMINDER, [], LATE, []]
    assert after(game, 0.1) == ["Ann: The caretaker played for you", "Bob: It is your turn"]
    assert "by: caretaker" in game.turn_file(1)
    assert game.subjects()[-1].endswith("(by the caretaker)")
    assert after(game, 1) == []


def test_cron_may_miss_a_moment(club):
    game = timed(club)
    assert [after(game, hours) for hours in (41, 1, 20, 1)] == [REMINDER, [], LATE, []]
    game.exchange("Ann", game.last["Ann"].tap("Bid 5"))
    assert "caretaker" not in game.turn_file(1)


def test_by_default_the_moderator_is_told_once_and_the_game_waits(club):
    game = timed(club, then=None)
    assert [after(game, hours) for hours in (100, 100)] == [[*LATE, "Mo: Ann is late"], []]
    assert game.turn == 0


@pytest.mark.parametrize(
    "before",
    [None, {"turn": "96h", "then": "caretaker"}, {"turn": "10h"}, {"turn": "10h", "grace": "9d", "then": "caretaker"}],
)
def test_a_new_or_changed_deadline_is_announced_and_counts_from_then(club, before):
    game = club.start(settings=deadline(**before) if before else "")
    after(game, 50)
    game.configure(deadline(turn="10h", then="caretaker"))
    assert after(game, 1) == [f"{name}: The moderator has set a new deadline" for name in PLAYERS]
    assert "A turn may take 10 hours (UTC). Then the caretaker plays for you." in game.last["Cy"].words
    assert game.last["Ann"].asks and "Wed 6 Jan 2027, 22:00" in game.last["Ann"].words
    assert (after(game, 9.9), game.turn) == ([], 0)
    club.run(hours=0.1)
    assert game.turn == 1


def test_a_new_time_for_the_reminder_changes_no_deadline(club):
    game = timed(club)
    game.configure(deadline(turn="2d", remind="24h", grace="24h", then="caretaker"))
    assert [after(game, hours) for hours in (23, 1, 24)] == [[], REMINDER, LATE]


def test_a_deadline_is_lifted(club):
    game = timed(club)
    game.configure("")
    told = [text.partition("\n")[0] for text in after(game, 100)]
    assert told == [f"{name}: The moderator has lifted the deadline" for name in PLAYERS]
    assert (after(game, 100), "Deadline" in game.report()) == ([], False)


def test_the_computer_plays_for_a_late_player(club):
    game = timed(club, then="computer")
    assert after(game, 49) == LATE
    assert "the computer plays for you" in game.last["Ann"].words
    assert after(game, 24)[0] == "Ann: The computer played for you"
    assert "by: computer" in game.turn_file(1)


def test_a_player_with_no_address_is_never_played_for(club):
    game = timed(club)
    pbem("seat", game.path, "Ann", "Dee")
    for hours in (0, 100, 100):
        club.run(hours=hours)
    assert game.turn == 0
    assert "waits for Dee, who has no address" in game.one("Mo").words


def test_summer_time_takes_no_hour_from_the_player(club):
    club.now = datetime(2027, 3, 27, 11, tzinfo=UTC)
    game = timed(club, timezone="Europe/Paris", remind=None)
    assert "Mon 29 Mar 2027, 13:00" in game.last["Ann"].text
    assert [after(game, hours) for hours in (47.5, 0.5)] == [[], LATE]


def test_the_clock_stops_for_the_weekend(club):
    club.now = datetime(2027, 1, 8, 9, tzinfo=UTC)
    game = timed(club, days="[mon, tue, wed, thu, fri]", remind=None)
    assert "Tue 12 Jan 2027, 09:00" in game.last["Ann"].text
    assert [after(game, hours) for hours in (95, 1)] == [[], LATE]


def test_an_absence(club):
    game = timed(club)
    assert "Wed 13 Jan 2027, 00:00" in game.answer("Ann", "away: 2027-01-10").words
    assert [after(game, hours) for hours in (194, 1, 12)] == [[], REMINDER, LATE]


@pytest.mark.parametrize("back", ["null", "2027-01-05"])
def test_days_away_do_not_count_when_the_player_comes_back_early(club, back):
    game = timed(club)
    game.answer("Ann", "away: 2027-01-31")
    club.run(hours=240)
    assert "Sat 16 Jan 2027" in game.answer("Ann", f"away: {back}").words
    assert game.turn == 0
    assert [after(game, hours) for hours in (35, 2, 12)] == [[], REMINDER, LATE]


@pytest.mark.parametrize(
    ("day", "answer"),
    [
        ("2026-01-08", "is already past. Today is Mon 4 Jan 2027."),
        ("2028-01-08", "days ahead. Today is Mon 4 Jan 2027."),
        ("2026-12-30", "is already past. Today is Mon 4 Jan 2027. Give the last day"),
        ("9999-12-31", "more than 300 days ahead"),
    ],
)
def test_an_absence_that_cannot_be_meant_is_questioned(club, day, answer):
    game = timed(club)
    assert answer in game.answer("Ann", f"away: {day}").words
    assert after(game, 36) == REMINDER


def test_the_same_absence_said_again_repeats_no_notice(club):
    game = timed(club)
    game.answer("Ann", "away: 2027-01-04")
    assert after(game, 64) == LATE
    game.answer("Ann", "away: 2027-01-04\nmessage: Sorry")
    assert game.read("Ann") == []


@pytest.mark.parametrize(("outage", "turn"), [("6h", 0), (None, 1)])
def test_a_gap_between_runs_counts_unless_it_is_an_outage(club, outage, turn):
    game = timed(club, outage=outage)
    club.run(hours=5)
    club.run(hours=100)
    assert game.turn == turn


def test_after_an_outage_the_rest_of_the_time_runs(club):
    game = timed(club, outage="6h", turn="10h", remind=None)
    assert [after(game, hours) for hours in (5, 100, 4, 1)] == [[], [], [], LATE]


def test_an_order_in_the_same_pass_beats_the_caretaker(club):
    game = timed(club)
    game.send(game.last["Ann"].reply("bid 5"))
    assert after(game, 100) == ["Ann: Accepted", "Bob: It is your turn"]
    assert game.turn == 1


def test_no_caretaker_plays_when_mail_could_not_be_fetched(club):
    game = timed(club)
    plain = club.config.read_text()
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        server = f"host: 127.0.0.1, port: {deaf.getsockname()[1]}, user: r, password_command: echo x"
        club.config.write_text(f"{plain}imap: {{{server}}}\n")
        club.run(hours=100, status=75, says="IMAP server")
    assert game.turn == 0
    club.config.write_text(plain)
    club.run()
    assert game.turn == 1


def test_an_unreadable_file_holds_up_the_caretaker_and_no_other_file(club, monkeypatch):
    game, read = timed(club), inbox.read
    shut = game.drop("player: Ann\norders: [{bid: 5}]")
    game.drop("player: Cy\nmessage: hello")
    monkeypatch.setattr(inbox, "read", lambda file, limit: read(file.parent if file == shut else file, limit))
    club.run(hours=100, status=3, says="inbox")
    assert (game.turn, game.unread()) == (0, {"Ann": 1, "Bob": 1, "Cy": 1})


def test_the_clock_starts_when_the_mail_is_sent(online):
    game = online.new(settings=deadline(turn="48h", then="caretaker"))
    online.post.smtp.refuse(451)
    for hours in (0, 100):
        online.run(hours=hours, status=75, says="451")
    online.post.smtp.accept()
    for hours in (0, 47):
        online.run(hours=hours)
    assert game.turn == 0
    online.run(hours=1)
    assert game.turn == 1


def test_a_wrong_setting_is_refused_with_its_line_and_the_old_one_stands(club):
    game = timed(club, git=True)
    for wrong in ({"turn": "soon"}, {"turn": "1h", "remind": "2h"}, {"turn": "1h", "timezone": "Mars/Olympus"}):
        game.configure(deadline(**wrong))
        line = len((game.path / "game.yaml").read_text().splitlines())
        club.run(hours=2, status=3, says=f"game.yaml: Line {line}:")
    assert game.unread() == {}
    club.run(hours=66, status=3, says="settings from before this edit stand")
    assert game.turn == 1
    assert "Mars" not in game.git("log", "-p")


def test_the_other_commands_go_on_with_the_old_deadline_once_a_pass_does(club):
    game = timed(club, git=True)
    game.answer("Ann", "pass")
    game.configure(deadline(turn="soon"))
    pbem("status", game.path, status=3)
    club.run(status=3, says="Line")
    for command in ("status", "undo", "pause", "resume"):
        assert "`soon`" in pbem(command, game.path).stderr
    pbem("seat", game.path, "Cy", "Di", status=3)
    assert "soon" not in game.git("log", "-p", "--", "game.yaml")
    game.configure(deadline(turn="soon") + "shown: {Zed: Z}\n")
    club.run(status=3, says="Line")
    pbem("status", game.path, status=3)
    game.configure(deadline(turn="1h"))
    club.run()
    assert pbem("status", game.path).stderr == ""
    assert game.git("status", "--short") == ""


@pytest.mark.slow
def test_a_game_in_which_nobody_answers_is_played_to_its_end(club, short_pages):
    game = club.start(settings=deadline(turn="1h", then="caretaker"))
    turns = []
    while game.state.waiting and len(turns) < 300:
        club.run(hours=1)
        turns.append(game.turn)
    assert turns == list(range(1, game.turn + 1))
    assert not game.state.waiting
    pbem("verify", game.path)
    for number in (1, 2, 3):
        *_, last = sorted(game.path.glob(f"outbox/*-{number}.eml"))
        for file in game.path.glob(f"outbox/*-{number}.eml"):
            if file != last:
                file.unlink()
    assert all("The game is over" in game.one(name).text for name in PLAYERS)
    notices = game.read("Mo")
    assert sorted(mail.text.split()[0] for mail in notices) == list(PLAYERS)
    assert "three turns in a row" in notices[0].words
    assert after(game, 1000) == []


def test_the_third_caretaker_turn_in_a_row_is_reported(club):
    game = club.start(settings=deadline(turn="1h", then="caretaker"))
    missed = 0
    while missed < 3:
        assert game.read("Mo") == []
        if (name := game.state.waiting.player) != "Ann":
            game.answer(name, "pass")
            continue
        club.run(hours=1)
        missed += 1
    assert "Ann has gone silent" in game.one("Mo").text
