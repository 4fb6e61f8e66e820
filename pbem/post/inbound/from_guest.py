"""Mail from someone who has the link to sign up. Anyone in a club's chat can cause these answers, so a day has few."""

from datetime import datetime

from pbem.language import reader
from pbem.mail.incoming import Mail
from pbem.post.inbound import limits, sent
from pbem.post.inbound.senders import Guest
from pbem.referee import acts
from pbem.referee.table import Table
from pbem.requests import Act, Actor, SignUp

UNCONFIRMED = 20  # answers a day, to all addresses together


def take(table: Table, mail: Mail, sender: Guest, now: datetime) -> str:
    """Returns what became of it, for the log."""
    if not _is_allowed(table, sender, now):
        return "a sign-up, over the day's limit"
    typed = sent.added_by_guest(table, mail, sender.answered) if sender.is_proven else ""
    request = SignUp(sender.address, mail.sender_name, reader.yes_or_no(typed, table.state, mail.sender_name))
    receipt = acts.apply(table, Act(Actor.GUEST, [request], message_id=mail.message_id, now=now))
    return f"a sign-up: {receipt.notes[0].lower()}"


def _is_allowed(table: Table, sender: Guest, now: datetime) -> bool:
    if sender.is_proven:
        return limits.count(table, now, "guest", sender.address) <= limits.MESSAGES
    is_within_own = limits.count(table, now, "link", sender.address) <= limits.DAILY_CAP
    return is_within_own and limits.count(table, now, "link", None) <= UNCONFIRMED
