"""One game's share of a pass."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pbem import keys, reading
from pbem.cron import idle, inbox, intake, letters, timekeeping
from pbem.cron.wording import command, readdress
from pbem.errors import Busy, Damaged, PbemError
from pbem.folder import game_file, outbox, private
from pbem.folder.store import Store, named_errors
from pbem.mail.addresses import one_line
from pbem.mail.config import Config
from pbem.mail.incoming import MAX_MAIL_BYTES, Mail, parse_mail
from pbem.mail.transport import Deferred, Rejected, Transport
from pbem.referee import submitting
from pbem.referee.table import Table

LOG = "private/log.txt"


class Arrival(NamedTuple):
    mail: Mail
    too_big: bool
    done: Callable[[], None]  # takes it out of the mailbox


class Round(NamedTuple):
    """What all games of a pass share."""

    config: Config
    now: datetime
    fetched: bool  # the mailbox was read, or there is none
    transport: Transport | None
    complain: Callable[[str, int], None]  # with an exit status
    mention: Callable[[str], None]  # for -v


class Tending:
    """Holds the game's lock."""

    def __init__(self, store: Store, shared: Round) -> None:
        self.path, self.shared, self.now = store.path, shared, shared.now
        self._heard_all = shared.fetched
        settings, self.settings_fault = game_file.read_or_last_good(store)
        self.table = Table.open(store, settings)
        self.table.settings_are_current = not self.settings_fault
        if not private.has_players(store):
            raise Damaged(
                f"{self.path} has no private/ folder with the players' addresses and keys; git does not keep it. "
                f"Restore it, or give each address again: pbem player {self.path} NAME --address ADDRESS"
            )

    def tend(self, arrivals: Iterable[Arrival]) -> None:
        if self.settings_fault:
            self._complain(f"{self.settings_fault}\nThe settings from before this edit stand.", Damaged.status)
        timekeeping.note_gap(self.table, idle.last_run(idle.read_note(self.path)), self.now)
        timekeeping.reconsider(self.table, self.now)
        self._play_standing_orders()
        if not self.table.ledger.paused:
            for file in inbox.arrivals(self.path):
                self._take_file(file)
            for arrival in arrivals:
                self._take_mail(arrival)
        if self._heard_all and (done := timekeeping.keep_time(self.table, self.now)):
            self._save()
            self._log(done)
        self._write_letters()
        self._send()
        if self.table.ledger.letters:
            self._write_letters()
            self._send()
        self._leave_note()

    def _play_standing_orders(self) -> None:
        """Those that a pause, or a kill, has held up."""
        receipt = submitting.Receipt("", self.table.state)
        submitting.play_standing_orders(self.table, receipt)
        submitting.pass_on(self.table, receipt.notices)
        self._save()

    def _save(self) -> None:
        turns = [entry["turn"] for entry in self.table.fresh]
        restated = timekeeping.state_deadline(self.table, self.now)
        for trouble in self.table.save(None if turns else restated):
            self._complain(trouble, Busy.status)
        if turns:
            self._log(f"saved turn {turns[-1]}")

    def _take_file(self, file: Path) -> None:
        store = self.table.store
        kept = inbox.free_name(store, file, self.now.date().isoformat())
        is_mail = file.suffix.lower() == inbox.MAIL
        try:
            content = inbox.read(file, MAX_MAIL_BYTES if is_mail else reading.MAX_FILE_BYTES)
        except Damaged as error:
            self._heard_all = False
            self._complain(str(error), error.status)
            return
        if is_mail:
            put_away = partial(inbox.put_away, store, file, kept)
            self._take_mail(Arrival(parse_mail(content), len(content) > MAX_MAIL_BYTES, put_away))
        else:
            self._take_orders(file, content, kept)

    def _take_orders(self, file: Path, content: bytes, kept: str) -> None:
        store = self.table.store
        put_away = partial(inbox.put_away, store, file, kept)
        try:
            refusal: Exception | None = intake.take_file(self.table, content)
            # The same orders may rightly come twice, so the file must go in the very change that plays it.
            if len(content) <= reading.MAX_FILE_BYTES:
                store.move(f"inbox/{file.name}", kept)
            else:
                put_away()
            self._save()
        except PbemError:
            raise
        except Exception as error:
            refusal = error
            self._start_over()
            put_away()
        if refusal:
            self._complain(f"{file}: {refusal}\nThe file is kept as {self.path / kept}.", 0)
        self._log(f"{file.name}: {'refused' if refusal else 'accepted'}")

    def _take_mail(self, arrival: Arrival) -> None:
        mail = arrival.mail
        try:
            result = intake.take_mail(self.table, mail, arrival.too_big, self.now)
            self._save()
        except PbemError:
            raise
        except Exception as error:
            # A fault of ours must not hold up the mail behind this one.
            result = f"pbem failed on it, and nothing was applied: {error!r}"
            self._start_over()
            intake.give_up(self.table, mail, keys.scrub(result), self.now)
            self._save()
        self._log(f"mail from {mail.sender or 'nobody'}: {result}")
        try:
            arrival.done()
        except Busy as error:
            self._complain(str(error), error.status)

    def _start_over(self) -> None:
        self.table = Table.open(Store(self.path), self.table.settings)
        self.table.settings_are_current = not self.settings_fault

    def _write_letters(self) -> None:
        unsent = letters.write_all(self.table, self.shared.config, self.now)
        for text in unsent:
            self._complain(f"{self.path}: {text}", 0)
        self._start_clock_if_asked()
        self._save()

    def _start_clock_if_asked(self) -> None:
        ledger, store = self.table.ledger, self.table.store
        if ledger.asking and self.shared.transport:
            places = (ledger.asking, ledger.asking.replace("outbox", outbox.REJECTED))
            if any(store.read(place) is not None for place in places):
                return
        if ledger.asked:
            ledger.asking = None
            timekeeping.start_clock(self.table, self.now)

    def _send(self) -> None:
        held = set()
        for name in outbox.waiting(self.table.store) if self.shared.transport else ():
            seat_number = outbox.kind_and_seat(name)[1]
            try:
                # One reader's mail keeps its order.
                if seat_number not in held:
                    self._send_one(name, seat_number)
            except (Busy, Deferred) as error:
                held.add(seat_number)
                self._complain(str(error), error.status)
        self._start_clock_if_asked()
        self._save()

    def _send_one(self, name: str, seat_number: int | None) -> None:
        table, store = self.table, self.table.store
        assert self.shared.transport
        try:
            self.shared.transport.send(store.read(name) or b"")
            # At once, and with no write: a full disk must not have it sent again in every pass.
            with named_errors(self.path / name):
                (self.path / name).unlink()
            self._log(f"sent {name}")
        except Rejected as error:
            kept = name.replace("outbox", outbox.REJECTED)
            store.move(name, kept)
            text = f"{error} The mail is kept as {self.path / kept}."
            self._complain(f"{self.path}: {text}", 0)
            if seat_number and self.shared.config.moderator:
                seat = table.settings.players[seat_number - 1]
                who, mend = table.settings.show(seat), f"To set another address:\n{readdress(table, seat)}"
                again = f"To try this one again:\n{command(table, 'resend', who)}"
                table.tell(None, f"A mail to {who} was rejected", text, mend, again)
            self._save()

    def _leave_note(self) -> None:
        table, rules, wake = self.table, timekeeping.rules_of(self.table), timekeeping.next_moment(self.table)
        outage = rules.outage.total_seconds() if rules and rules.outage else None
        note = idle.Note(
            "" if self.settings_fault or table.ledger.asking else idle.fingerprint(self.path),
            table.state.turn,
            wake.isoformat() if wake else None,
            outage,
            self.now.isoformat() if outage else None,
        )
        idle.write_note(self.path, note)

    def _complain(self, text: str, status: int) -> None:
        self.shared.complain(text, status)
        write_log(self.path, self.now, text)

    def _log(self, text: str) -> None:
        self.shared.mention(f"{self.path}: {one_line(keys.scrub(text))}")
        write_log(self.path, self.now, text)


def write_log(game: Path, now: datetime, text: str) -> None:
    # A full disk is reported by the writes that matter.
    with suppress(OSError):
        (game / LOG).touch(0o600)
        with (game / LOG).open("a", encoding="utf-8") as log:
            log.write(f"{now:%Y-%m-%d %H:%M:%S} {one_line(keys.scrub(text))}\n")
