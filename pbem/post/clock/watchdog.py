"""What keeps each game from moving, and since when. After a day the moderator is told, once.

It uses nothing of the game but its path, so that it works for one that is too damaged to open.
"""

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from pbem import keys
from pbem.errors import PbemError
from pbem.mail.config import Config, default_path
from pbem.mail.transport import Transport
from pbem.storage.private import TROUBLES
from pbem.storage.store import Store, write_aside

LOCKED = "locked"
_PATIENCE = timedelta(days=1)
_CLOSING = "You are told this once, and no reply is read. `pbem games` and `pbem doctor` show it until it is mended."


class Trouble(NamedTuple):
    text: str
    since: datetime
    mailed: bool = False
    printed: bool = False


Troubles = dict[str, Trouble]  # by kind


def _spare(game: Path) -> Path:
    """For a game that is locked or read-only, or has no private/."""
    name = hashlib.sha256(os.fsencode(os.path.realpath(game))).hexdigest()[:16]
    return default_path().with_name("troubles") / f"{name}.json"


def read(game: Path) -> Troubles:
    for file in (_spare(game), game / TROUBLES):
        with suppress(OSError, ValueError, TypeError, AttributeError, RecursionError):
            rows = json.loads(file.read_bytes()).items()
            return {kind: Trouble(str(a), datetime.fromisoformat(b).astimezone(UTC), *c) for kind, (a, b, *c) in rows}
    return {}


def _write(game: Path, troubles: Troubles) -> bool:
    """Returns whether it could."""
    rows = {kind: (text, since.isoformat(), *told) for kind, (text, since, *told) in troubles.items()}
    own, spare = game / TROUBLES, _spare(game)
    if LOCKED not in troubles:
        with suppress(OSError):
            if troubles:
                write_aside(own, rows)
            else:
                own.unlink(missing_ok=True)
            with suppress(OSError):
                spare.unlink()
            return True
    with suppress(OSError):
        spare.parent.mkdir(0o700, parents=True, exist_ok=True)
        write_aside(spare, rows)
        return True
    return False


class Watchdog:
    """For one pass."""

    def __init__(self, now: datetime) -> None:
        self.now = now
        self._games: dict[Path, Troubles] = {}
        self._has_spares = os.access(_spare(Path()).parent, os.F_OK)

    def watch(self, game: Path, found: Mapping[str, str], is_whole: bool = True) -> None:
        """`found` is by kind. A game that did not open may have its other troubles still, so is not `is_whole`."""
        if not (found or os.access(f"{game}/{TROUBLES}", os.F_OK) or (self._has_spares and _spare(game).exists())):
            return
        before = read(game)
        troubles = {} if is_whole else {kind: one for kind, one in before.items() if kind != LOCKED}
        for kind, text in found.items():
            is_told = kind.startswith("told")  # in a letter
            old = before.get(kind, Trouble(text, self.now, is_told, is_told))
            troubles[kind] = old._replace(text=keys.scrub(text), since=min(old.since, self.now))
        if troubles != before or not troubles:
            _write(game, troubles)
        self._games[game] = troubles

    def bark(self, config: Config, transport: Transport | None, warn: Callable[[str], None]) -> None:
        """One mail for all games, since a server's trouble is every game's."""
        games, self._games = self._games, {}
        due = {game: late for game, troubles in games.items() if (late := self._overdue(troubles))}
        # What cannot be noted as told would be mailed in every pass.
        noted = {game: troubles for game, troubles in due.items() if _write(game, games[game])}
        is_mailed = bool(noted and config.moderator) and self._mail(noted, config, transport)
        for game, troubles in due.items():
            has_gone = is_mailed and game in noted
            if not has_gone or "told" in games[game]:  # that kind is a bounce of the moderator's own mail
                for text in _account({game: {kind: one for kind, one in troubles.items() if not one.printed}}):
                    warn(text)
            told = {kind: one._replace(mailed=has_gone, printed=True) for kind, one in troubles.items()}
            _write(game, games[game] | told)

    def _overdue(self, troubles: Troubles) -> Troubles:
        return {kind: one for kind, one in troubles.items() if self.now - one.since >= _PATIENCE and not one.mailed}

    def _mail(self, due: Mapping[Path, Troubles], config: Config, transport: Transport | None) -> bool:
        from pbem.mail.outgoing import compose
        from pbem.mail.stamps import Stamp
        from pbem.report.letters import paragraphs, signed

        raw = compose(
            sender=config.sender,
            to=config.moderator or "",
            subject=f"pbem needs you: {', '.join(game.absolute().name for game in due)}"[:100],
            text=signed(paragraphs([*_account(due), _CLOSING])),
            message_id=Stamp(keys.new_mark(), 0).message_id(config.address),
            date=self.now,
        )
        try:
            if transport:
                transport.send(raw)
                return True
            return _leave_in_outbox(due, raw, self.now)
        except (PbemError, OSError):
            return False


def _leave_in_outbox(due: Mapping[Path, Troubles], raw: bytes, now: datetime) -> bool:
    """Where mail is sent by hand. Returns False if mail is what fails."""
    game, troubles = next(iter(due.items()))
    if "servers" in troubles or not (game / "private").is_dir():
        return False
    Store(game).make_folder("outbox")
    (game / f"outbox/{now:%Y%m%d%H%M%S}-notice-0.eml").write_bytes(raw)
    return True


def _account(due: Mapping[Path, Troubles]) -> Iterable[str]:
    games: dict[tuple[str, datetime], list[str]] = {}
    for game, troubles in due.items():
        for one in troubles.values():
            games.setdefault((one.text, one.since), []).append(game.absolute().name)
    return (f"Holding up {', '.join(names)} {in_words(Trouble(*key))}" for key, names in games.items())


def in_words(trouble: Trouble) -> str:
    return f"since {trouble.since:%Y-%m-%d %H:%M} UTC: {trouble.text}"
