"""How much is read, and the step from bytes to text."""

import json

from pbem.errors import Fault, Unreadable

MAX_FILE_BYTES = 5 * 1024 * 1024
MAX_FORM_BYTES = 64 * 1024
MAX_DEPTH = 20

TOO_BIG = "The file is over 5 MB, which is the limit. Send only the orders."
_ENCODING = "The file is not UTF-8 text. Save it as plain text with the encoding UTF-8, and try again."


def refusal(line: int | None, text: str) -> Unreadable:
    return Unreadable([Fault(line, text)])


def decode(data: bytes) -> str:
    """The text of a file saved as UTF-8, UTF-16 or UTF-32."""
    if len(data) > MAX_FILE_BYTES:
        raise refusal(None, TOO_BIG)
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise refusal(data.count(b"\n", 0, error.start) + 1, _ENCODING) from None
