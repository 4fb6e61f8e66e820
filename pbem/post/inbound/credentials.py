"""The addresses, keys and stamps that a mail shows, and whose they are."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from pbem import keys, notation
from pbem.errors import Refused
from pbem.mail import stamps
from pbem.mail.addresses import same_address
from pbem.mail.incoming import Mail
from pbem.referee.books.roster import Invitation, Seat

_MOST_KEYS = 50
# A quoted link that nobody tapped does not stand in for the key of the form beside it.
_KEY_IN_LINK = re.compile(r"key%3A%20\w+", re.IGNORECASE)
_KEY_LINE = re.compile(r"^[> \t]{0,20}key: *(\S+)", re.MULTILINE)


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
