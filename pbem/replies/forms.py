"""The order forms in a reply, and what was done to them."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from pbem.notation import repair
from pbem.notation.markers import MARKER
from pbem.replies.quoting import Line, letters, newest_first, unquote

FIELD = re.compile(r" *(game|turn|position|player|key|company) *[:：] *(.*)", re.IGNORECASE)
ANSWERS = re.compile(r"answers: ([0-9]{1,9}) *")  # under the words of a button
# A marker in a player's message goes out in quotes, so that it cannot open a form for its reader.
_BESIDE_A_MARKER = r"[^\w“”„«»‘’\"'?*]{0,12}"
_MARKER_LINE = re.compile(_BESIDE_A_MARKER + MARKER.pattern + _BESIDE_A_MARKER, re.IGNORECASE)
_TURN = re.compile(r"[0-9]{1,9}(?: +#.*)?$")
_LONGEST = 1000  # characters of a field
_COMMENT = re.compile(r"(?:^|\s)[#＃]")


class Form(NamedTuple):
    lines: list[Line]  # with the markers
    whole: bool  # a form that was cut short may have lost orders

    @property
    def inside(self) -> list[Line]:
        return [line for line in self.lines if not marker(line)]


class Edits(NamedTuple):
    """A form as it came back, beside the form that was sent."""

    live: list[Line]  # all but the comments
    new: list[Line]  # those of them that were typed, changed or uncommented
    rearranged: bool  # whether an order that we sent is gone, has moved, or comes twice
    hidden: list[Line]  # what was written behind a `#`, without it


def marker(line: Line) -> str:
    found = _MARKER_LINE.fullmatch(line.text)
    return found["which"].upper() if found and not line.in_message else ""


def find_forms(lines: Sequence[Line]) -> list[Form]:
    """One that has lost its end goes on as long as its quote marks do."""
    starts = [at for at, line in enumerate(lines) if marker(line) == "BEGIN"]
    return [_form(list(lines[start:limit])) for start, limit in pairwise([*starts, len(lines)])]


def _form(lines: list[Line]) -> Form:
    end = next((at for at, line in enumerate(lines) if marker(line) == "END"), None)
    if end and lines[end].marks <= lines[0].marks:
        return Form(lines[: end + 1], whole=True)
    return Form(lines[: next((at for at, line in enumerate(lines) if line.marks != lines[0].marks), None)], whole=False)


def is_heading(line: Line) -> bool:
    """Whether it names the game, the turn or the like. A signature may say "Position: Manager"."""
    return bool((field := FIELD.match(line.text)) and field[1].islower())


def is_comment(text: str) -> bool:
    return text.lstrip().startswith(("#", "＃"))


def uncommented(text: str) -> str:
    return re.sub(r"[#＃] ?", "", text, count=1) if is_comment(text) else text


def _key(text: str) -> tuple[bool, str]:
    return is_comment(text), letters(_COMMENT.split(uncommented(text))[0])


def edits(form: Form, sent: Sequence[str]) -> Edits:
    lines, keys, known = list(_rejoined(form.inside, sent)), set(map(_key, sent)), set(map(letters, sent))
    live = [line for line in lines if not is_comment(line.text)]
    ours = [key for key in (_key(text) for text in sent if not FIELD.match(text)) if not key[0]]
    kept = [key for line in live if (key := _key(line.text)) in ours]
    heading = {line.number for line in live[:8] if FIELD.match(line.text)}
    new = [line for line in live if line.number not in heading and _key(line.text) not in keys]
    hidden = [_behind_the_sign(line, keys) for line in lines if letters(line.text) not in known]
    rearranged = kept != ours if form.whole else len(kept) > len(ours)
    return Edits(live, new, rearranged, [line for line in hidden if line.text])


def _behind_the_sign(line: Line, keys: set[tuple[bool, str]]) -> Line:
    """A whole comment, or else the one at the end of an order of ours, which stays."""
    if is_comment(line.text):
        return line._replace(text=uncommented(line.text))
    order, *notes = _COMMENT.split(line.text)
    is_ours = not keys.isdisjoint([(False, letters(order)), (True, letters(order))])
    return line._replace(text=", ".join([order, *notes]) if notes and is_ours else "")


def _rejoined(lines: list[Line], sent: Sequence[str]) -> Iterator[Line]:
    """The end of a comment that was wrapped would seem to be an order."""
    known, at = set(map(letters, sent)), 0
    while at < len(lines):
        joined = list(accumulate((line.text for line in lines[at : at + 4]), lambda text, more: f"{text} {more}"))
        size = max((size for size, text in enumerate(joined) if letters(text) in known), default=0)
        yield lines[at]._replace(text=joined[size])
        at += size + 1


def form_fields(text: str) -> dict[str, Any]:
    """The game, turn, position, player and key in `text`, quoted or not: of its newest form, if it has one."""
    lines = unquote(text)
    forms = sorted(find_forms(lines), key=lambda form: form.lines[0].marks)
    return fields(forms[0].lines if forms else newest_first(lines), any_case=bool(forms))


def fields(lines: Sequence[Line], any_case: bool = False) -> dict[str, Any]:
    typed: dict[str, str] = {}
    text = re.sub(r"\\\n+ +", "", "\n".join(line.text for line in lines if not line.in_message))  # a folded name
    for field in filter(None, map(FIELD.match, text.split("\n"))):
        name = field[1].lower()
        # A signature may say "Position: Manager".
        if (field[1] == name or name == "key" or any_case) and (name != "turn" or _TURN.match(field[2])):
            typed[name] = typed.get(name) or field[2][:_LONGEST]
    found = {name: repair.rows(f"name: {value}", 1)[0].text for name, value in typed.items() if name != "company"}
    return {name: int(value.split()[0]) if name == "turn" else value for name, value in found.items() if value}
