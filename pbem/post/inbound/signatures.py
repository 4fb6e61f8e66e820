"""What each sender's last mails opened and closed with, kept to know a signature or a banner when it comes again."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from pbem.language.occasion import Occasion
from pbem.mail.incoming import Mail
from pbem.referee.table import Table
from pbem.replies.forms import ANSWERS, is_heading
from pbem.replies.quoting import Line, unquote
from pbem.replies.reply import Reply
from pbem.replies.signatures import Margins
from pbem.storage import copies, saves

_KNOWN = "signature"  # beside it stand the latest mails, each by its source
_MOST_LINES = 40  # at either end of a mail
_REMEMBERED = 3  # mails: a tapped button's may come without the signature
_LONGEST_FILE = 4000


def without(table: Table, seat: str | None, mail: Mail, reply: Reply) -> Reply:
    """`reply` less its sender's signature and banners, which a gateway may also attach. None is the moderator."""
    typed = [line for line in reply.lines if not is_heading(line) and not ANSWERS.fullmatch(line.text)]
    files = _numbered(reply.attached, max((line.number for line in typed), default=0))
    is_tapped = any(ANSWERS.fullmatch(line.text) for line in reply.lines)
    found = _margins(table, seat, mail, [*typed, *chain.from_iterable(files)], is_tapped)
    attached = (file for file, lines in zip(reply.attached, files, strict=True) if not (lines and found >= set(lines)))
    return replace(reply, lines=[line for line in reply.lines if line not in found], attached=tuple(attached))


def occasion(table: Table, seat: str | None, mail: Mail) -> Occasion:
    return Occasion(table.state, seat, table.settings.spellings, sender=mail.sender_name, language=table.language(seat))


def forget_latest(table: Table, seat: str) -> None:
    """The sender has turned down a reading that left some words out, so those words meant something."""
    _write(table, seat, {_KNOWN: _read(table, seat).get(_KNOWN, [])})


def _margins(table: Table, seat: str | None, mail: Mail, lines: list[Line], is_tapped: bool) -> set[Line]:
    """Those of this mail, whose two ends are noted for the next."""
    digests = {line: saves.digest(line.text.strip())[:8] for line in (*lines[:_MOST_LINES], *lines[-_MOST_LINES:])}
    mails, ends = _read(table, seat), list(digests.values())
    signature = mails.pop(_KNOWN, [])
    # The same words sent twice do not show which of them are a signature.
    earlier = {digest for other, old in mails.items() if other != mail.source and old != ends for digest in old}
    known = {line for line in digests if digests[line] in signature}
    again = known | {line for line in digests if digests[line] in earlier}
    found = Margins(lines, again, known, occasion(table, seat, mail), is_tapped).found() if again else set()
    signature = list(dict.fromkeys([*(digests[line] for line in sorted(found)), *signature]))[: 4 * _MOST_LINES]
    _write(table, seat, dict([*mails.items(), (mail.source, ends)][-_REMEMBERED:]) | {_KNOWN: signature})
    return found


def _numbered(files: Sequence[bytes], last: int) -> list[list[Line]]:
    """The lines of each short file, as if it stood below the text."""
    numbered = []
    for file in files:
        lines = unquote(file.decode(errors="replace")) if len(file) <= _LONGEST_FILE else []
        numbered.append([line._replace(number=last + 1 + line.number) for line in lines])
        last += 1 + (lines[-1].number if lines else 0)
    return numbered


def _read(table: Table, seat: str | None) -> dict[str, list[str]]:
    return copies.read(table.store, table.number(seat), copies.ENDINGS) or {}


def _write(table: Table, seat: str | None, noted: dict[str, list[str]]) -> None:
    copies.write(table.store, table.number(seat), copies.ENDINGS, noted)
