"""What each sender's last mails opened and closed with, kept to know a signature or a banner when it comes again."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain

from pbem.language.occasion import Occasion
from pbem.mail.incoming import Mail
from pbem.notation import Passage, Words
from pbem.notation.characters import fold
from pbem.notation.orders import read_orders
from pbem.referee.table import Table
from pbem.replies.forms import ANSWERS, is_heading
from pbem.replies.quoting import Line, passage, unquote
from pbem.replies.reply import Reply
from pbem.replies.signatures import MOST_LINES, Margins, Sense
from pbem.storage import copies, saves

_KNOWN = "signature"  # beside it stand the latest mails, each by its source
_REMEMBERED = 3  # mails: a tapped button's may come without the signature
_LONG_NUMBER = re.compile(r"\s*\+?[0-9]{5,}\s*")  # a postcode or a phone
_LONGEST_FILE = 4000
_CONSENT = {"yes", "ok", "pick"}


def without(table: Table, seat: str | None, mail: Mail, reply: Reply) -> Reply:
    """`reply` less its sender's signature and banners, which a gateway may also attach. None is the moderator."""
    typed = [line for line in reply.lines if not is_heading(line) and not ANSWERS.fullmatch(line.text)]
    files = _numbered(reply.attached, max((line.number for line in typed), default=0))
    is_tapped = any(ANSWERS.fullmatch(line.text) for line in reply.lines)
    found = _Sender(table, seat, mail, is_tapped).margins([*typed, *chain.from_iterable(files)])
    attached = (file for file, lines in zip(reply.attached, files, strict=True) if not (lines and found >= set(lines)))
    return replace(reply, lines=[line for line in reply.lines if line not in found], attached=tuple(attached))


def occasion(table: Table, seat: str | None, mail: Mail) -> Occasion:
    return Occasion(table.state, seat, table.settings.spellings, sender=mail.sender_name, language=table.language(seat))


def forget_latest(table: Table, seat: str) -> None:
    """The sender has turned down a reading that left some words out, so those words meant something."""
    _write(table, seat, {_KNOWN: _read(table, seat).get(_KNOWN, [])})


@dataclass
class _Sender:
    table: Table
    seat: str | None
    mail: Mail
    is_tapped: bool

    def margins(self, lines: list[Line]) -> set[Line]:
        """Those of this mail, whose two ends are noted for the next."""
        digests = {line: saves.digest(line.text.strip())[:8] for line in (*lines[:MOST_LINES], *lines[-MOST_LINES:])}
        mails, ends, source = _read(self.table, self.seat), list(digests.values()), self.mail.source
        signature = mails.pop(_KNOWN, [])
        # The same words sent twice do not show which of them are a signature.
        earlier = {digest for other, old in mails.items() if other != source and old != ends for digest in old}
        known = {line for line in digests if digests[line] in signature}
        again = known | {line for line in digests if digests[line] in earlier}
        found = self._found(lines, again, known) if again else set()
        signature = list(dict.fromkeys([*(digests[line] for line in sorted(found)), *signature]))[: 4 * MOST_LINES]
        _write(self.table, self.seat, dict([*mails.items(), (source, ends)][-_REMEMBERED:]) | {_KNOWN: signature})
        return found

    def _found(self, lines: list[Line], again: set[Line], known: set[Line]) -> set[Line]:
        now = occasion(self.table, self.seat, self.mail)
        names = set(map(fold, f"{now.sender} {self.table.settings.show(self.seat) if self.seat else ''}".split()))
        names.discard("")
        sense = cache(lambda text: _sense(text, now))
        again &= _not_yaml(lines, now)
        return Margins(lines, again, known, names, lambda some: sense(passage(some).text), self.is_tapped).found()


def _numbered(files: Sequence[bytes], last: int) -> list[list[Line]]:
    """The lines of each short file, as if it stood below the text."""
    numbered = []
    for file in files:
        lines = unquote(file.decode(errors="replace")) if len(file) <= _LONGEST_FILE else []
        numbered.append([line._replace(number=last + 1 + line.number) for line in lines])
        last += 1 + (lines[-1].number if lines else 0)
    return numbered


def _not_yaml(lines: list[Line], occasion: Occasion) -> set[Line]:
    """A line such as `always: true` means nothing as words, and much where it stands."""
    text, first = passage(lines)
    read = read_orders(text, occasion.players, defaults={"player": "?"}, first_line=first, mailed=True)
    parts = (part for one in read if isinstance(one, Passage) for part in one.parts if isinstance(part, Words))
    numbers = {part.line + step for part in parts for step in range(part.text.count("\n") + 1)}
    return {line for line in lines if line.number in numbers}


def _sense(text: str, occasion: Occasion) -> Sense:
    from pbem.language.hearing import hear
    from pbem.language.intents import HINTED

    if _LONG_NUMBER.fullmatch(text):
        return Sense.NOTHING
    heard = hear(text, 1, occasion, frozenset(["offers"]))
    heard.intents = [one for one in heard.intents if one.kind != "remark"]
    if heard.intents and not heard.unplaced and all(one.kind in _CONSENT for one in heard.intents):
        return Sense.CONSENT
    sure = [one for one in heard.intents if one.odds is None and "bare" not in one.terms]
    if any("text" in one.terms for one in sure) or (sure and not heard.unplaced):
        return Sense.ORDER
    if any(one.asks_something and one.kind != "pick" and (one.odds or HINTED + 1) > HINTED for one in heard.intents):
        return Sense.GUESS
    return Sense.HINT if heard.intents else Sense.NOTHING


def _read(table: Table, seat: str | None) -> dict[str, list[str]]:
    return copies.read(table.store, table.number(seat), copies.ENDINGS) or {}


def _write(table: Table, seat: str | None, noted: dict[str, list[str]]) -> None:
    copies.write(table.store, table.number(seat), copies.ENDINGS, noted)
