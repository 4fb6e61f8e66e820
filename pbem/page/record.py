"""What the controller knows of a game, all of it public. It travels inside the page as JSON."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from engine import Illegal, State, new_game, play, saving
from pbem.errors import Refused
from pbem.notation.clean import read_clean
from pbem.report.passages import Line, Passage, passages
from pbem.settings import Settings
from pbem.storage import history

# Packed together. Only the last pack changes with a turn, so git stores little.
_TURNS_IN_A_PACK = 64
_SETTINGS = ("name", "players", "shown", "float_on", "computers")
_TALK = (b"message:", b"record:")
# These change a player's plans, so they stand above the next decision.
UPHEAVALS = ("PhaseStarted", "TrainsRusted", "TrainDiscarded", "DirectorChanged", "EndInSight")


class Moment(NamedTuple):
    """A position, and how it came about."""

    state: State
    news: Sequence[Passage]
    events: Sequence[Mapping[str, Any]]  # for the map to mark, and the UPHEAVALS


@dataclass
class Record:
    settings: Settings
    now: Moment
    position: str
    packs: Sequence[str]
    reports: Sequence[int]
    deadline: str | None
    start: State | None = None  # of a game that started from a position
    _past: list[Moment] = field(default_factory=list)

    def at(self, turn: int) -> Moment | None:
        """None if the turns do not replay that far. They are replayed only as far as anyone looks."""
        past = self._past
        past[:] = past or [Moment(self.start or new_game(self.settings.players, self.settings.float_on), (), ())]
        try:
            for text in self._turns[len(past) - 1 : turn]:
                past.append(after(past[-1].state, read_clean(text, None).data, self.settings))
        except (Illegal, Refused):
            return None
        return past[turn] if turn < len(past) else None

    @cached_property
    def _turns(self) -> list[str]:
        packs = (zlib.decompress(b64decode(pack)).decode(errors="replace") for pack in self.packs)
        return [text for pack in packs for text in pack.split("\0")]

    def to_json(self) -> dict[str, Any]:
        settings = {key: getattr(self.settings, key) for key in _SETTINGS}
        plain = {key: getattr(self, key) for key in ("position", "deadline", "reports", "packs")}
        plain["start"] = self.start and saving.to_json(self.start)
        state, news, events = self.now
        return {"settings": settings, **plain, "state": saving.to_json(state), "news": news, "events": events}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Record":
        news = [Passage(heading, [Line(*line) for line in lines]) for heading, lines in data["news"]]
        now = Moment(saving.from_json(data["state"]), news, data["events"])
        plain = {key: data[key] for key in ("position", "packs", "reports", "deadline")}
        return cls(Settings(**data["settings"]), now, start=data["start"] and saving.from_json(data["start"]), **plain)


def after(state: State, document: Mapping[str, Any], settings: Settings, **searches: Any) -> Moment:
    outcome = play(state, document, **searches)
    entry = history.entry(document, outcome)
    return Moment(outcome.state, passages([entry], settings), entry["events"])


def packs(turn_files: Sequence[bytes], entries: Sequence[history.Entry]) -> Iterator[str]:
    """Without the talk, which has no bound. The reports have it."""
    texts = [_played(file, entry.get("by")) for file, entry in zip(turn_files, entries[1:], strict=False)]
    for first in range(0, len(texts), _TURNS_IN_A_PACK):
        yield b64encode(zlib.compress(b"\0".join(texts[first : first + _TURNS_IN_A_PACK]))).decode()


def _played(file: bytes, by: str | None) -> bytes:
    lines = [line for line in file.removeprefix(b"\xef\xbb\xbf").splitlines() if not line.startswith(_TALK)]
    return b"\n".join([*lines, f"record: {{by: {by}}}".encode() * bool(by)])
