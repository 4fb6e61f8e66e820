"""Which game a mail in the common mailbox is for."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from pbem.mail import stamps
from pbem.mail.incoming import Mail
from pbem.post.inbound.bounces import is_moderators
from pbem.post.inbound.senders import at_address, guests, has_link, key_owners, keys_in, texts_of
from pbem.referee.books.ledger import Ledger
from pbem.replies.forms import form_fields
from pbem.settings import is_named
from pbem.storage import game_file
from pbem.storage.store import Store


class Label:
    """What is needed to recognise one game's mail."""

    def __init__(self, path: Path) -> None:
        self.path, self.name = path, game_file.read_or_last_good(Store(path))[0].name
        ledger = Ledger.read(Store(path))
        self.mailroom, self.seats, self.invitation = ledger.mailroom, ledger.roster.people, ledger.invitation

    def knows(self, mail: Mail) -> bool:
        """Whether its sender is at the table, or whoever it says could not be reached."""
        people = mail.bounced if mail.kind == "bounce" else (mail.sender,)
        return any(at_address(self.seats, address) for address in people)


def game_for(mail: Mail, labels: Sequence[Label], moderator: str | None) -> Label | None:
    """None leaves the mail on the server, for a pass that has its game."""
    if label := _named(mail, labels):
        return label
    # The watchdog's mail names no game.
    return next(iter(labels), None) if is_moderators(mail, moderator) else None


def _named(mail: Mail, labels: Sequence[Label]) -> Label | None:
    name = next((fields["game"] for fields in map(form_fields, texts_of(mail)) if "game" in fields), None)
    named = [one for one in labels if (is_named(one.name, name) if name else stamps.names(mail.subject, one.name))]
    # Two games may have one name, and a game may be renamed.
    if proven := _proven(mail, named or labels):
        return proven
    knowing = [one for one in named or labels if one.knows(mail)]
    if stamps.stamps(mail.references):
        # It answers some other game, unless ours is a clone, which has a new mark.
        return next((one for one in knowing if named and one.mailroom.cloned), None)
    if named:
        return (knowing or named)[0]
    # With no name and no key a mail can play in no game, so any game that knows the sender may say so.
    return None if name or "[" in mail.subject or keys_in(mail) else next(iter(knowing), None)


def _proven(mail: Mail, labels: Sequence[Label]) -> Label | None:
    """The game whose key it has, or else whose mail it answers, or whose link it is."""
    given, answered = keys_in(mail), {stamp.game for stamp in stamps.stamps(mail.references)}
    keyed = (one for one in labels if key_owners({**one.seats, **guests(one.invitation)}, given))
    linked = (one for one in labels if has_link(one.invitation, mail))
    return next(chain(keyed, (one for one in labels if one.mailroom.mark in answered), linked), None)
