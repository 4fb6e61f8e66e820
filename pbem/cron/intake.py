"""One mail or order file arrives: check who sent it, play it, and leave the answer."""

from collections.abc import Callable, Iterable
from datetime import datetime

from pbem import keys
from pbem.cron import sorting
from pbem.cron.choosing import Document, Reading
from pbem.cron.wording import account, readdress
from pbem.errors import Refused
from pbem.folder import saves
from pbem.folder.private import Letter
from pbem.mail.incoming import Mail
from pbem.reading import Sheet
from pbem.referee import submitting
from pbem.referee.table import Table
from pbem.replies.reply import form_fields
from pbem.report.text import clipped, one_line

DAILY_CAP = 3
_EXAMPLES = {
    "bid": "`bid 45` or `pass`",
    "stock": "`buy JHA`, `found JHA 70 ABC` or `pass`",
    "operate": "`lay F10 57 1`, `run` or `buy train 2`",
}
_NOBODY_READS = (
    "Your words were not passed on. To speak to the table, begin with `message: `. "
    "To have a turn taken back, write to the moderator."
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
            f"Orders count only from {table.address(owner)}. If that mail was not yours, reply with `new_key: true`."
        )
        _warn(table, now, Letter(to=owner, kind="refusal", subject="Refused", notes=[text]))
    for sender in senders[:1]:
        fault = "is over the limit of 30 MB" if too_big else "has no key, or a wrong or old one"
        text = f"A mail from your address {fault}, so nothing was applied. Reply to this one, and keep the quote."
        _warn(table, now, _letter(sender, "refusal", "Refused", [text], mail))
    return "too big" if too_big else "a key from another address" if owners else "no key" if senders else "a stranger's"


def give_up(table: Table, mail: Mail, cause: str, now: datetime) -> None:
    """On a mail that pbem itself has failed on."""
    table.ledger.seen.append(source_of(mail))
    text = f"It is from {mail.sender or 'nobody'}. {cause}"
    _warn(table, now, Letter(to=None, kind="notice", subject="A mail could not be read", notes=[text]), "fault")
    for seat in sorting.at_address(table.seats, mail.sender)[:1] if mail.kind == "person" else ():
        text = "The referee failed on your mail, so nothing was applied. The moderator has been told."
        _warn(table, now, _letter(seat, "refusal", "Refused", [text], mail))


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
    notes = [f"It was for {who}.", *(f"To set another address:\n{readdress(table, seat)}" for seat in seats)]
    _warn(table, now, Letter(to=None, kind="notice", subject="A mail bounced", notes=notes), f"bounce {seats}")
    return f"a bounce from {who}"


def _awaited(table: Table, seat: str | None) -> str | None:
    """The kind of turn that the game wants from this seat, if any."""
    waiting = table.state.waiting
    return waiting.kind if waiting and waiting.player == seat else None


def _no_orders(table: Table, seat: str) -> list[str]:
    if not (kind := _awaited(table, seat)):
        return ["Your mail held no orders.", _NOBODY_READS]
    example = f", such as {_EXAMPLES[kind]}" if kind in _EXAMPLES else ""
    how = (
        "Your mail held no orders that the referee knows, and it is still your turn. Start a reply with the bare "
        f"orders, one to a line{example}. Or change the form in the quote: unchanged, it does not count."
    )
    return [how, _NOBODY_READS]


def _play_mail(table: Table, seat: str, mail: Mail, now: datetime) -> str:
    read = Reading(table, seat, mail)
    if not (documents := list(read.documents())):
        _warn(table, now, _letter(seat, "notice", "Nothing was played", _no_orders(table, seat), mail), "empty")
        return "no orders"
    letter = _letter(seat, "answer", "", [], mail)
    refusal = _play(table, documents, source_of(mail), letter, read.line)
    letter["notes"] += read.remarks()
    table.write_to(letter)
    return f"refused: {refusal}" if refusal else "accepted"


def take_file(table: Table, content: bytes) -> Refused | None:
    """A file from the moderator needs no key. Each player that it names gets an answer."""
    source = saves.digest(content.hex())
    letters: dict[str, Letter] = {}
    refusal = None
    for document in submitting.documents(table, content):
        seat = document.data["player"] if isinstance(document, Sheet) else _named_in(table, content)
        letter = letters.setdefault(seat, _letter(seat, "answer", "", [], None))
        refusal = _play(table, [document], source, letter, lambda _: "")
        if refusal:
            break
    for letter in letters.values():
        table.write_to(letter)
    return refusal


def _named_in(table: Table, content: bytes) -> str:
    """The seat of a file that cannot be read, if it is plainly one player's. No mail goes to the seat ""."""
    text = content.decode(errors="replace")
    return "" if "\n---" in text else table.settings.spellings.get(form_fields(text).get("player", ""), "")


def _play(
    table: Table, documents: Iterable[Document], source: str, answer: Letter, line: Callable[[int], str]
) -> Refused | None:
    """Up to the first refusal, writing the answer as it goes. `line` gives a line of what was sent."""
    queue = list(documents)
    for number, document in enumerate(queue, 1):
        try:
            if isinstance(document, Refused):
                raise document
            receipt = submitting.submit(table, document, source)
        except Refused as refusal:
            _refuse(table, answer, document, _with_lines(refusal, line), unread=len(queue) - number)
            return refusal
        own = [notice for notice in receipt.notices if notice.player == receipt.player]
        submitting.pass_on(table, (notice for notice in receipt.notices if notice not in own))
        answer["subject"] = "Accepted" if not receipt.trial or answer["subject"] == "Accepted" else "Checked"
        answer["notes"].append(account(table, receipt))
        if (message := document.data.get("message")) and "orders" not in document.data:
            answer["notes"].append(submitting.as_quote(keys.scrub(message)))
        answer["notes"] += (notice.text for notice in own)
        if receipt.trial:
            _offer_again(table, answer, document)
    return None


def _with_lines(refusal: Refused, line: Callable[[int], str]) -> str:
    said = []
    for fault in refusal.faults:
        written = clipped(one_line(keys.scrub(line(fault.line))), 60) if fault.line else ""
        said += [keys.scrub(str(fault)), *[f"  You wrote: {written}"] * bool(written)]
    return "\n".join(said)


def _refuse(table: Table, answer: Letter, document: Document, why: str, unread: int) -> None:
    earlier = answer["subject"] == "Accepted"
    answer["kind"], answer["subject"] = "refusal", "Refused in part" if earlier else "Refused"
    outcome = "What came before it stands." if earlier else "Nothing was applied."
    outcome += " What came after it was not read." * bool(unread)
    is_turn = isinstance(document, Refused) or "orders" in document.data
    if is_turn and _awaited(table, answer["to"]) in ("stock", "operate"):
        # Told to add a train, a player would send that line alone, and lose the rest of the turn.
        outcome += " Send the whole turn again, not only the line that you add or change."
    answer["notes"] += [why, outcome]
    if isinstance(document, Sheet):
        _offer_again(table, answer, document)


def _offer_again(table: Table, answer: Letter, sheet: Sheet) -> None:
    """Put the player's own orders in the answer's form, if they are for the position now."""
    data, now = sheet.data, {"turn": table.state.turn + 1, "position": table.position, "player": answer["to"]}
    if data.get("orders") and all(data.get(key, value) == value for key, value in now.items()):
        answer["orders"], answer["position"] = data["orders"], table.position
