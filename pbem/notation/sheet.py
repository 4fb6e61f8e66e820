"""A document once it is read: a Sheet if it is all YAML, and else a Passage."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from engine import Order

Path = tuple[str | int, ...]


@dataclass(frozen=True)
class Sheet:
    """Clean data that passes its schema, and where each part of it was typed."""

    data: dict[str, Any]
    _lines: Mapping[Path, int] = field(default_factory=dict, repr=False, compare=False)
    remarks: Sequence[str] = ()  # words that stood beside it, and were not marked as talk

    def line(self, *path: str | int) -> int:
        """The line, in the text as sent, of the thing at `path` or else of the nearest thing around it."""
        while path and path not in self._lines:
            path = path[:-1]
        return self._lines.get(path, 1)


class Words(NamedTuple):
    """Lines as they were typed, and the number of the first."""

    text: str
    line: int


class Written(NamedTuple):
    """A whole order that was YAML, and passes the schema."""

    order: Order
    line: int


@dataclass(frozen=True)
class Passage:
    """`data` has the defaults and every key that was YAML but `orders`, checked. It may lack `player`."""

    data: dict[str, Any]
    parts: tuple[Written | Words, ...]
    lines: Mapping[Path, int] = field(default_factory=dict, repr=False, compare=False)  # of what was typed in `data`
