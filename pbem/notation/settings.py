"""The files that hold one document: game.yaml, the server configuration, and a position."""

import re
from collections.abc import Iterator
from typing import Any

from pbem.notation import layout, wrappers
from pbem.notation.characters import fold
from pbem.notation.clean import block_lines
from pbem.notation.limits import refusal
from pbem.notation.nodes import Node
from pbem.notation.repair import without_comment
from pbem.notation.sheet import Sheet
from pbem.notation.values import Reader

_WINDOWS_PATH = re.compile(r'(?<=: )"([A-Za-z]:\\(?!\\)[^"\'\n]*+)"')


def read_settings(text: str, schema_name: str) -> Sheet:
    if schema_name == "config":  # in double quotes, YAML would find a tab in C:\temp
        text = _WINDOWS_PATH.sub(r"'\1'", text)
    return Reader(schema_name).sheet(only_tree(text, schema_name))


def only_tree(text: str, schema_name: str) -> Node:
    """It may be empty."""
    roots = (root for document in wrappers.documents(text) if not (root := layout.tree(document, schema_name)).empty)
    first = next(roots, Node(1))
    if extra := next(roots, None):
        raise refusal(extra.line, "Take out the `---` above this line.")
    return first


def edited(text: str, key: str, value: Any) -> Iterator[str]:
    """game.yaml with `key` set in its place, and then with all written anew, as JSON needs. Comments are kept."""
    sheet = read_settings(text, "game")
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
