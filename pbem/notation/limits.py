"""How much is read, and the step from bytes to text."""

import json
from collections.abc import Iterable

from engine.words import phrase, say
from pbem.errors import Fault, Unreadable

MAX_FILE_BYTES = 5 * 1024 * 1024
MAX_FORM_BYTES = 64 * 1024
MAX_DOCUMENT = 128 * 1024
MAX_DEPTH = 20
MAX_MESSAGE = 4000
MAX_VALUES = 10_000
MAX_FAULTS = 20  # as many as anyone would mend at a sitting

TOO_BIG = phrase("The file is over 5 MB, which is the limit. Send only the orders.")
TOO_DEEP = phrase("This is nested more than 20 deep, which is the limit.")
TOO_LONG = phrase("This text is too long. The limit for a `message` or any other value is 4,000 characters.")
TOO_WIDE = phrase(
    "This document is over the limit: 128 KB, 10,000 values, and 4,000 characters in each. Put `---` between turns."
)
TOO_WORDY = phrase("This text is over 64 KB, which is the limit for words.")


class Unclear(Exception):
    """A value that cannot be read. Whoever catches it knows the line."""


def refusal(line: int | None, text: str) -> Unreadable:
    return Unreadable([Fault(line, text)])


def refusal_of(faults: Iterable[Fault]) -> Unreadable:
    return Unreadable(sorted(dict.fromkeys(faults), key=lambda fault: fault.line or 0)[:MAX_FAULTS])


def decode(data: bytes) -> str:
    """The text of a file saved as UTF-8, UTF-16 or UTF-32."""
    if len(data) > MAX_FILE_BYTES:
        raise refusal(None, say(TOO_BIG))
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        text = say("The file is not UTF-8 text. Save it as plain text with the encoding UTF-8, and try again.")
        raise refusal(error.object.count(b"\n", 0, error.start) + 1, text) from None
