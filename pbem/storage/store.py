"""Changing several files of a game at once, so that a kill or a full disk leaves all of the change or none.

The new contents are written under private/staged/, then a plan that names them, and then they are moved into place.
A change that adds turns has happened once its first turn file is in place; any other, once its plan is.
"""

import copy
import errno
import hashlib
import json
import os
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from pbem import system
from pbem.errors import Damaged

UNPUBLISHED = ("inbox", "outbox", "private")
SEALED = "sealed"
_STAGED = "private/staged"
PLAN = f"{_STAGED}/plan.json"


@contextmanager
def named_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Damaged(f"{path}: {error.strerror or error}.") from None


def must_exist(path: Path) -> None:
    if not path.is_dir():
        raise Damaged(f"{path} is not a game: there is no such folder. `pbem new` starts one.")


def fingerprint(path: Path, names: Iterable[str]) -> str:
    digest = hashlib.sha256()
    for name in names:
        with suppress(OSError), open(f"{path}/{name}", "rb", buffering=0) as file:  # noqa: PTH123 - far quicker
            digest.update(file.read())
    return digest.hexdigest()


def write_aside(path: Path, data: object) -> None:
    """JSON for its owner alone, at once and whole. It is no part of any change, and losing it loses no game."""
    draft = path.with_name(f"{path.name}.new")
    draft.touch(0o600)
    draft.write_text(json.dumps(data), encoding="ascii")
    system.replace(draft, path)


def is_sealed(path: Path) -> bool:
    folder = f"{path}/{SEALED}"
    return os.access(folder, os.F_OK) and any(Path(folder).glob("*.age"))


