"""A tree of typed text turned into the data that a schema describes."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from pbem.notation import amounts, validation
from pbem.notation.characters import fold, shadow, tidy, trim, visible
from pbem.notation.limits import Faults, Unclear
from pbem.notation.shapes import Shape
from pbem.notation.sheet import Sheet
from pbem.notation.syntax import Node, bracketed
from pbem.notation.validation import Path, quote, sentence, subject, suggestion

ABSENT: Any = object()

_NULL = frozenset({"null", "~"})
_CANCELLED = frozenset({"none", "cancel", "cancelled", "nothing"})
_SURROGATE = re.compile("[\ud800-\udfff]")

Reading = Callable[[Node, Shape, Path], Any]


class Reader:
    """Reads one document. Subclasses name, by kind of shape, the words and the nodes that need more than their type."""

    schema_name: str
    words: Mapping[str, Callable[[str], Any]] = {}

    def __init__(self, faults: Faults) -> None:
        self.faults = faults
        self.lines: dict[Path, int] = {}
        self.special: dict[str, Reading] = {}
        self.failed: set[Path] = set()

    def sheet(self, data: dict[str, Any]) -> Sheet:
        """Check `data` against the schema, and raise every fault found on the way."""
        sheet = Sheet(data, self.lines)
        for path, text in validation.faults(self.schema_name, data):
            if not any(path[:length] in self.failed for length in range(len(path) + 1)):
                self.faults.add(sheet.line(*path), text)
        if self.faults:
            raise self.faults.refusal()
        return sheet

    @contextmanager
    def noting(self, node: Node) -> Iterator[None]:
        """Note a fault in `node`, and go on to the next."""
        try:
            yield
        except Unclear as error:
            self.faults.add(node.line, str(error))

    def value(self, node: Node, shape: Shape, path: Path) -> Any:
        self.lines[path] = node.line
        try:
            return self.special.get(shape.kind, self.by_type)(node, shape, path)
        except Unclear as error:
            self.failed.add(path)
            self.faults.add(node.line, str(error))
            return None

    def by_type(self, node: Node, shape: Shape, path: Path) -> Any:
        if "null" in shape.types and is_cancelled(node):
            return None
        if path and isinstance(path[-1], str) and is_null(node):
            return ABSENT
        if shape.item:
            return self.sequence(list(items(node)), shape, path)
        if shape.is_mapping:
            return self.mapping(node, shape, path)
        return self.scalar(node, shape, path)

    def sequence(self, nodes: list[Node], shape: Shape, path: Path) -> list[Any]:
        assert shape.item
        return [self.value(node, shape.item, (*path, index)) for index, node in enumerate(nodes)]

    def mapping(self, node: Node, shape: Shape, path: Path) -> dict[str, Any]:
        data: dict[str, Any] = {}
        seen: dict[str, int] = {}
        for entry in self._pairs(node, path):
            with self.noting(entry):
                key, inner = self.key(entry.key or "", shape, path)
                note_key(key, entry, seen)
                if (value := self.value(entry, inner, (*path, key))) is not ABSENT:
                    data[key] = value
        return in_schema_order(data, shape)

    def _pairs(self, node: Node, path: Path) -> Iterator[Node]:
        """A mapping's entries, whatever dashes stand before them."""
        if node.text:
            with self.noting(node):
                yield from _pairs_in_text(node, path)
        for entry in node.entries:
            if entry.key is None:
                yield from self._pairs(entry, path)
            else:
                yield entry

    def key(self, typed: str, shape: Shape, path: Path) -> tuple[str, Shape]:
        if fold(typed) in shape.keys:
            return shape.keys[fold(typed)]
        if shape.others:
            return self.words[shape.names.kind](typed) if shape.names else checked(visible(typed)), shape.others
        raise Unclear(f"{quote(typed)} is not a key of {subject(path)}. {suggestion(typed, shape.key_names)}".strip())

    def scalar(self, node: Node, shape: Shape, path: Path) -> Any:
        node = only_value(node, path)
        text = checked(node.text)
        if shape.kind in self.words:
            return self.words[shape.kind](text)
        for choice in shape.choices:
            if isinstance(choice, str) and fold(choice) == fold(text):
                return choice
        if "string" in shape.types:
            return text if node.exact else _unquoted(node, path)
        if "boolean" in shape.types:
            return amounts.truth(text)
        if "integer" in shape.types or (shape.choices and isinstance(shape.choices[0], int)):
            return self.number(text, shape)
        return amounts.seconds(text) if "number" in shape.types else tidy(text)

    def number(self, text: str, shape: Shape) -> int:
        return amounts.number(text)


