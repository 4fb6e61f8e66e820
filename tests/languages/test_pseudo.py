"""No English is left bare in what a player reads."""

import json

import pytest

from pbem import languages
from pbem.page.page import index_page
from pbem.referee import reports
from pbem.referee.table import Table
from pbem.report import pages
from pbem.storage.store import Store
from tests.languages.pseudo import english, english_in_mail, english_in_page
from tests.post.club import PLAYERS, Game, address, fresh, pbem
from tests.records import EXAMPLE, record

DEADLINE = "deadline: {turn: 48h, remind: 12h, grace: 24h, then: caretaker, timezone: Europe/Paris}\n"


def bare_english(game, names=PLAYERS):
    return {line for name in names for mail in game.read(name) for line in english_in_mail(mail)}


def test_bare_english_is_found(club):
    assert any("is to bid" in line for line in english_in_mail(club.start().last["Ann"]))


def test_all_that_players_may_ask_is_answered_in_their_language(club, pseudo):
    game = club.new(settings=f"language: fr\nadvice: true\n{DEADLINE}")
    club.run()
    found = bare_english(game)
    mails = [
        *(("Ann", text) for text in ("bid 7", "бид", "bid 15 жжж", "no", "help", "status", "rules", "advice")),
        *(("Ann", text) for text in ("orders: [{бди: 5}]", "orders: [{bid: []}]", "check: true\norders: [{bid: 5}]")),
        ("Bob", "bid 20"),
        ("Bob", "bid up to 10 on P0\nmessage: Привет"),
        ("Cy", "away until 9 January"),
        ("Cy", "away: 2026-01-08"),
        ("Ann", "bid 5"),
        ("Cy", "bid 30"),
        ("Ann", "undo"),
        ("Bob", "no"),
        ("Bob", "end the game"),
        ("Cy", "new key"),
        ("Cy", "I resign"),
    ]
    for name, text in mails:
        game.send(game.last[name].bare(text))
        club.run(hours=1)
        found |= {line for line in bare_english(game) if not any(typed in line for typed in text.splitlines())}
    game.send(fresh(address("Ann"), "no key", "[friday]"))
    for hours in (37, 12, 24):
        club.run(hours=hours)
        found |= bare_english(game)
    for words in (["pause"], ["resume"], ["undo"], ["seat", "Cy", "Dee", "--computer"]):
        pbem(words[0], game.path, *words[1:])
        club.run()
        found |= bare_english(game)
    assert found == set()


@pytest.mark.slow
def test_a_whole_game_leaves_no_english_in_any_mail_report_or_page(club, pseudo, monkeypatch):
    monkeypatch.setattr(reports, "write", lambda _: None)  # one for every seven turns is made below
    players, turns = record(EXAMPLE)
    game = Game(club, club.root / "friday")
    seats = (word for name in players for word in ("--player", f"{name} <{address(name)}>"))
    pbem("new", game.path, "--keep-order", "--language", "fr", *seats)
    club.games.append(game)
    club.run()
    found = bare_english(game, players)
    for number, turn in enumerate(turns, 1):
        orders = json.dumps(turn["order"]["orders"])
        game.send(game.last[turn["order"]["player"]].bare(f"orders: {orders}"))
        club.run()
        assert game.turn == number
        found |= bare_english(game, players)
        if number % 7 == 0 or number == len(turns):
            found |= in_report_and_page(game)
    assert not game.state.waiting
    assert found == set()


def in_report_and_page(game):
    table = Table.open(Store(game.path))
    with languages.spoken(table.settings.language):
        scene = reports.scene_of(table, max(0, table.state.turn - 7))
        shown = [pages.html(scene), index_page(scene), *pages.pictures(scene).values()]
        return english(pages.markdown(scene)).union(*map(english_in_page, shown))
