"""A game's history in git. Trouble here is reported and tried again later; it never holds up play."""

import os
import re
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from pbem.folder.turns import REPORT_ENDINGS

_DIGITS = "[0-9]" * 4
_GAME_FILES = (
    ".gitignore",
    "save.json",
    "history.jsonl",
    "index.html",
    f"turns/{_DIGITS}.yaml",
    f"undone/*/{_DIGITS}.yaml",
    *(f"reports/{_DIGITS}{ending}" for ending in REPORT_ENDINGS),
)
_IDENTITY = {"user.name": "pbem", "user.email": "pbem@localhost"}
_OTHER_REPOSITORY = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
_TIMEOUT = 120
_LOCK_TRIES = 20


class GitTrouble(Exception):
    pass


def commit(folder: Path, message: str, with_settings: bool = True) -> None:
    """Commit the game's own files, if any has changed, and no others."""
    _find_repository(folder)
    patterns = [f":(glob){pattern}" for pattern in (*_GAME_FILES, *["game.yaml"] * with_settings)]
    listing = _git(folder, "status", "--porcelain", "-z", "--untracked-files=all", "--no-renames", "--", *patterns)
    changes = [(line[:2], f":(top,literal){line[3:]}") for line in listing.split("\0") if line]
    from_input = ("--pathspec-from-file=-", "--pathspec-file-nul")
    if unstaged := [path for flags, path in changes if flags[1] != " "]:
        _git(folder, "add", "--all", *from_input, given="\0".join(unstaged))
    # AD: staged by a commit that failed, and deleted since.
    if paths := [path for flags, path in changes if flags != "AD"]:
        options = ("--quiet", "--only", "--cleanup=whitespace", f"--message={message}")
        _git(folder, *_missing_identity(folder), "commit", *options, *from_input, given="\0".join(paths))


def push(folder: Path) -> None:
    _git(folder, "-c", "push.autoSetupRemote=true", "push", "--quiet")


def _find_repository(folder: Path) -> None:
    """A game inside a repository uses it, unless that repository ignores the game."""
    if not (folder / ".git").exists() and _run(folder, "check-ignore", "--quiet", "save.json").returncode != 1:
        _git(folder, "init", "--quiet")
    elif (folder / ".git").is_dir() and not (folder / ".git" / "objects").exists():
        _git(folder, "init", "--quiet")  # a kill cut the first one short


def _missing_identity(folder: Path) -> list[str]:
    known = _run(folder, "config", "--get-regexp", r"^user\.(name|email)$", ".").stdout
    return [word for key, value in _IDENTITY.items() if f"{key} " not in known for word in ("-c", f"{key}={value}")]


def _run(folder: Path, *arguments: str, given: str = "") -> subprocess.CompletedProcess[str]:
    environment = {key: value for key, value in os.environ.items() if key not in _OTHER_REPOSITORY}
    try:
        return subprocess.run(
            ["git", *arguments],
            cwd=folder,
            env=environment | {"LC_ALL": "C", "GIT_TERMINAL_PROMPT": "0"},
            input=given,
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
            timeout=_TIMEOUT,
        )
    except subprocess.TimeoutExpired:
        raise GitTrouble(f"git gave no answer in {_TIMEOUT} s") from None
    except OSError as error:
        raise GitTrouble(f"git could not be started ({error.strerror})") from None


def _git(folder: Path, *arguments: str, given: str = "") -> str:
    for _ in range(_LOCK_TRIES):
        done = _run(folder, *arguments, given=given)
        lock = re.search(r"Unable to create '(.+\.lock)': File exists", done.stderr)
        if not done.returncode or not lock:
            break
        if _in_use(folder):
            time.sleep(0.1)
        else:
            with suppress(OSError):
                (folder / lock[1]).unlink()
    if done.returncode:
        # A remote's address may hold a password.
        raise GitTrouble(re.sub(r"://[^/@\s]*@", "://", " ".join((done.stderr or done.stdout).split())))
    return done.stdout


def _in_use(folder: Path) -> bool:
    """Whether a git process is at work in this repository. If none is, its locks are stale."""
    import psutil

    top = Path(_run(folder, "rev-parse", "--show-toplevel").stdout.strip())
    processes = (process.info for process in psutil.process_iter(["name", "cwd"]))
    return any(info["name"] == "git" and info["cwd"] and Path(info["cwd"]).is_relative_to(top) for info in processes)
