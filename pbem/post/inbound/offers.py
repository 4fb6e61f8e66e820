"""The referee's question: what it asks, and the documents that it offers, as words and as buttons."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from engine.words import phrase, say, together, with_values
from pbem import keys, menu
from pbem.language.doubt import Doubt
from pbem.menu.warning import in_a_row
from pbem.referee.books.mailroom import Letter
from pbem.report.text import clipped, one_line

Document = Mapping[str, Any]

_LONGEST_LABEL = 200
_PLAIN = {
    # Translators: This and the next six are the words of a button, which your grammar must read back.
    "undo": phrase("undo"),
    "end": phrase("end the game"),
    "resign": phrase("I resign"),
    "help": phrase("help"),
    "status": phrase("status"),
    "advice": phrase("advice"),
    "new_key": phrase("new key"),
}
_TALK = {"message": phrase("tell the table “{talk}”"), "to_moderator": phrase("tell the moderator “{talk}”")}
_UNSAID = ("player", "company", "orders", "standing", "explain")


def lines(document: Document) -> Iterator[str]:
    """Words that read back as the document. In quotes, a player's own text is taken as it stands."""
    if "orders" in document:
        yield menu.turn_words(document["orders"])
    if "standing" in document:
        yield from menu.standing_words(document["standing"])
    for key, value in document.items():
        if key not in _UNSAID:
            yield _request(key, value)


def _request(key: str, value: Any) -> str:
    if key == "away":
        # Translators: The words of a button, which your grammar must read back.
        return say("away until {date}", date=value) if value else say("I'm back")
    return say(_PLAIN[key]) if key in _PLAIN else f"{key}: {json.dumps(value, ensure_ascii=False)}"


def label(document: Document) -> str:
    said = [*lines({key: value for key, value in document.items() if key not in _TALK})]
    said += (say(_TALK[key], talk=clipped(document[key], _LONGEST_LABEL)) for key in _TALK if key in document)
    return with_values(keys.scrub(in_a_row(said)), one_line)


def buttons(offers: Sequence[Document]) -> list[tuple[str, str]]:
    return [(label(one), keys.scrub(together(lines(one), "\n"))) for one in offers]


def numbered(heading: str, offers: Sequence[Document], first: int = 1) -> str:
    items = [together([f"{number}.", label(one)]) for number, one in enumerate(offers, 1)]
    return together([heading, *items[first - 1 :]], "\n  ")


def attach(letter: Letter, position: str, asked: Doubt) -> None:
    """Make it ready for a tap, for a reply that builds on it and, if the first offer leads, for a yes."""
    question = letter["question"] = {"position": position, **asked.question()}
    if asked.readings:
        letter["buttons"] = buttons(asked.readings)
    if orders := question.get("reading", asked.draft).get("orders"):
        letter["orders"], letter["position"] = orders, position
