"""What is yet to be told to whom, and what has been."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, NotRequired, TypedDict

from engine import Order
from engine.words import say, worded
from pbem import keys, languages
from pbem.referee.books.roster import MODERATOR
from pbem.storage import outbox
from pbem.storage.store import Store

_REMEMBERED = 100  # mails
_PAUSES = [timedelta(minutes=minutes) for minutes in (0, 15, 30, 60, 120)]
_SPELL = timedelta(hours=12)  # with no return for this long, the pauses start over
_SERIALS_A_TURN = 100  # more mails than a turn makes


class Letter(TypedDict):
    """Something to tell a player, or the moderator. The next pass makes a mail of it."""

    to: str | None  # a seat, or None for the moderator
    kind: str  # answer, refusal, notice, reminder, report, welcome, farewell or guest
    subject: str
    notes: list[str]
    answers: NotRequired[str]  # a Message-ID
    about: NotRequired[str]  # the seat that the moderator may want to do something for
    page: NotRequired[bool]  # a report that is to have the page attached
    orders: NotRequired[list[Order]]  # refused, to be corrected
    position: NotRequired[str]  # that those orders were for
    buttons: NotRequired[list[tuple[str, str]]]  # each one's label, and the words of the mail that it opens
    question: NotRequired[dict[str, Any]]  # what an answer to it counts for
    stories: NotRequired[dict[str, int]]  # the notes that only tell turns just played, and the first turn of each
    talk: NotRequired[str]  # the message that it passes on, as the reports have it
    outsider: NotRequired[tuple[str, str]]  # the name and address of a reader who has no seat
    language: NotRequired[str]  # of that reader, if not the game's
    link: NotRequired[tuple[str, str]]  # to sign up: the game's name, and the secret


class Return(TypedDict):
    """A server has taken a reader's mail and sent it back, as for a sending limit."""

    until: str  # no mail goes to that reader before
    tries: int
    serial: int  # any later mail is a new try
    cause: str


def notice(to: str | None, subject: str, *notes: str) -> Letter:
    return Letter(to=None if to == MODERATOR else to, kind="notice", subject=subject, notes=list(notes))


def refusal(to: str, *notes: str) -> Letter:
    return notice(to, say("Refused"), *notes) | {"kind": "refusal"}


def farewell(name: str, address: str, successor: str, language: str = languages.ENGLISH) -> Letter:
    text = say("The moderator has handed your seat to {name}. Your key no longer works.", name=successor)
    subject = say("Your seat has been handed over")
    return Letter(to="", kind="farewell", subject=subject, notes=[text], outsider=(name, address), language=language)


def in_words(letter: Letter) -> Letter:
    """In the language that is spoken now, as it is about to be sent."""
    stories = {worded(note): turn for note in letter["notes"] if (turn := letter.get("stories", {}).get(note))}
    buttons = [(worded(label), worded(words)) for label, words in letter.get("buttons", ())]
    notes = [*map(worded, letter["notes"])]
    return letter | {"subject": worded(letter["subject"]), "notes": notes, "buttons": buttons, "stories": stories}


def report_for(seat: str) -> Letter:
    return Letter(to=seat, kind="report", subject="", notes=[])


@dataclass
class Mailroom:
    mark: str = field(default_factory=keys.new_mark)  # tells this game's Message-IDs from any other's
    cloned: bool = False  # the game has had another mark, in a private/ that is lost
    serial: int = 0  # of the last mail written
    letters: list[Letter] = field(default_factory=list)
    unsent: dict[str, list[Letter]] = field(default_factory=dict)  # by file in outbox/, also once sent: what it tells
    returns: dict[str, Return] = field(default_factory=dict)  # by the reader's number
    forms: dict[str, str] = field(default_factory=dict)  # by serial, for mail of which no copy was kept: its digest
    threads: dict[str, str] = field(default_factory=dict)  # by seat: the Message-ID of its first mail
    told: dict[str, int] = field(default_factory=dict)  # by seat: the last turn that it has had, or needs no, mail of
    written: list[Any] | None = None  # the game, as the mail in outbox/ tells it
    bounced: str | None = None  # the moderator's address, if mail to it has come back

    def take_letters(self) -> list[Letter]:
        self.unsent = dict(sorted(self.unsent.items())[-_REMEMBERED:])
        letters, self.letters = self.letters, []
        return letters

    def thread(self, seat: str | None, message_id: str) -> str:
        """The Message-ID that this reader's thread began with."""
        return self.threads.setdefault(seat or "", message_id)

    def note_told(self, seats: Iterable[str], turn: int) -> None:
        self.told |= dict.fromkeys(seats, turn)

    def write_again(self, name: str) -> None:
        """A mail that has been sent, and has come back."""
        self.letters += _but_reminders(self.unsent.pop(name, ()))

    def note_return(self, reader: int | None, serial: int, cause: str, now: datetime) -> None:
        """The reader's mail goes again at once, and each time that it comes back it waits longer."""
        before = self.returns.get(str(reader))
        is_same_spell = before and abs(now - datetime.fromisoformat(before["until"])) < _SPELL
        tries = before["tries"] + (serial > before["serial"]) if before and is_same_spell else 0
        until = now + _PAUSES[min(tries, len(_PAUSES) - 1)]
        self.returns[str(reader)] = Return(until=until.isoformat(), tries=tries, serial=self.serial, cause=cause)

    def pause_for(self, reader: int | None, now: datetime) -> Return | None:
        """Why this reader's mail must not be sent yet. A clock that has jumped back prolongs no pause."""
        last = self.returns.get(str(reader))
        return last if last and now < datetime.fromisoformat(last["until"]) <= now + _PAUSES[-1] else None

    def withdraw(self, store: Store, names: Iterable[str]) -> None:
        """Take unsent mail out of the outbox. What it had to tell is written again, for the position now."""
        letters: list[Letter] = []
        for name in names:
            behind = self.unsent.pop(name, None)
            if behind is not None or outbox.is_about_a_position(name):
                store.delete(name)
                letters += _but_reminders(behind or ())
        self.letters[:0] = letters

    def go_back(self, store: Store, turn: int) -> None:
        """After an undo."""
        self.withdraw(store, list(filter(outbox.is_about_a_position, outbox.waiting(store))))
        self.note_told(list(self.told), turn)

    def start_afresh(self, turn: int, turns_missed: int) -> None:
        """After a restore. A Message-ID that is used again is taken for a repeat, and hidden."""
        self.cloned = self.cloned or not self.serial
        self.serial += _SERIALS_A_TURN * (1 + turns_missed)
        self.told = {seat: min(told, turn) for seat, told in self.told.items()}

    def forget(self, seat: str) -> None:
        self.letters = [letter for letter in self.letters if letter["to"] != seat]
        self.unsent = {name: [one for one in letters if one["to"] != seat] for name, letters in self.unsent.items()}


def _but_reminders(letters: Iterable[Letter]) -> list[Letter]:
    return [letter for letter in letters if letter["kind"] != "reminder"]
