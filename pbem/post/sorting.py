"""Which game a mail in the common mailbox is for, and who sent it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from pbem import keys, reading
from pbem.errors import Refused
from pbem.folder import game_file, private
from pbem.folder.private import Seat
from pbem.folder.store import Store
from pbem.mail.incoming import Mail
from pbem.mail.replies import form_fields
from pbem.post import marks
from pbem.referee import is_named

_MOST_KEYS = 50


class Label(NamedTuple):
    """What is needed to recognise one game's mail."""

    path: Path
    name: str
    mark: str
    seats: Mapping[str, Seat]

    @classmethod
    def read(cls, path: Path) -> "Label":
        store = Store(path)
        settings, _ = game_file.read_or_last_good(store)
        return cls(path, settings.name, private.read(store, private.LEDGER).get("mark", ""), private.read_seats(store))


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
    return list(dict.fromkeys(key for text in _texts(mail) for key in keys.find(text)))[:_MOST_KEYS]


def key_owners(seats: Mapping[str, Seat], given: Sequence[str]) -> list[str]:
    return [name for key in given for name, seat in seats.items() if keys.same(key, seat.key)]


def at_address(seats: Mapping[str, Seat], address: str) -> list[str]:
    return [name for name, seat in seats.items() if seat.address and seat.address.lower() == address.lower()]


def game_for(mail: Mail, labels: Sequence[Label]) -> Label | None:
    """None leaves the mail on the server, for a pass that has its game."""
    given, stamped = keys_in(mail), {stamp.game for stamp in marks.stamps(mail.references)}
    name = next((fields["game"] for fields in map(form_fields, _texts(mail)) if "game" in fields), None)
    subject = mail.subject.casefold()
    named = [one for one in labels if (is_named(one.name, name) if name else marks.tag(one.name).casefold() in subject)]
    # Two games may have one name, and a game may be renamed.
    for among in (named, labels):
        if found := [one for one in among if key_owners(one.seats, given)] or [o for o in among if o.mark in stamped]:
            return found[0]
    if named or name or "[" in subject:
        # A reply to another game of this name is not ours. A clone has a new mark, so it knows its old mail by sender.
        known = [one for one in named if at_address(one.seats, mail.sender)]
        return next(iter(known if stamped else known or named), None)
    known = [one for one in labels if at_address(one.seats, mail.sender)]
    in_subject = [one for one in known if one.name.casefold() in subject.replace(":", " ").split()]
    candidates = in_subject or ([] if given or stamped else known)
    return candidates[0] if len(candidates) == 1 else None
