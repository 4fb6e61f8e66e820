"""Taking a seat by the link."""

import json
import re
import shutil
from itertools import count
from urllib.parse import parse_qs, urlsplit

import pytest

from pbem.post.inbound.strangers import UNCONFIRMED
from pbem.storage import game_file
from pbem.storage.store import Store
from tests.mail.clients import CLIENTS
from tests.post.clones import Host
from tests.post.club import Game, address, bounce, fresh, pbem
from tests.post.test_kills import in_a_child, killed_at

DEADLINE = "deadline: {turn: 36h, timezone: Europe/Paris}\n"


def link_in(text):
    return re.search(r"(?m)^mailto:\S+Sign%20me%20up\S+", text)[0]


def asking(link, name, shown=None, headers=()):
    fields = parse_qs(urlsplit(link).query)
    return fresh(
        f'"{name if shown is None else shown}" <{address(name)}>', fields["body"][0], fields["subject"][0], headers
    )


def opened(club, *options):
    game = Game(club, club.root / "autumn")
    (game.link,) = pbem("invite", game.path, "--config", club.config, *options).stdout.splitlines()
    club.games.append(game)
    club.run()
    return game


def ask(game, name, shown=None):
    return game.exchange(name, asking(game.link, name, shown))


def say(game, name, words="yes"):
    game.send(game.last[name].reply(words))
    game.club.run()
    return game.read(name)[0]


def join(game, name, shown=None):
    ask(game, name, shown)
    return say(game, name)


def seats(game):
    return set(json.loads(pbem("status", game.path, "--json").stdout)["players"])


def signed_up(game):
    return re.findall(r"(?m)^  (.+): \S+@", pbem("invite", game.path, "--config", game.club.config).stderr)


@pytest.fixture
def lobby(club):
    return opened(club, "--seats", 3)


def test_the_game_starts_when_it_is_full_and_no_address_reaches_another(club):
    game, mails = opened(club, "--seats", 4, "--computer", "Bot", "--git"), []
    assert link_in(game.one("Mo").text) == game.link
    for name in ("Ann", "Bob", "Cy"):
        assert "has not begun" in pbem("status", game.path, status=2).output
        mails.append(ask(game, name))
        game.send(mails[-1].reply("Yes please\n\nSent with care by a fan of trains"))
        club.run()
    mails += [mail for name in ("Ann", "Bob", "Cy") for mail in game.read(name)]
    assert seats(game) == {"Ann", "Bob", "Cy", "Bot"}
    assert sum(mail.asks for mail in mails) == 1
    assert sum("Welcome to 1880" in mail.message["Subject"] for mail in mails) == 3
    for mail in mails:
        assert set(re.findall(r"(?:ann|bob|cy)@example.org", mail.text + str(mail.message.items()))) == {mail.to}
    assert not re.search(r"\w@example.org|j1880", game.published() + game.git("log", "-p"))
    assert game.git("status", "--porcelain") == ""
    assert "The game has begun" in game.one("Mo").words
    pbem("verify", game.path)


@pytest.mark.parametrize("client", CLIENTS)
def test_only_a_typed_yes_confirms(lobby, client):
    question = ask(lobby, "Ann")
    lobby.exchange("Ann", question.reply("", client))
    assert signed_up(lobby) == []
    lobby.exchange("Ann", question.reply("yes", client))
    assert signed_up(lobby) == ["Ann"]


@pytest.mark.parametrize("words", ["Yes, if Bob plays too", "yes\nno, wait", "What is this?", "I am out of the office"])
def test_anything_else_is_asked_again(lobby, words):
    ask(lobby, "Ann")
    assert "Please confirm" in say(lobby, "Ann", words).words
    assert signed_up(lobby) == []


def test_a_yes_counts_only_from_that_address_with_what_was_sent_there(lobby):
    question = ask(lobby, "Ann")
    lobby.send(fresh(address("Eve"), f"yes\n\nkey: {question.key}", "[autumn]"))
    lobby.send(fresh(address("Ann"), "yes", "Re: [autumn] Please confirm"))
    lobby.send(fresh(address("Ann"), f"yes\n\n{re.search('j1880[a-z0-9]+', lobby.link)[0]}", "[autumn]"))
    lobby.club.run()
    assert (signed_up(lobby), lobby.read("Eve"), len(lobby.read("Ann"))) == ([], [], 1)
    lobby.exchange("Ann", question.bare("yes"))
    assert signed_up(lobby) == ["Ann"]


