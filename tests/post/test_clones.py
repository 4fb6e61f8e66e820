"""A second clone of a game that pushes, and games that are made by mail."""

import subprocess

import pytest

from pbem.post import sequels
from pbem.storage import pieces
from tests.post.club import Game, pbem


def git(folder, *words):
    return subprocess.run(["git", *map(str, words)], cwd=folder, check=True, capture_output=True, text=True).stdout


def with_remote(club, repository):
    remote = club.root / "remote.git"
    git(club.root, "init", "--bare", "-b", git(repository, "branch", "--show-current").strip(), remote)
    git(repository, "remote", "add", "origin", remote)
    return remote


@pytest.fixture
def pushed(club):
    game = club.start(git=True)
    remote = with_remote(club, game.path)
    game.configure("push: true\n")
    club.run()
    club.run()
    git(club.root, "clone", remote, "laptop")
    return game, Game(club, club.root / "laptop")


def test_a_turn_from_a_second_clone_reaches_the_players(pushed):
    game, laptop = pushed
    laptop.play([{"player": "Ann", "orders": [{"bid": 5}]}])
    game.club.run()
    assert "by: moderator" in game.turn_file(1)
    assert "The moderator has entered a turn for you" in game.one("Ann").words
    assert game.one("Bob").asks
    assert game.unread() == {}


def test_addresses_given_in_a_second_clone_change_nothing_else(pushed):
    game, laptop = pushed
    for address in ("ann@example.net", "ann@example.com"):
        assert "This is a clone" in pbem("player", laptop.path, "Ann", "--address", address).stderr
    assert "would reach nobody" in pbem("announce", laptop.path, "A break", status=1).stderr
    laptop.play([{"player": "Ann", "orders": [{"bid": 5}]}])
    game.club.run()
    assert "by: moderator" in game.turn_file(1)
    assert game.unread() == {"Ann": 1, "Bob": 1}


def test_a_pass_makes_a_clone_the_one_that_runs_the_game(pushed):
    game, laptop = pushed
    pbem("player", laptop.path, "Ann", "--address", "ann@example.net")
    pbem(*game.club.command(laptop))
    assert pbem("announce", laptop.path, "A break").stderr == ""


def test_a_turn_that_is_pulled_by_hand_is_told_to_its_player(club):
    game = club.start(git=True)
    git(club.root, "clone", game.path, "laptop")
    Game(club, club.root / "laptop").play([{"player": "Ann", "orders": [{"bid": 5}]}])
    game.git("pull", club.root / "laptop")
    club.run()
    assert "The moderator has entered a turn for you" in game.one("Ann").words


def test_a_command_pulls_first(pushed):
    game, laptop = pushed
    game.answer("Ann", "bid 5")
    laptop.play([{"player": "Bob", "orders": [{"bid": 10}]}])
    game.club.run()
    assert game.turn == 2


@pytest.mark.parametrize(
    "words",
    [
        ("announce", "A break"),
        ("pause",),
        ("player", "Ann", "--new-key"),
        ("resend",),
        ("seat", "Cy", "Robo", "--computer"),
    ],
)
def test_a_second_clone_refuses_what_would_reach_nobody(pushed, words):
    _, laptop = pushed
    before = laptop.subjects()
    assert "would reach nobody" in pbem(words[0], laptop.path, *words[1:], status=1).stderr
    assert laptop.subjects() == before


def test_standing_orders_are_refused_there_with_the_turn_beside_them(pushed):
    _, laptop = pushed
    file = laptop.club.root / "ann.yaml"
    file.write_text("player: Ann\norders: [{bid: 5}]\nstanding: {bid: {P0: 20}}\n")
    assert "would reach nobody" in pbem("turn", laptop.path, file, status=1).stderr
    assert laptop.turn == 0


@pytest.fixture
def shelf(club, monkeypatch):
    """A sealed game in a repository of games."""
    (games := club.root / "games").mkdir()
    git(games, "init")
    game = club.start("games/spring", git=True)
    game.remote = with_remote(club, games)
    monkeypatch.setenv("PBEM_SEAL_KEY", pieces.new_key())
    pbem("seal", game.path)
    return game


def ask_for_autumn(game):
    game.send(game.welcomes["Mo"].reply("new autumn: Ann, Bob, Cy"))


def test_a_game_made_from_a_sealed_one_is_sealed_and_pushed(shelf):
    club = shelf.club
    ask_for_autumn(shelf)
    club.run()
    assert "autumn has begun" in shelf.one("Mo").words
    git(club.root, "clone", shelf.remote, "job")
    assert "ann@" not in git(club.root / "job", "log", "-p", "--format=")
    club.games = [autumn := Game(club, club.root / "job/autumn")]
    club.run()
    assert "Welcome, Ann" in autumn.read("Ann")[0].words


@pytest.mark.unix
def test_no_game_is_made_while_the_push_fails(shelf):
    hook = shelf.remote / "hooks/pre-receive"
    hook.write_text("#!/bin/sh\nexit 1\n")
    hook.chmod(0o755)
    ask_for_autumn(shelf)
    shelf.club.run(status=75, says="nothing has changed")
    assert not shelf.path.with_name("autumn").exists()
    assert shelf.read("Mo") == []
    hook.unlink()
    shelf.club.run()
    assert "autumn has begun" in shelf.one("Mo").words


def test_a_pass_that_dies_once_the_game_is_made_still_says_so(game, monkeypatch):
    ask_for_autumn(game)
    with monkeypatch.context() as patch:
        patch.setattr(sequels, "_answer", lambda *_: 1 / 0)
        game.club.run(status=3, says="ZeroDivisionError")
    game.club.run()
    assert "autumn has begun" in game.one("Mo").words


def test_a_game_that_could_not_be_pushed_is_not_made(pushed):
    game, _ = pushed
    ask_for_autumn(game)
    game.club.run()
    assert "could not be kept" in game.one("Mo").words
    assert not game.path.with_name("autumn").exists()
