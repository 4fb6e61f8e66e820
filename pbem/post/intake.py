"""One mail or order file arrives: check who sent it, play it, and leave the answer."""

from collections.abc import Iterable
from datetime import datetime

from pbem import referee
from pbem.errors import Refused
from pbem.folder import saves
from pbem.folder.private import Letter
from pbem.mail.incoming import Mail
from pbem.post import sorting
from pbem.post.choosing import Document, Reading
from pbem.reading import Sheet
from pbem.table import Table

DAILY_CAP = 3
_NO_ORDERS = (
    "Your mail held no orders, so nothing was played. To give some, type them as the first paragraph of a reply, "
    "or change the form in the quote. To send a form's orders as they stand, type them, or just `pass`."
)


def source_of(mail: Mail) -> str:
    return mail.source[:16]


def take_mail(table: Table, mail: Mail, too_big: bool, now: datetime) -> str:
    """Returns what became of it, for the log."""
    if source_of(mail) in table.ledger.seen:
        return "seen before"
    table.ledger.seen.append(source_of(mail))
    if mail.kind == "automatic":
        return "automatic, so not answered"
    if mail.kind == "bounce":
        return _bounce(table, mail, now)
    senders = sorting.at_address(table.seats, mail.sender)
    owners = sorting.key_owners(table.seats, sorting.keys_in(mail))
    if seat := next((owner for owner in owners if owner in senders), None):
        return _play_mail(table, seat, mail, now)
    for owner in owners[:1]:
        text = (
            f"A mail with your key came from {mail.sender[:100] or 'no single address'}, so nothing was applied. "
            f"Orders must come from {table.address(owner)}. If it was not you, reply with `new_key: true`."
        )
        _warn(table, now, Letter(to=owner, kind="refusal", subject="Your key came from another address", notes=[text]))
    for sender in senders[:1]:
        fault = "is over 30 MB, which is the limit" if too_big else "has no key, or a wrong one"
        text = f"A mail from your address {fault}, so nothing was applied. Reply to this mail with your orders."
        _warn(table, now, _letter(sender, "refusal", "Your mail was refused", [text], mail))
    return "too big" if too_big else "a key from another address" if owners else "no key" if senders else "a stranger's"


def _letter(seat: str, kind: str, subject: str, notes: list[str], mail: Mail | None) -> Letter:
    letter = Letter(to=seat, kind=kind, subject=subject, notes=notes)
    if mail:
        letter["answers"] = mail.message_id
    return letter


def _warn(table: Table, now: datetime, letter: Letter, reason: str = "unchecked") -> None:
    """Anyone can cause these, so each player gets only so many a day."""
    ledger, today = table.ledger, now.date().isoformat()
    ledger.capped = {key: count for key, count in ledger.capped.items() if key.startswith(today)}
    key = f"{today} {reason} {letter['to']}"
    if ledger.capped.get(key, 0) < DAILY_CAP:
        ledger.capped[key] = ledger.capped.get(key, 0) + 1
        table.write_to(letter)


def _bounce(table: Table, mail: Mail, now: datetime) -> str:
    seats = [seat for address in mail.bounced for seat in sorting.at_address(table.seats, address)]
    who = ", ".join(f"{table.settings.show(seat)} ({table.address(seat)})" for seat in seats)
    who = who or ", ".join(mail.bounced)[:200] or "an address that the bounce does not name"
    text = f"A mail to {who} came back. `pbem player {table.store.path} NAME --address ADDRESS` sets another address."
    _warn(table, now, Letter(to=None, kind="notice", subject="A mail bounced", notes=[text]), f"bounce {seats}")
    return f"a bounce from {who}"


def _play_mail(table: Table, seat: str, mail: Mail, now: datetime) -> str:
    read = Reading(table, seat, mail)
    if not (documents := list(read.documents())):
        _warn(table, now, _letter(seat, "notice", "Nothing was played", [_NO_ORDERS], mail), "empty")
        return "no orders"
    letter = _letter(seat, "answer", "", [], mail)
    refusal = _play(table, documents, source_of(mail), letter)
    letter["notes"] += read.remarks()
    table.write_to(letter)
    return f"refused: {refusal}" if refusal else "accepted"


def take_file(table: Table, content: bytes) -> Refused | None:
    """A file from the moderator needs no key. Each player that it names gets an answer."""
    source = saves.digest(content.hex())
    letters: dict[str, Letter] = {}
    refusal = None
    for document in referee.documents(table, content):
        if isinstance(document, Refused):
            refusal = document
        else:
            seat = document.data["player"]
            letter = letters.setdefault(seat, _letter(seat, "answer", "", [], None))
            refusal = _play(table, [document], source, letter)
        if refusal:
            break
    for letter in letters.values():
        table.write_to(letter)
    return refusal


def _play(table: Table, documents: Iterable[Document], source: str, answer: Letter) -> Refused | None:
    """Up to the first refusal, writing the answer as it goes."""
    queue = list(documents)
    for number, document in enumerate(queue, 1):
        try:
            if isinstance(document, Refused):
                raise document
            receipt = referee.submit(table, document, source)
        except Refused as refusal:
            _refuse(table, answer, document, refusal, unread=len(queue) - number)
            return refusal
        own = [notice for notice in receipt.notices if notice.player == receipt.player]
        referee.pass_on(table, (notice for notice in receipt.notices if notice not in own))
        answer["subject"] = "Your check" if receipt.trial else "Accepted"
        answer["notes"] += ["\n".join(referee.account(table, receipt)), *(notice.text for notice in own)]
        if receipt.trial:
            _offer_again(table, answer, document)
    return None


def _refuse(table: Table, answer: Letter, document: Document, refusal: Refused, unread: int) -> None:
    earlier = bool(answer["notes"])
    answer["kind"], answer["subject"] = "refusal", "Refused in part" if earlier else "Refused"
    outcome = "What came before it stands." if earlier else "Nothing was applied."
    answer["notes"] += [str(refusal), outcome + " What came after it was not read." * bool(unread)]
    if isinstance(document, Sheet):
        _offer_again(table, answer, document)


def _offer_again(table: Table, answer: Letter, sheet: Sheet) -> None:
    """Put the player's own orders in the answer's form, if they are for the position now."""
    data, now = sheet.data, {"turn": table.state.turn + 1, "position": table.position, "player": answer["to"]}
    if data.get("orders") and all(data.get(key, value) == value for key, value in now.items()):
        answer["orders"], answer["position"] = data["orders"], table.position
