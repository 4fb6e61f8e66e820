"""The books of format 1, brought up to date."""

import re
from typing import Any

from pbem.referee.books.ledger import Ledger
from pbem.referee.books.mailroom import farewell
from pbem.referee.books.questions import Question
from pbem.referee.books.roster import MODERATOR
from pbem.storage import copies, private
from pbem.storage.store import Store

_ASKS = re.compile(r"asks to take back turn ([0-9]+)")


def migrate(ledger: Ledger, store: Store, seats: tuple[str, ...]) -> None:
    """Farewells were no letters, and only its subject said which take-back a mail asked about."""
    for one in private.read(store, private.CORRESPONDENCE).get("farewells", ()):
        ledger.mailroom.letters.append(farewell(**one))
    undos = ledger.tally.undos
    for letter in ledger.mailroom.letters:
        if question := _question(letter["subject"], undos):
            letter["question"] = question
    for number, person in enumerate([MODERATOR, *seats] if ledger.questions.take_backs else []):
        for serial in copies.serials(store, number):
            _, subject, *_ = copies.read(store, number, serial) or ("", "")
            if question := _question(subject, undos):
                ledger.questions.note(person, Question(serial=serial, **question))  # type: ignore[typeddict-item]


def _question(subject: str, undos: int) -> dict[str, Any] | None:
    found = _ASKS.search(subject)
    return found and {"position": None, "reading": {"agree": True}, "take_back": f"{undos}.{found[1]}"}
