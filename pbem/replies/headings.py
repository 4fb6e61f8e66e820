"""The lines that a mail program puts above a quote. In any language they name us, our subject, or a moment."""

import re
from collections.abc import Iterator, Sequence
from email.utils import parseaddr
from typing import NamedTuple

from pbem.replies.quoting import LINK, Line, letters

_LONGEST = 400
_ENOUGH = 4
_DATE = re.compile(r"(?<!\d)(?:20\d\d|\d\d?[/.-]\d\d?[/.-]\d\d)(?!\d)")
_TIME = re.compile(r"(?<!\d)\d\d?[:.h]\d\d(?![\d./])")
_RULE = re.compile(r"[-_=—–─]{4,}")
_LABEL = re.compile(r"\s*\*?[^\W\d][^:：#{|]{0,20}[:：|]")
# Some programs start the heading on the last typed line: at a rule, or at the short word before the date (On, Am, Le).
_TYPED_FIRST = re.compile(
    rf"(?!{_RULE.pattern})(?:([^:]+?) *{_RULE.pattern}|(.+) [A-Z][a-z] (?=\D{{0,25}}\d.{{0,20}}\d\d))"
)


class Us(NamedTuple):
    names: tuple[str, ...]
    addresses: tuple[str, ...]
    subjects: str

    @classmethod
    def known_as(cls, senders: Sequence[str], subjects: Sequence[str]) -> "Us":
        names, addresses = zip(*(parseaddr(sender.casefold()) for sender in ("", *senders)), strict=True)
        return cls(tuple(filter(None, names)), tuple(filter(None, addresses)), " ".join(map(letters, subjects)))

    def signs(self, text: str) -> set[str]:
        text = LINK.sub("", text).casefold()
        nameless = re.sub(r"\S+@\S+", "", text)
        value = letters(text[label.end() :] if (label := _LABEL.match(text)) else text)
        found = {
            "address": any(address in text for address in self.addresses),
            "name": any(name in nameless for name in self.names),
            "subject": len(value) >= 12 and value in self.subjects,
        }
        return {sign for sign, seen in found.items() if seen}


class Heading(NamedTuple):
    lines: Sequence[Line]
    typed: str  # on its first line, before it begins


def find_headings(lines: Sequence[Line], us: Us) -> Iterator[Heading]:
    signs = [set() if line.in_message or len(line.text) > _LONGEST else us.signs(line.text) for line in lines]
    done = 0
    for at, line in enumerate(lines):
        if at < done or not (signs[at] or (_is_moment(line.text) and not line.in_message)):
            continue
        first = _top(lines, at, done)
        end = _bottom(lines, at, signs, us)
        if _weight(lines[first:end], set().union(*signs[first:end]), lines[end : end + 1]) >= _ENOUGH:
            typed = _TYPED_FIRST.match(lines[first].text.lstrip())
            yield Heading(lines[first:end], (typed[1] or typed[2]) if typed else "")
            done = end


def _is_moment(text: str) -> bool:
    return len(text) <= _LONGEST and bool(_DATE.search(text) and _TIME.search(text))


def _opens(text: str) -> bool:
    return text.rstrip("*").endswith((":", "：")) or bool(_RULE.search(text))


def _top(lines: Sequence[Line], at: int, limit: int) -> int:
    while at > limit and (_RULE.match(above := lines[at - 1].text.strip()) or _LABEL.fullmatch(above)):
        at -= 1
    return at


def _bottom(lines: Sequence[Line], at: int, signs: list[set[str]], us: Us) -> int:
    """A sentence such as "On Monday, Ann wrote:" may be wrapped. A block of labelled lines may have blank ones."""
    first, end = lines[at], at + 1
    labelled = _LABEL.match(first.text) and not first.text.endswith((":", "："))
    block = labelled or _LABEL.fullmatch(lines[max(at - 1, 0)].text)
    for index, line in enumerate(lines[at + 1 : at + (12 if block else 3)], at + 1):
        above = lines[index - 1]
        touches = line.number == above.number + 1
        if line.marks != first.marks or not (block or (touches and not _opens(above.text))):
            break
        goes_on = "@" in line.text or _is_moment(line.text) or (block and letters(line.text) in us.subjects)
        if signs[index] or (touches and end == index and (goes_on or (_LABEL.match if block else _opens)(line.text))):
            end = index + 1
        elif not (goes_on or _LABEL.match(line.text)):
            break
    return end


def _weight(lines: Sequence[Line], signs: set[str], below: Sequence[Line]) -> int:
    """No one sign will do: a player may well write our name, or a date, or end a line with a colon."""
    text = " ".join(line.text for line in lines)
    hints = [_DATE.search(text), _TIME.search(text), any(_opens(line.text) for line in lines)]
    return len(signs) + bool(signs) + sum(map(bool, hints)) + any(line.marks for line in below)
