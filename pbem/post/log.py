"""What a pass says of one game: to whoever runs it, in private/log.txt, and to the watchdog."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from pbem import keys
from pbem.mail.addresses import one_line

Complain = Callable[[str, int], None]  # with an exit status
Mention = Callable[[str], None]  # for -v


class Log:
    def __init__(self, game: Path, now: datetime, complain: Complain, mention: Mention) -> None:
        self.game, self.now, self._complain, self._mention = game, now, complain, mention
        self.troubles: dict[str, str] = {}  # by kind: what keeps the game from moving

    def note(self, text: str) -> None:
        self._mention(f"{self.game}: {self._write(text)}")

    def complain(self, text: str, status: int = 0, kind: str = "") -> None:
        """With a `kind`, the watchdog hears of it too."""
        if kind:
            self.troubles.setdefault(kind, text)
        self._complain(text, status)
        self._write(text)

    def _write(self, text: str) -> str:
        line, file = one_line(keys.scrub(text)), self.game / "private/log.txt"
        with suppress(OSError):  # a full disk is reported by the writes that matter
            file.touch(0o600)
            with file.open("a", encoding="utf-8") as log:
                log.write(f"{self.now:%Y-%m-%d %H:%M:%S} {line}\n")
        return line
