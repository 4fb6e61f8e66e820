"""Setting one key of a settings file, with its comments and the other keys left as its moderator wrote them."""

import re
from collections.abc import Iterator
from typing import Any

from pbem.notation.characters import fold
from pbem.notation.clean import block_lines
from pbem.notation.repair import without_comment
from pbem.notation.sheet import Sheet


def versions(text: str, sheet: Sheet, key: str, value: Any) -> Iterator[str]:
    """`text`, which reads as `sheet`, with `key` set: in its place, and else with all written anew, as JSON needs."""
    newline, lines = "\r\n" if "\r\n" in text else "\n", re.split(r"\r\n?|\n", text.rstrip())
    start = sheet.line(key) - 1 if key in sheet.data else len(lines)
    end = min((line - 1 for line in map(sheet.line, sheet.data) if line - 1 > start), default=len(lines))
    yield newline.join([*lines[:start], *_replaced(lines[start:end], {key: value}), *lines[end:], ""])
    yield newline.join([*_replaced(lines, sheet.data | {key: value}), ""])


def _replaced(lines: list[str], settings: dict[str, Any]) -> Iterator[str]:
    """Each key keeps the comment beside it, in its column. The lines that set nothing follow."""
    old = {fold(line.partition(":")[0]): line for line in lines if without_comment(line).strip()}
    for new in (line for key, value in settings.items() for line in block_lines(key, value, 1)):
        before = old.get(fold(new.partition(":")[0]), "")
        column = len(without_comment(before))
        yield (new.ljust(column) + before[column:]).rstrip()
    yield from (line for line in lines if not without_comment(line).strip())
