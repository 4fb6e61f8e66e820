"""Publishing a game: pushing its commits and no others, and taking in those that were made on the remote."""

import os
import re
import tempfile
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from pbem.errors import Damaged
from pbem.storage import checks, game_file, turns
from pbem.storage.repository import GitTrouble, Repository
from pbem.storage.store import SEALED, UNPUBLISHED, Store, is_sealed

_HEADS = "refs/heads/"
_PLAYED = ("turns", "undone", SEALED)
# The referee writes these anew, so where both sides have changed one, one side's will do.
_WRITTEN = ("save.json", "history.jsonl", "index.html", "reports", ".gitignore", ".nojekyll")
_BY_HAND = "Merge it yourself with `git pull --no-rebase`, and check the game with `pbem verify`."


class _Change(NamedTuple):
    mode: str
    blob: str  # zeros for a file that is deleted


def takes_pushes(folder: Path) -> bool:
    """Whether there is a remote, other than a working folder that this one was cloned from."""
    listing = Repository(folder).run("config", "--get-regexp", r"^remote\..*\.url$").stdout
    addresses = (line.partition(" ")[2].removeprefix("file://").removesuffix("/.git") for line in listing.splitlines())
    return any(not os.access(folder / address / ".git", os.F_OK) for address in addresses)


