"""An order file in inbox/. It is the moderator's, as one given to `pbem turn` is, and needs no key."""

from engine.words import say
from pbem import keys
from pbem.errors import Refused
from pbem.notation import Sheet
from pbem.referee import acts, order_files
from pbem.referee.books.mailroom import Letter
from pbem.referee.receipts import Receipt, tell_story
from pbem.referee.table import Table
from pbem.replies.forms import form_fields
from pbem.requests import Actor, act_of


def take(table: Table, content: bytes) -> Refused | None:
    """Nobody sees a command's output here, so the player that a document names is told what became of it."""
    for document in order_files.documents(table, content):
        try:
            if isinstance(document, Refused):
                raise document
            receipt = acts.apply(table, act_of(Actor.MODERATOR, document.data, line=document.line))
        except Refused as refusal:
            seat = document.data.get("player", "") if isinstance(document, Sheet) else _named_in(table, content)
            notes = [
                say("It came in a file from the moderator, and was not applied."),
                *(keys.scrub(fault.told) for fault in refusal.faults),
            ]
            table.write_to(Letter(to=seat, kind="refusal", subject=say("Refused"), notes=notes))
            return refusal
        if receipt.act.trial or not receipt.for_another:
            _answer(table, receipt)
    return None


def _answer(table: Table, receipt: Receipt) -> None:
    subject = say("Checked") if receipt.act.trial else say("Accepted")
    letter = Letter(to=receipt.act.seat, kind="answer", subject=subject, notes=[])
    tell_story(letter, receipt, table.settings)
    table.write_to(letter)


def _named_in(table: Table, content: bytes) -> str:
    """The seat of a file that cannot be read, if it is plainly one player's. No mail goes to the seat ""."""
    text = content.decode(errors="replace")
    return "" if "\n---" in text else table.settings.spellings.get(form_fields(text).get("player", ""), "")
