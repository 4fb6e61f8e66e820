"""A host's default branch is main, and git here starts on master. A plain clone must have the game."""

import sys

import pytest

from tests.post.clones import git
from tests.post.club import Game, pbem

pytestmark = pytest.mark.usefixtures("short_pages")
BID = {"player": "Ann", "orders": [{"bid": 5}]}
either_host = pytest.mark.parametrize("readme", [True, False], ids=["readme", "empty"])


def make_host(root, readme):
    git(root, "init", "--quiet", "--bare", "--initial-branch=main", "host.git")
    if readme:
        git(root, "init", "--quiet", "--initial-branch=main", "seed")
        (root / "seed/README.md").write_text("Our game\n")
        git(root / "seed", "add", ".")
        git(root / "seed", "-c", "user.name=Mo", "-c", "user.email=mo@example.org", "commit", "-qm", "Initial commit")
        git(root / "seed", "push", "--quiet", root / "host.git", "main")
    return root / "host.git"


def start(club, host, branch="master", committed=True):
    game = club.start(git=committed)
    game.git("branch", "--move", branch) if committed else game.git("init", f"--initial-branch={branch}")
    game.git("remote", "add", "origin", host)
    return game


def publish(game):
    with (game.path / "game.yaml").open("a") as file:
        file.write("push: true\n")
    game.play([BID])


def branches(host):
    return git(host, "branch", "--format=%(refname:short)").decode().split()


def cloned(host):
    git(host.parent, "clone", "--quiet", "--depth=1", host.as_uri(), "job")
    return host.parent / "job"


@either_host
def test_a_published_game_is_on_the_hosts_branch(club, readme):
    game = start(club, host := make_host(club.root, readme))
    publish(game)
    job = cloned(host)
    assert (branches(host), (job / "turns/0001.yaml").exists(), (job / "README.md").exists()) == (
        ["main"],
        True,
        readme,
    )
    game.git("push")  # by hand too


@either_host
@pytest.mark.parametrize("committed", [True, False])
def test_a_job_runs_a_sealed_game_from_a_plain_clone(club, monkeypatch, readme, committed):
    game = start(club, host := make_host(club.root, readme), committed=committed)
    monkeypatch.setenv("PBEM_SEAL_KEY", pbem("seal", game.path).stdout.strip())
    Game(club, cloned(host)).play([BID])
    club.run(game)
    assert (branches(host), game.state.turn) == (["main"], 1)


def test_a_branch_that_somebody_chose_is_kept(club):
    game = start(club, host := make_host(club.root, readme=True), branch="gh-pages")
    publish(game)
    assert branches(host) == ["gh-pages", "main"]
    pbem("doctor", game.path, "--config", club.config)


@either_host
def test_the_doctor_finds_a_game_that_is_on_a_second_branch(club, readme):
    game = start(club, host := make_host(club.root, readme))
    game.git("push", "--set-upstream", "origin", "master")
    publish(game)
    assert "on the branch master" in pbem("doctor", game.path, "--config", club.config, status=2).output
    git(host, "symbolic-ref", "HEAD", "refs/heads/master")
    pbem("doctor", game.path, "--config", club.config)


def test_the_doctor_finds_a_sealed_game_whose_key_a_pass_would_lack(club, monkeypatch):
    monkeypatch.delenv("PBEM_SEAL_KEY", raising=False)
    game = club.start(git=True)
    key = pbem("seal", game.path).stdout
    assert "no key to open it" in pbem("doctor", game.path, "--config", club.config, status=2).output
    monkeypatch.setenv("PBEM_SEAL_KEY", key)
    pbem("doctor", game.path, "--config", club.config)


def test_without_pyrage_only_sealing_is_missing(club, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyrage", None)
    game = club.start(git=True)
    game.play([BID])
    assert "pip install pyrage" in pbem("seal", game.path, status=2).output
    club.run()
    assert game.one("Bob").asks
