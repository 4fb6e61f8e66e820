"""Finding the orders in a whole report, or in a Markdown code fence."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from pbem.notation.characters import BLANK, DOUBLE, shadow
from pbem.notation.chat import is_order_line
from pbem.notation.limits import refusal
from pbem.notation.markers import MARKER

_MARKER = rf"(?=#){MARKER.pattern}[{BLANK}]*+$"
# After a fence comes the name of a language; anything else on its line is the first line of the orders.
_FENCE = rf"(?P<fence>```|~~~)[`~{BLANK}]*+(?:[\w.+-]*+[{BLANK}]*+$|(?:ya?ml|json)\b(?:[^\n:]*+$)?)?"
# A message in a block or in quotes is stepped over, so that a marker inside it stays text.
_MESSAGE = (
    rf"message[{BLANK}]*+:[{BLANK}]*+(?:[|>][-+0-9]*+[{BLANK}]*+(?:#[^\n]*+)?"
    r"(?:\n(?:(?P=indent)[ \t][^\n]*+|[ \t]*+$))*+"
    rf"""|"(?:[^"\\]++|\\[\s\S])*+"$|'(?:[^']++|'')*+'$|{DOUBLE}[^{DOUBLE}]*+{DOUBLE}$)"""
)
_LANDMARK = re.compile(rf"(?im)^(?P<indent>[{BLANK}]*+)(?:{_MARKER}|{_FENCE}|{_MESSAGE})")
_SOFT_BREAKS = "\v\x85\u2028\u2029"
_SOFT_BREAK = (
    rf'(?im)^(?P<indent>[{BLANK}]*+)(?:{_MESSAGE}|message ?:[^\n]*+)|message"? ?: ?"(?:[^"\\]++|\\.)*+"'
    rf"|(?P<break>[{_SOFT_BREAKS}])(?=[{BLANK}]*+(?:[-·#`{_SOFT_BREAKS}]|\w[\w ]{{0,20}}+:))"
)
_HTML = re.compile(r"(?i)\s*+<(?:!doctype|!--|\?xml|html|head|meta|body|div|table|pre|p\b|h[1-6])")
_HTML_FORM = re.compile(
    r"(?i)<(pre|textarea)\b[^<>]*+>(?=(?:\s|<[^<>]*+>){0,20}+#(?:\s|&nbsp;)?BEGIN(?:\s|&nbsp;)ORDERS)"
)
_HTML_END = re.compile(r"(?i)</(?:pre|textarea)|\Z")
_TAG = re.compile(r"<[^<>]*+>")
_UNQUOTED_LINE = re.compile(r"(?m)^(?!>)[^\n]")
_TYPED_ORDER = re.compile(r'(?i)[-·{" \t]*+(?:[a-z_ "]{2,12}:|\w++[ .!]*+$|\w++ \w++$)')
_DOCUMENT = re.compile(
    r'(?im)(?:\A|^---)\s*+(?:(?:game|turn|position|key|company) ?:.*+\s*+){0,5}+(?=[{"]*+(?:player|orders)"? ?:)'
)
_MOST_SUSPECTS = 500
_FORM = "order form"
_OUTSIDE = "This line is outside the {}, and could be an order or a note. Move it inside, or take it out."


class Part(NamedTuple):
    first_line: int
    text: str


def parts(text: str, first_line: int) -> list[Part]:
    """The forms in `text`, or else its fenced blocks, or else all of it."""
    text = with_plain_line_ends(text)
    if is_page(text):
        return [part for form in _html_forms(text, first_line) for part in _plain_parts(*form)]
    if not _UNQUOTED_LINE.search(text):
        text = re.sub(r"(?m)^[> ]*> ?", "", text)
    return _plain_parts(first_line, text)


def is_page(text: str) -> bool:
    return bool(_HTML.match(text))


def around(text: str, found: list[Part]) -> str:
    """What `text` has beside these parts of it, their markers and their fences."""
    if is_page(text) or not _UNQUOTED_LINE.search(text):
        return ""
    for part in found:
        text = text.replace(part.text, "\n", 1)
    return _LANDMARK.sub("", shadow(text)).strip()


