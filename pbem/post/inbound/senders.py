"""Who a mail is from, by the addresses, keys and stamps that it shows. For whom it acts is decided here, once."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from engine.words import phrase, say
from pbem import keys, notation
from pbem.errors import Refused
from pbem.mail import stamps
from pbem.mail.addresses import is_address, same_address, split_address
from pbem.mail.incoming import Mail
from pbem.mail.stamps import Stamp
from pbem.referee.books.roster import MODERATOR, Invitation, Seat
from pbem.referee.table import Table

FORGED = phrase("The referee's mail provider says that this mail may not really be from you.")
_OLD_KEY = phrase("This mail has your old key, which others may have seen.")
_TAPPED = re.compile(r"\banswers: ([0-9]{1,9})\b")
_MOST_KEYS = 50
# A quoted link that nobody tapped does not stand in for the key of the form beside it.
_KEY_IN_LINK = re.compile(r"key%3A%20\w+", re.IGNORECASE)
_KEY_LINE = re.compile(r"^[> \t]{0,20}key: *(\S+)", re.MULTILINE)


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
    senders = [one for one in at_address(people, mail.sender) if _is_in_office(table, one, moderator)]
    owners = [] if mail.too_big else vouched_for(people, mail)
    # Some relays mark all mail as a list's, which a key outweighs.
    if (mail.kind == "person" or mail.listed) and not mail.too_big:
        if seat := next((one for one in owners if one in senders), None):
            is_doubted = mail.forged and not _is_vouched(table, seat, mail, answered)
            return Person(seat, answered, say(FORGED) if is_doubted else None)
        former = vouched_for(table.roster.with_former_keys, mail)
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
    known = guests(table.invitation)
    senders = at_address(known, mail.sender)
    proven = (one for one in vouched_for(known, mail) if one in senders)
    if (mail.kind == "person" or mail.listed) and (address := next(proven, None)):
        return Guest(address, True, answered)
    if mail.kind == "person" and is_address(mail.sender) and has_link(table.invitation, mail):
        return Guest(mail.sender, False)
    return None


def texts_of(mail: Mail) -> list[str]:
    """Attachments first, as for orders."""
    texts = []
    for content in mail.attachments:
        with suppress(Refused):
            texts.append(notation.decode(content))
    return [*texts, mail.text]


def keys_in(mail: Mail) -> list[str]:
    found = (key for text in texts_of(mail) for key in keys.find(_KEY_IN_LINK.sub("", text)))
    return list(dict.fromkeys(found))[:_MOST_KEYS]


def key_owners(seats: Mapping[str, Seat], given: Sequence[str]) -> list[str]:
    return [name for key in given for name, seat in seats.items() if keys.same(key, seat.key)]


def at_address(seats: Mapping[str, Seat], address: str) -> list[str]:
    """Whoever writes from it, with any `+tag`. Those whose own address it is to the letter come first."""
    plain = _untagged(address)
    found = [
        name
        for name, seat in seats.items()
        if any(known and same_address(_untagged(known), plain) for known in (seat.address, *seat.also))
    ]
    return sorted(found, key=lambda name: not same_address(seats[name].address or "", address))


def guests(invitation: Invitation) -> dict[str, Seat]:
    """By address. They too are known by address and key."""
    return {address: Seat(key=guest["key"], address=address) for address, guest in invitation.guests.items()}


def has_link(invitation: Invitation, mail: Mail) -> bool:
    return bool(invitation.secret and keys.has_invitation(f"{mail.subject}\n{mail.text}", invitation.secret))


def _untagged(address: str) -> str:
    return re.sub(r"(?<=.)\+[^@]*@", "@", address, count=1)


def given_away(seats: Mapping[str, Seat], mail: Mail) -> list[str]:
    """The seats that a reader of this mail could write for: by a key, in a link too, or by a stamp."""
    found = [key for text in texts_of(mail) for key in keys.find(text)]
    return list(dict.fromkeys([*key_owners(seats, list(dict.fromkeys(found))[:_MOST_KEYS]), *_stamped(seats, mail)]))


def _stamped(seats: Mapping[str, Seat], mail: Mail) -> list[str]:
    answered = stamps.stamps(mail.references)[:_MOST_KEYS]
    return [name for stamp in answered if stamp.seal for name, seat in seats.items() if stamp.proves(seat.key)]


def vouched_for(seats: Mapping[str, Seat], mail: Mail) -> list[str]:
    """The seats whose key the mail has. With no key at all, it may answer a mail that only one seat has had."""
    if given := keys_in(mail):
        return key_owners(seats, given)
    # A quote that was cut short may end inside the key.
    lines = _KEY_LINE.findall(mail.text)
    return [name for name in _stamped(seats, mail) if all(seats[name].key.startswith(line.lower()) for line in lines)]
