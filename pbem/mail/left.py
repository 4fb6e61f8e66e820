"""The mail that a pass has read and left on the server, so that the next need not download it again."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path


class Left:
    """Mail is left for a reason, such as that no game of the pass wants it. `reasons` describes all that this
    depends on: when that changes, everything is read again. Losing the file costs only time."""

    def __init__(self, file: Path, reasons: Callable[[], str]) -> None:
        self._file, self._reasons = file, reasons
        self._now: set[str] = set()

    @cached_property
    def _digest(self) -> str:
        return hashlib.sha256(self._reasons().encode(errors="replace")).hexdigest()

    @cached_property
    def _before(self) -> set[str]:
        try:
            return set(map(str, json.loads(self._file.read_bytes())[self._digest]))
        except (OSError, ValueError, LookupError, TypeError, RecursionError):
            return set()

    def has(self, name: str) -> bool:
        """A mail that is not asked about has gone from the server, and is forgotten."""
        if name in self._before:
            self._now.add(name)
        return name in self._now

    def add(self, name: str) -> None:
        self._now.add(name)

    def save(self) -> None:
        # A file that is cut short is read as an empty one.
        if self._now and self._now != self._before:
            with suppress(OSError):
                self._file.touch(0o600)
                self._file.write_text(json.dumps({self._digest: sorted(self._now)}), encoding="ascii")