def in_schema_order(data: dict[str, Any], shape: Shape) -> dict[str, Any]:
    """The clean form is the same in whatever order its keys were typed."""
    return {key: data[key] for key in shape.key_names if key in data} | data


def is_null(node: Node) -> bool:
    return node.empty or (not node.mark and not node.entries and node.text.lower() in _NULL)


def is_cancelled(node: Node) -> bool:
    return is_null(node) or (not node.exact and not node.entries and fold(node.text) in _CANCELLED)


def checked(text: str) -> str:
    if _SURROGATE.search(text):
        raise Unclear("This text has half of a character in it. Type it again.")
    return text


def _unquoted(node: Node, path: Path) -> str:
    if node.joined:
        raise Unclear(f"What follows the comma could be more of {subject(path)} or a key. Add quotes, or the colon.")
    if node.text.startswith(("'", '"')) and node.text.count(node.text[0]) == 1:
        raise Unclear(sentence(f"{subject(path)} opens a quote and does not close it."))
    return visible(node.text)


def note_key(key: str, node: Node, seen: dict[str, int], advice: str = "Keep one.") -> None:
    if key in seen:
        where = "this line" if seen[key] == node.line else f"lines {seen[key]} and {node.line}"
        raise Unclear(f"{quote(key)} is repeated: it is given twice, on {where}. {advice}")
    seen[key] = node.line


def only_value(node: Node, path: Path) -> Node:
    """The one value of `node`, which may be on the next line or alone in a list."""
    while not node.text and node.mark != "{" and len(node.entries) == 1 and node.entries[0].key is None:
        node = node.entries[0]
    if node.entries or node.mark in ("[", "{"):
        raise Unclear(sentence(f"{subject(path)} takes one value, not a list or a group."))
    return node


def items(node: Node) -> Iterator[Node]:
    """A list's items. Text is split at its commas, and keys with no dash before them make one item."""
    if node.text:
        starts = [0, *(comma.end() for comma in re.finditer("[,;]", shadow(node.text))), len(node.text) + 1]
        pieces = (trim(node.text[start : end - 1]) for start, end in zip(starts, starts[1:], strict=False))  # noqa: RUF007
        yield from (Node(node.line, text=piece) for piece in pieces if piece)
    group = None
    for entry in node.entries:
        if entry.key is None:
            group = None
            if not entry.empty:
                yield entry
        elif group:
            group.entries.append(entry)
        else:
            yield (group := Node(entry.line, entries=[entry]))


def _pairs_in_text(node: Node, path: Path) -> list[Node]:
    """Keys with no braces around them, as in `standing: stock: pass` and `bid: P4 90, P6 200`."""
    text = node.text
    if path == ("standing", "bid") and ":" not in shadow(text):
        text = re.sub(r" (?=[^ ,]+ ?(?:,|$))", ": ", tidy(text))
    entries = bracketed("{" + text + "}", node.line).entries if ":" in shadow(text) else []
    if not entries or any(entry.key is None for entry in entries):
        # Only the first word is repeated: the rest may be a secret.
        raise Unclear(f"In {subject(path)}, {quote(node.text.partition(' ')[0])} does not start a `key: value` line.")
    return entries
