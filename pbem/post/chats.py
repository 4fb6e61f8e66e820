"""Notices to the tables' chats. They go last in a pass, together and with no game locked, to hold up nothing."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from threading import Event, Thread

from pbem.referee.chat import NO_APPRISE

PATIENCE = 3.0  # seconds, for all chats together


def send_all(notices: Mapping[Path, tuple[str, str]], warn: Callable[[str], None]) -> None:
    """By game, an address and a text. Each is tried once, since the next one says all that still matters."""
    if not find_spec("apprise"):
        warn(NO_APPRISE)
        return
    sending = {game: _start(*notice) for game, notice in notices.items()}
    give_up = time.monotonic() + PATIENCE
    for game, (thread, taken) in sending.items():
        thread.join(max(0, give_up - time.monotonic()))
        if not taken.is_set():
            warn(f"{game}: the table's chat did not take a notice. The game goes on.")


def _start(url: str, text: str) -> tuple[Thread, Event]:
    from apprise import Apprise, AppriseAsset

    def send() -> None:
        with suppress(Exception):  # its words might hold the address
            if chat.notify(text, body_format="text"):
                taken.set()

    # With a timeout of its own, Apprise would use threads that the end of the process waits for.
    chat, taken = Apprise(url, asset=AppriseAsset(async_mode=False, service_timeout=0)), Event()
    thread = Thread(target=send, daemon=True)
    thread.start()
    return thread, taken
