"""Mails, from their words to their files in the outbox."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from urllib.parse import quote

from engine.game import Order
from engine.refusal import listed
from pbem import reading
from pbem.cron import subjects
from pbem.cron.posting import Draft, post
from pbem.cron.wording import paragraphs, words_of
from pbem.folder.private import Letter
from pbem.mail.config import Config
from pbem.referee.table import Table
from pbem.report import choices, form, sentences
from pbem.report.form_lines import field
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
        self._post(Draft(seat, "welcome", subjects.telling(settings.name, "Welcome to 1880: China"), text))

    def to_moderator(self, letter: Letter) -> None:
        subject = subjects.telling(self.table.settings.name, letter["subject"])
        self._post(Draft(None, "notice", subject, paragraphs(words_of(letter))))

    def short(self, letter: Letter) -> None:
        """Plain text, with a form and no report."""
        table, seat = self.table, letter["to"]
        assert seat
        orders = letter.get("orders") if letter.get("position") == table.position else None
        checked = orders if letter["kind"] == "answer" else None
        notes = [*words_of(letter), self._situation(with_deadline=letter["kind"] != "reminder")]
        links = [(label, self._mailto(seat, words)) for label, words in letter.get("buttons", ())]
        if checked:
            notes.append("To play these orders, tap the link, or paste the form at the top of a reply.")
            links.append(("Play these orders", self._link(seat, checked)))
        elif letter["kind"] == "reminder":
            links += self._one_tap(seat)
        notes, blank = [*notes, *self._standing(seat)], self._form(seat, orders)
        text = paragraphs(notes) + "\n" + blank + "".join(f"\n{label}: <{link}>\n" for label, link in links)
        draft = Draft(
            seat,
            letter["kind"],
            self._subject(seat, letter["subject"], letter["subject"]),
            text,
            html=_letter_page(notes, links, blank) if links else None,
            orders=self._in_form(seat, orders),
            answers=letter.get("answers"),
        )
        self._post(draft)

    def report(self, seat: str, since: int, riders: Sequence[Letter]) -> str:
        from pbem.index import index_page
        from pbem.report import mail

        scene, url, on_turn = self.table.scene(since), self.table.settings.url, self.table.on_turn(seat)
        notes = [*(note for rider in riders for note in words_of(rider)), *self._standing(seat)]
        links = self._one_tap(seat) if on_turn else []
        if url:
            links.append(("Compose your orders" if on_turn else "The game's page", url))
        if on_turn:
            notes.append(_PAUSED if self.table.ledger.paused else "It is your turn.")
        body = mail.body(scene, self._form(seat, None), notes, links)
        draft = Draft(
            seat,
            "turn" if on_turn else "report",
            self._subject(seat, self._news(since)),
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

    def _subject(self, seat: str, news: str, aside: str = "") -> str:
        table, game = self.table, self.table.settings.name
        if table.on_turn(seat) and not table.ledger.paused:
            return subjects.awaiting(game, subjects.task(table.state, table.ledger.stated, self.now), aside)
        return subjects.telling(game, news)

    def _news(self, since: int) -> str:
        table = self.table
        if not table.state.waiting:
            return sentences.awaited(table.state, table.settings)
        return sentences.subject(table.history[since + 1 :] or table.history[-1:], table.settings)

    def _mailto(self, seat: str, words: str) -> str:
        """It opens a new mail, which quotes nothing, so the lines under the words say whose they are and for when."""
        table, game, turn = self.table, self.table.settings.name, self.table.state.turn + 1
        binding = [*field("game", game), f"turn: {turn}", f"position: {table.position}"]
        body = "\r\n".join([*words.split("\n"), "", *binding, *field("key", table.seats[seat].key), ""])
        subject = subjects.telling(game, f"Turn {turn}")
        return f"mailto:{quote(self.config.address, '@')}?subject={quote(subject, '')}&body={quote(body, '')}"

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
        subject, body = subjects.telling(game, f"Turn {table.state.turn + 1}"), document.replace("\n", "\r\n")
        return f"mailto:{quote(self.config.address, '@')}?subject={quote(subject, '')}&body={quote(body, '')}"


def _letter_page(notes: Sequence[str], links: Sequence[tuple[str, str]], blank: str) -> str:
    from pbem.report import mail

    return mail.letter(notes, links, blank)


def _label(orders: Sequence[Order]) -> str:
    words = {"run: best": "run", "dividend: pay": "pay"}
    texts = (
        words.get(text, text.replace("buy_train:", "buy a").replace(":", "").replace("_", " "))
        for text in map(reading.order_text, orders)
    )
    label = " and ".join(texts).replace("run and pay and", "run, pay and")
    return label[0].upper() + label[1:]
