"""Well-formed YAML, read by ruamel.yaml into a tree that knows its lines and keeps to the limits."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from engine.words import phrase, say
from pbem.notation.limits import MAX_DEPTH, MAX_DOCUMENT, MAX_VALUES, TOO_DEEP, TOO_WIDE, refusal

_STANDARD = "tag:yaml.org,2002:"
_NOT_TEXT = {_STANDARD + name for name in ("int", "float", "bool", "null")}
_KNOWN_TAGS = _NOT_TEXT | {_STANDARD + name for name in ("str", "timestamp", "seq", "map", "merge")}
_NUMBER_SIGN = re.compile(r" +#(?! [^0-9])")
_NO_TAGS = phrase("YAML tags such as this one (`!!`) are not accepted. Write the value out, or put it in quotes.")


@dataclass(slots=True, eq=False)
class Node:
    """A `key: value`, or a value alone. The schema will say what its text is: `No` may be a player.

    As on the page, the keys of a list's item stand directly in the list, and the first of them has the dash.
    """

    line: int
    key: str | None = None
    text: str = ""
    entries: list["Node"] = field(default_factory=list)
    bracket: str = ""  # `[` for a list and `{` for a mapping, in whatever style
    quoted: bool = False
    data: Any = None  # what YAML makes of it
    listed: bool = False  # it opens an item
    runs_on: bool = False  # it takes several lines, or ends at what may not be meant as a comment: `#1`
    typed: str = ""  # if it was repaired, its lines as they stand in the text

    @property
    def empty(self) -> bool:
        return not (self.text or self.entries or self.bracket or self.quoted)

    def spread(self) -> list["Node"]:
        """What it adds to the list or mapping around it."""
        if self.key is not None or self.bracket != "{" or not self.entries:
            return [self]
        return [replace(self.entries[0], listed=self.listed), *self.entries[1:]]


def parse(text: str, first_line: int) -> Node | None:
    """None if `text` is not well-formed. Raises Unreadable as soon as it passes a limit."""
    from ruamel.yaml.error import YAMLError

    try:
        return _Parser(text, first_line).document()
    except (YAMLError, StopIteration, LookupError, ValueError, OverflowError, AssertionError):
        return None


class _Parser:
    def __init__(self, text: str, first_line: int) -> None:
        from ruamel.yaml import YAML

        self._text, self._first_line, self._yaml = text, first_line, YAML(typ="safe", pure=True)
        self._events = self._yaml.parse(text)
        self._anchors: dict[str, Node] = {}
        self._values = self._characters = 0

    def document(self) -> Node | None:
        _stream, _document = next(self._events), next(self._events)
        node = self._node(next(self._events), 0)
        _document, last = next(self._events), next(self._events)
        return node if _kind(last) == "StreamEnd" else None

    def _node(self, event: Any, depth: int) -> Node:
        line = self._first_line + event.start_mark.line
        if _kind(event) == "Alias":
            return self._weighed(replace(self._anchors[event.anchor], line=line), depth, line)
        if event.tag and event.tag not in _KNOWN_TAGS:
            raise refusal(line, say(_NO_TAGS)) if event.tag.startswith(_STANDARD) else ValueError(event.tag)
        if _kind(event) == "Scalar":
            node = self._weighed(self._scalar(event, line), depth, line)
        else:
            node = self._collection(self._weighed(Node(line), depth, line), _kind(event) == "MappingStart", depth)
        self._anchors[event.anchor] = node
        return node

    def _scalar(self, event: Any, line: int) -> Node:
        from ruamel.yaml.nodes import ScalarNode

        yaml, start, end = self._yaml, event.start_mark, event.end_mark
        tag = str(event.tag or yaml.resolver.resolve(ScalarNode, event.value, event.implicit))
        # JSON writes a character past U+FFFF as two halves. One alone is no character.
        text = event.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        data = yaml.constructor.construct_non_recursive_object(ScalarNode(tag, text)) if tag in _NOT_TEXT else text
        quoted = bool(event.style or event.tag) and tag not in _NOT_TEXT
        runs_on = end.line > start.line or bool(_NUMBER_SIGN.match(self._text, end.index))
        return Node(line, text=text, quoted=quoted, data=data, runs_on=runs_on)

    def _collection(self, node: Node, is_mapping: bool, depth: int) -> Node:
        inner = []
        while not _kind(event := next(self._events)).endswith("End"):
            inner.append(self._node(event, depth + 1))
        if not is_mapping:
            entries = [entry for item in inner for entry in replace(item, listed=True).spread()]
            return replace(node, entries=entries, bracket="[", data=[item.data for item in inner])
        pairs = zip(inner[::2], inner[1::2], strict=True)
        entries = _merged([replace(value, key=key.text, line=key.line) for key, value in pairs])
        return replace(node, entries=entries, bracket="{", data={entry.key: entry.data for entry in entries})

    def _weighed(self, node: Node, depth: int, line: int) -> Node:
        """An alias weighs as much as what it stands for."""
        self._values += 1
        self._characters += len(node.text)
        if depth > MAX_DEPTH or self._values > MAX_VALUES or self._characters > MAX_DOCUMENT:
            raise refusal(line, say(TOO_DEEP if depth > MAX_DEPTH else TOO_WIDE))
        for entry in node.entries:
            self._weighed(entry, depth + 1, line)
        return node


def _merged(entries: list[Node]) -> list[Node]:
    """`<<` brings in the keys of other mappings, where this one lacks them."""
    own = [entry for entry in entries if entry.key != "<<" or not entry.bracket]
    brought = {entry.key: entry for merge in entries[::-1] if merge.key == "<<" for entry in merge.entries[::-1]}
    keys = {entry.key for entry in own}
    return own + [replace(entry, listed=False) for key, entry in brought.items() if key not in keys]


def _kind(event: object) -> str:
    return type(event).__name__.removesuffix("Event")
