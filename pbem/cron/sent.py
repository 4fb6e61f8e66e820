"""What we have written to each player, kept to tell later what they added to it."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from pbem.cron.marks import Stamp
from pbem.cron.wording import LAST_WORDS
from pbem.folder import copies, saves
from pbem.mail.incoming import Mail
from pbem.referee.table import Table
from pbem.replies.matching import Copy
from pbem.replies.quoting import Line, letters
from pbem.replies.reply import read_reply

_ENDING = 30  # lines


def _number(table: Table, seat: str | None) -> int:
    """None is the moderator."""
    return table.settings.players.index(seat) + 1 if seat else 0


def keep(table: Table, seat: str | None, stamp: Stamp, sender: str, subject: str, text: str, html: str | None) -> None:
    copies.write(table.store, _number(table, seat), stamp.serial, Copy.of(sender, subject, text, html))


def copy_of(table: Table, seat: str | None, serial: int) -> Copy | None:
    kept = copies.read(table.store, _number(table, seat), serial)
    return Copy(*kept) if kept else None


def added(table: Table, seat: str | None, mail: Mail, answered: Stamp | None) -> str:
    """What the sender wrote, without a signature that is marked as one. The lines keep their numbers."""
    typed = read_reply(mail, LAST_WORDS, copy_of(table, seat, answered.serial) if answered else None).typed
    return "\n" * (typed.first_line - 1) + typed.text if typed else ""


def all_copies(table: Table, seat: str) -> Iterator[Copy]:
    """Newest first."""
    serials = reversed(copies.serials(table.store, _number(table, seat)))
    return filter(None, (copy_of(table, seat, serial) for serial in serials))


def usual_ending(table: Table, seat: str, lines: Sequence[Line], names: Sequence[str], source: str) -> list[Line]:
    """Notes how this mail ends, and gives the lines that also ended the sender's last two.

    After one mail, only those from the sender's name on.
    """
    number, ending = _number(table, seat), [saves.digest(line.text.strip())[:8] for line in lines[-_ENDING:]][::-1]
    earlier = {
        mail: old for mail, old in (copies.read(table.store, number, copies.ENDINGS) or {}).items() if mail != source
    }
    earlier = dict([*earlier.items()][-2:])
    copies.write(table.store, number, copies.ENDINGS, earlier | {source: ending})
    size = len(list(takewhile(lambda same: len(set(same)) == 1, zip(ending, *earlier.values(), strict=False))))
    shared = list(lines[len(lines) - size :]) if earlier else []
    if len(earlier) > 1:
        return shared
    known = {letters(word) for name in names for word in name.split()} - {""}
    signed = (at for at, line in enumerate(shared) if letters(line.text.split()[0]) in known)
    return shared[next(signed, size) :]
