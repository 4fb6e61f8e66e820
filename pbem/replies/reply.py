"""What a person added to a mail of ours. Nothing here decides what it means."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pbem.mail.incoming import Mail
from pbem.reading import looks_like_orders
from pbem.replies.forms import Fields, Form, fields, form_fields
from pbem.replies.headings import Us
from pbem.replies.matching import Copy
from pbem.replies.quoting import Line, Passage, letters, paragraphs, passage
from pbem.replies.subtracting import Subtraction

__all__ = ["Fields", "Passage", "Reply", "form_fields", "read_reply"]

_POSTSCRIPT = re.compile(r"\s*P\.? ?S\b", re.IGNORECASE)
_FOOTER = 120  # letters in a paragraph
_WRAPPED_AT = 70


@dataclass(frozen=True, repr=False)  # any part may hold a key
class Reply:
    attached: tuple[bytes, ...] = ()  # YAML and text files
    lines: Sequence[Line] = ()  # all that the sender added, but for forms
    unsure: Sequence[Line] = ()  # a signature, a footer, or what a program may have left in the quote
    forms: Sequence[Form] = ()  # that the sender has pasted, or a link has put there
    quoted_form: Form | None = None  # the newest, edited or not
    quoted_fields: Fields = field(default_factory=Fields)  # of the quoted form or welcome, even one cut short

    @property
    def typed(self) -> Passage | None:
        return passage(self.lines) if self.lines else None

    @property
    def own_forms(self) -> tuple[Passage, ...]:
        return tuple(passage(form.inside) for form in self.forms)

    @property
    def quoted_forms(self) -> tuple[Passage, ...]:
        return (passage(self.quoted_form.inside),) if self.quoted_form else ()


def read_reply(mail: Mail, last_words: str = "", copy: Copy | None = None) -> Reply:
    """`copy` is of the mail that it answers. Without one, `last_words` show where a quote with no marks is over."""
    senders, subjects = ([copy.sender], [copy.subject]) if copy else (mail.recipients, [])
    us = Us.known_as(senders, [mail.subject, *subjects])
    found = Subtraction(mail.text, us, last_words, copy)
    if mail.page.strip() and mail.page != mail.text:
        page = Subtraction(mail.page, us, last_words, copy)
        if (found.in_quote and page.ours) or _runs_together(found.lines, page.own):
            found = page
    margin = {*_signature(found), *_footer(found)}
    form = next(iter(found.quoted_forms), None)
    return Reply(
        attached=mail.attachments,
        lines=_unwrapped([line for line in found.own if line not in margin]),
        unsure=sorted([*found.unsure, *margin]),
        forms=found.own_forms,
        quoted_form=form,
        quoted_fields=fields(form.lines if form else sorted(found.ours, key=lambda line: (line.marks, line.number))),
    )


def _runs_together(plain: Sequence[Line], typed: Sequence[Line]) -> bool:
    """Whether the plain part has lost a line break that the HTML part has after what was typed."""
    text = "\n".join(letters(line.text) for line in plain) + "\n"
    keys = filter(None, (letters(line.text) for line in typed[:50]))
    return any(text.find(key) != text.find(f"{key}\n") for key in keys)


def _signature(found: Subtraction) -> Iterator[Line]:
    """From a line of two dashes to the next quote."""
    own, signing = set(found.own), False
    for line in found.lines:
        dashes = line.text.strip() == "--" and not line.in_message
        signing = line in own and (dashes or signing) and not _POSTSCRIPT.match(line.text)
        if signing:
            yield line


def _footer(found: Subtraction) -> Iterator[Line]:
    """Whoever writes above a quote with no marks does not add long paragraphs far below it. Their firm does."""
    if found.first and found.last and not found.first.marks and found.own and found.own[0] < found.first:
        for paragraph in paragraphs(line for line in found.own if line > found.last):
            yield from paragraph if sum(len(letters(line.text)) for line in paragraph) >= _FOOTER else ()


def _unwrapped(lines: list[Line]) -> list[Line]:
    """A long `message:` ends with its line, so the pieces that a program has made of it are joined."""
    whole: list[Line] = []
    for above, line in zip([None, *lines], lines, strict=False):
        full = above and above.number + 1 == line.number and len(f"{above.text} {line.text.split()[0]}") >= _WRAPPED_AT
        said = full and len(whole[-1].text) < 5000 and re.match(r"(?i)\s*(?:message|moderator) *:", whole[-1].text)
        if said and not re.match(r"\W|\w+:", line.text) and not looks_like_orders(line.text):
            whole[-1] = whole[-1]._replace(text=f"{whole[-1].text} {line.text}")
        else:
            whole.append(line)
    return whole