def test_a_wrong_link_an_auto_reply_and_a_bounce_get_no_answer(lobby):
    question, _ = ask(lobby, "Ann"), lobby.read("Mo")
    lobby.send(asking(re.sub(r"j1880\w{16}", "j1880" + "a" * 16, lobby.link), "Bob"))
    lobby.send(asking(lobby.link, "Cy", headers={"Auto-Submitted": "auto-replied"}))
    lobby.send(question.bare("yes", {"Auto-Submitted": "auto-replied"}))
    lobby.send(bounce(address("Ann"), question.raw))
    lobby.club.run()
    assert (lobby.unread(), signed_up(lobby)) == ({}, [])


def test_of_two_who_want_the_last_seat_the_first_to_confirm_has_it(lobby):
    join(lobby, "Ann"), join(lobby, "Bob")
    first, second = ask(lobby, "Cy"), ask(lobby, "Dee")
    for raw in (yes := second.reply("yes"), first.reply("yes"), yes):
        lobby.send(raw)
    lobby.club.run()
    assert seats(lobby) == {"Ann", "Bob", "Dee"}
    assert "No seat is free" in lobby.one("Cy").words
    assert "No seat is free" in ask(lobby, "Eve").words
    lobby.read("Dee")
    assert "You have a seat already" in lobby.exchange("Dee", second.reply("yes!")).words


@pytest.mark.parametrize(
    ("shown", "name"),
    [
        ("ann", "ann 2"),
        ("Ａnn", "Ａnn 2"),
        ("A\u200bnn", "Ann 2"),
        ("", "Player 1"),
        ("bob@example.org", "Player 1"),
        ("The Moderator", "The Moderator 1"),
        ("李雷", "李雷"),
        ("=1+1, <b>#: x", "=1+1, <b>#: x"),
        ("x" * 200, "x" * 57),
    ],
)
def test_a_name_is_its_owners_alone_and_holds_no_address(lobby, shown, name):
    join(lobby, "Ann")
    assert f"You play as {name}." in join(lobby, "Bob", shown).words
    pbem("invite", lobby.path, "--fill")
    assert seats(lobby) == {"Ann", name, "Computer 1"}


def test_one_may_withdraw_and_come_back(lobby):
    ask(lobby, "Ann")
    say(lobby, "Ann", "yes")
    ask(lobby, "Ann")
    assert len(signed_up(lobby)) == 1
    say(lobby, "Ann", "no")
    assert signed_up(lobby) == []
    say(lobby, "Ann", "yes")
    assert len(signed_up(lobby)) == 1


def test_the_moderator_may_sign_up_too(lobby):
    lobby.read("Mo")
    join(lobby, "Mo")
    assert signed_up(lobby) == ["Mo"]


def test_a_forwarded_mail_with_the_link_signs_up_and_costs_the_moderator_that_key(lobby):
    welcome = lobby.one("Mo")
    assert "Please confirm" in lobby.exchange("Ann", fresh(address("Ann"), f"Me!\n{welcome.text}", "[autumn]")).words
    assert lobby.one("Mo").key != welcome.key


def test_reply_all_to_a_sent_link_only_asks_and_the_answer_goes_to_its_sender_alone(lobby):
    lobby.read("Mo")
    lobby.send(asking(lobby.link, "Bob", headers={"Cc": f"{address('Ann')}, club@example.org"}))
    lobby.club.run()
    assert "Cc" not in lobby.one("Bob").message
    assert (lobby.unread(), signed_up(lobby)) == ({}, [])


def test_answers_to_unconfirmed_addresses_are_limited_each_day(lobby):
    lobby.read("Mo")
    names = ["Ann"] * 5 + [f"Guest{number}" for number in range(UNCONFIRMED)]
    for name in names:
        lobby.send(asking(lobby.link, name))
    lobby.club.run()
    assert len(lobby.read("Ann")) == 3
    assert sum(len(lobby.read(name)) for name in names) == UNCONFIRMED - 3
    assert "You are signed up" in say(lobby, "Ann").words
    lobby.club.run(hours=24)
    assert "Please confirm" in ask(lobby, "Bob").words


def test_a_closed_link_is_a_wrong_one(lobby):
    question = ask(lobby, "Ann")
    lobby.answer("Mo", "close the sign-up")
    lobby.send(question.reply("yes"))
    lobby.send(asking(lobby.link, "Bob"))
    lobby.send(lobby.last["Mo"].reply("invite"))
    lobby.club.run()
    assert (lobby.read("Ann"), lobby.read("Bob")) == ([], [])
    lobby.link = link_in("".join(mail.text for mail in lobby.read("Mo")))
    assert "You are signed up" in join(lobby, "Bob").words


