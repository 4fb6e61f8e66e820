"""Mails, from their words to their files in the outbox."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from urllib.parse import quote

from engine.game import Order
from engine.refusal import listed
from pbem import reading
from pbem.folder import outbox
from pbem.folder.private import Letter
from pbem.mail.config import Config
from pbem.mail.outgoing import compose
from pbem.post import marks
from pbem.post.choosing import fingerprint
from pbem.post.wording import paragraphs, signed, signed_page, words_of
from pbem.report import choices, form, sentences
from pbem.report.rendering import render
from pbem.scene import Scene
from pbem.table import Table

_FORMS_REMEMBERED = 300
_PAUSED = "The game is paused. Mail that you send is played when it resumes."
_MANY_MOVES = ("stock", "operate", "found")


class Writer:
    def __init__(self, table: Table, config: Config, now: datetime) -> None:
        self.table, self.config, self.now = table, config, now

    @cached_property
    def _scene(self) -> Scene:
        """With no list of reports, since an attached page cannot follow links to them."""
        return replace(self.table.scene(), reports=())

    def welcome(self, seat: str) -> None:
        table, settings = self.table, self.table.settings
        others = listed((settings.show(other) for other in table.state.seats if other != seat), "and")
        text = render(
            "letters/welcome.txt.j2",
            greeting=paragraphs([f"Welcome, {settings.show(seat)}. You are playing 1880: China with {others}."]),
            heading=reading.write_document({"game": settings.name, "key": table.seats[seat].key}),
            address=table.address(seat),
            settings=settings,
        )
        self._post(seat, "welcome", self._stamp(), text)

    def to_moderator(self, letter: Letter) -> None:
        self._post(None, "notice", self._stamp(), paragraphs(words_of(letter)))

    def short(self, letter: Letter) -> None:
        """Plain text, with a form and no report."""
        table, seat = self.table, letter["to"]
        assert seat
        orders = letter.get("orders") if letter.get("position") == table.position else None
        checked = orders if letter["kind"] == "answer" else None
        notes = [*words_of(letter), self._situation(with_deadline=letter["kind"] != "reminder")]
        if checked:
            notes.append("To play these orders, tap the link under the form, or paste the form at the top of a reply.")
        text = paragraphs([*notes, *self._standing(seat)]) + "\n" + self._form(seat, orders)
        if checked:
            text += f"\nPlay these orders: <{self._link(seat, checked)}>\n"
        elif letter["kind"] == "reminder":
            text += "".join(f"\n{label}: <{link}>\n" for label, link in self._one_tap(seat))
        self._post(seat, letter["kind"], self._stamp(seat, orders), text, answers=letter.get("answers"))

    def report(self, seat: str, since: int, riders: Sequence[Letter]) -> str:
        from pbem.index import index_page
        from pbem.report import mail

        scene, url, on_turn = self.table.scene(since), self.table.settings.url, self.table.on_turn(seat)
        notes = [*(note for rider in riders for note in words_of(rider)), *self._standing(seat)]
        links = [*self._one_tap(seat)] if on_turn else []
        if url:
            links.append(("Compose your orders" if on_turn else "The game's page", url))
        if on_turn:
            # The subject never changes, so a mail program's preview of the first line has to say this.
            how = "Reply with your orders" + ("." if url else ", or compose them in the attached page.")
            notes.insert(0, _PAUSED if self.table.ledger.paused else f"It is your turn. {how}")
        body = mail.body(scene, self._form(seat, None), notes, links)
        return self._post(
            seat,
            "turn" if on_turn else "report",
            self._stamp(seat),
            body.text,
            html=signed_page(body.html),
            images=body.images,
            attachments={"composer.html": index_page(self._scene).encode()} if on_turn and not url else {},
            answers=next((rider["answers"] for rider in riders if "answers" in rider), None),
        )

    def _situation(self, with_deadline: bool) -> str:
        awaited, stated = sentences.awaited(self.table.state, self.table.settings), self.table.ledger.stated
        return f"{awaited} The deadline is {stated}." if stated and with_deadline else awaited

    def _standing(self, seat: str) -> list[str]:
        lines = self.table.book.shown(seat)
        return ["\n  ".join(["Your standing orders, which only you see:", *lines])] if lines else []

    def _form(self, seat: str, orders: Sequence[Order] | None) -> str:
        suggestions = self.table.book.suggestions(self.table.state, seat)
        return form.order_form(self._scene, seat, self.table.seats[seat].key, orders, suggestions)

    def _one_tap(self, seat: str) -> list[tuple[str, str]]:
        """The usual move and each share on sale, or every answer to a question, each with its link."""
        scene, waiting = self._scene, self._scene.state.waiting
        few = waiting and waiting.kind not in _MANY_MOVES
        usual = [] if few else form.default_orders(scene) or []
        turns = [usual, *([move.order] for move in (scene.moves if few else choices.of_kind(scene, "buy")))]
        return [(_label(orders), self._link(seat, orders)) for orders in turns if orders]

    def _link(self, seat: str, orders: Sequence[Order]) -> str:
        """It opens a mail that is ready to send."""
        table, game = self.table, self.table.settings.name
        heading = {"game": game, "turn": table.state.turn + 1, "position": table.position, "key": table.seats[seat].key}
        document = f"{form.BEGIN}\n{reading.write_document(heading | {'orders': orders})}{form.END}\n"
        subject, body = marks.subject(game, table.settings.show(seat)), document.replace("\n", "\r\n")
        return f"mailto:{quote(self.config.address, '@')}?subject={quote(subject, '')}&body={quote(body, '')}"

    def _stamp(self, seat: str | None = None, orders: Sequence[Order] | None = None) -> marks.Stamp:
        """With `seat`, of a mail that has their form. Its orders are noted, to tell later if a quote was changed."""
        table, ledger = self.table, self.table.ledger
        ledger.serial += 1
        if seat is None:
            return marks.Stamp(ledger.mark, ledger.serial)
        if self.table.on_turn(seat):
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
            text=signed(text),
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


def _label(orders: Sequence[Order]) -> str:
    words = {"run: best": "run", "dividend: pay": "pay"}
    texts = (
        words.get(text, text.replace("buy_train:", "buy a").replace(":", "").replace("_", " "))
        for text in map(reading.order_text, orders)
    )
    label = " and ".join(texts).replace("run and pay and", "run, pay and")
    return label[0].upper() + label[1:]
