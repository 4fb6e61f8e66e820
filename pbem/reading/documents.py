"""The way from text to sheets: find the forms, read their rows, outline them, give them meaning, check the schema."""

from collections.abc import Iterator, Mapping
from typing import Any

from pbem.errors import Unreadable
from pbem.reading import forms, rows
from pbem.reading.limits import MAX_FILE_BYTES, TOO_BIG, Faults, refusal
from pbem.reading.orders import OrderReader
from pbem.reading.outline import Outline
from pbem.reading.settings import SettingsReader
from pbem.reading.shapes import shape_of
from pbem.reading.sheet import Sheet
from pbem.reading.syntax import Node


def read_orders(
    text: str, players: Mapping[str, str], *, defaults: Mapping[str, Any] | None = None, first_line: int = 1
) -> Iterator[Sheet | Unreadable]:
    """Each document of `text`, or why it cannot be read. `players` gives the seat for each spelling of a name."""
    found = False
    try:
        for document, faults in _documents(text, first_line):
            found = True
            try:
                root = _outline(document, "order", faults)
                yield OrderReader(faults, players).read(root, defaults or {})
            except Unreadable as error:
                yield error
    except Unreadable as error:
        found = True
        yield error
    if not found:
        yield refusal(None, "There are no orders here: the text is empty, or every line is a `#` comment.")


def read_settings(text: str, schema_name: str) -> Sheet:
    """The one document of a settings file, which may be empty."""
    documents = _documents(text, 1)
    document, faults = next(documents, ([], Faults()))
    for extra, its_faults in documents:
        faults.add(extra[0].node.line if extra else its_faults[0].line or 1, "Take out the `---` above this line.")
    return SettingsReader(faults, schema_name).read(_outline(document, schema_name, faults))


def _documents(text: str, first_line: int) -> Iterator[tuple[list[rows.Row], Faults]]:
    if len(text) > MAX_FILE_BYTES:
        raise refusal(None, TOO_BIG)
    for part in forms.parts(text.removeprefix("\ufeff"), first_line):
        yield from rows.documents(part.text, part.first_line)


def _outline(document: list[rows.Row], schema_name: str, faults: Faults) -> Node:
    if faults and not document:
        raise faults.refusal()
    return Outline(shape_of(schema_name), faults).of(document) if document else Node(1)
