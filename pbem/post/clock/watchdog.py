"""What keeps each game from moving, and since when. After a day the moderator is told, once.

It uses nothing of the game but its path, so that it works for one that is too damaged to open.
"""

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pbem import keys
from pbem.errors import PbemError
from pbem.mail.config import Config, default_path
from pbem.storage import private
from pbem.storage.store import Store

if TYPE_CHECKING:
    from pbem.mail.transport import Transport

RECORD = private.TROUBLES
LOCKED = "locked"
_PATIENCE = timedelta(days=1)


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
    for file in (_spare(game), game / RECORD):
        with suppress(OSError, ValueError, TypeError, AttributeError, RecursionError):
            rows = json.loads(file.read_bytes()).items()
            return {kind: Trouble(str(a), datetime.fromisoformat(b).astimezone(UTC), *c) for kind, (a, b, *c) in rows}
    return {}


def _write(game: Path, troubles: Troubles) -> bool:
    """Returns whether it could."""
    rows = {kind: one._replace(since=one.since.isoformat()) for kind, one in troubles.items()}  # type: ignore[arg-type]
    own, spare = game / RECORD, _spare(game)
    for file in [own] * (LOCKED not in troubles) + [spare]:
        with suppress(OSError):
            if not troubles:
                file.unlink(missing_ok=True)
                continue
            if file == spare:
                spare.parent.mkdir(0o700, parents=True, exist_ok=True)
            draft = file.with_suffix(".new")
            draft.touch(0o600)
            draft.write_text(json.dumps(rows, indent=1), encoding="ascii")
            draft.replace(file)
            with suppress(OSError):
                (spare if file == own else own).unlink() if LOCKED not in troubles else None
            return True
    return False


class Watchdog:
    """For one pass."""

    def __init__(self, now: datetime) -> None:
        self.now = now
        self._games: dict[Path, Troubles] = {}

    @cached_property
    def _has_spares(self) -> bool:
        with suppress(OSError):
            return any(_spare(Path()).parent.iterdir())
        return False

    def watch(self, game: Path, found: Mapping[str, str], is_whole: bool = True) -> None:
        """`found` is by kind. A game that did not open may have its other troubles still, so is not `is_whole`."""
        if not (found or os.access(f"{game}/{RECORD}", os.F_OK) or (self._has_spares and _spare(game).exists())):
            return
        before = read(game)
        troubles = {} if is_whole else {kind: one for kind, one in before.items() if kind != LOCKED}
        for kind, text in found.items():
            old = before.get(kind) or Trouble(text, self.now, *[kind.startswith("told")] * 2)
            troubles[kind] = old._replace(text=keys.scrub(text), since=min(old.since, self.now))
        if troubles != before or not troubles:
            _write(game, troubles)
        self._games[game] = troubles

    def bark(self, config: Config, transport: "Transport | None", warn: Callable[[str], None]) -> None:
        """One mail for all games, since a server's trouble is every game's."""
        due = {
            game: {kind: one for kind, one in troubles.items() if self.now - one.since >= _PATIENCE and not one.mailed}
            for game, troubles in self._games.items()
        }
        if not (due := {game: troubles for game, troubles in due.items() if troubles}):
            return
        # What cannot be noted as told would be mailed in every pass.
        noted = {game: troubles for game, troubles in due.items() if _write(game, self._games[game])}
        is_mailed = bool(noted) and self._mail(noted, config, transport)
        for game, troubles in due.items():
            # The kind `told` alone is a bounce of the moderator's own mail.
            has_gone = is_mailed and game in noted
            if not (has_gone and "told" not in self._games[game]):
                for text in _account({game: {kind: one for kind, one in troubles.items() if not one.printed}}):
                    warn(text)
            told = {kind: one._replace(mailed=has_gone, printed=True) for kind, one in troubles.items()}
            _write(game, self._games[game] | told)

    def _mail(self, due: Mapping[Path, Troubles], config: Config, transport: "Transport | None") -> bool:
        from pbem.mail.outgoing import compose
        from pbem.mail.stamps import Stamp
        from pbem.report.letters import paragraphs, signed

        if not config.moderator:
            return False
        closing = (
            "You are told this once, and no reply is read. `pbem games` and `pbem doctor` show it until it is mended."
        )
        raw = compose(
            sender=config.sender,
            to=config.moderator,
            subject=f"pbem needs you: {', '.join(game.absolute().name for game in due)}"[:100],
            text=signed(paragraphs([*_account(due), closing])),
            message_id=Stamp(keys.new_mark(), 0).message_id(config.address),
            date=self.now,
            auto="auto-generated",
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
