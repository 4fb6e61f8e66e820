"""The order forms in a reply, whether sent back whole or edited inside the quote."""

import re
from collections.abc import Iterator
from itertools import groupby
from textwrap import dedent
from typing import NamedTuple

from pbem.reading import looks_like_orders
from pbem.released import phrases
from pbem.released.quoting import Line, Passage, indent, unquote
from pbem.replies import quoting
from pbem.replies.forms import FIELD as FIELD
from pbem.replies.forms import Fields as Fields
from pbem.replies.forms import fields

_MARKER = re.compile(r"\s*(\w{1,10}> *)?[#＃]? *(BEGIN|END) ORDERS", re.IGNORECASE)
_KEY = re.compile(rf"{FIELD.pattern}| *(?:orders|message|standing|check|new_key|away|reports) *:", re.IGNORECASE)
_OWN_LINES_ABOVE = 12  # with more text above it than this, a form may be part of a whole mail sent back
_WRAPPED_AT = 70


class Form(NamedTuple):
    lines: list[Line]  # with the markers
    own: bool
    whole: bool  # a quote that was cut short may have lost orders, and would then seem edited

    def passage(self) -> Passage:
        begin = self.lines[0]
        inside = [line for line in self.lines[1:] if not _marker(line)]
        if begin.marks:
            inside = _align(inside, begin.marks)
        return passage(inside, begin.number + 1)


def find_forms(lines: list[Line]) -> list[Form]:
    """Newest quote level first."""
    starts = [at for at, line in enumerate(lines) if _marker(line) == "BEGIN"]
    forms, above, doubt = [], 0, False
    for start, limit in zip(starts, [*starts[1:], len(lines)], strict=False):
        before = [line.text.strip() for line in lines[above:start] if line.own and line.text]
        doubt = doubt or len(before) > _OWN_LINES_ABOVE or any(map(phrases.RULE.fullmatch, before))
        forms.append(_form(lines[start:limit], doubt))
        above = start + len(forms[-1].lines)
    return sorted(forms, key=lambda form: form.lines[0].marks)


def _marker(line: Line) -> str:
    found = _MARKER.fullmatch(line.text)
    return found[2].upper() if found and not line.in_message else ""


def _form(lines: list[Line], doubt: bool) -> Form:
    begin = lines[0]
    if initials := re.match(r"\s*\w+>", begin.text):  # Emacs and The Bat! quote as `Ann> `
        lines = [_without(initials[0], line) for line in lines]
        begin = lines[0]
    own = begin.own and not doubt
    for size, line in enumerate(lines, 1):
        if begin.own and line.under_header:
            break
        if _marker(line) == "END":
            if line.marks > begin.marks:
                break
            return Form(lines[:size], own, whole=True)
    cut = next((at for at, line in enumerate(lines) if (line.marks, line.own) != (begin.marks, begin.own)), None)
    return Form(lines[:cut], own, whole=False)


def _without(prefix: str, line: Line) -> Line:
    if not line.text.startswith(prefix):
        return line
    return line._replace(text=line.text.removeprefix(prefix).removeprefix(" "), marks=line.marks + 1)


def _is_item(text: str) -> bool:
    return text.lstrip().startswith(("-", "–", "—", "•"))


def _align(lines: list[Line], marks: int) -> list[Line]:
    """People line up what they type in a quote by eye, with or without the width of the marks."""
    quoted = [line.text for line in lines if line.marks >= marks and line.text]
    margin = min(map(indent, quoted), default=0)
    items = next((indent(text) for text in quoted if _is_item(text)), margin + 2)
    aligned: list[Line] = []
    in_orders = False
    for missing, run in groupby(lines, key=lambda line: max(marks - line.marks, 0)):
        shift = 0
        for line in run:
            text = line.text
            slack = 0 if in_orders and _is_open(aligned, items) else 1 + 2 * missing  # `company` is also in `found:`
            if _KEY.match(text) and indent(text) <= margin + slack:
                in_orders, shift = text.lstrip().lower().startswith("orders"), margin - indent(text)
            elif in_orders and _is_item(text) and not (indent(text) + shift > items and _is_open(aligned, items)):
                shift = items - indent(text)
            elif in_orders and indent(text) <= margin and _is_bare_order(text):
                text, shift = f"- {text.lstrip()}", items
            aligned.append(line._replace(text=" " * (indent(text) + shift) + text.lstrip() if text else ""))
    return aligned


def _is_bare_order(text: str) -> bool:
    return text.lstrip()[:1].isalpha() and looks_like_orders(text)


def _is_open(above: list[Line], items: int) -> bool:
    """Whether the last order goes on in the lines under it, as the routes of `- run:` do."""
    texts = (line.text.partition("#")[0].rstrip() for line in reversed(above[-50:]))
    order = next((text for text in texts if text and indent(text) <= items), "")
    return _is_item(order) and order.endswith(":")


def passage(lines: list[Line], first_line: int) -> Passage:
    """`lines` at their own line numbers, with what a mail program has wrapped put together again."""
    texts = {line.number: line.text for line in lines}
    for start, rest in _wrapped(lines):
        texts[start] += " " + texts.pop(rest)
    numbers = range(first_line, max(texts, default=0) + 1)
    return Passage(dedent("".join(texts.get(number, "") + "\n" for number in numbers)), first_line)


def _wrapped(lines: list[Line]) -> Iterator[tuple[int, int]]:
    """The number of each line that continues a long one, after the number of the line where that began."""
    start, whole = 0, ""
    for before, line in zip([None, *lines], lines, strict=False):
        if before and len(whole) < 5000 and _continues(whole, before, line):
            yield start, line.number
            whole += " " + line.text
        else:
            start, whole = line.number, line.text


def _continues(whole: str, before: Line, line: Line) -> bool:
    word = line.text.partition(" ")[0]
    if not word or line.number != before.number + 1 or len(f"{before.text} {word}") < _WRAPPED_AT:
        return False
    if whole.lstrip().lower().startswith("message:"):
        return not (looks_like_orders(line.text) or _is_item(word) or word.startswith("#"))
    return "#" not in whole and sum(map(whole.count, "{[")) > sum(map(whole.count, "}]"))


def form_fields(text: str) -> Fields:
    """The game, turn, position, player and key in `text`, quoted or not: of its newest form, if it has one."""
    lines = unquote(text)
    forms = find_forms(lines)
    newest = forms[0].lines if forms else sorted(lines, key=lambda line: line.marks)
    return fields([quoting.Line(*line[:3], line.in_message) for line in newest], any_case=bool(forms))
