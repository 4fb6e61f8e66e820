"""Which game a mail in the common mailbox is for, and who sent it."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from pbem import keys, reading
from pbem.cron import marks
from pbem.errors import Refused
from pbem.folder import game_file, private
from pbem.folder.private import Seat
from pbem.folder.store import Store
from pbem.mail.incoming import Mail
from pbem.referee.submitting import is_named
from pbem.replies.reply import form_fields

_MOST_KEYS = 50
# A quoted link that nobody tapped does not stand in for the key of the form beside it.
_KEY_IN_LINK = re.compile(r"key%3A%20\w+", re.IGNORECASE)


class Label(NamedTuple):
    """What is needed to recognise one game's mail."""

    path: Path
    name: str
    mark: str
    cloned: bool
    seats: Mapping[str, Seat]

    @classmethod
    def read(cls, path: Path) -> "Label":
        store = Store(path)
        settings, _ = game_file.read_or_last_good(store)
        ledger = private.read(store, private.LEDGER)
        return cls(path, settings.name, ledger.get("mark", ""), ledger.get("cloned", False), private.read_seats(store))


def _texts(mail: Mail) -> list[str]:
    """Attachments first, as for orders."""
    texts = []
    for content in mail.attachments:
        try:
            texts.append(reading.decode(content))
        except Refused:
            continue
    return [*texts, mail.text]


def keys_in(mail: Mail) -> list[str]:
    found = (key for text in _texts(mail) for key in keys.find(_KEY_IN_LINK.sub("", text)))
    return list(dict.fromkeys(found))[:_MOST_KEYS]


def key_owners(seats: Mapping[str, Seat], given: Sequence[str]) -> list[str]:
    return [name for key in given for name, seat in seats.items() if keys.same(key, seat.key)]


def at_address(seats: Mapping[str, Seat], address: str) -> list[str]:
    return [name for name, seat in seats.items() if seat.address and seat.address.lower() == address.lower()]


def game_for(mail: Mail, labels: Sequence[Label]) -> Label | None:
    """None leaves the mail on the server, for a pass that has its game."""
    given, stamped = keys_in(mail), {stamp.game for stamp in marks.stamps(mail.references)}
    name = next((fields["game"] for fields in map(form_fields, _texts(mail)) if "game" in fields), None)
    subject = mail.subject.casefold()
    named = [one for one in labels if (is_named(one.name, name) if name else marks.names(subject, one.name))]
    # Two games may have one name, and a game may be renamed.
    among = named or labels
    if found := [one for one in among if key_owners(one.seats, given)] or [one for one in among if one.mark in stamped]:
        return found[0]
    people = mail.bounced if mail.kind == "bounce" else (mail.sender,)
    known = [one for one in among if any(at_address(one.seats, address) for address in people)]
    if stamped:
        # It answers some other game, unless ours is a clone, which has a new mark.
        return next((one for one in known if named and one.cloned), None)
    if named:
        return (known or named)[0]
    if name or "[" in subject:
        return None
    words = subject.replace(":", " ").split()
    # With no name and no key it can play in no game, so any game that knows the sender may say so.
    return next(iter([one for one in known if one.name.casefold() in words] or ([] if given else known)), None)
