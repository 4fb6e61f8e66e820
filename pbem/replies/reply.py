"""What a person added to a mail of ours. Nothing here decides what it means."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from pbem.mail.incoming import Mail
from pbem.replies.forms import Form, fields
from pbem.replies.headings import Us
from pbem.replies.matching import Copy
from pbem.replies.quoting import Line, letters, newest_first
from pbem.replies.subtracting import FOOTER, Subtraction

_MOST_SEARCHED = 40  # lines
_POSTSCRIPT = re.compile(r"\s*P\.? ?S\b", re.IGNORECASE)


@dataclass(frozen=True, repr=False)  # any part may hold a key
class Reply:
    attached: tuple[bytes, ...]  # YAML and text files
    lines: Sequence[Line]  # all that the sender added, but for forms
    unsure: Sequence[Line]  # what follows `-- `, or what a program may have left in the quote
    forms: Sequence[Form]  # that the sender has pasted, or a link has put there
    quoted_forms: Sequence[Form]  # newest first, edited or not
    quoted_fields: dict[str, Any]  # of the quoted form or welcome, even one cut short


def read_reply(mail: Mail, copy: Copy | None = None) -> Reply:
    """`copy` is of the mail that it answers."""
    senders, subjects = ([copy.sender], [copy.subject]) if copy else (mail.to, [])
    us = Us.known_as(senders, [mail.subject, *subjects], mail.sender)
    text, attached = mail.text, mail.attachments
    if len(attached) == 1 and not text.strip() and FOOTER.search(attached[0].decode(errors="replace")):
        text, attached = attached[0].decode(errors="replace").replace("\r\n", "\n"), ()  # a gateway made a file of it
    found = Subtraction(text, us, copy)
    if mail.page.strip() and mail.page != text:
        page = Subtraction(mail.page, us, copy)
        if (found.in_quote and page.ours) or _runs_together(found.lines, page.own):
            found = page
    margin = {*_signature(found), *_marked(found.own[-_MOST_SEARCHED:], mail.signature)}
    quoted = found.quoted_forms[0].lines if found.quoted_forms else newest_first(found.ours)
    return Reply(
        attached=attached,
        lines=[line for line in found.own if line not in margin],
        unsure=sorted([*found.unsure, *margin]),
        forms=found.own_forms,
        quoted_forms=found.quoted_forms,
        quoted_fields=fields(quoted),
    )


def _runs_together(plain: Sequence[Line], typed: Sequence[Line]) -> bool:
    """Whether the plain part has lost a line break that the HTML part has after what was typed."""
    text = "\n".join(letters(line.text) for line in plain) + "\n"
    keys = filter(None, (letters(line.text) for line in typed[:50]))
    return any(text.find(key) != text.find(f"{key}\n") for key in keys)


def _marked(lines: Sequence[Line], signature: str) -> Sequence[Line]:
    """The last lines in a row that are the signature, letter for letter."""
    wanted, keys = letters(signature), [letters(line.text) for line in lines]
    for start in reversed(range(len(keys)) if wanted else ()):
        for size, said in enumerate(accumulate(keys[start:]), 1):
            if said == wanted and all(keys[start : start + size]):
                return lines[start : start + size]
    return ()


def _signature(found: Subtraction) -> Iterator[Line]:
    """From a line of two dashes to the next quote."""
    own, signing = set(found.own), False
    for line in found.lines:
        dashes = line.text.strip() == "--" and not line.in_message
        signing = line in own and (dashes or signing) and not _POSTSCRIPT.match(line.text)
        if signing:
            yield line
