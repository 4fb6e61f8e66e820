"""Setting one key of a settings file, with the rest left as its moderator laid it out."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from pbem.notation.clean import block_lines, pair_text
from pbem.notation.repair import without_comment
from pbem.notation.sheet import Sheet


def versions(text: str, sheet: Sheet, key: str, value: Any) -> Iterator[str]:
    """`text`, which reads as `sheet`, with `key` set: the smallest change first. Not each may read back."""
    newline = "\r\n" if "\r\n" in text else "\n"
    for edit in (_by_inner_key, _by_key, _anew):
        if lines := edit(re.split(r"\r\n?|\n", text.rstrip()), sheet, key, value):
            yield newline.join(lines) + newline


def _by_inner_key(lines: list[str], sheet: Sheet, key: str, value: Any) -> list[str]:
    """Only the lines that change, if each key under `key` has one of its own."""
    old = sheet.data.get(key)
    if not (isinstance(old, Mapping) and old and value):
        return []
    places = {inner: sheet.line(key, inner) - 1 for inner in old}
    if len({sheet.line(key) - 1, *places.values()}) <= len(old):
        return []
    first = min(places.values())
    added = [_margin(lines[first]) + pair_text(inner, value[inner]) for inner in value if inner not in old]
    edited = [[line] for line in lines]
    for inner, at in places.items():
        if old[inner] != value.get(inner):
            edited[at] = [_set(lines[at], inner, value[inner])] if inner in value else []
    edited[_span(lines, sheet, key)[-1]] += added
    return [line for group in edited for line in group]


def _by_key(lines: list[str], sheet: Sheet, key: str, value: Any) -> list[str]:
    if key not in sheet.data:
        return [*lines, *block_lines(key, value, 1)]
    first, *rest = _span(lines, sheet, key)
    new = [_set(lines[first], key, value)] if not rest and sheet.data[key] is not None else block_lines(key, value, 1)
    return [*lines[:first], *new, *(line for at, line in enumerate(lines) if at > first and at not in rest)]


def _anew(lines: list[str], sheet: Sheet, key: str, value: Any) -> list[str]:
    settings = (line for name, given in (sheet.data | {key: value}).items() for line in block_lines(name, given, 1))
    return [*(line for line in lines if _is_comment(line)), *settings]


def _span(lines: list[str], sheet: Sheet, key: str) -> list[int]:
    """The places of the lines that `key` and its value stand on."""
    start = sheet.line(key) - 1
    end = min((line - 1 for line in map(sheet.line, sheet.data) if line - 1 > start), default=len(lines))
    return [at for at in range(start, end) if not _is_comment(lines[at])]


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("#") or not line.strip()


def _margin(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _set(line: str, key: str, value: Any) -> str:
    """With its indentation, and its comment in the same column."""
    before, new = without_comment(line), _margin(line) + pair_text(key, value)
    return (new.ljust(len(before)) + line[len(before) :]).rstrip()
