"""One game, open: its position, its history and its books. Nothing here reaches the disk before the door saves it."""

import copy
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from engine import Outcome, State, new_game, saving
from pbem import languages, notation
from pbem.errors import Damaged, Misuse
from pbem.referee import searches
from pbem.referee.books import format_1
from pbem.referee.books.clock import Clock
from pbem.referee.books.ledger import Counts, Ledger
from pbem.referee.books.mailroom import Letter, Mailroom, notice
from pbem.referee.books.questions import Questions
from pbem.referee.books.roster import Invitation, Roster, Seat
from pbem.settings import Settings
from pbem.storage import checks, game_file, history, private, saves, turns
from pbem.storage.history import Entry
from pbem.storage.store import Store

if TYPE_CHECKING:
    from pbem.standing.book import Book


class Table:
    def __init__(self, store: Store, settings: Settings, state: State, past: list[Entry] | None = None) -> None:
        """`past` is the whole history, where history.jsonl is not to be used."""
        self.store, self.settings, self.state = store, settings, state
        self.search = searches.timed(settings.route_seconds)
        self.undos = turns.count_undos(store)
        self.settings_are_current = not game_file.is_refused(store)
        self.fresh: list[Entry] = []  # played since the last save
        self.news: str | None = None  # the commit's subject for a change that is no turn, but shows in the reports
        self._saved_turn = state.turn
        self._past = None if past is None else (saves.history_lines(past), past)

    @classmethod
    def open(cls, store: Store, settings: Settings | None = None) -> "Table":
        settings = settings or game_file.in_force(store)
        if settings.sign_up:
            return cls.at_start(store, settings)
        table = cls(store, settings, saves.read_save(store))
        # A turn has happened once its file is in place, even if the save does not have it yet.
        for document, outcome in turns.replay(store, table.state, turns.last_turn(store, table.state.turn)):
            table.state = outcome.state
            table.fresh.append(history.entry(document, outcome))
        return table

    @classmethod
    def at_start(cls, store: Store, settings: Settings, state: State | None = None) -> "Table":
        """A game that is open for sign-up awaits nobody, and has no turns/ yet."""
        state = state or new_game(settings.players, settings.float_on)
        if settings.sign_up:
            state.waiting = None
        return cls(store, settings, state, [history.opening(state)])

    @classmethod
    def verified(cls, store: Store) -> "Table":
        if not (table := cls.open(store)).settings.sign_up:
            checks.verify(store)
        return table

    @classmethod
    def repaired(cls, store: Store) -> "Table":
        """Never a newer save, and never one that knows of more turns than turns/ has."""
        data, known = None, 0
        with suppress(Damaged):
            data = store.read_json(saves.SAVE, "")
            known = saves.read_save(store).turn
        saves.refuse_newer(store, data)
        try:
            last = turns.last_turn(store, known)
        except Damaged as error:
            raise Damaged(f"{error} To give up that turn and all after it, delete them and save.json.") from None
        turns.drop_reports(store, after=last)
        return cls(store, game_file.read(store), *turns.up_to(store, last))

    def begin(self, settings: Settings, addresses: Mapping[str, str]) -> None:
        """The sign-up is over."""
        start = self.at_start(self.store, settings)
        self.settings, self.state, self._past, self.settings_are_current = settings, start.state, start._past, True
        self.roster.seats = {name: Seat(address=addresses.get(name)) for name in settings.players}
        self.clock.stop()
        self.news = f"New game: {', '.join(settings.players)}"

    def change_setting(self, **change: Any) -> None:
        game_file.edit(self.store, **change)
        self.settings = replace(self.settings, **change)

    def must_have_begun(self) -> None:
        if self.settings.sign_up:
            path = self.store.path
            raise Misuse(f"{path} has not begun: it is open for sign-up. `pbem invite {path}` shows who has signed up.")

    def fork(self) -> "Table":
        """A copy to try things on, which is never saved."""
        other = copy.copy(self)
        other.store, other.fresh = self.store.fork(), self.fresh.copy()
        other.ledger, other.standing = copy.deepcopy((self.ledger, self.standing))
        return other

    @property
    def position(self) -> str:
        """Starts with a letter, so that no program reads it as a number."""
        code = saves.digest([saving.to_json(self.state), self.undos])
        return "acdf"[int(code[0], 16) % 4] + code[1:6]

    @property
    def history(self) -> list[Entry]:
        return self._stored_history()[1] + self.fresh

    def _stored_history(self) -> tuple[list[str], list[Entry]]:
        self._past = self._past or saves.read_history(self.store, self._saved_turn)
        return self._past

    def on_turn(self, seat: str) -> bool:
        return bool(self.state.waiting and self.state.waiting.player == seat)

    def language(self, seat: str | None) -> str:
        """That this reader's mail is written in. None is the moderator."""
        if seat is None:
            return languages.ENGLISH
        held = self.roster.seats.get(seat)
        return (held and held.language) or self.settings.language

    def number(self, seat: str | None) -> int:
        """As files name a seat. None is the moderator."""
        return self.settings.players.index(seat) + 1 if seat else 0

    def add_turn(self, document: Mapping[str, Any], outcome: Outcome) -> Entry:
        """`document` is the turn as turns/ is to keep it."""
        self.store.write(turns.file_name(outcome.state.turn), notation.write_document(document))
        self.clock.stop()
        self.state = outcome.state
        self.fresh.append(history.entry(document, outcome))
        return self.fresh[-1]

    def rewind(self, state: State, past: list[Entry]) -> None:
        self.clock.stop()
        self.state, self._saved_turn, self._past = state, state.turn, (saves.history_lines(past), past)
        self.fresh, self.undos = [], self.undos + 1

    def write_position(self) -> None:
        lines = self._stored_history()[0] + saves.history_lines(self.fresh)
        self.store.write(saves.SAVE, saves.save_text(self.state))
        self.store.write(saves.HISTORY, "".join(lines))
        self._past, self._saved_turn, self.fresh = (lines, self.history), self.state.turn, []

    # Whoever only looks at a game opens none of its books.

    @cached_property
    def ledger(self) -> Ledger:
        ledger = Ledger.read(self.store)
        if (self.store.read_json(private.LEDGER, "") or {}).get("format") == 1:
            format_1.migrate(ledger, self.store, self.settings.players)
        return ledger

    @cached_property
    def standing(self) -> "Book":
        from pbem.standing.book import Book

        return Book(private.read(self.store, private.STANDING) or None)

    @property
    def roster(self) -> Roster:
        return self.ledger.roster

    @property
    def mailroom(self) -> Mailroom:
        return self.ledger.mailroom

    @property
    def clock(self) -> Clock:
        return self.ledger.clock

    @property
    def questions(self) -> Questions:
        return self.ledger.questions

    @property
    def invitation(self) -> Invitation:
        return self.ledger.invitation

    @property
    def as_told(self) -> list[Any]:
        """What a mail that is written now depends on: the position, the deadline, and the keys."""
        return [self.position, self.clock.stated, self.ledger.tally.changes]

    def count_change(self, seat: str | None = None, what: str = "") -> None:
        """Of the clock, or of a seat's `address`, `key` or `away`: something that an older private/ would get wrong."""
        if seat:
            changes = self.roster.seats[seat].changes
            changes[what] = changes.get(what, 0) + 1
        self.ledger.tally.changes += 1
        seats = {name: one.changes for name, one in self.roster.seats.items() if one.changes}
        counts = Counts(self.ledger.tally.changes, bool(self.clock.paused), seats or Counts.read(self.store).seats)
        self.store.write_json(private.COUNTS, counts._asdict())

    def write_to(self, letter: Letter) -> None:
        if letter["to"] is None or self.roster.address(letter["to"]):
            self.mailroom.letters.append(letter)

    def tell(self, seat: str | None, subject: str, *notes: str) -> None:
        self.write_to(notice(seat, subject, *notes))

    def tell_all(self, subject: str, *notes: str) -> None:
        for seat in self.settings.players:
            self.tell(seat, subject, *notes)
