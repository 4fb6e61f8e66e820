"""Orders for later by mail: what their owner is told, and that nobody else can tell."""

import random
import re
import shutil

import pytest

from pbem import menu
from tests.language.speaking import positions
from tests.post.club import Club, Game, address, pbem
from tests.records import EXAMPLE, record
from tests.standing.orders import random_standing

pytestmark = pytest.mark.usefixtures("short_pages")
NAMES = ("Ann", "Dee", "Cy", "Bob")


@pytest.fixture(scope="module")
def trading(tmp_path_factory):
    """Ann is on turn in a stock round, then Dee, Cy and Bob. Each holds her SCR, or can buy it."""
    players, turns = record(EXAMPLE)
    start = next(state.turn for state in positions() if state.waiting.kind == "stock" and state.phase == "B2")
    club = Club(tmp_path_factory.mktemp("trading"))
    game = Game(club, club.root / "friday")
    pbem("new", game.path, "--keep-order", "--git", *(f"--player={name} <{address(name)}>" for name in players))
    game.play([turn["order"] for turn in turns[:start]])
    club.run(game)
    assert game.state.seats_after("Bob") == NAMES
    return game.path


def copy_of(folder, root):
    """With the same keys and the same first mails."""
    root.mkdir(exist_ok=True)
    club = Club(root)
    club.games.append(game := Game(club, shutil.copytree(folder, root / "friday")))
    for name in (*NAMES, "Mo"):
        game.read(name)
    return game


@pytest.fixture
def game(trading, tmp_path):
    return copy_of(trading, tmp_path)


def first_button(mail):
    return next(iter(mail.links)), re.search(r'href="mailto:[^>]*>\s*(?:<b>)?([^<]+)', mail.html)[1].strip()


def test_one_mail_holds_this_turn_later_turns_and_an_absence_and_the_answer_lists_each(game):
    text = "buy QSR\nnext stock turn: sell 1 HKR, buy CKR, then pass\nSCR: run and withhold\naway until 9 January"
    answer = game.answer("Ann", text)
    listed = ["You played: buy QSR", "next stock turn: sell 1 HKR, buy CKR", "then one stock turn: pass"]
    for part in [*listed, "SCR next turn: run and withhold", "9 Jan 2027"]:
        assert answer.words.count(part) == 1


@pytest.mark.parametrize("name", ["Dee", "Cy"])
def test_the_mail_says_why_they_stopped_and_its_first_button_carries_on(game, name):
    game.answer(name, "pass for the rest of the round")
    game.answer("Ann", "sell 1 SCR")
    stop = game.one(name)
    assert "Ann sold SCR." in stop.words
    assert first_button(stop) == ("Carry on", "Carry on")
    if name == "Cy":
        game.answer("Dee", "pass")
        stop = game.one(name)
        assert ("Ann sold SCR." in stop.words, first_button(stop)) == (True, ("Carry on", "Carry on"))
    assert "now plays: pass" in stop.html
    game.exchange(name, stop.tap("Carry on"))
    assert game.state.waiting.player == NAMES[NAMES.index(name) + 1]


def test_orders_that_would_only_stop_again_have_no_such_button(game):
    assert "could not be played" in game.answer("Dee", "next stock turn: buy LHR").words
    game.answer("Ann", "pass")
    stop = game.one("Dee")
    assert "LHR has not been founded" in stop.words
    assert "Carry on" not in stop.links


def test_a_take_back_restores_the_orders_that_the_turn_had_stopped(game):
    game.answer("Dee", "pass for the rest of the round")
    game.answer("Ann", "sell 1 SCR")
    game.answer("Ann", "undo")
    assert "only you see: pass for the rest of the round" in game.read("Dee")[-1].words
    game.answer("Ann", "pass")
    assert game.state.waiting.player == "Cy"


def test_status_shows_them_in_words_that_can_be_sent_back_edited(game):
    game.answer("Cy", "On my next turn sell 1 SCR and buy CKR. Then pass for the rest of the round.")
    lines = re.search(r"only you see:\n((?:  .*\n)+)", game.answer("Cy", "status").text)[1]
    answer = game.answer("Cy", lines.replace("CKR", "NJR"))
    assert "noted: next stock turn: sell 1 SCR, buy NJR then pass for the rest of the round" in answer.words


def test_a_sale_is_held_to_the_price_in_the_mail_that_was_answered(game):
    old = game.last["Cy"]
    game.answer("Ann", "sell 1 SCR")
    text = "next stock turn: sell 1 SCR\nkeep my standing orders going whatever happens"
    assert "has fallen" in game.exchange("Cy", old.bare(text)).words
    game.answer("Dee", "pass")
    assert game.state.waiting.player == "Cy"


def test_orders_that_news_has_overtaken_on_their_way_are_asked_about(game):
    late = game.last["Cy"].bare("pass for the rest of the round")
    game.answer("Ann", "sell 1 SCR")
    assert "since your mail was written. Ann sold SCR." in game.exchange("Cy", late).words


def test_another_condition_is_explained_and_the_order_can_be_given_without_it(game):
    assert "one condition only" in game.answer("Cy", "next stock turn: buy QSR if it is still under 140").words
    assert "noted: next stock turn: buy QSR" in game.answer("Cy", "buy QSR").words


def test_a_stock_turn_that_comes_too_soon_is_offered_for_later(game):
    assert "Next stock turn: sell 1 SCR, buy QSR" in game.answer("Cy", "sell 1 SCR, buy QSR").links
    assert "noted: next stock turn: sell 1 SCR, buy QSR" in game.answer("Cy", "yes").words


def seen_by_others(game, text):
    """Bob sends this, and the others play up to her turn."""
    assert game.answer("Bob", text).words.startswith("Accepted")
    mails = []
    for name, turn in (("Ann", "buy QSR"), ("Dee", "status"), ("Dee", "pass"), ("Cy", "message: Hello")):
        mails += [game.answer(name, turn), *(mail for other in ("Ann", "Dee", "Cy", "Mo") for mail in game.read(other))]
    told = [(mail.to, mail.message["Subject"], mail.text, re.sub(r"cid:\S+", "", mail.html or "")) for mail in mails]
    # A turn's file has a digest of the mail that brought it, whose Message-ID is random.
    return told, re.sub(r"source: \S+|index \w+\.\.\w+", "", game.git("log", "-p", "--format=%s%b"))


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 4))])
def test_nobody_elses_mail_and_nothing_in_git_differs_with_orders_that_are_yet_to_be_played(trading, tmp_path, seed):
    plain, planned = copy_of(trading, tmp_path / "plain"), copy_of(trading, tmp_path / "planned")
    words = menu.standing_words(random_standing(random.Random(seed), planned.state, "Bob") | {"always": True})
    assert seen_by_others(plain, "cancel my standing orders") == seen_by_others(planned, "\n".join(words))


def test_nor_does_a_turns_file_differ_with_the_orders_that_came_in_the_same_file(trading, tmp_path):
    games = [copy_of(trading, tmp_path / name) for name in ("plain", "planned")]
    for game, more in zip(games, ("", "standing: {stock: [{buy: QSR, until: 30}]}"), strict=True):
        game.drop(f"player: Ann\norders: [pass]\n{more}")
        game.club.run()
    assert games[0].turn_file(games[0].turn) == games[1].turn_file(games[1].turn)
