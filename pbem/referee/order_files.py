"""A text of the moderator's as acts: turns for any player, and rulings."""

from collections.abc import Iterator, Mapping
from datetime import date
from itertools import chain
from typing import Any

from pbem import notation
from pbem.errors import Fault, Refused, Unreadable
from pbem.language.reader import understand
from pbem.notation import Sheet
from pbem.referee.table import Table
from pbem.requests import Act, Actor, act_of


def acts_in(table: Table, content: bytes, **known: Any) -> Iterator[Act | Refused]:
    """Each document, or why it could not be read. Each is read once the one before has been played."""
    nothing = Unreadable([Fault(None, "There are no orders here: the text is empty, comments or talk.")])
    try:
        found = sheets(table, notation.decode(content))
        for sheet in chain([next(found, nothing)], found):
            yield act_of(Actor.MODERATOR, sheet.data, line=sheet.line, **known) if isinstance(sheet, Sheet) else sheet
    except Refused as refusal:
        yield refusal


def sheets(
    table: Table, text: str, today: date | None = None, defaults: Mapping[str, Any] | None = None
) -> Iterator[Sheet | Refused]:
    names = table.settings.spellings
    return understand(text, lambda: table.state, names, defaults=defaults, search=table.search, today=today)
