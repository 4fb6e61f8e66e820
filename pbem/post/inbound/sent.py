"""What we have written to each player, kept to tell later what they added to it."""

from collections.abc import Iterator

from pbem.mail.incoming import Mail
from pbem.mail.stamps import Stamp
from pbem.post.inbound import signatures
from pbem.referee.table import Table
from pbem.replies.matching import Copy
from pbem.replies.quoting import passage
from pbem.replies.reply import read_reply
from pbem.storage import copies


def _copy(table: Table, seat: str | None, serial: int) -> Copy | None:
    kept = copies.read(table.store, table.number(seat), serial)
    return Copy(*kept) if kept else None


def all_copies(table: Table, seat: str | None) -> Iterator[Copy]:
    """Newest first."""
    serials = reversed(copies.serials(table.store, table.number(seat)))
    return filter(None, (_copy(table, seat, serial) for serial in serials))


def copy_for(table: Table, seat: str | None, answered: Stamp | None) -> Copy | None:
    return _copy(table, seat, answered.serial) if answered else None


def added(table: Table, seat: str | None, mail: Mail, answered: Stamp | None) -> str:
    """What the sender wrote, without their signature. The lines keep their numbers."""
    reply = read_reply(mail, copy_for(table, seat, answered))
    typed = passage(signatures.without(table, seat, mail, reply).lines)
    return "\n" * (typed.first_line - 1) + typed.text


def added_by_guest(table: Table, mail: Mail, answered: Stamp | None) -> str:
    kept = copies.read(table.store, copies.GUESTS, answered.serial) if answered else None
    return "\n".join(line.text for line in read_reply(mail, Copy(*kept) if kept else None).lines)
