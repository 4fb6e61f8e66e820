"""A mail's text as lines, each without its quote marks."""

import re
from collections.abc import Iterable, Iterator
from html import unescape
from textwrap import dedent
from typing import NamedTuple

MAX_LINES = 20_000  # read of a reply
# Emacs and The Bat! put the writer's initials before the mark.
_MARKS = re.compile(r"(?:\s{0,4}\w{1,10}>(?= |$))?(?: {0,3}[>|](?=[ >|]|$)| {0,3}>){0,100}")
_INVISIBLE = re.compile("[\ufeff\ufffc\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069]")
_SPACES = re.compile("[\xa0\u2007\u202f\u3000]")
_BLOCK_MESSAGE = re.compile(r" *message *: *[|>][-+0-9]*", re.IGNORECASE)
# A link's target, or a piece of one that was broken over lines.
LINK = re.compile(r"(?:https?://|mailto:|cid:)[^][()<>\s]*|(?<![^<>\s])(?:[^][()<>\s%]*+%[0-9A-F]{2}){2,}+[^][()<>\s]*")
# The lines under a button's words, which some programs run together. Our own mail has them only in a link or a form.
_UNDER_A_BUTTON = re.compile(
    r"(?:(?!mailto:|ORDERS|\n>)[\s\S]){1,5000}?\s(?P<lines>game:\s[^#>]{1,200}?\sturn:\s\d+\s+position:\s+\w+"
    r"(?:\s+answers:\s+\d+)?(?:\s+key:\s+\w+)?)"
)
_NO_LETTER = re.compile(r"[^a-z0-9]+|(?:yen|jpy)(?=\d)")  # ¥ is spelt out on its way to ASCII


class Line(NamedTuple):
    number: int
    text: str  # without its quote marks
    marks: int = 0
    in_message: bool = False  # under `message: |`, where a marker or a key is only text

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())


def passage(lines: Iterable[Line]) -> str:
    """`lines` at their own line numbers."""
    texts = {line.number: line.text for line in lines}
    return dedent("".join(texts.get(number + 1, "") + "\n" for number in range(max(texts, default=0))))


def newest_first(lines: Iterable[Line]) -> list[Line]:
    return sorted(lines, key=lambda line: (line.marks, line))


def letters(text: str) -> str:
    """What no mail program changes in a text: not its spaces, capitals, signs, accents or links."""
    return _NO_LETTER.sub("", LINK.sub("", unescape(text)).lower())


def unquote(text: str) -> list[Line]:
    """The lines that are not blank."""
    clean = _SPACES.sub(" ", _INVISIBLE.sub("", text))
    clean = re.sub(r"[^\S\n]{80,}", " " * 80, clean)  # patterns would take quadratic time over a longer gap
    clean = _button_lines(clean)
    lines = (_line(number, line) for number, line in enumerate(clean.split("\n")[:MAX_LINES], 1))
    return list(_with_messages(line for line in lines if line.text))


def _button_lines(text: str) -> str:
    found = _UNDER_A_BUTTON.match(text)
    if not found or not re.search(r" (?:turn|position):", found["lines"]):
        return text
    lines = re.sub(r" (?=(?:player|turn|position|answers|key): )", "\n", " ".join(found["lines"].split()))
    return f"{text[: found.start('lines')]}\n\n{lines}\n\n{text[found.end() :]}"


def _with_messages(lines: Iterable[Line]) -> Iterator[Line]:
    opening: Line | None = None
    for line in lines:
        if opening and line.marks == opening.marks and line.indent > opening.indent:
            yield line._replace(in_message=True)
        else:
            opening = line if _BLOCK_MESSAGE.fullmatch(line.text) else None
            yield line


def _line(number: int, text: str) -> Line:
    words = _MARKS.sub("", text, count=1)
    marks = len(re.findall("[>|]", text[: len(text) - len(words)]))
    return Line(number, (words.removeprefix(" ") if marks else words).rstrip(), marks)
