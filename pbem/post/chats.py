"""Notices to the tables' chats. They go last in a pass, together and with no game locked, to hold up nothing."""

import json
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from importlib.util import find_spec
from pathlib import Path
from threading import Event, Thread
from typing import TYPE_CHECKING, NamedTuple

from pbem.storage import private
from pbem.storage.store import write_aside

if TYPE_CHECKING:
    from apprise import Apprise

PATIENCE = 3.0  # seconds, for all chats together
_PAUSES = [timedelta(minutes=minutes) for minutes in (1, 15, 60, 240)]


class Notice(NamedTuple):
    """A newer one takes its place, so a chat that has been down gets no flood."""

    url: str
    text: str
    tries: int = 0
    not_before: float = 0


def leave_news(game: Path, url: str | None, text: str | None) -> None:
    if text or not url:
        _leave(game, Notice(url, text) if url and text else None)


def _leave(game: Path, notice: Notice | None) -> None:
    with suppress(OSError):  # a full disk is reported by the writes that matter
        if notice:
            write_aside(game / private.CHAT, notice)
        else:
            (game / private.CHAT).unlink()


def _waiting(game: Path) -> Notice | None:
    with suppress(OSError, ValueError, TypeError):
        return Notice(*json.loads((game / private.CHAT).read_bytes()))
    return None


def send_all(games: Iterable[Path], now: datetime, warn: Callable[[str], None]) -> None:
    due = {game: one for game in games if (one := _waiting(game)) and one.not_before <= now.timestamp()}
    sending = {game: _start(game, notice, now) for game, notice in due.items()}
    give_up = time.monotonic() + PATIENCE
    for game, (thread, taken) in sending.items():
        thread.join(max(0, give_up - time.monotonic()))
        is_newest = (left := _waiting(game)) and left.text == due[game].text
        if taken.is_set() and is_newest:
            _leave(game, None)
        elif not taken.is_set() and not due[game].tries:
            warn(f"{game}: {_cause()}")


def _start(game: Path, notice: Notice, now: datetime) -> tuple[Thread, Event]:
    """The try is noted first, so that a pass which overlaps this one does not send it too."""
    if notice.tries < len(_PAUSES):
        _leave(game, notice._replace(tries=notice.tries + 1, not_before=(now + _PAUSES[notice.tries]).timestamp()))
    else:
        _leave(game, None)
    thread = Thread(target=_send, args=(_connect(notice.url), notice.text, taken := Event()), daemon=True)
    thread.start()
    return thread, taken


def _connect(url: str) -> "Apprise | None":
    """With a timeout of its own, Apprise would use threads that the end of the process waits for."""
    with suppress(Exception):  # its words might hold the address
        from apprise import Apprise, AppriseAsset

        return Apprise(url, asset=AppriseAsset(async_mode=False, service_timeout=0))
    return None


def _send(chat: "Apprise | None", text: str, taken: Event) -> None:
    with suppress(Exception):
        if chat and chat.notify(text, body_format="text"):
            taken.set()


def _cause() -> str:
    from pbem.referee.chat import NO_APPRISE

    if not find_spec("apprise"):
        return NO_APPRISE
    return "the table's chat did not take a notice. It is tried again, and the game goes on."
