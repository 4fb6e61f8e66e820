"""What came of an act, as far as its actor may hear of it."""

from dataclasses import dataclass, field, replace
from typing import Any

from engine import Order, State
from engine.words import say, together
from pbem.referee.books.mailroom import Letter
from pbem.report import sentences
from pbem.requests import Act, Turn
from pbem.settings import Settings
from pbem.standing.instruction import Notice
from pbem.storage.history import Entry


@dataclass
class Receipt:
    act: Act  # with a yes replaced by what it stood for
    state: State  # afterwards
    for_another: bool = False  # the moderator has acted in a player's name
    entries: list[Entry] = field(default_factory=list)  # its turn, then those of standing orders and the computer
    notes: list[str] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)  # standing orders that stopped
    advice: dict[str, Any] | None = None  # the computer's document

    @property
    def orders(self) -> list[Order]:
        """Of its turn, as they were given, less any that were set aside."""
        given = next(request.orders for request in self.act.requests if isinstance(request, Turn))
        orders = list(reversed(given))
        for order in self.entries[0].get("set_aside", ()):
            if order in orders:
                orders.remove(order)
        return orders[::-1]


def lines(receipt: Receipt, settings: Settings) -> list[str]:
    """What was done, or would be, in plain text."""
    told = [*sentences.story(receipt.entries, settings), *receipt.notes]
    if receipt.act.trial:
        return [say("This is a check, and nothing was applied. It would go like this:"), *told]
    return told


def account(receipt: Receipt, settings: Settings) -> str:
    """For a mail. The table talk before it has had mails of its own."""
    entries = [entry | {"talk": []} for entry in receipt.entries]
    return together(lines(replace(receipt, entries=entries), settings), "\n")


def tell_story(letter: Letter, receipt: Receipt, settings: Settings) -> None:
    """Add the account to a letter. Its turns are kept apart, so that a report can tell them in their place."""
    if receipt.act.trial or not receipt.entries:
        letter["notes"].append(account(receipt, settings))
        return
    story = account(replace(receipt, notes=[]), settings)
    letter["notes"] += [story, together(receipt.notes, "\n")]
    letter.setdefault("stories", {})[story] = receipt.entries[0]["turn"]
