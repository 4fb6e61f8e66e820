"""A document once it is read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pbem.notation.validation import Path


@dataclass(frozen=True)
class Sheet:
    """Clean data that passes its schema, and where each part of it was typed."""

    data: dict[str, Any]
    _lines: Mapping[Path, int] = field(default_factory=dict, repr=False, compare=False)

    def line(self, *path: str | int) -> int:
        """The line, in the text as sent, of the thing at `path` or else of the nearest thing around it."""
        while path and path not in self._lines:
            path = path[:-1]
        return self._lines.get(path, 1)
