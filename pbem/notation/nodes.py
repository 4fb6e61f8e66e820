"""Well-formed YAML, read by ruamel.yaml into a tree that knows its lines and keeps to the limits."""

from dataclasses import dataclass, field, replace
from typing import Any

from engine.words import phrase, say
from pbem.notation.limits import MAX_DEPTH, MAX_DOCUMENT, MAX_VALUES, TOO_DEEP, TOO_WIDE, refusal

_STANDARD = "tag:yaml.org,2002:"
_NOT_TEXT = ("int", "float", "bool", "null")
_KNOWN_TAGS = (*_NOT_TEXT, "str", "timestamp", "seq", "map", "merge")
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
    indent: int = 0  # if it was repaired: its column, after any dash
    typed: str = ""  # and its lines, as they stand in the text

    @property
    def empty(self) -> bool:
        return not (self.text or self.entries or self.bracket or self.quoted)

    def touches(self, above: "Node") -> bool:
        """With no blank line between them."""
        return self.line <= above.line + above.typed.count("\n") + 1

    def spread(self) -> list["Node"]:
        """What it adds to the list or mapping around it."""
        if self.key is not None or self.bracket != "{" or not self.entries:
            return [self]
        first, *others = (replace(entry, indent=self.indent) for entry in self.entries)
        return [replace(first, listed=self.listed), *others]


def parse(text: str, first_line: int) -> Node | None:
    """None if `text` is not well-formed. Raises Unreadable if it passes a limit."""
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    yaml = YAML(typ="safe", pure=True)
    yaml.max_depth, yaml.composer.warn_double_anchors = 2 * MAX_DEPTH, False
    try:
        composed = yaml.compose(text)
        return _Tree(yaml, first_line).node(composed, 0) if composed else None
    except (YAMLError, RecursionError, LookupError, ValueError, OverflowError, AssertionError):
        return None


@dataclass
class _Tree:
    """An alias is written out each time, and so counts against the limits."""

    yaml: Any
    first_line: int
    values: int = 0
    characters: int = 0

    def node(self, given: Any, depth: int) -> Node:
        line, tag = self.first_line + given.start_mark.line, given.tag.removeprefix(_STANDARD)
        self.values, self.characters = self.values + 1, self.characters + len(given.value)
        if depth > MAX_DEPTH or self.values > MAX_VALUES or self.characters > MAX_DOCUMENT:
            raise refusal(line, say(TOO_DEEP if depth > MAX_DEPTH else TOO_WIDE))
        if tag not in _KNOWN_TAGS:  # `!!! wow` is only a message
            raise refusal(line, say(_NO_TAGS)) if tag.isalpha() or "python" in tag else ValueError(tag)
        if given.id == "sequence":
            items = [replace(self.node(item, depth + 1), listed=True) for item in given.value]
            entries = [entry for item in items for entry in item.spread()]
            return Node(line, entries=entries, bracket="[", data=[item.data for item in items])
        if given.id == "mapping":
            pairs = ([self.node(half, depth + 1) for half in pair] for pair in given.value)
            entries = _merged([replace(value, key=key.text, line=key.line) for key, value in pairs])
            return Node(line, entries=entries, bracket="{", data={entry.key: entry.data for entry in entries})
        # JSON writes a character past U+FFFF as two halves. One alone is no character.
        text = given.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        data = self.yaml.constructor.construct_object(given) if tag in _NOT_TEXT else text
        return Node(line, text=text, quoted=bool(given.style) and tag not in _NOT_TEXT, data=data)


def _merged(entries: list[Node]) -> list[Node]:
    """`<<` brings in the keys of other mappings, where this one lacks them."""
    own = [entry for entry in entries if entry.key != "<<" or not entry.bracket]
    brought = {entry.key: entry for merge in entries[::-1] if merge.key == "<<" for entry in merge.entries[::-1]}
    keys = {entry.key for entry in own}
    return own + [replace(entry, listed=False) for key, entry in brought.items() if key not in keys]
