"""Knowing, from a few small reads, that a game has nothing to do. Most passes find most games so."""

import json
import os
from collections.abc import Mapping
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from pbem.mail.config import Config
from pbem.post.inbound import inbox
from pbem.storage import commits, game_file, outbox, private, saves, store, turns

WATCHED = (game_file.NAME, saves.SAVE, private.COUNTS, private.PLAYERS, private.STANDING, private.LEDGER)
_HEARTBEAT = timedelta(hours=1)


class Note(NamedTuple):
    """Left by a pass that finished all its work. Losing it costs only time."""

    fingerprint: str = ""
    turn: int = 0
    wake: str | None = None
    outage: float | None = None  # in seconds
    last_run: str | None = None  # kept only with a deadline; with no outage guard, to the hour
    config: str = ""  # what of the configuration bears on a game
    troubles: Mapping[str, str] = {}  # those that last until somebody does something
    computing: bool = False  # a computer is on turn
    pulls: bool = False  # a turn may be entered in another clone
    reviewing: bool = False  # the last mail has waited for the review once, and must not again

    @property
    def last_pass(self) -> datetime | None:
        return datetime.fromisoformat(self.last_run) if self.last_run else None


def gist(config: Config) -> str:
    """What of the configuration bears on a game."""
    return f"{config.can_send} {bool(config.imap)} {config.moderator}"


def read_note(path: Path) -> Note:
    try:
        note = Note(**json.loads((path / private.IDLE).read_bytes()))
        if all(datetime.fromisoformat(moment).tzinfo for moment in (note.wake, note.last_run) if moment):
            return note._replace(turn=int(note.turn), outage=float(note.outage or 0), troubles=dict(note.troubles))
    except (OSError, ValueError, TypeError, RecursionError):
        pass
    return Note()


def write_note(path: Path, note: Note) -> None:
    with store.named_errors(path / private.IDLE):
        store.write_aside(path / private.IDLE, note._asdict())


def stays_idle(folder: store.Store, now: datetime, can_send: bool, note: Note) -> bool:
    """If so, the pass is noted, so that an outage or a jump of the time shows."""
    path, gap = folder.path, now - (note.last_pass or now)
    if note.pulls and commits.pull(folder):
        return False  # so that the trouble is met again, and told
    if (
        note.fingerprint != store.fingerprint(path, WATCHED)
        or (note.wake and datetime.fromisoformat(note.wake) <= now)
        or gap < -_HEARTBEAT
        or (note.outage and gap.total_seconds() > note.outage)
        or any(os.access(f"{path}/{name}", os.F_OK) for name in (commits.DUE, turns.file_name(note.turn + 1)))
        or inbox.arrivals(path)
        or (can_send and outbox.waiting(folder))
    ):
        return False
    if gap >= _HEARTBEAT or (note.outage and gap > timedelta()):
        write_note(path, note._replace(last_run=now.isoformat()))
    return True
