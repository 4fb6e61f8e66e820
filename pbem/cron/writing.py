"""Mails, from their words to their files in the outbox."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from urllib.parse import quote

from engine.game import Order
from engine.refusal import listed
from pbem import reading
from pbem.cron import marks
from pbem.cron.posting import Draft, post
from pbem.cron.wording import paragraphs, words_of
from pbem.folder.private import Letter
from pbem.mail.config import Config
from pbem.referee.table import Table
from pbem.report import choices, form, sentences
from pbem.report.rendering import render
from pbem.report.scene import Scene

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
        self._post(Draft(seat, "welcome", self._subject(seat), text))

    def to_moderator(self, letter: Letter) -> None:
        self._post(Draft(None, "notice", self._subject(None), paragraphs(words_of(letter))))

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
        self._post(
            Draft(
                seat,
                letter["kind"],
                self._subject(seat),
                text,
                orders=self._in_form(seat, orders),
                answers=letter.get("answers"),
            )
        )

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
        draft = Draft(
            seat,
            "turn" if on_turn else "report",
            self._subject(seat),
            body.text,
            orders=self._in_form(seat, None),
            html=body.html,
            images=body.images,
            attachments={"composer.html": index_page(self._scene).encode()} if on_turn and not url else {},
            answers=next((rider["answers"] for rider in riders if "answers" in rider), None),
        )
        return self._post(draft)

    def _post(self, draft: Draft) -> str:
        return post(self.table, self.config, self.now, draft)

    def _subject(self, seat: str | None) -> str:
        settings = self.table.settings
        return marks.subject(settings.name, settings.show(seat) if seat else "the moderator")

    def _in_form(self, seat: str, orders: Sequence[Order] | None) -> Sequence[Order] | None:
        return (orders or form.default_orders(self._scene)) if self.table.on_turn(seat) else None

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


def _label(orders: Sequence[Order]) -> str:
    words = {"run: best": "run", "dividend: pay": "pay"}
    texts = (
        words.get(text, text.replace("buy_train:", "buy a").replace(":", "").replace("_", " "))
        for text in map(reading.order_text, orders)
    )
    label = " and ".join(texts).replace("run and pay and", "run, pay and")
    return label[0].upper() + label[1:]
