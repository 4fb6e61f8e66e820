"""One writer at a time."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pbem.errors import Busy
from pbem.folder.store import Store, named_errors

PATIENCE = 3.0


@contextmanager
def locked(path: Path, patience: float = PATIENCE) -> Iterator[Store]:
    """The lock is on the folder itself, so it leaves no file behind and ends with its process."""
    with named_errors(path):
        handle = os.open(path, os.O_RDONLY | os.O_DIRECTORY)
    try:
        give_up = time.monotonic() + patience
        while not _try_lock(handle, path):
            if time.monotonic() >= give_up:
                raise Busy(f"{path} is locked by another pbem command. Try again later.")
            time.sleep(0.05)
        store = Store(path, steady=["game.yaml"])
        store.recover()
        yield store
    finally:
        os.close(handle)


def _try_lock(handle: int, path: Path) -> bool:
    with named_errors(path):
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
    return True
