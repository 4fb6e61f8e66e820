"""An order file's documents."""

from collections.abc import Iterator, Mapping
from typing import Any

from pbem.errors import Unreadable
from pbem.notation.documents import read_settings, rows_of, tree_of
from pbem.notation.limits import refusal
from pbem.notation.sheet import Sheet
from pbem.reading.orders import OrderReader

__all__ = ["read_orders", "read_settings"]


def read_orders(
    text: str, players: Mapping[str, str], *, defaults: Mapping[str, Any] | None = None, first_line: int = 1
) -> Iterator[Sheet | Unreadable]:
    """Each document of `text`, or why it cannot be read. `players` gives the seat for each spelling of a name."""
    found = False
    try:
        for document, faults in rows_of(text, first_line):
            found = True
            try:
                root = tree_of(document, "order", faults)
                yield OrderReader(faults, players).read(root, defaults or {})
            except Unreadable as error:
                yield error
    except Unreadable as error:
        found = True
        yield error
    if not found:
        yield refusal(None, "There are no orders here: the text is empty, or every line is a `#` comment.")
