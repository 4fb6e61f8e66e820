"""A game from its first mail to its last, through Dovecot and an SMTP server with TLS."""

import re
from collections import Counter
from itertools import cycle

import pytest

from pbem import menu, notation
from pbem.standing import caretaker
from tests.mail.clients import CLIENTS
from tests.post.club import PLAYERS, attached, pbem


def with_orders(form, orders):
    lines = "".join(f"  - {notation.clean.order_text(order)}\n" for order in orders)
    return re.sub(r"(?ms)^orders:\n.*?(?=^# message)", lambda _: f"orders:\n{lines}", form, count=1)


def typed(mail, orders, client):
    return mail.reply(f"Hi,\n\n{menu.turn_words(orders)}\n\nThanks", client)


def edited(mail, orders, client):
    # Orders that are the form's own would be an untouched quote.
    if orders == ["pass"]:
        return None
    return mail.reply("See below.", client, edit=lambda text: with_orders(text, orders))


def pasted(mail, orders, client):
    return mail.reply(with_orders(mail.form, orders), client, html_only=True)


def as_attachment(mail, orders, client):
    return attached(mail.reply("My orders are attached.", client), notation.write_document({"orders": orders}))


def tapped(mail, orders, _client):
    labels = (label for label in mail.links if label.partition(" (")[0].lower() == menu.turn_words(orders).lower())
    return next(map(mail.tap, labels), None)


WAYS = (typed, edited, pasted, as_attachment, tapped)


@pytest.mark.slow
def test_a_whole_game_by_mail(online, post, short_pages):
    game = online.start(git=True)
    used, news = Counter(), Counter()
    habits = cycle((WAYS[(way + shift) % 5], client) for shift in range(5) for way, client in enumerate(CLIENTS))
    while waiting := (state := game.state).waiting:
        name, orders = waiting.player, caretaker.orders(state)
        asked = game.last[name]
        assert f"\nturn: {state.turn + 1}\n" in asked.form
        assert "Your turn" in asked.message["Subject"]
        way, client = next(habits)
        raw = way(asked, orders, client)
        used[(way, client) if raw else (typed, client)] += 1
        game.send(raw or typed(asked, orders, client))
        online.run(hours=1)
        mails = {player: game.read(player) for player in PLAYERS}
        assert ["Accepted" in mail.text[:200] for mail in mails[name]] == [True], (way, client, mails[name])
        assert game.turn == state.turn + 1
        is_news = game.state.stock_rounds > state.stock_rounds or not game.state.waiting
        for player in PLAYERS:
            on_turn = game.state.waiting and game.state.waiting.player == player
            assert len(mails[player]) == bool(is_news or on_turn or player == name)
            news[player] += is_news
            for mail in mails[player]:
                assert mail.message["References"].split()[0] == game.welcomes[player].message["Message-ID"]
                assert ("Your turn" in mail.message["Subject"]) == bool(on_turn)
                assert set(re.findall(r"k1880\w+", mail.text + (mail.html or ""))) == {game.welcomes[player].key}
    assert len(used) >= 23
    assert min(news.values()) > 3
    assert all("The game is over" in game.last[player].text for player in PLAYERS)
    turns = [f"Turn {number + 1}" for number in range(game.turn)]
    assert [subject.partition(":")[0] for subject in game.subjects()[1:]] == [*turns, "Review the game"]
    assert game.git("status", "--porcelain") == ""
    assert not re.search(r"k1880|@example\.org", game.git("log", "-p", "--format=%B"))
    assert (post.imap.mails(), len(post.imap.mails(folder="pbem-done"))) == ([], game.turn)
    assert "The game is over" in game.answer("Ann", "pass").words
    pbem("verify", game.path)
