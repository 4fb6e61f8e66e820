"""Knowing, from a few small reads, that a game has nothing to do. Most passes find most games so."""

import hashlib
import json
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from pbem.cron import inbox
from pbem.folder import commits, game_file, outbox, private, saves, store, turns

NOTE = "private/idle.json"
_WATCHED = (game_file.NAME, saves.SAVE, private.PLAYERS, private.STANDING, private.LEDGER)


class Note(NamedTuple):
    """Left by a pass that finished all its work. Losing it costs only time."""

    fingerprint: str = ""
    turn: int = 0
    wake: str | None = None
    outage: float | None = None  # in seconds
    last_run: str | None = None  # kept only with an outage guard


def fingerprint(path: Path) -> str:
    digest = hashlib.sha256()
    for name in _WATCHED:
        with suppress(OSError):
            digest.update((path / name).read_bytes())
    return digest.hexdigest()


def read_note(path: Path) -> Note:
    try:
        return Note(**json.loads((path / NOTE).read_bytes()))
    except (OSError, ValueError, TypeError):
        return Note()


def write_note(path: Path, note: Note) -> None:
    with store.named_errors(path / NOTE):
        draft = path / f"{NOTE}.new"
        draft.touch(0o600)
        draft.write_text(json.dumps(note._asdict()), encoding="ascii")
        draft.replace(path / NOTE)


def last_run(note: Note) -> datetime | None:
    return datetime.fromisoformat(note.last_run) if note.last_run else None


def stays_idle(folder: store.Store, now: datetime, can_send: bool) -> bool:
    """If so, the pass is noted for the outage guard."""
    path, note = folder.path, read_note(folder.path)
    before = last_run(note)
    if (
        note.fingerprint != fingerprint(path)
        or (note.wake and datetime.fromisoformat(note.wake) <= now)
        or (note.outage and before and now - before > timedelta(seconds=note.outage))
        or any((path / name).exists() for name in (commits.DUE, turns.file_name(note.turn + 1)))
        or inbox.arrivals(path)
        or (can_send and outbox.waiting(folder))
    ):
        return False
    if note.outage:
        write_note(path, note._replace(last_run=now.isoformat()))
    return True
