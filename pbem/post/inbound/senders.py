"""Who a mail is from. It is decided here, once, and no later step looks at an address or a key again."""

import re
from typing import NamedTuple

from engine.words import phrase, say
from pbem.mail import stamps
from pbem.mail.addresses import is_address, same_address, split_address
from pbem.mail.incoming import Mail
from pbem.mail.stamps import Stamp
from pbem.post.inbound import credentials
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


Sender = Person | Unproven | Guest | None  # None is a program: a server that bounces, an auto-responder or a list


def attribute(table: Table, mail: Mail, moderator: str | None) -> Sender:
    if mail.kind == "bounce":
        return None
    people, answered = table.roster.people, stamps.answered(table.mailroom.mark, mail.references, mail.text)
    senders = [one for one in credentials.at_address(people, mail.sender) if _is_in_office(table, one, moderator)]
    owners = [] if mail.too_big else credentials.vouched_for(people, mail)
    # Some relays mark all mail as a list's, which a key outweighs.
    if (mail.kind == "person" or mail.listed) and not mail.too_big:
        if seat := next((one for one in owners if one in senders), None):
            is_doubted = mail.forged and not _is_vouched(table, seat, mail, answered)
            return Person(seat, answered, say(FORGED) if is_doubted else None)
        former = credentials.vouched_for(table.roster.with_former_keys, mail)
        if seat := next((one for one in former if one in senders), None):
            return Person(seat, answered, say(_OLD_KEY))
    if set(owners) <= {MODERATOR} and (guest := _guest(table, mail, answered)):
        return guest
    if mail.kind == "automatic":
        return None
    return Unproven(next(iter(senders), None), next(iter(owners), None))


def _is_in_office(table: Table, person: str, moderator: str | None) -> bool:
    """A moderator is one no longer once the configuration names another, or none."""
    return person != MODERATOR or same_address(table.roster.moderator["address"], split_address(moderator or "")[1])


def _is_vouched(table: Table, seat: str, mail: Mail, answered: Stamp | None) -> bool:
    """Some honest mail is always marked as forged, so the answer to our own question about that is believed."""
    tapped = _TAPPED.search(mail.text)
    serial = int(tapped[1]) if tapped else answered and answered.serial
    return table.questions.is_first_since(seat, serial, table.roster.challenges.get(seat))


def _guest(table: Table, mail: Mail, answered: Stamp | None) -> Guest | None:
    """A link that a list has passed on gets no answer, which all its readers would see."""
    guests = credentials.guests(table.ledger.invitation)
    at_address = credentials.at_address(guests, mail.sender)
    proven = (one for one in credentials.vouched_for(guests, mail) if one in at_address)
    if (mail.kind == "person" or mail.listed) and (address := next(proven, None)):
        return Guest(address, True, answered)
    if mail.kind == "person" and is_address(mail.sender) and credentials.has_link(table.ledger.invitation, mail):
        return Guest(mail.sender, False)
    return None
