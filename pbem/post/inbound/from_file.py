"""An order file in inbox/. It is the moderator's, as one given to `pbem turn` is, and needs no key."""

from engine.words import say
from pbem import keys
from pbem.errors import Refused
from pbem.referee import acts, order_files
from pbem.referee.books.mailroom import notice, refusal
from pbem.referee.receipts import tell_story
from pbem.referee.table import Table
from pbem.replies.forms import form_fields


def take(table: Table, content: bytes) -> Refused | None:
    """Nobody sees a command's output here, so the player that a document names is told what became of it."""
    for act in order_files.acts_in(table, content):
        [result] = acts.apply_each(table, [act], keep_going=False)
        if isinstance(result, Refused):
            seat = _named_in(table, content) if isinstance(act, Refused) else act.seat
            faults = (keys.scrub(fault.told) for fault in result.faults)
            table.write_to(refusal(seat, say("It came in a file from the moderator, and was not applied."), *faults))
            return result
        if result.act.trial or not result.for_another:
            letter = notice(result.act.seat, say("Checked") if result.act.trial else say("Accepted"))
            tell_story(letter, result, table.settings)
            table.write_to(letter | {"kind": "answer"})
    return None


def _named_in(table: Table, content: bytes) -> str:
    """The seat of a file that cannot be read, if it is plainly one player's. No mail goes to the seat ""."""
    text = content.decode(errors="replace")
    return "" if "\n---" in text else table.settings.spellings.get(form_fields(text).get("player", ""), "")
