"""One mail's way through its game: it is attributed, and then read, applied and answered as its sender's."""

from contextlib import suppress
from datetime import datetime

from pbem.mail.config import Config
from pbem.mail.incoming import Mail
from pbem.post.inbound import ages, bounces, from_guest, from_moderator, from_player, leaks, senders, strangers
from pbem.post.inbound.senders import Guest, Person, Sender, Unproven
from pbem.referee.books.roster import MODERATOR
from pbem.referee.table import Table


def take(table: Table, mail: Mail, is_spam: bool, config: Config, now: datetime) -> str | None:
    """Returns what became of it, for the log, or None if it must stay where it is."""
    if mail.source in table.ledger.arrivals.seen:
        return "seen before"
    sender = senders.attribute(table, mail, config.moderator)
    if is_spam and not (isinstance(sender, Person | Guest) or mail.kind == "bounce"):
        return None
    leaked = leaks.seen_by_others(table, mail, sender, config.address)
    if result := _take(table, mail, sender, config.moderator, now):
        table.ledger.arrivals.seen.append(mail.source)
    ages.note_moment(table, now)
    leaks.replace_keys(table, mail, leaked, now)
    return result


def give_up(table: Table, mail: Mail, cause: str, config: Config, now: datetime) -> None:
    """On a mail that pbem itself has failed on."""
    table.ledger.arrivals.seen.append(mail.source)
    strangers.tell_of_fault(table, mail, cause, now)
    with suppress(Exception):  # the fault may lie just here
        leaks.replace_keys(table, mail, leaks.seen_by_others(table, mail, None, config.address), now)


def _take(table: Table, mail: Mail, sender: Sender, moderator: str | None, now: datetime) -> str | None:
    match sender:
        case Person(seat) if seat == MODERATOR:
            return from_moderator.take(table, mail, sender, now)
        case Person():
            return from_player.take(table, mail, sender, now)
        case Guest():
            return from_guest.take(table, mail, sender, now)
        case Unproven():
            return strangers.warn(table, mail, sender, now)
    return bounces.note(table, mail, moderator, now) if mail.kind == "bounce" else "automatic, so not answered"
