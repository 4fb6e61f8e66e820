"""What has come for one game. Each file or mail is saved with what came of it, and only then taken from its place."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from engine.words import say
from pbem import keys, notation
from pbem.errors import Busy, Damaged, PbemError, Refused, Unsound
from pbem.mail.config import Config
from pbem.mail.incoming import MAX_MAIL_BYTES, Mail, parse_mail
from pbem.post.inbound import ages, bounces, from_moderator, from_player, inbox, leaks, senders, strangers
from pbem.post.inbound.mailbox import Arrival
from pbem.post.inbound.senders import Guest, Person, Sender, Unproven
from pbem.post.log import Log
from pbem.referee import acts, order_files
from pbem.referee.books.mailroom import notice, refusal
from pbem.referee.books.roster import MODERATOR
from pbem.referee.door import Door
from pbem.referee.receipts import tell_story
from pbem.referee.table import Table
from pbem.replies.forms import form_fields


class Intray:
    def __init__(self, door: Door, config: Config, log: Log, save: Callable[[], None]) -> None:
        self._door, self._config, self._log, self._save = door, config, log, save
        self._handled: list[Arrival] = []  # and left in the mailbox until a sealed game's push is taken

    def take_all(self, arrivals: Sequence[Arrival]) -> None:
        for file in inbox.arrivals(self._log.game):
            self._take_file(file)
        for arrival in arrivals:
            later = partial(self._handled.append, arrival)
            self._take_mail(arrival._replace(done=later) if self._door.seal else arrival)

    def clear_handled(self) -> None:
        while self._handled:
            self._clear(self._handled.pop(0))

    def _take_file(self, file: Path) -> None:
        table, is_mail = self._door.table, file.suffix.lower() == inbox.MAIL
        if table.clock.paused and not is_mail:
            return
        try:
            content = inbox.read(file, MAX_MAIL_BYTES if is_mail else notation.MAX_FILE_BYTES)
        except Damaged as error:
            self._log.complain(str(error), error.status, "inbox")
            return
        kept = inbox.free_name(table.store, file, self._log.now.date().isoformat())
        if is_mail:
            self._take_mail(Arrival(parse_mail(content), partial(inbox.put_away, table.store, file, kept)))
        else:
            self._take_orders(file, content, kept)

    def _take_orders(self, file: Path, content: bytes, kept: str) -> None:
        store = self._door.table.store
        try:
            refusal: Exception | None = _play_file(self._door.table, content)
            # The same orders may rightly come twice, so the file must go in the very change that plays it.
            if len(content) <= notation.MAX_FILE_BYTES:
                store.move(f"inbox/{file.name}", kept)
            else:
                inbox.put_away(store, file, kept)
            self._save()
        except Exception as error:
            refusal = error
            self._start_over(error)
            inbox.put_away(store, file, kept)
        if refusal:
            self._log.complain(f"{file}: {refusal}\nThe file is kept as {store.path / kept}.")
        self._log.note(f"{file.name}: {'refused' if refusal else 'accepted'}")

    def _take_mail(self, arrival: Arrival) -> None:
        try:
            result = self._hear(arrival.mail, arrival.is_spam)
            self._save()
        except Exception as error:
            result = f"pbem failed on it, and nothing was applied: {error!r}"
            self._start_over(error)
            self._give_up(arrival.mail, keys.scrub(result))
            self._save()
        if result:
            self._log.note(f"mail from {arrival.mail.sender or 'nobody'}: {result}")
            self._clear(arrival)
        else:
            arrival.leave()

    def _hear(self, mail: Mail, is_spam: bool) -> str | None:
        """Returns what became of it, for the log, or None if it must stay where it is."""
        table, config, now = self._door.table, self._config, self._log.now
        if mail.source in table.ledger.arrivals.seen:
            return "seen before"
        sender = senders.attribute(table, mail, config.moderator)
        if is_spam and not (isinstance(sender, Person | Guest) or mail.kind == "bounce"):
            return None
        leaked = leaks.seen_by_others(table, mail, sender, config.address)
        if result := _pass_on(table, mail, sender, config.moderator, now):
            table.ledger.arrivals.seen.append(mail.source)
        ages.note_moment(table, now)
        leaks.replace_keys(table, mail, leaked, now)
        return result

    def _give_up(self, mail: Mail, cause: str) -> None:
        table, now = self._door.table, self._log.now
        table.ledger.arrivals.seen.append(mail.source)
        strangers.tell_of_fault(table, mail, cause, now)
        with suppress(Exception):  # the fault may lie just here
            leaks.replace_keys(table, mail, leaks.seen_by_others(table, mail, None, self._config.address), now)

    def _clear(self, arrival: Arrival) -> None:
        try:
            arrival.done()
        except (Busy, Damaged) as error:
            self._log.complain(str(error), error.status, "clearing")

    def _start_over(self, error: Exception) -> None:
        """A fault of ours must not hold up the mail behind this one. Damage to the folder must."""
        if isinstance(error, PbemError) and not isinstance(error, Unsound):
            raise error
        self._door.start_over()


def _pass_on(table: Table, mail: Mail, sender: Sender, moderator: str | None, now: datetime) -> str | None:
    match sender:
        case Person(seat) if seat == MODERATOR:
            return from_moderator.take(table, mail, sender, now)
        case Person():
            return from_player.take(table, mail, sender, now)
        case Guest():
            return strangers.hear_guest(table, mail, sender, now)
        case Unproven():
            return strangers.warn(table, mail, sender, now)
    return bounces.note(table, mail, moderator, now) if mail.kind == "bounce" else "automatic, so not answered"


def _play_file(table: Table, content: bytes) -> Refused | None:
    """It is the moderator's, and needs no key. Nobody sees any output, so the player that it names is told."""
    for act in order_files.acts_in(table, content):
        [result] = acts.apply_each(table, [act], keep_going=False)
        if isinstance(result, Refused):
            seat = _named_in(table, content) if isinstance(act, Refused) else act.seat
            faults = (keys.scrub(fault.told) for fault in result.faults)
            table.write_to(refusal(seat, say("It came in a file from the moderator, and was not applied."), *faults))
            return result
        if result.act.trial or not result.for_another:
            letter = notice(result.act.seat, say("Checked") if result.act.trial else say("Accepted"))
            tell_story(letter, result, table.settings)
            table.write_to(letter | {"kind": "answer"})
    return None


def _named_in(table: Table, content: bytes) -> str:
    """The seat of a file that cannot be read, if it is plainly one player's. No mail goes to the seat ""."""
    text = content.decode(errors="replace")
    return "" if "\n---" in text else table.settings.spellings.get(form_fields(text).get("player", ""), "")
