"""What we have written to each player, kept to tell later what they added to it."""

from collections.abc import Sequence

from engine.game import Order
from pbem.cron.choosing import fingerprint
from pbem.cron.marks import Stamp
from pbem.referee.table import Table

_FORMS_REMEMBERED = 300


def keep(
    table: Table,
    seat: str,
    stamp: Stamp,
    sender: str,
    subject: str,
    text: str,
    html: str | None,
    orders: Sequence[Order] | None,
) -> None:
    if stamp.turn and table.on_turn(seat):
        ledger, form = table.ledger, f"{table.position} {fingerprint(orders)}"
        ledger.forms = dict([*ledger.forms.items(), (str(stamp.serial), form)][-_FORMS_REMEMBERED:])
