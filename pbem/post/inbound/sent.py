"""What we have written to each player, kept to tell later what they added to it."""

import re
from collections.abc import Sequence
from itertools import takewhile

import engine
from pbem import languages, menu
from pbem.mail.incoming import Mail
from pbem.mail.stamps import Stamp
from pbem.notation import Sheet
from pbem.notation.clean import order_text
from pbem.notation.orders import read_orders
from pbem.notation.repair import without_comment
from pbem.post.inbound import signatures
from pbem.referee.reports import scene_of
from pbem.referee.table import Table
from pbem.replies.forms import FIELD, Form, fields, is_comment
from pbem.replies.matching import Copy
from pbem.replies.quoting import letters, passage
from pbem.replies.reply import read_reply
from pbem.storage import copies, saves

_OLD_OFFER = re.compile(r"\s*# - ((?!merge|repay)\w+: [^#]*)")
_AFTER_THE_ORDERS = re.compile(r"\s*(?:message|standing|check|new_key|away|reports) *:", re.IGNORECASE)


def copy_of(table: Table, number: int, serial: int | None) -> Copy | None:
    kept = copies.read(table.store, number, serial) if serial else None
    return Copy(*kept) if kept else None


def added(table: Table, seat: str | None, mail: Mail, answered: Stamp | None) -> str:
    """What the sender wrote, without their signature. The lines keep their numbers."""
    reply = read_reply(mail, copy_of(table, table.number(seat), answered and answered.serial))
    return passage(signatures.without(table, seat, mail, reply).lines)


def added_by_guest(table: Table, mail: Mail, answered: Stamp | None) -> str:
    return passage(read_reply(mail, copy_of(table, copies.GUESTS, answered and answered.serial)).lines)


def form_as_sent(table: Table, seat: str, form: Form, answered: Stamp | None) -> Sequence[str]:
    """A reply that does not say which mail it answers has the form of one that was written in its position."""
    number, position = table.number(seat), fields(form.lines, any_case=True).get("position", table.position).lower()
    serials = [answered.serial] if answered else copies.serials(table.store, number)[::-1]
    known = filter(None, (copy_of(table, number, serial) for serial in serials))
    kept = [copy.form for copy in known if answered or f"position: {position}" in copy.form]
    texts = [line.text for line in form.inside]
    nearest = min(kept, key=lambda lines: len({*map(letters, lines)} ^ {*map(letters, texts)}), default=None)
    return _taken_for_ours(table, seat, texts, position) if nearest is None else nearest


def _taken_for_ours(table: Table, seat: str, texts: list[str], position: str) -> list[str]:
    """Of a form with no copy: its headings and comments, and orders that are the default, were noted, or are stale."""
    from pbem.report.form import default_orders

    ours = [text for text in texts if FIELD.match(text) or is_comment(text) or letters(text) == "orders"]
    orders = [text for text in takewhile(lambda text: not _AFTER_THE_ORDERS.match(text), texts) if text not in ours]
    default = default_orders(scene_of(table)) or []
    with languages.spoken(table.language(seat)):
        wordings = (" ".join(map(order_text, default)), menu.turn_words(default) if default else "")
    is_default = letters(" ".join(map(without_comment, orders))) in map(letters, wordings)
    read = next(read_orders("\n".join(["orders:", *orders]), table.settings.spellings, defaults={"player": seat}))
    digest = isinstance(read, Sheet) and f"{position} {saves.digest(read.data.get('orders'))[:8]}"
    ours += orders if is_default or digest in table.mailroom.forms.values() or position != table.position else []
    edited = _edited_offers(table, texts) if position == table.position and table.on_turn(seat) else []
    return [text for text in texts if text in ours and text not in edited]


def _edited_offers(table: Table, texts: list[str]) -> list[str]:
    """The first release kept no copies. It offered each choice as a comment, in its lowest form."""
    lowest: dict[str, str] = {}
    for move in (order_text(move.order) for move in engine.begin(table.state, table.search).moves()):
        lowest.setdefault(re.sub(r"(?:rotation|shares|slot): \d+", "", move), letters(move))
    offers = filter(None, map(_OLD_OFFER.match, texts))
    return [offer.string for offer in offers if not any(one.startswith(letters(offer[1])) for one in lowest.values())]
