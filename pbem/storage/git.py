"""A game's history in git. Trouble here is reported and tried again later; it never holds up play."""

import re
from collections.abc import Collection
from pathlib import Path

from pbem.errors import Damaged
from pbem.storage import checks, game_file, remote
from pbem.storage.repository import GitTrouble, Repository, checked
from pbem.storage.store import SEALED, Store, named_errors
from pbem.storage.turns import REPORT_ENDINGS

_DIGITS = "[0-9]" * 4
_GAME_FILES = (
    ".gitignore",
    ".nojekyll",
    "books.json",
    "save.json",
    "history.jsonl",
    "index.html",
    f"turns/{_DIGITS}.yaml",
    f"undone/*/{_DIGITS}.yaml",
    *(f"reports/{_DIGITS}{ending}" for ending in REPORT_ENDINGS),
)
_SEALED_FILES = (f"{SEALED}/*.age", f"{SEALED}/.gitattributes")
_FROM_INPUT = ("--pathspec-from-file=-", "--pathspec-file-nul")
_STAGE = ("update-index", "--add", "--remove", "-z", "--stdin")
_BLANK = "Seal"


def commit(folder: Path, message: str, read_back: Collection[str], with_settings: bool) -> dict[str, Damaged]:
    """Commit the game's own files, and no others. Returns those that are left out as damaged.

    The files in `read_back` were checked as they were written, which saves replaying the whole game.
    """
    repository = _repository(folder)
    repository.branch()
    changes = _changes(repository, (*_GAME_FILES, game_file.NAME) if with_settings else _GAME_FILES)
    damaged = checks.faults(Store(folder), [name for name in changes if name not in read_back])
    for name in damaged:
        del changes[name]
    if unstaged := [name for name, flags in changes.items() if flags[1] != " "]:
        repository.git("add", "--all", "--force", *_FROM_INPUT, given="\0".join(unstaged))
    # Not those that differed only in line ends, or that a failed commit had staged and that are gone since.
    staged = repository.git("diff", "--cached", "--name-only", "--no-renames", "--relative").split()
    if names := [name for name in staged if name in changes]:
        _commit(repository, message, names)
    return damaged


def commit_sealed(folder: Path, message: str, read_back: Collection[str], is_pushed: bool) -> None:
    """HEAD moves only after the push. A commit that changes nothing public has no message or time of its own."""
    repository = Repository(folder)
    repository.branch()
    parent, time = repository.git("log", "-1", "--format=%H%n%cI").split()
    names = _sound_changes(repository, read_back)
    tree, dates = repository.tree_with(*_STAGE, given="\0".join(names)), {}
    if all(name.startswith(f"{SEALED}/") for name in names):
        message, dates = _BLANK, {"GIT_AUTHOR_DATE": time, "GIT_COMMITTER_DATE": time}
    words = (*repository.identity(), "commit-tree", "--no-gpg-sign", "-p", parent, tree)
    made = repository.git(*words, given=(message or _BLANK) + "\n", more=dates).strip()
    if is_pushed:
        remote.Remote(folder).push_commit(made)
    repository.git(*_STAGE, given="\0".join(names))
    repository.git("update-ref", "-m", "pbem", "HEAD", made, parent)


def _sound_changes(repository: Repository, read_back: Collection[str]) -> list[str]:
    """A wrong game.yaml is the pass's to report, and the game goes on without it."""
    changes = _changes(repository, (*_GAME_FILES, *_SEALED_FILES, game_file.NAME))
    damaged = checks.faults(Store(repository.folder), [name for name in changes if name not in read_back])
    if causes := [error for name, error in damaged.items() if name != game_file.NAME]:
        raise GitTrouble(str(causes[0]))
    return sorted(changes.keys() - damaged.keys())


def discard(folder: Path, only_sealed: bool = False) -> None:
    """Put the files that the referee writes back as the last commit has them."""
    repository = Repository(folder)
    patterns = _SEALED_FILES if only_sealed else (*_GAME_FILES, *_SEALED_FILES)
    changes = _changes(repository, patterns)
    if known := [name for name, flags in changes.items() if flags[0] not in "?!"]:
        repository.git("restore", "--source=HEAD", "--staged", "--worktree", *_FROM_INPUT, given="\0".join(known))
    for name in changes.keys() - known:
        with named_errors(folder / name):
            (folder / name).unlink()


def tracked(folder: Path, *names: str) -> list[str]:
    """The files that git keeps at or under these names."""
    return Repository(folder).run("ls-files", "-z", "--", *names).stdout.split("\0")[:-1]


def _changes(repository: Repository, patterns: Collection[str]) -> dict[str, str]:
    """By name in the game's folder, with git's two letters. No ignore list applies: `*.json` did not mean these."""
    options = ("--porcelain", "-z", "--untracked-files=all", "--ignored", "--no-renames")
    listing = repository.git("status", *options, "--", *(f":(glob){pattern}" for pattern in patterns))
    return {line[3:].removeprefix(repository.prefix): line[:2] for line in listing.split("\0") if line[-1:] not in "/"}


def _commit(repository: Repository, message: str, names: list[str]) -> None:
    options = ("--quiet", "--only", "--cleanup=whitespace", f"--message={message}")
    words, given = (*repository.identity(), "commit", *options, *_FROM_INPUT), "\0".join(names)
    try:
        repository.git(*words, given=given)
    except GitTrouble as trouble:
        if not re.search("sign|failed to write commit object", str(trouble)):
            raise
        repository.git(*words, "--no-gpg-sign", given=given)  # under cron, nobody unlocks a signing key


def _repository(folder: Path) -> Repository:
    """A game inside a repository uses it, unless that repository ignores the game's whole folder."""
    repository, own = Repository(folder), folder / ".git"
    if own.is_dir():
        is_needed = not (own / "objects").exists()  # a kill cut the first `init` short
    elif is_needed := not own.exists():
        done = repository.run("check-ignore", "turns", "turns/0000.yaml")
        if done.returncode > 1 and "not a git repository (or any" not in done.stderr:
            checked(done)  # there is one, though git will not use it: another user's, say
        is_needed = done.returncode > 1 or len(done.stdout.splitlines()) == 2
    if is_needed:
        repository.git("init", "--quiet")
    return repository
