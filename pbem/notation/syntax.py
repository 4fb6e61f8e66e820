"""One value of a document: plain, quoted, a block of text, or in brackets.

This is YAML, with room for what YAML would refuse or misread: `{a:1}`, `tile: #57`, curly quotes, a missing comma.
"""

import json
import re
from dataclasses import dataclass, field

from pbem.notation.characters import BLANK, DOUBLE, SINGLE, fold, shadow, trim
from pbem.notation.limits import (
    MAX_DEPTH,
    MAX_FORM_BYTES,
    MAX_MESSAGE,
    MAX_VALUES,
    NO_ALIASES,
    TOO_DEEP,
    TOO_LONG,
    TOO_MANY,
    Unclear,
    refusal,
)

BREAK = rf"[{BLANK}]*+(?:-{{3,}}+|\.\.\.)(?=[{BLANK}\n])"
_STRAIGHT = r""""(?:[^"\\\n]++|\\[^\n]|\\?\n(?!---))*+"|'(?:[^'\n]++|''|\n(?!---))*+'"""
_CURLY = rf"""["{DOUBLE}][^"{DOUBLE}\n]*+["{DOUBLE}]|['{SINGLE}](?:[^'{SINGLE}\n]++|['{SINGLE}](?=\w))*+['{SINGLE}]"""
QUOTED = re.compile(rf"(?:{_STRAIGHT}|{_CURLY})(?=[{BLANK}]*+[\n,:#\]}}])")
_SHORT_STRAIGHT = r""""(?:[^"\\\n]|\\.){1,160}+"|'(?:[^'\n]|''){1,160}+'"""
KEY = re.compile(
    rf"""(?:(?P<straight>{_SHORT_STRAIGHT})[{BLANK}]*+"""
    # Quotes that do not match are forgiven, unless the second stands inside a value that is quoted properly.
    rf"""|(?!(?:{_SHORT_STRAIGHT})[\n,\]}}])["'{DOUBLE}{SINGLE}]([^\n"'{DOUBLE}{SINGLE}]{{1,80}}+)["'{DOUBLE}{SINGLE}][{BLANK}]*+"""
    rf"""|([^\n:,#\[\]{{}}"'{DOUBLE}{SINGLE}][^\n:,#\[\]{{}}"{DOUBLE}]{{0,80}}+)):(?!//)[{BLANK}]*+"""
)
ALIAS = re.compile(r"[&*][\w-]++(?![*\w])|!(?:!?[A-Za-z<]| )")
NUMBER_SIGN = re.compile(rf"# ?[0-9]++(?=[{BLANK}]*+[\n,#\]}}])")
NUMBERED = frozenset({"tile", "turn", "slot", "train", "rotation"})
MORE_AFTER = "There is more after the closing bracket. Take it out, or give it a line of its own."

_GAP = re.compile(rf"(?:[{BLANK},]++|(?:#|//)[^\n]*+|\n(?!{BREAK}|[{BLANK}]*+[-·] ))*+")
_BEFORE_VALUE = re.compile(rf"(?:[{BLANK}]++|#[^\n]*+|\n(?!{BREAK}))*+")
_WORD = rf"[^\n,\[\]{{}}{BLANK}]++"
_PLAIN = re.compile(rf"{_WORD}(?:[{BLANK}]++(?!#(?![0-9])){_WORD})*+")
_PLAIN_BEFORE_KEY = re.compile(rf"{_WORD}(?:[{BLANK}]++(?!#|[A-Za-z_]++ ?:){_WORD})*+")
_WINDOWS_PATH = re.compile(r'"[A-Za-z]:\\(?!\\)')
_SHORT = 20
_CLOSERS = {"{": "}", "[": "]"}


@dataclass(slots=True)
class Node:
    """A `key: value` or, with no key, a list's item. Loose typing can give it both text and entries."""

    line: int
    key: str | None = None
    text: str = ""
    entries: list["Node"] = field(default_factory=list)
    mark: str = ""  # how the value began: a quote if its text is exact, or its bracket
    joined: bool = False  # its text runs on past a comma inside braces

    @property
    def exact(self) -> bool:
        return self.mark == '"'

    @property
    def empty(self) -> bool:
        return not (self.text or self.entries or self.mark)


