"""Mail of ours that has come back."""

from datetime import datetime

from pbem import keys
from pbem.mail import stamps
from pbem.mail.addresses import same_address, split_address
from pbem.mail.incoming import Mail
from pbem.mail.refusals import is_full_mailbox, tells_of_limit
from pbem.post.inbound import limits, senders
from pbem.referee import guidance, timekeeper
from pbem.referee.books.mailroom import notice
from pbem.referee.table import Table
from pbem.storage import outbox


def is_moderators(mail: Mail, moderator: str | None) -> bool:
    """A moderator who also plays gets mail with a turn in its stamp."""
    address = split_address(moderator or "")[1]
    is_players = any(stamp.turn for stamp in stamps.stamps(mail.references)[:1])
    return not is_players and any(same_address(address, one) for one in mail.bounced)


def note(table: Table, mail: Mail, moderator: str | None, now: datetime) -> str:
    """Returns what became of it, for the log."""
    stamp, cause = stamps.answered(table.mailroom.mark, mail.references, mail.text), keys.scrub(mail.bounce_status)
    if (is_own := is_moderators(mail, moderator)) and mail.bad_address:
        table.mailroom.bounced = moderator
        return "a bounce from the moderator"
    serial = stamp.serial if stamp else None
    seats = [] if is_own else _readers(table, mail, serial)
    returned = _returned(table, mail, seats, serial)
    if not seats and _is_guests(table, mail, returned) and (mail.bad_address or is_full_mailbox(cause)):
        return "a bounce from someone who has sent the link to sign up"
    if not mail.bad_address:
        _tell_moderator(table, _send_again(table, returned, seats, cause, now), cause, now)
        return f"a mail has been returned, and is sent again: {cause}"
    who = _in_words(table, seats) or ", ".join(mail.bounced)[:200] or "an address that the bounce does not name"
    letter = notice(None, "A mail bounced", f"It was for {who}." + (f" The server said: {cause}" if cause else ""))
    for seat in seats:
        timekeeper.unreachable(table, seat, "mail to them has bounced")
        guidance.add_ways_to_reach(table, seat, letter)
    limits.notify(table, now, f"bounce {seats}", letter)
    return f"a bounce from {who}"


def _readers(table: Table, mail: Mail, serial: int | None) -> list[str]:
    """It may name another address than ours, if the player's mail is forwarded."""
    seats = [seat for address in mail.bounced for seat in senders.at_address(table.roster.seats, address)]
    if serial and table.clock.wait and table.state.waiting and table.clock.wait.get("mail") == serial:
        seats.append(table.state.waiting.player)
    return list(dict.fromkeys(seats))


def _returned(table: Table, mail: Mail, seats: list[str], serial: int | None) -> list[str]:
    """Its name in the outbox. A notice that does not say is taken to be of the last mail to anyone it may concern."""
    names = sorted(table.mailroom.unsent.keys() - outbox.waiting(table.store))
    if serial:
        return [name for name in names if outbox.serial(name) == serial]
    last = {outbox.kind_and_seat(name)[1]: name for name in names}
    concerned = seats if mail.bounced else filter(table.on_turn, table.settings.players)
    return [last[number] for number in map(table.number, concerned) if number in last]


def _is_guests(table: Table, mail: Mail, returned: list[str]) -> bool:
    """Anyone can give a wrong address, which is no trouble of the moderator's."""
    is_named = any(address in table.invitation.guests for address in mail.bounced)
    return is_named or any(letter["kind"] == "guest" for name in returned for letter in table.mailroom.unsent[name])


def _send_again(table: Table, returned: list[str], named: list[str], cause: str, now: datetime) -> list[str]:
    """Returns the seats that it concerns."""
    seats = list(named)
    for name in returned:
        reader = outbox.kind_and_seat(name)[1]
        table.mailroom.write_again(name)
        table.mailroom.note_return(reader, outbox.serial(name) or 0, cause, now)
        seats += [table.settings.players[reader - 1]] if reader else []
    if any(map(table.on_turn, seats)):
        table.mailroom.withdraw(table.store, list(filter(outbox.is_about_a_position, timekeeper.unsent(table))))
        timekeeper.restart(table)  # the time starts with the mail that goes through
    return list(dict.fromkeys(seats))


def _tell_moderator(table: Table, seats: list[str], cause: str, now: datetime) -> None:
    """Once a day for a cause, since this notice may well come back too. A sending limit is no player's doing."""
    remedy = "It is sent again until it goes through, and costs no player any time."
    subject = "A mail bounced" if is_full_mailbox(cause) else "The server has held up a mail"
    letter = notice(None, subject, f"The server said: {cause}", remedy)
    if seats and (is_full_mailbox(cause) or not tells_of_limit(cause)):
        letter["notes"].append(f"It was for {_in_words(table, seats)}.")
    limits.notify(table, now, f"returned {cause[:12]}", letter, most=1)


def _in_words(table: Table, seats: list[str]) -> str:
    return ", ".join(f"{table.settings.show(seat)} ({table.roster.address(seat)})" for seat in seats)
