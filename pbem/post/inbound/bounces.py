"""Mail of ours that has come back."""

from datetime import datetime

from pbem import keys
from pbem.mail.incoming import Mail
from pbem.mail.refusals import is_full_mailbox, tells_of_limit
from pbem.post.inbound import limits
from pbem.post.inbound.senders import Bounce
from pbem.referee import guidance, timekeeper
from pbem.referee.books.mailroom import notice
from pbem.referee.table import Table
from pbem.storage import outbox


def note(table: Table, mail: Mail, bounce: Bounce, moderator: str | None, now: datetime) -> str:
    if _is_guests(table, mail, bounce) and (mail.bad_address or is_full_mailbox(mail.bounce_status)):
        return "a bounce from someone who has sent the link to sign up"
    if not mail.bad_address:
        return _send_again(table, mail, bounce, now)
    if bounce.is_moderators:
        table.mailroom.note_bounce(moderator)
        return "a bounce from the moderator"
    who = ", ".join(f"{table.settings.show(seat)} ({table.roster.address(seat)})" for seat in bounce.seats)
    who = who or ", ".join(mail.bounced)[:200] or "an address that the bounce does not name"
    said = f" The server said: {keys.scrub(status)[:200]}" if (status := mail.bounce_status) else ""
    letter = notice(None, "A mail bounced", f"It was for {who}.{said}")
    for seat in bounce.seats:
        timekeeper.unreachable(table, seat, "mail to them has bounced")
        guidance.add_ways_to_reach(table, seat, letter)
    limits.notify(table, now, f"bounce {bounce.seats}", letter)
    return f"a bounce from {who}"


def _is_guests(table: Table, mail: Mail, bounce: Bounce) -> bool:
    """Anyone can give a wrong address, which is no trouble of the moderator's."""
    returned = (table.mailroom.unsent[name] for name in _returned(table, mail, bounce) if bounce.serial)
    is_named = any(address.lower() in table.invitation.guests for address in mail.bounced)
    is_known = is_named or any(letter["kind"] == "guest" for letters in returned for letter in letters)
    return is_known and not (bounce.seats or bounce.is_moderators)


def _send_again(table: Table, mail: Mail, bounce: Bounce, now: datetime) -> str:
    cause, seats = keys.scrub(mail.bounce_status), list(bounce.seats)
    for name in _returned(table, mail, bounce):
        reader = outbox.kind_and_seat(name)[1]
        table.mailroom.write_again(name)
        table.mailroom.note_return(reader, outbox.serial(name) or 0, cause, now)
        seats += [table.settings.players[reader - 1]] if reader else []
    if any(map(table.on_turn, seats)):
        table.mailroom.withdraw(table.store, list(filter(outbox.is_about_a_position, timekeeper.unsent(table))))
        timekeeper.restart(table)  # the time starts with the mail that goes through
    _tell_moderator(table, list(dict.fromkeys(seats)), cause, now)
    return f"a mail has been returned, and is sent again: {cause}"


def _returned(table: Table, mail: Mail, bounce: Bounce) -> list[str]:
    """Its name in the outbox. A notice that does not say is taken to be of the last mail to anyone it may concern."""
    names = sorted(table.mailroom.unsent.keys() - outbox.waiting(table.store))
    if bounce.serial:
        return [name for name in names if outbox.serial(name) == bounce.serial]
    last = {outbox.kind_and_seat(name)[1]: name for name in names}
    awaited = filter(table.on_turn, table.settings.players)
    seats = bounce.seats if mail.bounced else awaited
    return [last[number] for number in map(table.number, seats) if number in last]


def _tell_moderator(table: Table, seats: list[str], cause: str, now: datetime) -> None:
    """Once a day for a cause, since this notice may well come back too."""
    remedy = "It is sent again until it goes through, and costs no player any time."
    is_full = is_full_mailbox(cause)
    subject = "A mail bounced" if is_full else "The server has held up a mail"
    letter = notice(None, subject, f"The server said: {cause}", remedy)
    for seat in seats if is_full or not tells_of_limit(cause) else ():
        letter["notes"].append(f"It was for {table.settings.show(seat)} ({table.roster.address(seat)}).")
        if is_full:
            guidance.add_ways_to_reach(table, seat, letter)
    limits.notify(table, now, f"returned {cause[:12]}", letter, most=1)
