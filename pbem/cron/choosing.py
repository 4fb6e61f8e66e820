"""Which parts of a player's mail are meant as orders."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from engine.game import Order
from pbem import keys, reading
from pbem.cron import marks
from pbem.cron.wording import LAST_WORDS
from pbem.errors import Fault, Refused
from pbem.folder import saves
from pbem.mail.incoming import Mail
from pbem.reading import Sheet
from pbem.referee.table import Table
from pbem.replies.reply import Passage, form_fields, read_reply
from pbem.report.form import default_orders

_HEADING = ("game", "turn", "position", "player", "key", "company")
_NO_REQUEST = re.compile(rf"\s*(#.*|({'|'.join(_HEADING)})\s*:.*|orders\s*:\s*)?", re.IGNORECASE)
_CHECK = re.compile(r"(?im)^\W*check\s*[:：]\s*(?:true|yes)\b")

Document = Sheet | Refused


def fingerprint(orders: Sequence[Order] | None) -> str:
    return saves.digest(orders)[:8]


def _refusal(line: int | None, text: str) -> Refused:
    return Refused([Fault(line, text)])


def _top_lines(text: str) -> list[str]:
    return [line for line in text.splitlines() if not line.startswith(" ")]


def _only_a_check(typed: Sequence[Document]) -> bool:
    requests = [one.data.keys() - set(_HEADING) for one in typed if isinstance(one, Sheet) and one.data.get("check")]
    return len(typed) == 1 and requests == [{"check"}]


@dataclass(frozen=True)
class _Joined(Sheet):
    """Typed lines and a form, as one document."""

    parts: tuple[Sheet, ...] = ()

    def line(self, *path: str | int) -> int:
        return next((part for part in self.parts if path and path[0] in part.data), self.parts[0]).line(*path)


class Reading:
    """One mail, from the owner of a seat."""

    def __init__(
        self,
        table: Table,
        seat: str,
        mail: Mail,
        answered: marks.Stamp | None = None,
        earlier: Sequence[Order] = (),
        today: date | None = None,
    ) -> None:
        self.table, self.seat, self.earlier, self.today = table, seat, earlier, today
        self.reply = read_reply(mail, LAST_WORDS)
        self._text = mail.text
        self._key = table.seats[seat].key
        ours = (one for one in marks.stamps(mail.references) if one.game == table.ledger.mark)
        self._answered = answered or next(ours, None)
        self.binding = self._binding()  # the turn and position that the mail was written for, if it says
        self.words = "\n".join(filter(None, [self.reply.typed and self.reply.typed.text, self.reply.prose])).strip()

    def documents(self) -> Iterator[Document]:
        """Each acts as the key's owner. The first with orders is tied to the position of the mail that it answers."""
        binding, checking = self.binding, self._asks_for_check()
        for document in self._meant():
            if isinstance(document, Refused):
                yield document
                continue
            if checking:
                document = replace(document, data=document.data | {"check": True})
            if "orders" in document.data:
                if not document.data.keys() & {"turn", "position"}:
                    document = replace(document, data=binding | document.data)
                binding = binding if document.data.get("check") else {}
            yield self._impostor(document) or document

    def remarks(self) -> list[str]:
        """What the mail holds that was not read."""
        reply = self.reply
        if reply.attached and (reply.typed or reply.own_forms):
            return ["Your attachment was read in place of the orders in the mail's text."]
        if reply.prose.strip():
            return ["Your other words were not read or passed on. To speak to the table, begin with `message: `."]
        return []

    def line(self, number: int) -> str:
        """As the refusals count lines, which a mail program does not show."""
        if len(self.reply.attached) > 1:
            return ""
        text = self.reply.attached[0].decode(errors="replace") if self.reply.attached else self._text
        return "".join(text.split("\n")[number - 1 : number]).lstrip("> \ufeff").strip()

    def _asks_for_check(self) -> bool:
        """Wherever the player has typed it, nothing of this mail may play. Among several documents it is for one."""
        reply = self.reply
        typed = [reply.typed] if reply.typed and (reply.attached or "\n---" not in reply.typed.text) else []
        return any(_CHECK.match(line) for passage in (*typed, *reply.stray) for line in _top_lines(passage.text))

    def _binding(self) -> dict[str, Any]:
        fields = form_fields(self.reply.own_forms[0].text) if self.reply.own_forms else self.reply.quoted_fields
        if found := {key: value for key, value in fields.items() if key in ("turn", "position")}:
            return found
        answered = self._answered
        return {"turn": answered.turn, "position": answered.position} if answered and answered.turn else {}

    def _impostor(self, sheet: Sheet) -> Refused | None:
        if sheet.data["player"] != self.seat:
            name = self.table.settings.show(self.seat)
            return _refusal(sheet.line("player"), f"This mail has {name}'s key, so it can act only as {name}.")
        if not keys.same(sheet.data.get("key", self._key), self._key):
            return _refusal(sheet.line("key"), "This is not your key. The form below has the right one.")
        return None

    def _read(self, text: str, first_line: int = 1) -> list[Document]:
        names, defaults = self.table.settings.spellings, {"player": self.seat}
        return list(reading.read_orders(text, names, defaults=defaults, first_line=first_line))

    def _passage(self, passage: Passage) -> list[Document]:
        if len(passage.text.strip().encode(errors="replace")) > reading.MAX_FORM_BYTES:
            return [_refusal(passage.first_line, "The orders are over 64 KB, which is the limit in a mail.")]
        return self._read(passage.text, passage.first_line)

    def _attachment(self, content: bytes) -> list[Document]:
        if len(content) > reading.MAX_FORM_BYTES:
            return [_refusal(None, "The attachment is over 64 KB, which is the limit in a mail.")]
        try:
            return self._read(reading.decode(content))
        except Refused as refusal:
            return [refusal]

    def _meant(self) -> list[Document]:
        reply = self.reply
        if reply.attached:
            return [document for content in reply.attached for document in self._attachment(content)]
        typed = self._passage(reply.typed) if reply.typed else []
        has_orders = any(isinstance(one, Refused) or "orders" in one.data for one in typed)
        if reply.own_forms and not has_orders:
            forms = [document for form in reply.own_forms for document in self._passage(form)]
        elif reply.quoted_forms and _only_a_check(typed):
            forms = self._passage(reply.quoted_forms[0])
        else:
            forms = [one for form in reply.own_forms or reply.quoted_forms[:1] for one in self._changes(form)]
        if reply.stray and not any(isinstance(one, Sheet) and "orders" in one.data for one in forms):
            line = reply.stray[0]
            text = f"`{line.text[:60]}` looks like an order. Put all orders together, as the mail's first paragraph."
            return [_refusal(line.first_line, text)]
        return self._together(typed, forms) if typed and forms else typed or forms

    def _changes(self, form: Passage) -> list[Document]:
        """What the player did to a form of ours. Orders that are as we sent them are left out."""
        if all(map(_NO_REQUEST.fullmatch, form.text.splitlines())):
            return []
        changed: list[Document] = []
        for one in self._passage(form):
            if isinstance(one, Sheet) and self._as_sent(one) and not one.data.get("check"):
                one = replace(one, data={key: value for key, value in one.data.items() if key != "orders"})
            if isinstance(one, Refused) or one.data.keys() - set(_HEADING):
                changed.append(one)
        return changed

    def _as_sent(self, form: Sheet) -> bool:
        table, sent = self.table, self.table.ledger.forms
        position = form.data.get("position", table.position).lower()
        this = f"{position} {fingerprint(form.data.get('orders'))}"
        if self._answered and sent.get(str(self._answered.serial), "").startswith(position):
            return sent[str(self._answered.serial)] == this
        return this in sent.values() or this == f"{table.position} {fingerprint(default_orders(table.scene()))}"

    def _together(self, typed: list[Document], forms: list[Document]) -> list[Document]:
        both = [*typed, *forms]
        if refusals := [one for one in both if isinstance(one, Refused)]:
            return [refusals[0]]
        first, form = typed[0], forms[0]
        assert isinstance(first, Sheet)
        assert isinstance(form, Sheet)
        for key in sorted((first.data.keys() & form.data.keys()) - set(_HEADING)):
            if first.data[key] != form.data[key]:
                where = f"the form has other `{key}` on line {form.line(key)}"
                return [_refusal(first.line(key), f"You typed `{key}` here, and {where}. Send one or the other.")]
        # The form's heading goes with its orders.
        kept = {key: value for key, value in form.data.items() if key not in _HEADING or "orders" in form.data}
        return [_Joined(kept | first.data, parts=(first, form)), *typed[1:], *forms[1:]]
