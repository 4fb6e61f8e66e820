"""Mails, from their words to their files in the outbox."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property, partial
from urllib.parse import urldefrag, urlencode

from engine import Order
from engine.words import listed, say, together
from pbem import languages, menu, notation
from pbem.mail.config import Config
from pbem.menu import likely
from pbem.menu.offers import Offer
from pbem.post.outbound import subjects
from pbem.post.outbound.envelopes import Envelope, next_serial, post
from pbem.referee import plans, timekeeper
from pbem.referee.books import dates
from pbem.referee.books.mailroom import Letter, in_words
from pbem.referee.reports import scene_of
from pbem.referee.table import Table
from pbem.report import form, form_lines, offering, sentences
from pbem.report.form_lines import field
from pbem.report.letters import paragraphs, words_of
from pbem.report.offering import Button, Panel
from pbem.report.rendering import render
from pbem.report.scene import Scene
from pbem.report.text import upper

_LINKS_IN_TEXT = 7  # each takes several lines


class Writer:
    """Writes in the language that is spoken."""

    def __init__(self, table: Table, config: Config, now: datetime) -> None:
        self.table, self.config, self.now = table, config, now

    @cached_property
    def _scene(self) -> Scene:
        return scene_of(self.table)

    def welcome(self, seat: str) -> str:
        table, settings = self.table, self.table.settings
        others = listed((settings.show(other) for other in table.state.seats if other != seat), "and")
        rules, names = timekeeper.rules_of(table), {"name": settings.show(seat), "others": others}
        greeting = say("Welcome, {name}. You are playing 1880: China with {others}.", **names)
        text = render(
            "letters/welcome.txt.j2",
            greeting=paragraphs([greeting]),
            heading=self._heading(seat),
            address=table.roster.address(seat),
            settings=settings,
            length=rules and dates.span(rules.turn),
        )
        return self._post(
            Envelope(seat, "welcome", subjects.telling(settings.name, say("Welcome to 1880: China")), text)
        )

    def short(self, letter: Letter) -> str:
        """Plain text, with no report, and a form only on turn. Returns its file's name, as does `report`."""
        table, seat, letter = self.table, letter["to"], in_words(letter)
        assert seat
        orders = letter.get("orders") if letter.get("position") == table.position else None
        checked = orders if letter["kind"] == "answer" else None
        situation = self._situation(with_deadline=letter["kind"] != "reminder")
        notes = [*words_of(letter["subject"], letter["notes"]), situation]
        buttons = [Button(upper(label), self._mailto(seat, words, True)) for label, words in letter.get("buttons", ())]
        if checked:
            notes.append(say("To play these orders, tap the link, or paste the form at the top of a reply."))
            buttons.append(Button(say("Play these orders"), self._mailto(seat, menu.turn_words(checked))))
        elif letter["kind"] == "reminder" and table.on_turn(seat):
            buttons += self._links(seat, [one for one in self._offers(seat) if not one.track])
        elif not buttons:
            buttons += self._links(seat, plans.carry_on(table, seat))
        notes += plans.summary(table, seat, beside=notes)
        blank = self._form(seat, orders) if table.on_turn(seat) else self._heading(seat)
        envelope = Envelope(
            seat,
            letter["kind"],
            self._subject(seat, letter["subject"], letter["subject"]),
            paragraphs(notes) + "\n" + blank + "".join(f"\n{button.in_text}\n" for button in buttons),
            html=_letter_page(notes, buttons, blank) if buttons else None,
            answers=letter.get("answers"),
            question=letter.get("question"),
        )
        return self._post(envelope)

    def report(self, seat: str, since: int, riders: Sequence[Letter], asked: Sequence[Letter] = ()) -> str:
        """`asked` are the reader's own requests for one, which get the whole position."""
        from pbem.report import mail

        table, url, on_turn = self.table, self.table.settings.url, self.table.on_turn(seat)
        riders = [*map(in_words, riders)]
        # Several turns that the moderator entered leave the same line, since the story tells the rest.
        said = dict.fromkeys(tuple(words_of(rider["subject"], as_rider(rider)["notes"])) for rider in riders)
        notes = [note for words in said for note in words]
        if table.clock.paused:
            notes.append(say("The game is paused. Mail that you send is played when it resumes."))
        since = min([since, *(first - 1 for rider in riders for first in rider.get("stories", {}).values())])
        links = [(say("Open the game's page"), self._page_link(seat, url))] if url else []
        panel = self._panel(seat, notes)._replace(is_whole=bool(asked))
        body = mail.body(_unheard(scene_of(table, since), riders), self._form(seat, None), notes, links, panel)
        has_page = any("page" in one for one in asked) or (on_turn and table.roster.seats[seat].wants_page)
        envelope = Envelope(
            seat,
            "turn" if on_turn else "report",
            self._subject(seat, self._news(since)),
            body.text,
            html=body.html,
            images=body.images,
            attachments={"page.html": self._page()} if has_page else {},
            answers=next((rider["answers"] for rider in riders if "answers" in rider), None),
        )
        return self._post(envelope)

    def _page(self) -> bytes:
        """With no list of reports, since an attached page cannot follow links to them."""
        from pbem.page.page import index_page

        with languages.spoken(self.table.settings.language):
            return index_page(replace(scene_of(self.table), reports=())).encode()

    def _page_link(self, seat: str, url: str) -> str:
        """A browser sends no fragment to the server, so the key stays with the player."""
        key, turn = self.table.roster.seats[seat].key, self.table.state.turn + 1
        reader = {"key": key, "to": self.config.address, "seat": seat, "next": turn}
        return f"{urldefrag(url).url}#{urlencode(reader)}"

    def _offers(self, seat: str) -> list[Offer]:
        table, plan = self.table, self.table.standing.in_force(self.table.state, seat)
        first = plans.carry_on(table, seat)
        if table.on_turn(seat):
            return offering.offers(self._scene.turn, plan, table.settings.offers_advice, first)
        return [*first, *likely.routines(table.state, seat, plan)]

    def _links(self, seat: str, offers: Sequence[Offer]) -> list[Button]:
        return [offering.button(one, partial(self._mailto, seat)) for one in offers[:_LINKS_IN_TEXT]]

    def _panel(self, seat: str, notes: Sequence[str]) -> Panel:
        table, offers, mailto = self.table, self._offers(seat), partial(self._mailto, seat)
        if table.on_turn(seat):
            panel = offering.turn_panel(self._scene, offers, mailto)
        else:
            panel = Panel(sections=offering.sections(offers, mailto))
        return panel._replace(
            headline=subjects.headline(subjects.task(table.state, None, self.now)) if self._awaits(seat) else "",
            carry_on=any(one.group == likely.STOPPED for one in offers),
            routine=next((one.words for one in offers if one.group == likely.ROUTINE and not one.label), ""),
            how=offering.how_to_answer(self._scene, offers),
            later=offering.later(self._scene, seat, table.standing.in_force(table.state, seat)),
            standing=plans.summary(table, seat, beside=notes),
            links=self._links(seat, [one for one in offers if one.group != likely.ROUTINE and not one.track]),
        )

    def _heading(self, seat: str) -> str:
        """All that a mail needs which is no reply."""
        return notation.write_document({"game": self.table.settings.name, "key": self.table.roster.seats[seat].key})

    def _awaits(self, seat: str) -> bool:
        return self.table.on_turn(seat) and not self.table.clock.paused

    def _post(self, envelope: Envelope) -> str:
        return post(self.table, self.config, self.now, envelope)

    def _subject(self, seat: str, news: str, aside: str = "") -> str:
        table, game = self.table, self.table.settings.name
        if self._awaits(seat):
            return subjects.awaiting(game, subjects.task(table.state, table.clock.due, self.now), aside)
        return subjects.telling(game, news)

    def _news(self, since: int) -> str:
        table = self.table
        if not table.state.waiting:
            return sentences.awaited(table.state, table.settings)
        return sentences.subject(table.history[since + 1 :] or table.history[-1:], table.settings)

    def _mailto(self, seat: str, words: str, is_answer: bool = False) -> str:
        """It opens a new mail, which quotes nothing, so the lines under the words say whose they are and for when."""
        table, game, turn = self.table, self.table.settings.name, self.table.state.turn + 1
        binding = [*field("game", game), f"turn: {turn}", f"position: {table.position}"]
        if is_answer:
            binding.append(f"answers: {next_serial(table)}")
        body = "\n".join([words, "", *binding, *field("key", table.roster.seats[seat].key), ""])
        return form_lines.mailto(self.config.address, subjects.telling(game, say("Turn {turn}", turn=turn)), body)

    def _situation(self, with_deadline: bool) -> str:
        awaited, stated = sentences.awaited(self.table.state, self.table.settings), self.table.clock.stated
        return together(
            [awaited, say("The deadline is {deadline}.", deadline=stated) if stated and with_deadline else ""]
        )

    def _form(self, seat: str, orders: Sequence[Order] | None) -> str:
        return form.order_form(self._scene, seat, self.table.roster.seats[seat].key, orders, brief=True)


def as_rider(letter: Letter) -> Letter:
    """What is left to say at the top of a report."""
    return letter | {"notes": [note for note in letter["notes"] if note not in letter.get("stories", ())]}


def _unheard(scene: Scene, riders: Sequence[Letter]) -> Scene:
    """Without the talk that the mail's riders tell."""
    heard = {_letters(note) for rider in riders for note in rider["notes"]}
    history = [
        entry | {"talk": [said for said in entry["talk"] if _letters(said["message"]) not in heard]}
        if "talk" in entry
        else entry
        for entry in scene.history
    ]
    return replace(scene, history=history)


def _letters(words: str) -> str:
    return re.sub(r"[\s*]", "", words)


def _letter_page(notes: Sequence[str], buttons: Sequence[Button], blank: str) -> str:
    from pbem.report import mail

    return mail.letter(notes, buttons, blank)
