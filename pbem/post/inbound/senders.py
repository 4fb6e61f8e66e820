"""Who a mail is from. It is decided here, once, and no later step looks at an address or a key again."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.words import phrase, say
from pbem.mail import stamps
from pbem.mail.addresses import is_address, same_address, split_address
from pbem.mail.incoming import Mail
from pbem.mail.stamps import Stamp
from pbem.post.inbound import credentials
from pbem.post.inbound.arrival import Arrival
from pbem.referee.books.roster import MODERATOR
from pbem.referee.table import Table

FORGED = phrase("The referee's mail provider says that this mail may not really be from you.")
_OLD_KEY = phrase("This mail has your old key, which others may have seen.")
_TAPPED = re.compile(r"\banswers: ([0-9]{1,9})\b")


class Person(NamedTuple):
    """A player or the moderator, known by address and key."""

    seat: str
    answered: Stamp | None  # the mail of ours that this replies to
    doubt: str | None = None  # why nothing in it may count before a yes


class Unproven(NamedTuple):
    """A person with only the address, only the key, or neither."""

    at_address: str | None
    key_owner: str | None  # if that is someone else


class Guest(NamedTuple):
    """Someone who has sent the link to sign up."""

    address: str
    is_proven: bool  # the mail has what was sent to that address
    answered: Stamp | None = None


class Bounce(NamedTuple):
    seats: list[str]
    is_moderators: bool = False
    serial: int | None = None  # of the mail that it returns


class Program(NamedTuple):
    """An auto-responder or a list."""


Sender = Person | Unproven | Guest | Bounce | Program


def attribute(table: Table, arrival: Arrival, moderator: str | None) -> Sender:
    mail, people = arrival.mail, table.roster.people
    if mail.kind == "bounce":
        return _bounce(table, mail, moderator)
    senders = [one for one in credentials.at_address(people, mail.sender) if _is_in_office(table, one, moderator)]
    owners = [] if arrival.too_big else credentials.vouched_for(people, mail)
    # Some relays mark all mail as a list's, which a key outweighs.
    if (mail.kind == "person" or mail.listed) and not arrival.too_big:
        answered = stamps.answered(table.mailroom.mark, mail.references, mail.text)
        for seat, doubt in _claims(table, arrival, owners, answered):
            if seat in senders:
                return Person(seat, answered, doubt and say(doubt))
    if set(owners) <= {MODERATOR} and (guest := _guest(table, mail)):
        return guest
    if mail.kind == "automatic":
        return Program()
    return Unproven(next(iter(senders), None), next(iter(owners), None))


def _is_in_office(table: Table, person: str, moderator: str | None) -> bool:
    """A moderator is one no longer once the configuration names another, or none."""
    return person != MODERATOR or same_address(table.roster.moderator["address"], split_address(moderator or "")[1])


def _claims(
    table: Table, arrival: Arrival, owners: list[str], answered: Stamp | None
) -> Iterator[tuple[str, str | None]]:
    """The seats that the mail may be from, each with any reason for doubt."""
    if proof := table.ledger.arrivals.proofs.get(arrival.source):
        yield proof["seat"], proof["doubt"] if proof["key"] == table.roster.seats[proof["seat"]].key else _OLD_KEY
    for seat in owners:
        yield seat, FORGED if arrival.mail.forged and not _is_vouched(table, seat, arrival.mail, answered) else None
    for seat in credentials.vouched_for(table.roster.with_former_keys, arrival.mail):
        yield seat, _OLD_KEY


def _is_vouched(table: Table, seat: str, mail: Mail, answered: Stamp | None) -> bool:
    """Some honest mail is always marked as forged, so the answer to our own question about that is believed."""
    tapped = _TAPPED.search(mail.text)
    serial = int(tapped[1]) if tapped else answered and answered.serial
    return table.questions.is_first_since(seat, serial, table.roster.challenges.get(seat))


def _guest(table: Table, mail: Mail) -> Guest | None:
    """A link that a list has passed on gets no answer, which all its readers would see."""
    guests = credentials.guests(table.invitation)
    at_address = credentials.at_address(guests, mail.sender)
    proven = (one for one in credentials.vouched_for(guests, mail) if one in at_address)
    if (mail.kind == "person" or mail.listed) and (address := next(proven, None)):
        return Guest(address, True, stamps.answered(table.mailroom.mark, mail.references, mail.text))
    if mail.kind == "person" and is_address(mail.sender) and credentials.has_link(table.invitation, mail):
        return Guest(mail.sender, False)
    return None


def is_moderators_bounce(mail: Mail, moderator: str | None) -> bool:
    """A moderator who also plays gets mail with a turn in its stamp."""
    address = split_address(moderator or "")[1]
    is_players = any(stamp.turn for stamp in stamps.stamps(mail.references)[:1])
    return not is_players and any(same_address(address, one) for one in mail.bounced)


def _bounce(table: Table, mail: Mail, moderator: str | None) -> Bounce:
    """It may name another address than ours, if the player's mail is forwarded."""
    returned = stamps.answered(table.mailroom.mark, mail.references, mail.text)
    serial = returned.serial if returned else None
    if is_moderators_bounce(mail, moderator):
        return Bounce([], True, serial)
    seats = [seat for address in mail.bounced for seat in credentials.at_address(table.roster.seats, address)]
    if serial and table.clock.wait and table.state.waiting and table.clock.wait.get("mail") == serial:
        seats.append(table.state.waiting.player)
    return Bounce(list(dict.fromkeys(seats)), False, serial)