class Cursor:
    """A place in a text that ends with a newline, and in its shadow."""

    def __init__(self, text: str, first_line: int) -> None:
        self.text = text
        self.shadow = shadow(text)
        self.at = 0
        self.values = 0
        self._counted, self._line = 0, first_line

    @property
    def line(self) -> int:
        if self.at < self._counted:
            self._line -= self.text.count("\n", self.at, self._counted)
        else:
            self._line += self.text.count("\n", self._counted, self.at)
        self._counted = self.at
        return self._line

    def sees(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.shadow, self.at)

    def take(self, pattern: re.Pattern[str]) -> str:
        """Step over `pattern` if it is next, and give it as it was typed."""
        found = pattern.match(self.shadow, self.at)
        if not found:
            return ""
        start, self.at = found.span()
        return self.text[start : self.at]

    def node(self) -> Node:
        """A node that starts here, with its key if it has one."""
        self._count(1)
        node = Node(self.line)
        if self.sees(ALIAS):
            raise Unclear(NO_ALIASES)
        if found := self.sees(KEY):
            start, end = found.span(found.lastindex or 0)
            node.key, self.at = trim(self.text[start:end]), found.end()
            if found["straight"]:
                unquote(key := Node(node.line), node.key)
                node.key = trim(key.text)
        return node

    def weigh(self, node: Node) -> None:
        """Hold a value to the limits. Each word of a row such as a route counts as a value."""
        if len(node.text) > MAX_MESSAGE:
            raise Unclear(TOO_LONG)
        if len(node.text) > _SHORT and fold(node.key or "") != "message":
            self._count(len(re.findall(r"\w+", node.text)))

    def _count(self, values: int) -> None:
        self.values += values
        if self.values > MAX_VALUES:
            raise refusal(self.line, TOO_MANY)


def yaml_text(source: str) -> str | None:
    """The text that a quoted or block scalar stands for, if it is good YAML."""
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    if len(source) > MAX_FORM_BYTES:
        raise Unclear(TOO_LONG)
    try:
        return str(YAML(typ="safe", pure=True).load(source))
    except (YAMLError, ValueError, OverflowError):
        return None


def unquote(node: Node, typed: str) -> None:
    inner = typed[1:-1]
    node.text, node.mark = inner, '"'
    if typed[0] not in "\"'" or typed[-1] != typed[0]:
        node.mark = DOUBLE
    elif "\n" in inner:
        node.text = yaml_text(typed) or inner
    elif typed[0] == "'":
        node.text = inner.replace("''", "'")
    elif "\\" in inner and not (_WINDOWS_PATH.match(typed) and node.key != "message"):
        try:
            node.text = json.loads(typed, strict=False)
        except ValueError:
            node.text = yaml_text(typed) or inner


def read_brackets(cursor: Cursor, node: Node, depth: int) -> None:
    """Read from an opening bracket to its partner into `node`."""
    if depth > MAX_DEPTH:
        raise refusal(cursor.line, TOO_DEEP)
    node.mark = cursor.shadow[cursor.at]
    closer = _CLOSERS[node.mark]
    cursor.at += 1
    while True:
        gap = cursor.take(_GAP)
        letter = cursor.shadow[cursor.at : cursor.at + 1]
        if letter == closer:
            cursor.at += 1
            return
        if letter in "]}\n":
            raise Unclear(f"A `{node.mark}` is not closed. Add its `{closer}`.")
        entry = cursor.node()
        _read_entry(cursor, entry, depth)
        cursor.weigh(entry)
        _add(node, entry, gap)


def bracketed(text: str, line: int) -> Node:
    """Brackets that were met inside a line of plain text."""
    cursor, node = Cursor(text + "\n", line), Node(line)
    read_brackets(cursor, node, 1)
    if cursor.at < len(text):
        raise Unclear(MORE_AFTER)
    return node


def _read_entry(cursor: Cursor, entry: Node, depth: int) -> None:
    letter = cursor.shadow[cursor.at]
    if letter in "#\n" and not (cursor.sees(NUMBER_SIGN) and fold(entry.key or "") in NUMBERED):
        cursor.take(_BEFORE_VALUE)
        letter = cursor.shadow[cursor.at : cursor.at + 1]
    if letter in _CLOSERS:
        read_brackets(cursor, entry, depth + 1)
    elif typed := cursor.take(QUOTED):
        unquote(entry, typed)
    elif cursor.sees(ALIAS):
        raise Unclear(NO_ALIASES)
    else:
        prose = entry.key is None or fold(entry.key) in ("message", "why")
        entry.text = trim(cursor.take(_PLAIN if prose else _PLAIN_BEFORE_KEY))
        if entry.key == "message" and entry.text == "null":  # JSON's way to send none
            entry.text = ""


def _add(node: Node, entry: Node, gap: str) -> None:
    """Loose words go on with the value before them: after a wrapped line, or as in `{exits: W, E}`."""
    last = node.entries[-1] if node.entries else None
    loose = entry.key is None and not entry.mark
    comma = shadow(gap).lstrip(BLANK + "\n").startswith(",") if loose else False
    if loose and last and not last.mark and (last.key is not None or not comma):
        last.joined |= comma
        last.text += (gap if "\n" not in gap else ", " if comma else " ") + entry.text
    elif entry.key is not None and node.mark == "[":
        node.entries.append(Node(entry.line, entries=[entry]))
    else:
        node.entries.append(entry)
    if last and len(last.text) > MAX_MESSAGE:
        raise Unclear(TOO_LONG)
