"""What Windows does differently from Unix."""

import os
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

WINDOWS = sys.platform == "win32"
NO_WINDOW: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # for a program that a scheduled task starts
_WAITS = (0.01, 0.05, 0.1, 0.25, 0.5, 1, 2)
_Result = TypeVar("_Result")


def patiently(action: Callable[[], _Result]) -> _Result:
    """Windows denies access to a file for as long as a reader or a virus scanner has it open."""
    for wait in _WAITS if WINDOWS else ():
        with suppress(PermissionError):
            return action()
        time.sleep(wait)
    return action()


def replace(source: Path, target: Path) -> None:
    patiently(lambda: source.replace(target))


def flush_folder(folder: Path) -> None:
    """Make its new names outlast a power cut. Windows cannot open a folder, and NTFS keeps a journal of names."""
    if WINDOWS:
        return
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def is_open_to_others(folder: Path) -> bool:
    """Windows has access lists, of which a file's mode says nothing."""
    return not WINDOWS and folder.exists() and bool(folder.stat().st_mode & 0o077)


def argument(text: str) -> str | bytes:
    """For another program. On Unix it is UTF-8, whatever the locale."""
    return text if WINDOWS else text.encode(errors="surrogateescape")


def variable(name: str) -> str:
    if sys.platform == "win32":
        return os.environ.get(name, "")
    return os.environb.get(name.encode(), b"").decode(errors="replace")


def split_command(command: str) -> list[str]:
    return shlex.split(command.replace("\\", "\\\\") if WINDOWS else command)


def join_command(words: Sequence[str]) -> str:
    return subprocess.list2cmdline(words) if WINDOWS else shlex.join(words)


def kill_with_children(process: "subprocess.Popen[bytes]") -> None:
    """On Unix, it must have been started in a session of its own."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        import signal

        os.killpg(process.pid, signal.SIGKILL)
