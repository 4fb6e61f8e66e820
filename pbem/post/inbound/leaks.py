"""A key that others have seen is replaced. No warning keeps people from pressing Reply All."""

from collections.abc import Iterator
from datetime import datetime

from engine.words import phrase, say, together
from pbem.mail.incoming import Mail
from pbem.post.inbound import limits, senders
from pbem.post.inbound.senders import FORGED, Guest, Person, Sender
from pbem.referee import consents, seats
from pbem.referee.books.roster import MODERATOR, Seat
from pbem.referee.table import Table

NEW_KEY = phrase("You have a new key")
_COPIED = phrase("A mail with your key also went to other addresses, so that key is replaced.")
_FORGED = phrase("Someone else may have your key, so it is replaced.")
_EFFECT = phrase("Answer this mail or a later one: the earlier ones, and their buttons, hold the old key.")


def seen_by_others(table: Table, mail: Mail, sender: Sender, referee: str) -> dict[str, str]:
    """By person: why their key is no secret any more."""
    owners = [] if mail.kind == "bounce" else senders.given_away(table.roster.people, mail)
    reasons = {owner: _COPIED for owner in owners if any(_witnesses(table, mail, owner, referee))}
    if isinstance(sender, Guest) and MODERATOR in owners:  # the mail with the link has been forwarded
        reasons[MODERATOR] = _COPIED
    if isinstance(sender, Person) and sender.doubt == FORGED and sender.seat in owners:
        reasons[sender.seat] = _FORGED
    return reasons


def _witnesses(table: Table, mail: Mail, owner: str, referee: str) -> Iterator[str]:
    """An unknown sender may be the owner, who is asked. One unknown recipient may be us, unless it is a list."""
    people = table.roster.people | {"": Seat(address=referee)}
    holders = {address: senders.at_address(people, address) for address in (mail.sender, *mail.recipients)}
    yield from (address for address, known in holders.items() if known and not {owner, ""} & {*known})
    unknown = [address for address, known in holders.items() if not known and address != mail.sender]
    is_to_us = any("" in known for known in holders.values())
    yield from unknown if is_to_us or mail.listed else unknown[1:]


def replace_keys(table: Table, mail: Mail, reasons: dict[str, str], now: datetime) -> None:
    for person, reason in reasons.items():
        seats.replace_key(table, person, is_unasked=True)
        if reason == _FORGED:
            table.roster.challenges[person] = table.mailroom.serial
        _tell(table, mail, person, together([say(reason), say(_EFFECT)]), now)
    if reasons:
        consents.settle(table)


def _tell(table: Table, mail: Mail, person: str, text: str, now: datetime) -> None:
    """In one mail. A program that answers each of ours, with a copy to others, must not go on for ever."""
    reader = None if person == MODERATOR else person
    answers = (one for one in table.mailroom.letters if (one["to"], one.get("answers")) == (reader, mail.message_id))
    if answer := next(answers, None):
        answer["notes"].append(text)
    elif limits.count(table, now, "new key", reader) <= limits.DAILY_CAP:
        table.tell(reader, say(NEW_KEY), text)
    else:
        return
    if not answer or (answer["kind"] == "answer" and "question" not in answer):  # which a report can carry
        seats.send_buttons(table, person)
