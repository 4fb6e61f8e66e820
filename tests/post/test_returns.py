"""Mail that the server takes and then returns, as for a sending limit."""

from datetime import timedelta

import pytest

from tests.mail.samples import LIMITS
from tests.post.clones import Host
from tests.post.club import Received, address, bounce, fresh, pbem

pytestmark = pytest.mark.usefixtures("short_pages")
DEADLINE = "deadline: {turn: 48h, remind: 12h, grace: 0h, then: caretaker}\n"
DAEMON, LIMIT = "mailer-daemon@example.org", "You have reached a limit for sending mail. Your message was not sent."


def as_gmail(mail):
    """No code, no address, and no copy."""
    return fresh(DAEMON, LIMIT, f"Re: {mail.message['Subject']}", {"In-Reply-To": mail.message["Message-ID"].strip()})


def as_report(mail, answer=LIMITS[2]):
    status = f"Status: 5.0.0\nDiagnostic-Code: smtp; {answer}".encode()
    return bounce(mail.to, mail.raw).replace(b"Status: 5.1.1", status)


def with_another_id(mail):
    """Outlook.com has replaced the Message-ID of what it returns."""
    return as_report(mail).replace(mail.message["Message-ID"].strip().encode(), b"<theirs@example.net>", 1)


def return_all(club, notice=as_gmail):
    """Whatever has been sent. Gives those mails."""
    mails = [Received(raw) for name in ("Ann", "Bob", "Cy", "Dee", "Mo") for raw in club.post.imap.take(address(name))]
    for mail in mails:
        club.post.send(notice(mail))
    return mails


def readers(mails, words):
    return {mail.to.partition("@")[0] for mail in mails if words in mail.words}


@pytest.mark.parametrize("notice", [as_gmail, as_report, with_another_id])
def test_every_kind_of_mail_goes_again(online, notice):
    game = online.new()
    online.run()
    pbem("announce", game.path, "We break for lunch")
    pbem("seat", game.path, "Cy", "Dee", "--address", address("Dee"))
    online.run()
    first = return_all(online, notice)
    online.run()
    again = return_all(online, notice)
    for words in ("Welcome", "lunch", "handed your seat", "It is your turn"):
        assert readers(first, words) - {"cy"} == readers(again, words) - {"cy"}
    assert (readers(again, "Welcome"), readers(again, "handed your seat")) == ({"ann", "bob", "dee", "mo"}, {"cy"})
    assert readers(again, "key: ") == {"ann", "bob", "dee", "mo"}


def test_a_long_limit_costs_no_time_and_makes_few_tries(online):
    game, tries = online.new(settings=DEADLINE), []
    online.run()
    for _ in range(10):
        tries.append(sum(mail.asks for mail in return_all(online)))
        online.now += timedelta(minutes=20)
        pbem(*online.command(), status=None)
    assert tries == [1, 1, 0, 1, 0, 0, 1, 0, 0, 0]
    return_all(online)
    pbem(*online.command(), status=None)
    online.run(hours=100)
    assert (game.turn, [mail.asks for mail in game.read("Ann")]) == (0, [False, True])
    online.run(hours=47)
    assert game.turn == 0
    online.run(hours=2)
    assert game.turn == 1


def test_the_moderator_hears_the_cause_once_and_nobody_is_blamed(online):
    game = online.new(settings=DEADLINE)
    online.run()
    return_all(online, lambda mail: as_report(mail, LIMITS[0]))
    online.run()
    (notice,) = (mail for mail in game.read("Mo") if "held up" in mail.message["Subject"])
    assert ("Daily user sending limit" in notice.words, "Ann" in notice.words) == (True, False)
    pbem("doctor", game.path, "--config", online.config)


def test_one_readers_pause_holds_up_nobody_else_and_ends_when_they_write(online):
    game = online.start()
    for status in (0, 75):
        game.send(as_report(game.last["Ann"], "552 5.2.2 Mailbox full"))
        output = pbem(*online.command(), status=status).output
        game.read("Ann")
    assert "Mailbox full" in output
    assert "ann@example.org" in game.one("Mo").words
    game.send(game.last["Bob"].reply("message: Are you there?"))
    online.run(status=75, says="goes again at 09:15 UTC")
    assert game.unread() == {"Bob": 1, "Cy": 1}
    game.send(game.last["Ann"].reply("bid 5"))
    online.run()
    assert "Are you there?" in " ".join(mail.words for mail in game.read("Ann"))


def test_a_question_that_is_sent_again_can_be_answered(game):
    game.send(as_gmail(game.answer("Ann", "maybe bid 25?")))
    game.club.run()
    (asked,) = (mail for mail in game.read("Ann") if "yes" in mail.words.lower().partition("begin orders")[0][:400])
    game.exchange("Ann", asked.reply("yes"))
    assert "25" in game.turn_file(1)


def test_a_notice_that_names_no_mail_has_the_turn_asked_for_again(game):
    game.send(fresh(DAEMON, LIMIT, "Re: [friday] Your turn"))
    game.club.run()
    assert game.one("Ann").asks


def test_a_fresh_clone_sends_it_again(online, monkeypatch):
    host = Host(game := online.start(git=True), monkeypatch)
    game.send(game.last["Bob"].reply("message: Good luck"))
    host.run()
    game.send(as_gmail(game.one("Cy")))
    host.run()
    assert "Good luck" in game.one("Cy").words


def test_no_limit_has_a_players_address_or_seat_put_in_doubt(game):
    for answer in LIMITS:
        game.send(as_report(game.last["Ann"], answer))
        game.club.run()
        assert game.one("Ann").asks
        assert not [mail for mail in game.read("Mo") if "bounced" in mail.words or "address" in mail.words.lower()]


def test_a_warning_of_delay_is_cleared_away_and_changes_nothing(online):
    game = online.start(settings=DEADLINE)
    game.send(as_report(game.last["Ann"], "451 4.4.1 No answer").replace(b"Action: failed", b"Action: delayed"))
    online.run(hours=4)
    assert (game.unread(), online.post.imap.mails()) == ({}, [])


def test_an_answer_to_the_moderator_that_goes_again_says_once_who_is_awaited(online):
    game = online.start()
    game.send(game.welcomes["Mo"].reply("status"))
    online.run()
    return_all(online)
    online.run()
    assert [mail.words.count("Ann is to bid") for mail in game.read("Mo") if "The players" in mail.words] == [1]
