"""Mails, from their words to their files in the outbox."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from functools import cached_property
from urllib.parse import quote

from engine.game import Order
from pbem import reading
from pbem.folder import outbox
from pbem.folder.private import Letter
from pbem.mail.config import Config
from pbem.mail.outgoing import compose
from pbem.post import marks
from pbem.post.choosing import LAST_WORDS, fingerprint
from pbem.report import form, sentences
from pbem.report.rendering import render
from pbem.scene import Scene
from pbem.table import Table

_WIDTH = 72
_FORMS_REMEMBERED = 300


class Writer:
    def __init__(self, table: Table, config: Config, now: datetime) -> None:
        self.table, self.config, self.now = table, config, now

    @cached_property
    def _scene(self) -> Scene:
        return self.table.scene()

    def welcome(self, seat: str) -> None:
        table, settings = self.table, self.table.settings
        text = render(
            "letters/welcome.txt.j2",
            name=settings.show(seat),
            others=[settings.show(other) for other in table.state.seats if other != seat],
            heading=reading.write_document({"game": settings.name, "key": table.seats[seat].key}),
            address=table.address(seat),
            settings=settings,
        )
        self._post(seat, "welcome", self._stamp(), text)

    def to_moderator(self, letter: Letter) -> None:
        self._post(None, "notice", self._stamp(), _paragraphs([letter["subject"] + ".", *letter["notes"]]))

    def short(self, letter: Letter) -> None:
        """Plain text, with a form and no report."""
        table, seat = self.table, letter["to"]
        assert seat
        orders = letter.get("orders") if letter.get("position") == table.position else None
        notes = [*_words(letter), sentences.awaited(table.state, table.settings)]
        if table.ledger.stated and letter["kind"] != "reminder":
            notes[-1] += f" The deadline is {table.ledger.stated}."
        text = _paragraphs([*notes, *self._standing(seat)]) + "\n" + self._form(self._scene, seat, orders)
        self._post(seat, letter["kind"], self._stamp(seat, orders), text, answers=letter.get("answers"))

    def report(self, seat: str, since: int, riders: Sequence[Letter]) -> str:
        from pbem.index import index_page
        from pbem.report import mail

        scene, url, on_turn = self.table.scene(since), self.table.settings.url, self._on_turn(seat)
        notes = [*(note for rider in riders for note in _words(rider)), *self._standing(seat)]
        links = [*self._one_tap(seat)] if on_turn else []
        if url:
            links.append(("Compose your orders" if on_turn else "The game's page", url))
        elif on_turn:
            notes.append("To compose your orders by clicks, open the attached page.")
        body = mail.body(scene, self._form(scene, seat, None), notes, links)
        return self._post(
            seat,
            "turn" if on_turn else "report",
            self._stamp(seat),
            body.text,
            html=body.html.replace("</body>", f'<p style="color:#666;font-size:12px">{LAST_WORDS}</p></body>'),
            images=body.images,
            attachments={"composer.html": index_page(self._scene).encode()} if on_turn and not url else {},
            answers=next((rider["answers"] for rider in riders if "answers" in rider), None),
        )

    def _on_turn(self, seat: str) -> bool:
        return bool(self.table.state.waiting and self.table.state.waiting.player == seat)

    def _standing(self, seat: str) -> list[str]:
        lines = self.table.book.shown(seat)
        return ["\n  ".join(["Your standing orders, which only you see:", *lines])] if lines else []

    def _form(self, scene: Scene, seat: str, orders: Sequence[Order] | None) -> str:
        suggestions = self.table.book.suggestions(scene.state, seat)
        return form.order_form(scene, seat, self.table.seats[seat].key, orders, suggestions)

    def _one_tap(self, seat: str) -> Iterable[tuple[str, str]]:
        """The usual moves, each as a link that opens a mail ready to send."""
        table, scene = self.table, self._scene
        bids = [[move.order] for move in scene.moves if isinstance(move.order, Mapping) and "bid" in move.order]
        heading = {"game": table.settings.name, "turn": table.state.turn + 1, "position": table.position}
        subject = quote(marks.subject(table.settings.name, table.settings.show(seat)), safe="")
        for orders in filter(None, [*bids, form.default_orders(scene)]):
            document = reading.write_document(heading | {"key": table.seats[seat].key, "orders": orders})
            body = quote(f"{form.BEGIN}\n{document}{form.END}\n".replace("\n", "\r\n"), safe="")
            yield _label(orders), f"mailto:{quote(self.config.address, safe='@')}?subject={subject}&body={body}"

    def _stamp(self, seat: str | None = None, orders: Sequence[Order] | None = None) -> marks.Stamp:
        """With `seat`, of a mail that has their form. Its orders are noted, to tell later if a quote was changed."""
        table, ledger = self.table, self.table.ledger
        ledger.serial += 1
        if seat is None:
            return marks.Stamp(ledger.mark, ledger.serial)
        if self._on_turn(seat):
            sent = f"{table.position} {fingerprint(orders or form.default_orders(self._scene))}"
            ledger.forms = dict([*ledger.forms.items(), (str(ledger.serial), sent)][-_FORMS_REMEMBERED:])
        return marks.Stamp(ledger.mark, ledger.serial, table.state.turn + 1, table.position)

    def _post(
        self,
        seat: str | None,
        kind: str,
        stamp: marks.Stamp,
        text: str,
        html: str | None = None,
        images: Mapping[str, bytes] | None = None,
        attachments: Mapping[str, bytes] | None = None,
        answers: str | None = None,
    ) -> str:
        table, settings = self.table, self.table.settings
        message_id = stamp.message_id(self.config.address)
        first = table.ledger.threads.setdefault(seat or "", message_id)
        thread = [earlier for earlier in (first, answers) if earlier and earlier != message_id]
        raw = compose(
            sender=self.config.sender,
            to=(settings.show(seat), table.address(seat) or "") if seat else self.config.moderator or "",
            subject=marks.subject(settings.name, settings.show(seat) if seat else "the moderator"),
            text=f"{text.rstrip()}\n\n{LAST_WORDS}\n",
            html=html,
            images=images or {},
            attachments=attachments or {},
            message_id=message_id,
            date=self.now,
            in_reply_to=thread[-1] if thread else None,
            references=thread,
            auto="auto-generated" if answers is None else "auto-replied",
        )
        name = outbox.file_name(stamp.serial, kind, settings.players.index(seat) + 1 if seat else 0)
        table.store.write(name, raw)
        return name


def _words(letter: Letter) -> list[str]:
    return [letter["subject"] + ".", *filter(None, letter["notes"])]


def _label(orders: Sequence[Order]) -> str:
    words = {"run: best": "run", "dividend: pay": "pay"}
    texts = (
        words.get(text, text.replace("buy_train:", "buy a").replace(":", ""))
        for text in map(reading.order_text, orders)
    )
    label = " and ".join(texts).replace("run and pay and", "run, pay and")
    return label[0].upper() + label[1:]


def _paragraphs(notes: Iterable[str]) -> str:
    def folded(line: str) -> str:
        return textwrap.fill(line, _WIDTH, break_long_words=False, break_on_hyphens=False)

    return "\n\n".join("\n".join(map(folded, note.split("\n"))) for note in notes) + "\n"
