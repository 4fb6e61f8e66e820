"""Mail from someone who has no seat, or does not prove it. Anyone can cause these answers, so a day has few."""

from datetime import datetime

from engine.words import phrase, say, together
from pbem.language import reader
from pbem.mail.addresses import is_address
from pbem.mail.incoming import Mail
from pbem.post.inbound import leaks, limits, senders, sent
from pbem.post.inbound.senders import Guest, Unproven
from pbem.referee import acts
from pbem.referee.books.mailroom import Letter, notice, refusal
from pbem.referee.books.roster import MODERATOR
from pbem.referee.table import Table
from pbem.requests import Act, Actor, SignUp

_TOO_BIG = phrase("A mail from your address is over the limit of 30 MB, so nothing was applied.")
_NO_KEY = phrase("A mail from your address has no key, or a wrong or old one, so nothing was applied.")
UNCONFIRMED = 20  # answers a day, to all addresses together


def warn(table: Table, mail: Mail, sender: Unproven, now: datetime) -> str:
    """The holder of the address, and the owner of the key."""
    if sender.key_owner:
        letter = _misplaced_key(table, sender.key_owner, mail.sender, is_known=bool(sender.at_address))
        limits.answer(table, now, "unchecked", letter)
    if sender.at_address:
        text = together([say(_TOO_BIG if mail.too_big else _NO_KEY), say("Send it again as a reply to this one.")])
        limits.answer(table, now, "unchecked", refusal(sender.at_address, text) | {"answers": mail.message_id})
    if mail.too_big:
        return "too big"
    return "a key from another address" if sender.key_owner else "no key" if sender.at_address else "a stranger's"


def tell_of_fault(table: Table, mail: Mail, cause: str, now: datetime) -> None:
    """Of pbem's own, which may have come before it knew the sender."""
    text = f"It is from {mail.sender or 'nobody'}. {cause}"
    limits.notify(table, now, "fault", notice(None, "A mail could not be read", text))
    for seat in senders.at_address(table.roster.seats, mail.sender)[:1] if mail.kind == "person" else ():
        text = say("The referee failed on your mail, so nothing was applied. The moderator has been told.")
        limits.notify(table, now, "fault", refusal(seat, text) | {"answers": mail.message_id})


def _misplaced_key(table: Table, owner: str, sender: str, is_known: bool) -> Letter:
    """To the key's owner, who may approve an address that is nobody else's. One that is has seen the key."""
    came = say("A mail with your key came from {address}, so nothing was applied.", address=sender[:100] or "?")
    if is_known:
        return notice(owner, say(leaks.NEW_KEY), came)
    if owner == MODERATOR or not is_address(sender) or len(sender) > 100:
        return refusal(owner, came, say("If that mail was not yours, reply `new key`."))
    choice = say(
        "If it was yours, reply `yes` from {address}, and you may then write from both. "
        "If not, reply `no`, and you get a new key.",
        address=table.roster.address(owner),
    )
    question = {"position": None, "reading": {"player": owner, "approve": sender}, "otherwise": {"new_key": True}}
    return refusal(owner, came, choice) | {"question": question}


def hear_guest(table: Table, mail: Mail, sender: Guest, now: datetime) -> str:
    """Someone who has the link to sign up. Returns what became of the mail, for the log."""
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
