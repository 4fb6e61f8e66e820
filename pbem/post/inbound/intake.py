"""One mail's way through its game: it is attributed, and then read, applied and answered as its sender's."""

from contextlib import suppress
from datetime import datetime

from pbem.mail.config import Config
from pbem.post.inbound import ages, bounces, from_guest, from_moderator, from_player, leaks, senders, strangers
from pbem.post.inbound.arrival import Arrival
from pbem.post.inbound.senders import Bounce, Guest, Person, Program, Sender, Unproven
from pbem.referee.books.roster import MODERATOR
from pbem.referee.table import Table


def take(table: Table, arrival: Arrival, config: Config, now: datetime) -> str | None:
    """Returns what became of it, for the log, or None if it must stay where it is."""
    arrivals = table.ledger.arrivals
    if arrival.source in arrivals.seen:
        return "seen before"
    if table.clock.paused and arrival.source in arrivals.proofs:
        return None
    sender = senders.attribute(table, arrival, config.moderator)
    if arrival.is_spam and not isinstance(sender, Person | Guest | Bounce):
        return None
    leaked = leaks.seen_by_others(table, arrival.mail, sender, config.address)
    result = _take(table, arrival, sender, config.moderator, now)
    ages.note_moment(table, now)
    leaks.replace_keys(table, arrival.mail, leaked, now)
    if result:
        arrivals.note_seen([arrival.source])
    elif isinstance(sender, Person):
        key = table.roster.seats[sender.seat].key
        arrivals.proofs[arrival.source] = {"seat": sender.seat, "key": key, "doubt": sender.doubt}
    return result


def give_up(table: Table, arrival: Arrival, cause: str, config: Config, now: datetime) -> None:
    """On a mail that pbem itself has failed on."""
    table.ledger.arrivals.note_seen([arrival.source])
    strangers.tell_of_fault(table, arrival.mail, cause, now)
    with suppress(Exception):  # the fault may lie just here
        leaked = leaks.seen_by_others(table, arrival.mail, Unproven(None, None), config.address)
        leaks.replace_keys(table, arrival.mail, leaked, now)


def _take(table: Table, arrival: Arrival, sender: Sender, moderator: str | None, now: datetime) -> str | None:
    match sender:
        case Person(seat) if seat == MODERATOR:
            return from_moderator.take(table, arrival, sender, now)
        case Person():
            return from_player.take(table, arrival, sender, now)
        case Guest():
            return from_guest.take(table, arrival, sender, now)
        case Unproven():
            return strangers.warn(table, arrival, sender, now)
        case Bounce():
            return bounces.note(table, arrival.mail, sender, moderator, now)
        case Program():
            return "automatic, so not answered"
