import pytest

from tests.commands.driving import git, order, pbem, send, start, status_of

BID = order("Ann", {"bid": 5})


@pytest.fixture
def kept(tmp_path):
    return start(tmp_path / "game", "--git")


def subjects(folder):
    return git(folder, "log", "--format=%s").splitlines()


def test_each_change_is_a_commit_with_no_identity_set(kept):
    send(kept, BID)
    send(kept, BID, status=1)
    pbem("undo", kept)
    assert subjects(kept) == ["Undo turn 1", "Turn 1: Ann bids ¥5 for P0", "New game: Ann, Bob, Cy"]
    assert git(kept, "status", "--porcelain") == ""
    assert '+  "high_bid": 5,' in git(kept, "show", "HEAD~", "--", "save.json")
    assert not [name for name in git(kept, "ls-files").split() if name.startswith("private")]


def test_a_repository_may_hold_many_games_and_other_files(tmp_path):
    git(tmp_path, "init", "--quiet")
    one, other = start(tmp_path / "one [1]", "--git"), start(tmp_path / "other", "--git")
    for stray in (tmp_path / "staged.txt", one / "notes.txt", one / "turns/0001.yaml~"):
        stray.write_text("mine")
    git(tmp_path, "add", "staged.txt")
    (other / "index.html").write_text("edited")
    send(one, BID)
    assert not (one / ".git").exists()
    assert len(subjects(tmp_path)) == 3
    assert sorted(git(tmp_path, "status", "--porcelain", "-z").split("\0")[:-1]) == [
        " M other/index.html",
        "?? one [1]/notes.txt",
        "?? one [1]/turns/0001.yaml~",
        "A  staged.txt",
    ]


def test_a_game_that_the_outer_repository_ignores_gets_its_own(tmp_path):
    git(tmp_path, "init", "--quiet")
    (tmp_path / ".gitignore").write_text("*\n")
    assert len(subjects(start(tmp_path / "game", "--git"))) == 1


@pytest.mark.parametrize("lock", ["index.lock", "HEAD.lock"])
def test_a_stale_lock_is_cleared(kept, lock):
    (kept / ".git" / lock).touch()
    assert send(kept, BID).stderr == ""
    assert len(subjects(kept)) == 2


def test_a_failed_commit_is_told_and_made_later(kept):
    hook = kept / ".git/hooks/pre-commit"
    hook.write_text("#!/bin/sh\necho not today >&2\nexit 1\n")
    hook.chmod(0o755)
    assert "not today" in send(kept, BID).stderr
    assert status_of(kept)["turn"] == 1
    hook.unlink()
    pbem("run", kept)
    assert subjects(kept)[0].startswith("Turn 1")


def test_a_failed_push_is_made_later(kept, tmp_path):
    git(kept, "remote", "add", "origin", str(tmp_path / "remote"))
    (kept / "game.yaml").write_text((kept / "game.yaml").read_text().replace("# push:", "push:"))
    assert "could not push" in send(kept, BID).stderr
    git(tmp_path, "init", "--quiet", "--bare", "remote")
    pbem("run", kept)
    assert subjects(tmp_path / "remote") == subjects(kept)