def test_before_the_start_nothing_is_played_and_the_settings_can_change(lobby):
    assert "has not begun" in pbem("end", lobby.path, status=1).output
    assert "has not begun" in lobby.answer("Mo", "undo").words
    assert "Nobody has confirmed" in lobby.answer("Mo", "fill with computers").words
    assert "3 seats on offer, not begun" in pbem("games", lobby.path).output
    lobby.answer("Mo", "deadline 2 days")
    join(lobby, "Ann")
    assert "Ann: ann@example.org" in lobby.answer("Mo", "status").words
    lobby.answer("Mo", "fill with computers")
    assert ", by " in lobby.read("Ann")[-1].message["Subject"]


def test_the_same_link_offers_the_seat_of_one_who_resigns(lobby):
    early = ask(lobby, "Dee")
    for name in ("Ann", "Bob", "Cy"):
        join(lobby, name)
    lobby.read("Mo")
    lobby.answer("Bob", "I resign")
    assert link_in(lobby.one("Mo").text) == lobby.link
    assert "You have a seat already" in ask(lobby, "Cy").words
    assert "the seat of Bob" in lobby.exchange("Dee", early.reply("yes")).words
    assert "The seat is yours" in say(lobby, "Dee").words
    assert game_file.read(Store(lobby.path)).shown == {"Bob": "Dee"}
    assert "handed your seat to Dee" in lobby.one("Bob").words
    assert "No seat is free" in ask(lobby, "Eve").words


def test_the_link_is_kept_out_of_talk(game):
    game.link = pbem("invite", game.path, "--seat", "Cy", "--config", game.club.config).stdout
    game.answer("Ann", f"bid 5\nmessage: Pass this on: {game.link}")
    assert (game.turn, "j1880" in game.published()) == (1, False)


@pytest.mark.slow
def test_a_sealed_game_fills_and_ends_in_fresh_clones(online, monkeypatch):
    game = opened(online, "--seats", 3, "--computer", "Bot", "--git")
    host = Host(game, monkeypatch)
    for name in ("Ann", "Bob"):
        game.send(asking(game.link, name))
        online.run(host.clone())
        game.send(game.one(name).reply("yes"))
        online.run(host.clone())
    assert "Welcome, Ann" in " ".join(mail.words for mail in game.read("Ann"))
    pbem("end", game.path)
    assert host.run().stage == "finished"
    assert not re.search(rb"j1880\w{16}|(ann|bob)@example", host.everything())


@pytest.mark.slow
@pytest.mark.unix
def test_the_game_starts_once_wherever_the_pass_is_killed(lobby, short_pages):
    join(lobby, "Ann"), join(lobby, "Bob")
    lobby.send(ask(lobby, "Cy").reply("yes"))
    lobby.unread()
    saved = shutil.copytree(lobby.path, lobby.path.with_name("saved"))
    for point in count():
        shutil.rmtree(lobby.path)
        shutil.copytree(saved, lobby.path)
        was_killed = in_a_child(lobby.club, killed_at(point))
        lobby.club.run()
        mails = [mail for name in ("Ann", "Bob", "Cy") for mail in lobby.read(name)]
        assert (seats(lobby), len(mails), sum(mail.asks for mail in mails)) == ({"Ann", "Bob", "Cy"}, 5, 1), point
        if not was_killed:
            break
    assert point > 20


def test_a_season_with_no_command_but_run(online):
    spring = online.start("spring", settings=DEADLINE)
    online.games = [Game(online, online.root)]
    game = Game(online, online.root / "autumn")
    game.link = link_in(spring.answer("Mo", "invite autumn: 4 seats").text)
    for name in ("Dee", "Eve", "Flo"):
        join(game, name)
    game.answer("Mo", "fill with computers")
    assert game_file.read(Store(game.path)).deadline == {"turn": "36h", "timezone": "Europe/Paris"}
    for _ in range(4):
        online.run(hours=2)
        game.answer(game.state.waiting.player, "pass")
    game.answer(asker := game.state.waiting.player, "end the game")  # the others' last mail may be out of date
    for name in {"Dee", "Eve", "Flo"} - {asker}:
        game.answer(name, "agree")
    league = {row["player"]: row for row in json.loads(pbem("league", online.root, "--json").stdout)}
    assert {name: (row["games"], row["answer_minutes"]) for name, row in league.items()} == {
        **dict.fromkeys(("Dee", "Eve", "Flo"), (1, 120)),
        "Computer 1": (1, None),
    }
