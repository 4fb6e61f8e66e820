"""All the books, and the files of private/ that they are kept in."""

from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, NotRequired, TypedDict

from pbem.errors import Damaged
from pbem.referee.books.clock import Clock
from pbem.referee.books.mailroom import Mailroom
from pbem.referee.books.questions import Questions
from pbem.referee.books.roster import Invitation, Roster, Seat
from pbem.storage import private
from pbem.storage.history import Talk
from pbem.storage.store import Store

# The keepers' fields stand side by side in ledger.json, but for these.
_IN_CORRESPONDENCE = ("moderator", "questions", "take_backs", "moments", "latest", "unsent")
_STORED_AS = {"wait": "clock"}


class Moment(TypedDict):
    """When a pass first saw a position."""

    time: str
    position: str
    turn: int
    undos: int


@dataclass
class Arrivals:
    """The mail that has come, and what its writers can have known."""

    seen: list[str] = field(default_factory=list)  # the mail that has been handled, by hash
    latest: dict[str, str] = field(default_factory=dict)  # by seat: when its newest mail of consequence was written
    moments: list[Moment] = field(default_factory=list)  # the first, and the latest ones
    capped: dict[str, int] = field(default_factory=dict)  # by day, reason and seat: how much mail it has caused


class Sequel(TypedDict):
    """A game that the moderator has asked for by mail."""

    name: str
    answers: str | None  # the Message-ID of the mail that asks for it
    addresses: dict[str, str | None]  # by seat, in their order
    computers: NotRequired[list[str]]  # only of a game for sign-up


@dataclass
class Agenda:
    """What waits for a later step."""

    talk: list[Talk] = field(default_factory=list)  # for the next report
    sequels: list[Sequel] = field(default_factory=list)  # to be made once this game's own work counts

    def drop_talk(self, published: list[Talk]) -> None:
        self.talk = [one for one in self.talk if one not in published]


@dataclass
class Tally:
    """How far the game had come when the books were written."""

    turn: int | None = None
    undos: int = 0
    changes: int = 0  # as books.json counts them


class Counts(NamedTuple):
    """books.json, which is published. Changes that make no turn are counted here too, so that an old private/ shows."""

    changes: int
    paused: bool
    seats: dict[str, dict[str, int]]

    @classmethod
    def read(cls, store: Store) -> "Counts":
        data = store.read_json(private.COUNTS, remedy := "Restore it from git, or delete it.") or {}
        try:
            seats = {seat: {what: int(n) for what, n in one.items()} for seat, one in data.get("seats", {}).items()}
            return cls(int(data.get("changes", 0)), bool(data.get("paused")), seats)
        except (AttributeError, TypeError, ValueError):
            raise Damaged(f"{store.path / private.COUNTS} is damaged. {remedy}") from None


@dataclass
class Chat:
    chat_url: str | None = None  # for Apprise
    chat_gist: list[Any] | None = None  # of the last notice
    chat_turn: int = 0


@dataclass
class Ledger:
    roster: Roster
    mailroom: Mailroom
    clock: Clock
    arrivals: Arrivals
    questions: Questions
    agenda: Agenda
    tally: Tally
    chat: Chat
    invitation: Invitation

    @classmethod
    def read(cls, store: Store) -> "Ledger":
        stored = private.read(store, private.LEDGER) | private.read(store, private.CORRESPONDENCE)
        stored.setdefault("published", stored.get("stated"))
        stored.setdefault("jumps", [stored["ahead"]] if stored.get("ahead") else [])
        stored["seats"] = {name: Seat(**seat) for name, seat in private.read(store, private.PLAYERS).items()}
        return cls(*(_keeper(book.type, stored) for book in fields(cls)))

    def write(self, store: Store) -> None:
        books = (vars(keeper) for keeper in vars(self).values())
        stored = {_STORED_AS.get(name, name): value for book in books for name, value in book.items()}
        private.write(store, private.PLAYERS, {name: vars(seat) for name, seat in stored.pop("seats").items()})
        private.write(store, private.CORRESPONDENCE, {name: stored.pop(name) for name in _IN_CORRESPONDENCE})
        private.write(store, private.LEDGER, stored)


def _keeper(kind: Any, stored: dict[str, Any]) -> Any:
    keys = {one.name: _STORED_AS.get(one.name, one.name) for one in fields(kind)}
    return kind(**{name: stored[key] for name, key in keys.items() if key in stored})