class Store:
    """Reads see what was written here, though nothing reaches the disk before `commit`."""

    def __init__(self, path: Path, steady: Collection[str] = ()) -> None:
        """Files in `steady` are read once, so that an edit made meanwhile is left whole for the next command."""
        self.path = path
        self.written: set[str] = set()  # or deleted, by the commits so far
        self._changes: dict[str, bytes | None] = {}
        self._steady, self._as_read = steady, dict[str, bytes | None]()
        self._plan = self._unfinished_plan()

    def fork(self) -> "Store":
        """A copy to try things on."""
        other = copy.copy(self)
        other._changes = self._changes.copy()
        return other

    def read(self, name: str) -> bytes | None:
        if name in self._changes:
            return self._changes[name]
        if name in self._steady and name not in self._as_read:
            self._as_read[name] = self._on_disk(name)
        return self._as_read[name] if name in self._steady else self._on_disk(name)

    def look_again(self) -> None:
        self._as_read = {}

    def _on_disk(self, name: str) -> bytes | None:
        places = [self.path / name]
        if name in self._plan:
            staged = self._plan[name]
            places = [self.path / _STAGED / staged, *places] if staged else []
        for place in places:
            with named_errors(place), suppress(FileNotFoundError):
                return system.patiently(place.read_bytes)
        return None

    def read_json(self, name: str, remedy: str) -> Any:
        """None if there is no such file."""
        content = self.read(name)
        try:
            return None if content is None else json.loads(content)
        except (ValueError, RecursionError) as error:
            raise Damaged(f"{self.path / name} is damaged ({error}). {remedy}") from None

    def names(self, folder: str) -> list[str]:
        """What a folder holds, in order."""
        found: set[str] = set()
        with named_errors(self.path / folder), suppress(FileNotFoundError):
            found.update(os.listdir(self.path / folder))  # noqa: PTH208 - many times faster than iterdir
        for name, content in (self._plan | self._changes).items():
            if name.startswith(folder + "/"):
                first, deeper, _ = name.removeprefix(folder + "/").partition("/")
                if content is not None:
                    found.add(first)
                elif not deeper:
                    found.discard(first)
        return sorted(found)

    def write(self, name: str, content: str | bytes) -> None:
        data = content.encode(errors="replace") if isinstance(content, str) else content
        if data != self.read(name):
            self._changes[name] = data

    def write_json(self, name: str, data: object) -> None:
        self.write(name, json.dumps(data, indent=1) + "\n")

    def delete(self, name: str) -> None:
        if self.read(name) is not None:
            self._changes[name] = None

    def move(self, name: str, new_name: str) -> None:
        self.write(new_name, self.read(name) or b"")
        self.delete(name)

    @property
    def pending(self) -> set[str]:
        """The files that the next commit writes."""
        return {name for name, content in self._changes.items() if content is not None}

    def commit(self) -> None:
        """Only the holder of the lock may call this, or `recover`."""
        if not self._changes:
            return
        names = sorted(self._changes, key=lambda name: (not self._adds_turn(name), name))
        plan = {name: None if self._changes[name] is None else str(number) for number, name in enumerate(names)}
        try:
            self._stage(plan, first_turn=names[0] if self._adds_turn(names[0]) else None)
        except Damaged:
            shutil.rmtree(self.path / _STAGED, ignore_errors=True)
            raise
        self.written |= plan.keys()
        self._as_read = {name: self._changes.get(name, content) for name, content in self._as_read.items()}
        self._changes, self._plan = {}, plan
        self.recover()

    def recover(self) -> None:
        """Finish a change that has happened, and forget one that has not."""
        for name, staged in self._plan.items():
            target = self.path / name
            with named_errors(target):
                if staged is None:
                    system.patiently(partial(target.unlink, missing_ok=True))
                elif (source := self.path / _STAGED / staged).exists():
                    _move(source, target, name.startswith(UNPUBLISHED))
        for folder in sorted({(self.path / name).parent for name in self._plan}):
            with named_errors(folder):
                system.flush_folder(folder)
        self._plan = {}
        if (self.path / _STAGED).exists():
            with named_errors(self.path / _STAGED):
                system.patiently(partial((self.path / PLAN).unlink, missing_ok=True))
                system.patiently(partial(shutil.rmtree, self.path / _STAGED))

    def _adds_turn(self, name: str) -> bool:
        return name.startswith("turns/") and self._changes[name] is not None and not (self.path / name).exists()

    def _stage(self, plan: dict[str, str | None], first_turn: str | None) -> None:
        self.make_folder(_STAGED)
        for name, staged in plan.items():
            if staged:
                self.make_folder(name.rpartition("/")[0])
                with named_errors(self.path / name):
                    _write(self.path / _STAGED / staged, self._changes[name] or b"", name.startswith(UNPUBLISHED))
        draft = self.path / _STAGED / "draft"
        with named_errors(self.path / PLAN):
            _write(draft, json.dumps({"first_turn": first_turn, "files": plan}).encode(), secret=True)
            system.replace(draft, self.path / PLAN)
            system.flush_folder(draft.parent)

    def make_folder(self, name: str) -> None:
        top = name.partition("/")[0]
        with named_errors(self.path / name):
            if not (self.path / name).is_dir():
                (self.path / top).mkdir(mode=0o700 if top in UNPUBLISHED else 0o777, exist_ok=True)
                (self.path / name).mkdir(mode=0o700 if top in UNPUBLISHED else 0o777, parents=True, exist_ok=True)

    def _unfinished_plan(self) -> dict[str, str | None]:
        try:
            plan = json.loads((self.path / PLAN).read_bytes())
            happened = plan["first_turn"] is None or (self.path / plan["first_turn"]).exists()
            files = {name: None if staged is None else str(int(staged)) for name, staged in plan["files"].items()}
        except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            # Also a reader who may not look into private/.
            return {}
        return files if happened else {}


def _move(source: Path, target: Path, secret: bool) -> None:
    try:
        system.replace(source, target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        # One of the two folders is a link to another disk.
        draft = target.with_name(f".{target.name}.new")
        _write(draft, source.read_bytes(), secret)
        system.replace(draft, target)


def _write(path: Path, content: bytes, secret: bool) -> None:
    with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600 if secret else 0o666)) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
