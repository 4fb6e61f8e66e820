"""What can go wrong, each with its exit status."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.words import say


class PbemError(Exception):
    status = 1


class Fault(NamedTuple):
    """One thing wrong with a file. `line` counts from 1 in the file as it was sent."""

    line: int | None
    text: str

    @property
    def told(self) -> str:
        return say("Line {line}: {text}", line=self.line, text=self.text) if self.line else self.text

    def __str__(self) -> str:
        return str(self.told)


class Refused(PbemError):
    """Input that was not accepted. Nothing has changed."""

    def __init__(self, faults: Iterable[Fault | str]) -> None:
        self.faults = tuple(Fault(None, fault) if isinstance(fault, str) else fault for fault in faults)
        super().__init__("\n".join(map(str, self.faults)))

    def in_file(self, name: object) -> str:
        """The faults, each after the file's name."""
        return "\n".join(f"{name}: {fault}" for fault in self.faults)


class Unreadable(Refused):
    """Input that is wrong in form, whatever the position."""


class Misuse(PbemError):
    """A wrong command line or server configuration."""

    status = 2


class Damaged(PbemError):
    """A file of the game folder is missing, unreadable or unwritable."""

    status = 3


class Unsound(Damaged):
    """What pbem was about to write would not read back. Nothing has been written."""


class Busy(PbemError):
    """Trying again later may work: the game is locked, or a server is down."""

    status = 75


class Misconfigured(Busy, Misuse):
    """A server cannot be used until the moderator mends something. Mail waits, as for one that is down."""

    status = 2
