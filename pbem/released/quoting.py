"""Which lines of a reply the sender wrote, and which their program quoted."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from pbem.reading import looks_like_orders
from pbem.released import phrases

MAX_LINES = 20_000  # read of a reply; a long thread's oldest quotes come last
_MAX_PHRASE = 300
_MARKS = re.compile(r"(?: {0,3}[>|](?=[ >|]|$)| {0,3}>){0,100}")
_INVISIBLE = re.compile("[\ufeff\ufffc\u200b\u200e\u200f\u202a-\u202e\u2060]")
_SPACES = re.compile("[\xa0\u2007\u202f\u3000]")
_BLOCK_MESSAGE = re.compile(r" *message *: *[|>][-+0-9]*", re.IGNORECASE)


class Line(NamedTuple):
    number: int
    text: str  # without its quote marks
    marks: int
    under_header: bool = False  # quoted as Outlook does it, with no mark
    in_message: bool = False  # under `message: |`, where a marker or a key is only text

    @property
    def own(self) -> bool:
        return not self.marks and not self.under_header


class Passage(NamedTuple):
    """Some of a mail's text. Its line n is line `first_line + n - 1` of the mail."""

    text: str
    first_line: int

    def __repr__(self) -> str:  # the text may hold a key
        return f"<Passage at line {self.first_line}>"


def unquote(text: str) -> list[Line]:
    clean = _SPACES.sub(" ", _INVISIBLE.sub("", text))
    clean = re.sub(r"[^\S\n]{80,}", " " * 80, clean)  # patterns would take quadratic time over a longer gap
    return list(_with_messages(_line(number, line) for number, line in enumerate(clean.split("\n")[:MAX_LINES], 1)))


def indent(text: str) -> int:
    return len(text) - len(text.lstrip())


def _with_messages(lines: Iterable[Line]) -> Iterator[Line]:
    opening: Line | None = None
    for line in lines:
        if opening and line.marks == opening.marks and (not line.text or indent(line.text) > indent(opening.text)):
            yield line._replace(in_message=True)
        else:
            opening = line if _BLOCK_MESSAGE.fullmatch(line.text) else None
            yield line


def _line(number: int, text: str) -> Line:
    words = _MARKS.sub("", text, count=1)
    marks = len(text[: len(text) - len(words)].replace(" ", ""))
    return Line(number, (words.removeprefix(" ") if marks else words).rstrip(), marks)


def reply_lines(text: str, last_words: str) -> list[Line]:
    """Every line, with each "On Monday, Ann wrote:" and each quote that has no marks told from the sender's own."""
    lines = unquote(text)
    filled = [line for line in lines if line.text or line.marks]
    quoted: set[int] = set()
    at = 0
    while at < len(filled):
        end = _quote_end(filled, at, last_words) if filled[at].own and not filled[at].in_message else None
        if end:
            quoted.update(range(filled[at].number, filled[end - 1].number + 1))
        at = end or at + 1
    return [line._replace(under_header=line.number in quoted) for line in lines]


def _quote_end(filled: list[Line], at: int, last_words: str) -> int | None:
    """If a quote's heading starts at `at`, the index after all that it takes from the sender's own text."""
    ahead = filled[at : at + 12]
    size = _header_size(ahead) or _attribution_size(ahead)
    if not size:
        return None
    if at + size < len(filled) and filled[at + size].marks:
        return at + size
    ends = (i + 1 for i in range(len(filled) - 1, at, -1) if last_words and filled[i].text.endswith(last_words))
    return next(ends, len(filled))


def _is_order(text: str) -> bool:
    return not phrases.FROM_LINE.match(text.strip()) and looks_like_orders(text)


def _header_size(ahead: Sequence[Line]) -> int:
    """The lines of a From:/Sent:/To: block, with the rule above it."""
    texts = [line.text.strip()[:_MAX_PHRASE] for line in takewhile(lambda line: not line.marks, ahead)]
    titled = bool(phrases.TITLED_RULE.fullmatch(texts[0]))
    ruled = int(titled or bool(phrases.RULE.fullmatch(texts[0])))
    block = list(takewhile(phrases.LABELLED.match, texts[ruled:]))
    if titled or (block and _is_header(block, bool(ruled)) and not _is_order(block[0])):
        return ruled + len(block)
    return 0


def _is_header(block: list[str], ruled: bool) -> bool:
    addressed = "@" in block[0]
    dated = any(map(phrases.DATE_OR_ADDRESS.search, block[1:]))
    if phrases.FROM_LINE.match(block[0]):  # `from: SCR` is also part of an order
        return ruled or addressed or (dated and not block[0].startswith("from"))
    return len(block) > 2 and (ruled or addressed) and dated


def _attribution_size(ahead: Sequence[Line]) -> int:
    """The lines of "On Monday, Ann wrote:", which Gmail wraps."""
    first = ahead[0]
    dated = phrases.DATE_OR_ADDRESS.search(first.text[:_MAX_PHRASE])
    words = ""
    for size, line in enumerate(ahead[: 3 if dated else 1], 1):
        if line.marks or line.number >= first.number + size or len(line.text) > _MAX_PHRASE:
            break
        if size > 1 and phrases.DATE.search(re.sub(r"\S+@\S+", "", line.text)):
            break  # the date comes first, so the attribution begins further down
        words += " " + line.text
        if not words.endswith((":", "：")):
            continue
        before_marks = size < len(ahead) and ahead[size].marks
        if (before_marks and dated) or (phrases.WROTE.search(words) and (dated or before_marks)):
            return 0 if any(_is_order(line.text) for line in ahead[: size - 1 or 1]) else size
    return 0
