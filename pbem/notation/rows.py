"""A text as rows: how far each is indented, its dashes, its key and its value.

A YAML parser would reject uneven indentation, and read `tile: #57` as null and `position: 1e5` as a number. Here values
stay text until the schema says what they are.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pbem.errors import Unreadable
from pbem.notation import syntax
from pbem.notation.characters import BLANK, DOUBLE, HIDDEN, SINGLE, fold, shadow, trim
from pbem.notation.chat import is_order_line
from pbem.notation.limits import MAX_DEPTH, MAX_MESSAGE, NO_ALIASES, TOO_DEEP, TOO_LONG, Faults, Unclear, refusal
from pbem.notation.shapes import shape_of
from pbem.notation.syntax import Cursor, Node

_NOTHING = re.compile(rf"(?:[{BLANK}]*+(?:(?:#|//|%YAML)[^\n]*+)?\n)*+")
_BREAK = re.compile(rf"{syntax.BREAK}[{BLANK}]*+")
_PHONE_BREAK = re.compile(r"[ \t]*+(?:-?[—―][-–—]*+|–[-–]|-–)[ \t]*+\n")  # what autocorrect leaves of `---`
_NEXT_BREAK = re.compile(rf"(?m)^(?:{syntax.BREAK}|{_PHONE_BREAK.pattern})")
NUMBER_FIRST = re.compile(r"(?m)^[^\w\n#]*+# ?[0-9]")
_INDENT = re.compile(f"[{BLANK}]*+")
_DASH = re.compile(rf"(?:--?(?![0-9])|·|[*+](?=[{BLANK}])|[0-9]{{1,2}}[.)](?=[{BLANK}]++[^\W\d]))[{BLANK}]*+")
_REST = re.compile(r"[^\n]*+")
_LINE_END = re.compile(rf"[{BLANK},.`]*+(?:#[^\n]*+)?\n")
_BLOCK = re.compile(rf"([|>])([-+]?)([1-9]?)([-+]?)[{BLANK}]*+(?:#[^\n]*+)?\n")
_BLANK_LINES = re.compile(rf"(?:[{BLANK}]*+\n)*+")

_COMMENT = re.compile(rf"(?:^|[{BLANK}])#")
_COMMENT_AFTER_NAME = re.compile(rf"(?:^|[{BLANK}])#(?![0-9])")
_COMMENT_AFTER_MESSAGE = re.compile(rf"(?:^|[{BLANK}]{{2}}|\t)#(?: |$)")
# `#` is a number sign where an order still lacks that number: `lay F10 #57`, `rotation #1`.
_NUMBER_SIGN = re.compile(
    r"(?i)(\blay(?:[^0-9#]|(?<=[a-z])[0-9]{1,2}){0,60}+|\b(?:tile|rotation|slot) ?:? ?|\bsell[^0-9#]{0,40}+)"
    r"#(?= ?[0-9])"
)
_NAMES = frozenset({"name", "game", "player", "why"})
_FREE_TEXT = _NAMES | {"message"}
_MARKUP_IN_MESSAGE = re.compile(rf"&\w++(?![^ \n])|\*\w++[{BLANK}]*+\n|!![a-z]++[ /]|![a-z<]\S*+ ")
_DEEP_MESSAGE = re.compile(rf"(?:[\[{{][^\[\]{{}}\n]*+){{{MAX_DEPTH}}}")
_IN_CURLY_QUOTES = re.compile(rf"(?s){DOUBLE}[^{DOUBLE}]*+{DOUBLE}|{SINGLE}(?:[^{SINGLE}]++|\b{SINGLE}\b)*+{SINGLE}")
_WRAPPED = 55  # mail programs break lines at about 72 columns
_MESSAGE_OR_ORDER = (
    "This line could be more of the message or an order. Put the message in quotes, or the order under `orders:`."
)


class Row(NamedTuple):
    dashes: tuple[int, ...]  # their columns
    column: int
    node: Node

    @property
    def indent(self) -> int:
        return self.dashes[0] if self.dashes else self.column


class Passage(NamedTuple):
    """One document."""

    rows: list[Row]
    faults: Faults  # of syntax
    text: str
    first_line: int


class Entry(NamedTuple):
    row: Row | None  # None if the line is not YAML
    first: int
    end: int  # the line after its last


def documents(text: str, first_line: int) -> Iterator[tuple[list[Row], Faults]]:
    """The rows of each document that has any, and its faults of syntax."""
    return ((rows, faults) for rows, faults, _, _ in passages(text, first_line) if rows or faults)


def passages(text: str, first_line: int) -> Iterator[Passage]:
    """Those too that are all comment, since `#57 on F10` is one."""
    cursor = _cursor(text, first_line)
    while cursor.at < len(cursor.text):
        rows: list[Row] = []
        faults = Faults()
        start, line, cursor.values = cursor.at, cursor.line, 0
        try:
            _read_rows(cursor, rows, faults)
        except Unreadable as error:
            rows, faults = [], Faults([*faults, *error.faults])
            following = _NEXT_BREAK.search(cursor.text, cursor.at)
            cursor.at = following.start() if following else len(cursor.text)
        if rows or faults or NUMBER_FIRST.search(cursor.text, start, cursor.at):
            yield Passage(rows, faults, cursor.text[start : cursor.at], line)


def entries(text: str, first_line: int) -> Iterator[Entry]:
    """Each row and its lines, in a text that need not be YAML."""
    cursor = _cursor(text, first_line)
    while cursor.take(_NOTHING) is not None and cursor.at < len(cursor.text):
        start, line, cursor.values = cursor.at, cursor.line, 0
        try:
            row = _row(cursor)
        except (Unclear, Unreadable):
            row, cursor.at = None, cursor.text.index("\n", start) + 1
        yield Entry(row, line, cursor.line)


def _cursor(text: str, first_line: int) -> Cursor:
    return Cursor(text if text.endswith("\n") else text + "\n", first_line)


def _read_rows(cursor: Cursor, rows: list[Row], faults: Faults) -> None:
    while True:
        cursor.take(_NOTHING)
        if cursor.at == len(cursor.text) or _take_break(cursor):
            return
        start, line = cursor.at, cursor.line
        try:
            rows.append(_row(cursor))
            if fold(rows[-1].node.key or "") == "message" and _is_loose_order(cursor, rows[-1]):
                faults.add(cursor.line, _MESSAGE_OR_ORDER)
        except Unclear as error:
            where = cursor.line if error.args == (NO_ALIASES,) else line
            cursor.at = cursor.text.index("\n", start) + 1
            faults.add(where, str(error))
            if error.args in ((NO_ALIASES,), (TOO_LONG,)):
                raise faults.refusal() from None


def _take_break(cursor: Cursor) -> bool:
    if found := _PHONE_BREAK.match(cursor.text, cursor.at):
        cursor.at = found.end()
    return bool(found or cursor.take(_BREAK))


def _width(typed: str) -> int:
    return len(shadow(typed).replace(HIDDEN, "").expandtabs(4))


def _row(cursor: Cursor) -> Row:
    column = _width(cursor.take(_INDENT))
    dashes = []
    while dash := cursor.take(_DASH):
        dashes.append(column)
        column += _width(dash)
        if len(dashes) > MAX_DEPTH:
            raise refusal(cursor.line, TOO_DEEP)
    row = Row(tuple(dashes), column, cursor.node())
    key = fold(row.node.key or "")
    if cursor.sees(_MARKUP_IN_MESSAGE if key == "message" else syntax.ALIAS):
        raise Unclear(NO_ALIASES)
    if header := cursor.sees(_BLOCK):
        _read_block(cursor, row, header)
    elif not _read_enclosed(cursor, row.node, key):
        if key == "message":
            _read_message(cursor, row)
        else:
            row.node.text = _plain(cursor, key)
    cursor.weigh(row.node)
    return row


def _read_enclosed(cursor: Cursor, node: Node, key: str) -> bool:
    """Read a value in quotes or brackets, unless more follows it: `"Hi", I said` and `[Gmail]/Sent` are plain."""
    start = cursor.at
    if cursor.shadow[start] in "[{" and key not in _FREE_TEXT:
        syntax.read_brackets(cursor, node, 1 if node.key is None else 2)
        if cursor.take(_LINE_END):
            return True
        if node.mark == "{" or cursor.line != node.line:
            raise Unclear(syntax.MORE_AFTER)
        node.entries, node.mark = [], ""
    elif (typed := cursor.take(syntax.QUOTED)) and cursor.take(_LINE_END):
        syntax.unquote(node, typed)
        return True
    cursor.at = start
    if cursor.sees(_DEEP_MESSAGE):
        raise refusal(cursor.line, TOO_DEEP)
    return False


def _plain(cursor: Cursor, key: str) -> str:
    """The rest of the line, less its comment."""
    start = cursor.at
    numbered = cursor.sees(syntax.NUMBER_SIGN) if key in syntax.NUMBERED else None
    typed = cursor.take(_REST)
    seen = cursor.shadow[start : cursor.at]
    cursor.at += 1
    if key == "message":
        comment = _COMMENT_AFTER_MESSAGE.search(seen)
    elif key in _NAMES:
        comment = _COMMENT_AFTER_NAME.search(seen)
    else:
        unsigned = _NUMBER_SIGN.sub(r"\g<1>0", f"{key} {seen}")[len(key) + 1 :] if "#" in seen else seen
        comment = _COMMENT.search(unsigned, 1 if numbered else 0)
    return trim(typed[: comment.start()] if comment else typed)


def _next_line(cursor: Cursor) -> tuple[int, str]:
    """The indentation and the shadow of the line that is next, or -1 at the end of the document."""
    start = cursor.at
    if start == len(cursor.text):
        return -1, ""
    indent, rest = _width(cursor.take(_INDENT)), shadow(cursor.take(_REST))
    cursor.at = start
    return indent, rest


def _read_block(cursor: Cursor, row: Row, header: re.Match[str]) -> None:
    cursor.at = header.end()
    lines: list[str] = []
    while True:
        indent, rest = _next_line(cursor)
        if indent < 0 or (rest and indent <= row.column) or (lines and _leaves_block(lines[0], indent, rest)):
            break
        cursor.take(_INDENT)
        line = " " * indent + cursor.take(_REST)
        cursor.at += 1
        if len(lines) <= MAX_MESSAGE:
            lines.append(line)
        elif rest:
            raise Unclear(TOO_LONG)
    margin = row.column + int(header[3]) if header[3] else min(map(_margin, filter(str.strip, lines)), default=80)
    lines = [line[min(margin, _margin(line)) :] + "\n" for line in lines]
    text = syntax.yaml_text(f"{header[1]}{header[2]}{header[4]}1\n " + " ".join(lines))
    row.node.text, row.node.mark = "".join(lines) if text is None else text, '"'


def _margin(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _leaves_block(first: str, indent: int, rest: str) -> bool:
    """Whether a line is an unevenly indented key, and not more of a text whose lines began further in."""
    return bool(first.strip()) and indent < _margin(first) and _has_document_key(rest)


def _has_document_key(line: str) -> bool:
    found = syntax.KEY.match(line)
    return bool(found and fold(found[found.lastindex or 0].strip("\"'")) in shape_of("order").keys)


def _read_message(cursor: Cursor, row: Row) -> None:
    """An unquoted message goes on over indented lines, and over a line that a mail program has wrapped."""
    text = last = _plain(cursor, "message")
    while len(text) <= MAX_MESSAGE:
        start = cursor.at
        breaks = cursor.take(_BLANK_LINES).count("\n")
        if not _is_more_message(cursor, row, last, parted=bool(breaks)):
            cursor.at = start
            break
        cursor.take(_INDENT)
        last = _plain(cursor, "message")
        text += ("\n" * breaks or " ") + last if text else last
    row.node.text = text[1:-1] if _IN_CURLY_QUOTES.fullmatch(shadow(text)) else text


def _is_more_message(cursor: Cursor, message: Row, last: str, parted: bool) -> bool:
    """Whether the next line goes on from `last`, the message's line before it."""
    indent, line = _next_line(cursor)
    if indent < 0 or _COMMENT_AFTER_NAME.match(line) or cursor.sees(_BREAK) or _has_document_key(line):
        return False
    indented, keyed, full = indent > message.column, syntax.KEY.match(line), len(last) >= _WRAPPED
    if not is_order_line(line):
        return indented or (full and not parted and not keyed)
    # Words that read as an order are text only where nothing else can be: as its start, or in mid-sentence.
    return indented and line[0].isalpha() and (not last or (full and not keyed))


def _is_loose_order(cursor: Cursor, message: Row) -> bool:
    """Whether the line after an open-ended message reads as an order, but could as well be more of it."""
    if message.node.mark and message.node.text:
        return False
    start = cursor.at
    parted = cursor.take(_BLANK_LINES)
    indent, rest = _next_line(cursor)
    cursor.at = start
    if (
        (parted and indent <= message.column)
        or rest.startswith("#")
        or _has_document_key(rest)
        or not is_order_line(rest)
    ):
        return False
    text = message.node.text
    finished = not text or text[-1] in ".!?" or (fold(rest) == "pass" and len(text) < _WRAPPED)
    return indent > message.column or (rest[0].isalpha() and not syntax.KEY.match(rest) and not finished)
