"""A reply as the first release's functions give it, for programs that call them. The referee does not."""

from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from pbem.mail.incoming import Mail
from pbem.reading import looks_like_orders
from pbem.replies import forms, quoting, reply
from pbem.replies.forms import FIELD, Fields, form_fields
from pbem.replies.headings import Us
from pbem.replies.quoting import MAX_LINES, Passage, indent
from pbem.replies.subtracting import Subtraction

__all__ = ["FIELD", "MAX_LINES", "Fields", "Passage", "form_fields", "indent"]


class Line(NamedTuple):
    number: int
    text: str
    marks: int
    under_header: bool = False  # quoted with no mark
    in_message: bool = False

    @property
    def own(self) -> bool:
        return not self.marks and not self.under_header


Paragraph = list[Line]


class Form(NamedTuple):
    lines: list[Line]
    own: bool
    whole: bool

    def passage(self) -> Passage:
        return _inside(forms.Form(_filled(self.lines), self.whole))


@dataclass(frozen=True, repr=False)
class Reply:
    attached: tuple[bytes, ...] = ()
    own_forms: tuple[Passage, ...] = ()
    typed: Passage | None = None  # from the first line that looks like an order, up to one that does not
    quoted_forms: tuple[Passage, ...] = ()
    prose: str = ""  # what follows that, or all if there is none
    stray: tuple[Passage, ...] = ()  # further lines that look like orders
    quoted_fields: Fields = field(default_factory=Fields)


def unquote(text: str) -> list[Line]:
    filled = {line.number: Line(*line[:3], in_message=line.in_message) for line in quoting.unquote(text)}
    return [filled.get(number, Line(number, "", 0)) for number in range(1, min(text.count("\n") + 1, MAX_LINES) + 1)]


def reply_lines(text: str, last_words: str) -> list[Line]:
    found = Subtraction(text, Us.known_as([], []), last_words, None)
    quoted = {line.number for line in found.ours | found.headed if not line.marks}
    return [line._replace(under_header=line.number in quoted) for line in unquote(text)]


def find_forms(lines: list[Line]) -> list[Form]:
    by_number = {line.number: line for line in lines}
    found = sorted(forms.find_forms(_filled(lines)), key=lambda form: form.lines[0].marks)
    spans = (([by_number[line.number] for line in form.lines], form.whole) for form in found)
    return [Form(span, span[0].own, whole) for span, whole in spans]


def passage(lines: list[Line], first_line: int) -> Passage:
    found = quoting.passage(_filled(lines))
    return Passage("\n" * (found.first_line - first_line) + found.text, first_line)


def read_reply(mail: Mail, last_words: str = "") -> Reply:
    found = reply.read_reply(mail, last_words)
    start = next((at for at, line in enumerate(found.lines) if looks_like_orders(line.text)), None)
    typed = [] if start is None else list(takewhile(_goes_on, found.lines[start:]))
    rest = found.lines[(start or 0) + len(typed) :]
    stray = (line for line in (*rest, *found.unsure) if looks_like_orders(line.text) and not FIELD.match(line.text))
    return Reply(
        attached=found.attached,
        own_forms=tuple(map(_inside, found.forms)),
        typed=quoting.passage(typed) if typed else None,
        quoted_forms=tuple(map(_inside, found.quoted_forms)),
        prose=quoting.passage(rest).text.strip(),
        stray=tuple(Passage(line.text.strip(), line.number) for line in stray),
        quoted_fields=found.quoted_fields,
    )


def _goes_on(line: quoting.Line) -> bool:
    return line.text.startswith((" ", "#", "---")) or forms.is_heading(line) or looks_like_orders(line.text)


def _filled(lines: list[Line]) -> list[quoting.Line]:
    return [quoting.Line(*line[:3], line.in_message) for line in lines if line.text]


def _inside(form: forms.Form) -> Passage:
    return quoting.passage(form.inside)
