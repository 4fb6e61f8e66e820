"""Which lines of a reply are found in the mail of ours that it answers, and where."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, chain, islice
from typing import NamedTuple

from pbem.notation.markers import BEGIN, END
from pbem.replies.quoting import Line, letters

_DISTINCT = 24  # so many letters in a row are not the same by chance
_SOLID = 200  # and so many are more than a player would paste as an order
_ASIDE = re.compile(r"\[[^][]*]|<[^<>]*>")  # how programs note a picture or a link
_UNSEEN = re.compile(r"(?is)<(style|script)\b.*?</\1>")
_TAG = re.compile(r"<[^<>]*>")


class Copy(NamedTuple):
    """What is kept of a mail of ours."""

    sender: str
    subject: str
    form: Sequence[str]
    versions: Sequence[str]  # its letters, in each way that a program may quote it

    @classmethod
    def of(cls, sender: str, subject: str, text: str, html: str | None) -> "Copy":
        page = _UNSEEN.sub("", html or "")
        seen = re.sub(r"(?is)<title>.*?</title>", "", page)
        described = re.sub(r'<img\b[^<>]*?\balt="([^"]*)"[^<>]*>', r"\1", page)
        versions = dict.fromkeys(map(letters, (text, _TAG.sub(" ", seen), _TAG.sub(" ", described))))
        form = text.partition(f"{BEGIN}\n")[2].partition(END)[0]
        return cls(sender, subject, form.splitlines(), list(filter(None, versions)))

    def resembles(self, text: str) -> bool:
        """Whether a line is mostly made of pieces of this mail, as a table is that was laid out anew."""
        key = letters(text)
        pieces = [key[at : at + 8] for at in range(0, min(len(key), 400), 8)]
        found = sum(any(piece in version for version in self.versions) for piece in pieces)
        return len(key) >= _DISTINCT and found > 0.6 * len(pieces)


@dataclass
class Run:
    """Lines that follow each other as our words do. Others may stand between them."""

    start: int
    end: int
    lines: dict[Line, int] = field(default_factory=dict)  # each with where it starts in our letters

    def __len__(self) -> int:
        return self.end - self.start

    @property
    def is_distinct(self) -> bool:
        return len(self) >= _DISTINCT


@dataclass
class Match:
    runs: list[Run] = field(default_factory=list)
    form: range = range(0)  # where our form is in our letters
    beside: dict[Line, str] = field(default_factory=dict)  # what was typed on a line of ours

    def is_solid(self, run: Run) -> bool:
        of_the_form = len(range(max(run.start, self.form.start), min(run.end, self.form.stop)))
        return len(run) - of_the_form >= (_SOLID if run.start else _SOLID / 3)


def bare_letters(text: str) -> str:
    return letters(_ASIDE.sub("", text))


def match(lines: Sequence[Line], copy: Copy) -> Match:
    keys = [letters(line.text) for line in lines]
    ours = max(copy.versions, key=lambda version: _likeness(keys, version), default="")
    # A player's message may hold the markers, in a mail with a form or without.
    start = ours.find(letters(BEGIN + copy.form[0])) if copy.form else -1
    end = ours.find(letters(END), start)
    found = Match(form=range(start, end + len(letters(END))) if 0 <= start < end else range(0))
    _follow([(line, key) for line, key in zip(lines, keys, strict=True) if key], ours, found)
    found.runs = list(_each_word_once(found, ours))
    return found


def _likeness(keys: list[str], ours: str) -> int:
    """Pairs of lines, since the versions differ more in their order than in their words."""
    pairs = map(str.__add__, keys, keys[1:])
    return sum(len(pair) for pair in islice(filter(None, pairs), 2000) if pair in ours)


def _follow(lines: list[tuple[Line, str]], ours: str, found: Match) -> None:
    """Each line goes on where the last one ended, or starts a run somewhere else, or is not ours."""
    found.runs.append(run := Run(0, 0))
    left = run  # to go back to, after a line that the player has pasted
    for index, (line, key) in enumerate(lines):
        keys, ahead = (key, bare_letters(line.text)), [key for _, key in lines[index + 1 : index + 9]]
        going_on = ((one, same) for one in (run, left) for same in keys if same and ours.startswith(same, one.end))
        run, same = next(going_on, (run, ""))
        above = next(reversed(run.lines.values()), run.end)
        if not same and len(key) > run.end - above and ours.startswith(key, above):
            run.end, same = run.lines.popitem()[1], key  # the line above was typed, and only begins as this one does
        if same := same or _typed_beside(line, key, ahead, ours, run.end, found):
            run.lines[line] = run.end
            run.end += len(same)
            continue
        at, same = _elsewhere(ours, keys, ahead, found.form.start if _is_of_a_form(line) else run.end)
        if same:
            found.runs.append(Run(at, at + len(same), {line: at}))
            if any(ours.startswith(more, at) for more in accumulate([same, *ahead]) if len(more) >= _DISTINCT):
                left, run = run, found.runs[-1]


def _is_of_a_form(line: Line) -> bool:
    return line.text.lstrip().startswith(("- ", "# "))


def _elsewhere(ours: str, keys: tuple[str, str], ahead: list[str], start: int) -> tuple[int, str]:
    """Where a line is found, with as much as possible of what follows it."""
    for key in filter(ours.__contains__, filter(None, keys)):
        for size in range(len(ahead), -1, -1):
            probe = key + "".join(ahead[:size])
            if (at := ours.find(probe, start)) >= 0 or (at := ours.find(probe)) >= 0:
                return at, key
    return 0, ""


def _typed_beside(line: Line, key: str, ahead: list[str], ours: str, at: int, found: Match) -> str:
    """The letters of a whole line of ours, if this one is that with words before or after it."""
    end = ours.find("".join(ahead[:2]), at, at + len(key) + len("".join(ahead[:2]))) if ahead else len(ours)
    whole = ours[at:end] if end - at >= _DISTINCT / 2 and at not in found.form else ""
    if not whole or len(key) > 1000 or not (key.startswith(whole) or key.endswith(whole)):
        return ""
    step = 1 if key.startswith(whole) else -1
    words, count = line.text.split()[::step], 0
    while words and count < len(whole):
        count += len(letters(words.pop(0)))
    if count != len(whole):
        return ""
    found.beside[line] = " ".join(words[::step])
    return whole


def _each_word_once(found: Match, ours: str) -> Iterator[Run]:
    """The quote has each of our words once. Where they come again, as a button's label may, a person wrote them."""
    taken = bytearray(len(ours))
    for run in sorted(filter(len, found.runs), key=len, reverse=True):
        size, at = len(run), run.start
        places = chain([at], islice(_places(ours[at : run.end], ours), 50))
        free = next((place for place in places if taken.count(1, place, place + size) <= size // 2), None)
        if free is not None:
            taken[free : free + size] = b"\1" * size
        if free is not None or found.is_solid(run):
            yield run


def _places(words: str, ours: str) -> Iterator[int]:
    at = -1
    while (at := ours.find(words, at + 1)) >= 0:
        yield at