def with_plain_line_ends(text: str) -> str:
    """A word processor's line break ends a line where an order or a key follows it, but never inside a message."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not any(mark in text for mark in _SOFT_BREAKS):
        return text
    breaks = re.finditer(_SOFT_BREAK, shadow(text, keep=_SOFT_BREAKS))
    ends = [found.start() for found in breaks if found["break"]]
    return "\n".join(text[start + 1 : end] for start, end in pairwise([-1, *ends, len(text)]))


def _html_forms(page: str, first_line: int) -> list[Part]:
    from html import unescape

    spans = []
    at = 0
    while (start := _HTML_FORM.search(page, at)) and (end := _HTML_END.search(page, start.end())):
        spans.append((start.end(), at := end.start()))
    if not spans:
        raise refusal(None, "This is a web page with no order form in it. Save the orders as plain text.")
    forms = _cut(page, first_line, spans)
    return [Part(line, unescape(_TAG.sub(lambda tag: "\n" * tag[0].count("\n"), form))) for line, form in forms]


def _plain_parts(first_line: int, text: str) -> list[Part]:
    seen = shadow(text)
    marks = [mark for mark in _LANDMARK.finditer(seen) if mark["which"] or mark["fence"]]
    if spans := list(_marked(marks, len(text))):
        _check_outside(seen, first_line, spans, _FORM)
    elif spans := list(_fenced(marks, len(text))):
        _check_outside(seen, first_line, spans, "code fence")
    return _cut(text, first_line, spans or [(0, len(text))])


def _marked(marks: list[re.Match[str]], size: int) -> Iterator[tuple[int, int]]:
    """A form ends at its END line. If that is lost, it ends with the fence around it, or with the text."""
    start = None
    fenced = inside = False
    for mark in marks:
        kind = (mark["which"] or "").lower()
        if start is not None:
            yield start, mark.start()
            start = None if kind or inside else mark.end()
        if kind == "begin":
            start, inside = mark.end(), fenced
        fenced ^= not kind
    if start is not None:
        yield start, size


def _fenced(marks: list[re.Match[str]], size: int) -> Iterator[tuple[int, int]]:
    fences = iter(mark for mark in marks if mark["fence"])
    for opening in fences:
        closing = next(fences, None)
        yield opening.end(), closing.start() if closing else size


def _check_outside(text: str, first_line: int, spans: list[tuple[int, int]], what: str) -> None:
    """Orders at the top of the text, right beside a form, or in a document of their own must not be lost in silence."""
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    gaps = list(zip(edges[::2], edges[1::2], strict=True))
    suspects = (
        (start, index, line) for start, end in gaps for index, line in _suspects(text, start, end, what == _FORM)
    )
    for start, index, line in islice(suspects, _MOST_SUSPECTS):
        if is_order_line(line):
            raise refusal(first_line + text.count("\n", 0, start) + index, _OUTSIDE.format(what))


def _suspects(text: str, start: int, end: int, in_report: bool) -> Iterator[tuple[int, str]]:
    """The lines between two forms that may be orders, by index. Most of a report is the referee's own prose."""
    gap = text[start:end]
    lines = gap.split("\n")
    near = [index for index, line in enumerate(lines) if line.strip() and not _LANDMARK.fullmatch(line)]
    if in_report:
        touching = [index for index in near[:1] + near[-1:] if _touches(lines, index, start > 0, end < len(text))]
        near = near[: start == 0] + touching
    if document := _DOCUMENT.search(gap):
        near.append(gap.count("\n", 0, document.end()))
    return ((index, lines[index]) for index in near if _TYPED_ORDER.match(lines[index]))


def _touches(lines: list[str], index: int, form_above: bool, form_below: bool) -> bool:
    """Whether no blank line parts a line from a form, or it is all that follows the last form."""
    above, below = ([line.strip() for line in side] for side in (lines[:index], lines[index + 1 : -1]))
    return (form_above and (all(above) or not any(lines[index + 1 :]))) or (form_below and all(below))


def _cut(text: str, first_line: int, spans: list[tuple[int, int]]) -> list[Part]:
    cut = []
    counted = 0
    for start, end in spans:
        first_line += text.count("\n", counted, start)
        counted = start
        cut.append(Part(first_line, text[start:end]))
    return cut