class Remote(Repository):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        branch, names = self.branch(), self.git("remote").split()
        if not names:
            raise GitTrouble("the repository has no remote. Add one with `git remote add origin ADDRESS`.")
        self._upstream = self.setting(f"branch.{branch}.remote")
        wished = self.setting(f"branch.{branch}.pushRemote") or self.setting("remote.pushDefault")
        self.name = wished or self._upstream or (names[0] if len(names) == 1 else "origin")
        self._branch = branch if self._upstream else self._take_hosts_name(branch)
        self.ref = (self.name == self._upstream and self.setting(f"branch.{branch}.merge")) or _HEADS + self._branch

    def push(self) -> None:
        """Never by force, and never with a change to turns/: a game may be open."""
        try:
            self.push_commit("HEAD")
        except GitTrouble:
            self.pull(with_turns=False)
            self.push_commit("HEAD")

    def pull(self, with_turns: bool = True, make_way: Callable[[], None] | None = None) -> None:
        """`make_way` is called before anything new is taken in."""
        if (tip := self._fetch()) and not self._has(tip):
            if make_way:
                make_way()
                # After a kill, the edit here may be the very one that was pushed.
                if not self.run("diff", "--quiet", tip, "--", game_file.NAME).returncode:
                    self.git("add", "--", game_file.NAME)
            self._merge(tip, with_turns)

    def hidden_branch(self) -> str | None:
        """Says so if the game is published on a branch that a clone does not get."""
        default, branches = self._branches()
        ours = self.ref.removeprefix(_HEADS)
        if ours == default or ours not in branches or not self._is_by_default(ours):
            return None
        return f"a clone of {self.name} has no game, since that is on the branch {ours}. Make it the default there."

    def _branches(self) -> tuple[str | None, list[str]]:
        """The one that a clone gets, if it has a commit, and all of them."""
        listing = self.git("ls-remote", "--symref", self.name, "HEAD", f"{_HEADS}*")
        default = re.search(rf"^ref: {_HEADS}(\S+)\tHEAD$", listing, re.MULTILINE)
        return default[1] if default else None, re.findall(rf"\t{_HEADS}(\S+)", listing)

    def _is_by_default(self, branch: str) -> bool:
        """Whether git chose this name, and not somebody who wants the game on gh-pages, say."""
        return branch in ("master", "main", self.setting("init.defaultBranch"))

    def _take_hosts_name(self, branch: str) -> str:
        """Before the first push. A clone gets the host's default branch, so the game must be on that."""
        if not self._is_by_default(branch):
            return branch
        default, branches = self._branches()
        wanted = default if branches else self._awaited_branch()
        if not wanted or branch in branches or self.git("for-each-ref", _HEADS + wanted) or wanted == branch:
            return branch
        self.git("branch", "--move", "--", wanted)
        return wanted

    def _awaited_branch(self) -> str | None:
        """An empty repository tells that only to a clone."""
        address = self.git("ls-remote", "--get-url", self.name).strip()
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            if Repository(self.place("")).run("clone", "--quiet", "--", address, scratch).returncode:
                return None
            return Repository(Path(scratch)).branch()

    def push_commit(self, commit: str) -> None:
        """HEAD or a child of it, to this branch alone, whatever git is set to push. It fails if that has moved on."""
        self._check_ours()
        self.git("push", "--quiet", "--no-follow-tags", "--no-recurse-submodules", self.name, f"{commit}:{self.ref}")
        if not self._upstream:  # `--set-upstream` does nothing for a commit that is on no branch yet
            self.run("config", f"branch.{self._branch}.merge", self.ref)
            self.run("config", f"branch.{self._branch}.remote", self.name)

    def _fetch(self) -> str | None:
        """The remote's last commit, if it has one."""
        try:
            self.git("fetch", "--quiet", "--no-tags", self.name, self.ref)
        except GitTrouble as trouble:
            if "couldn't find remote ref" in str(trouble):
                return None
            raise
        return self.git("rev-parse", "FETCH_HEAD").strip()

    def _has(self, commit: str) -> bool:
        return not self.run("merge-base", "--is-ancestor", commit, "HEAD").returncode

    def _check_ours(self) -> None:
        """That the commits which the remote lacks are for the referee to publish."""
        commits = self.git("rev-list", "HEAD", "--not", f"--remotes={self.name}")
        options = ("--stdin", "--root", "--no-commit-id", "-r", "-c", "--name-only", "-z")
        for path in dict.fromkeys(self.git("diff-tree", *options, given=commits).split("\0")[:-1]):
            game, top = self._game_of(path)
            if top in UNPUBLISHED:
                raise GitTrouble(f"a commit has {path}, which must stay secret. Take it out of git's history.")
            if game is None:
                raise GitTrouble(f"a commit changes {path}, which is no game's. Push it yourself, if it is no secret.")

    def _merge(self, tip: str, with_turns: bool) -> None:
        """Worked out beside the game's files, which then change in one step: no conflict is ever left in them."""
        # A repository that was made on its host, with a README, has no commit in common with ours.
        base = self.run("merge-base", "HEAD", tip).stdout or self.git("hash-object", "-t", "tree", "--stdin")
        ours, theirs = (self._changes(base.strip(), side) for side in ("HEAD", tip))
        taken = self._choose(ours, theirs, with_turns)
        self._check(taken)
        if self.run("merge-base", "--is-ancestor", "HEAD", tip).returncode:
            message = f"Take in what was changed on {self.name}"
            tip = self.git(*self.identity(), "commit-tree", "-p", "HEAD", "-p", tip, "-m", message, self._tree(taken))
        self.git("merge", "--quiet", "--ff-only", "--no-verify-signatures", tip.strip())

    def _game_of(self, path: str) -> tuple[str | None, str]:
        """The prefix of the game that a path is in, and the first step from there."""
        steps = path.split("/")
        for depth in reversed(range(len(steps))):
            prefix = "".join(f"{step}/" for step in steps[:depth])
            if prefix == self.prefix or self.place(prefix + turns.file_name(0)).exists():
                return prefix, steps[depth]
        return None, ""

    def _changes(self, base: str, side: str) -> dict[str, _Change]:
        fields = self.git("diff-tree", "-r", "-z", base, side).split("\0")[:-1]
        return {path: _Change(*facts.split()[1:4:2]) for facts, path in zip(fields[::2], fields[1::2], strict=True)}

    def _choose(self, ours: dict[str, _Change], theirs: dict[str, _Change], with_turns: bool) -> dict[str, _Change]:
        """Their changes that are to be made here."""
        news = {path: change for path, change in theirs.items() if ours.get(path) != change}
        own = {path for path, change in ours.items() if theirs.get(path) != change}
        here, there = ({game for game, top in map(self._game_of, paths) if top in _PLAYED} for paths in (own, news))
        taken = {}
        for path, change in news.items():
            game, top = self._game_of(path)
            # Another game may be open. A sealed one notices when it comes to push.
            may_move = with_turns if game == self.prefix else game is not None and is_sealed(self.place(game))
            if top in UNPUBLISHED or (top in _PLAYED and (game in here or not may_move)):
                raise GitTrouble(f"{path} was changed on {self.name}. {_BY_HAND}")
            if path in ours and top not in _WRITTEN:
                raise GitTrouble(f"{path} was changed both here and on {self.name}. {_BY_HAND}")
            if path not in ours or game in there:
                taken[path] = change
        return taken

    def _check(self, taken: dict[str, _Change]) -> None:
        """A mistake made on the remote must not stop a game here."""
        by_game: dict[str, dict[str, _Change]] = defaultdict(dict)
        for path, change in taken.items():
            game, _ = self._game_of(path)
            if game is not None and checks.matters(name := path.removeprefix(game)):
                by_game[game][name] = change
        for game, changes in by_game.items():
            trial = Store(self.place(game))
            for name, change in changes.items():
                if change.blob.strip("0"):
                    trial.write(name, self.git("cat-file", "blob", change.blob).encode(errors="surrogateescape"))
                else:
                    trial.delete(name)
            try:
                checks.check(trial, changes)
            except Damaged as error:
                raise GitTrouble(f"what was changed on {self.name} is wrong, so mend it there: {error}") from None

    def _tree(self, taken: dict[str, _Change]) -> str:
        lines = "".join(f"{change.mode} {change.blob}\t{path}\0" for path, change in taken.items())
        return Repository(self.place("")).tree_with("update-index", "-z", "--index-info", given=lines)
