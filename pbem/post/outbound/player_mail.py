"""Mails to a player: the welcome, a letter by itself, and the report."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from urllib.parse import urldefrag, urlencode

from engine import Order
from engine.words import listed, say
from pbem import languages
from pbem.mail.config import Config
from pbem.menu import likely
from pbem.menu.offers import Offer
from pbem.post.outbound import subjects
from pbem.post.outbound.envelopes import Reader
from pbem.referee import guidance, plans, timekeeper
from pbem.referee.books import dates
from pbem.referee.books.mailroom import Letter, in_words, report_for
from pbem.referee.reports import scene_of
from pbem.referee.table import Table
from pbem.report import form, offering, sentences
from pbem.report.letters import paragraphs, words_of
from pbem.report.offering import Button, Panel
from pbem.report.rendering import render
from pbem.report.scene import Scene
from pbem.report.text import upper

_LINKS_IN_TEXT = 7  # each takes several lines


class Writer:
    """Writes in the language that is spoken. Each mail returns its file's name."""

    def __init__(self, table: Table, config: Config, now: datetime, seat: str) -> None:
        self.table, self.seat, self.held = table, seat, table.roster.seats[seat]
        self.reader = Reader(
            table, config, now, seat, (table.settings.show(seat), self.held.address or ""), self.held.key
        )

    @cached_property
    def _scene(self) -> Scene:
        return scene_of(self.table)

    def welcome(self, letter: Letter) -> str:
        table, seat, settings = self.table, self.seat, self.table.settings
        others = listed((settings.show(other) for other in table.state.seats if other != seat), "and")
        rules, names = timekeeper.rules_of(table), {"name": settings.show(seat), "others": others}
        greeting = say("Welcome, {name}. You are playing 1880: China with {others}.", **names)
        text = render(
            "letters/welcome.txt.j2",
            greeting=paragraphs([greeting]),
            heading=self.reader.heading,
            address=self.held.address,
            settings=settings,
            length=rules and dates.span(rules.turn),
        )
        return self.reader.post(letter, subjects.telling(settings.name, say("Welcome to 1880: China")), text)

    def short(self, letter: Letter) -> str:
        """With no report, and a form only on turn."""
        table, seat, letter, mailto = self.table, self.seat, in_words(letter), self.reader.mailto
        orders = letter.get("orders") if letter.get("position") == table.position else None
        situation = guidance.situation(table, with_deadline=letter["kind"] != "reminder")
        notes = [*words_of(letter["subject"], letter["notes"]), situation]
        buttons = [Button(upper(label), mailto(words, True)) for label, words in letter.get("buttons", ())]
        if letter["kind"] == "reminder" and table.on_turn(seat):
            buttons += self._links([one for one in self._offers() if not one.track])
        elif not buttons:
            buttons += self._links(plans.carry_on(table, seat))
        notes += plans.summary(table, seat, beside=notes)
        blank = self._form(orders) if table.on_turn(seat) else self.reader.heading
        subject = self._subject(letter["subject"], aside=letter["subject"])
        return self.reader.post_short(letter, subject, notes, buttons, blank)

    def report(self, since: int, riders: Sequence[Letter], asked: Sequence[Letter] = ()) -> str:
        """`asked` are the reader's own requests for one, which get the whole position."""
        from pbem.report import mail

        table, url, on_turn = self.table, self.table.settings.url, self.table.on_turn(self.seat)
        riders = [*map(in_words, riders)]
        # Several turns that the moderator entered leave the same line, since the story tells the rest.
        said = dict.fromkeys(tuple(words_of(rider["subject"], as_rider(rider)["notes"])) for rider in riders)
        notes = [note for words in said for note in words]
        if table.clock.paused:
            notes.append(say("The game is paused. Mail that you send is played when it resumes."))
        since = min([since, *(first - 1 for rider in riders for first in rider.get("stories", {}).values())])
        links = [(say("Open the game's page"), self._page_link(url))] if url else []
        panel = self._panel(notes)._replace(is_whole=bool(asked))
        body = mail.body(_unheard(scene_of(table, since), riders), self._form(None), notes, links, panel)
        has_page = any("page" in one for one in asked) or (on_turn and self.held.wants_page)
        letter = report_for(self.seat) | {"kind": "turn" if on_turn else "report"}
        if riders and "answers" in riders[0]:
            letter["answers"] = riders[0]["answers"]
        subject, page = self._subject(self._news(since)), self._page() if has_page else None
        return self.reader.post(letter, subject, body.text, body.html, images=body.images, page=page)

    def _page(self) -> str:
        """With no list of reports, since an attached page cannot follow links to them."""
        from pbem.page.page import index_page

        with languages.spoken(self.table.settings.language):
            return index_page(replace(scene_of(self.table), reports=()))

    def _page_link(self, url: str) -> str:
        """A browser sends no fragment to the server, so the key stays with the player."""
        referee, turn = self.reader.config.address, self.table.state.turn + 1
        reader = {"key": self.held.key, "to": referee, "seat": self.seat, "next": turn}
        return f"{urldefrag(url).url}#{urlencode(reader)}"

    def _offers(self) -> list[Offer]:
        table, seat = self.table, self.seat
        plan, first = table.standing.in_force(table.state, seat), plans.carry_on(table, seat)
        if table.on_turn(seat):
            return offering.offers(self._scene.turn, plan, table.settings.offers_advice, first)
        return [*first, *likely.routines(table.state, seat, plan)]

    def _links(self, offers: Sequence[Offer]) -> list[Button]:
        return [offering.button(one, self.reader.mailto) for one in offers[:_LINKS_IN_TEXT]]

    def _panel(self, notes: Sequence[str]) -> Panel:
        table, seat, offers, mailto = self.table, self.seat, self._offers(), self.reader.mailto
        if table.on_turn(seat):
            panel = offering.turn_panel(self._scene, offers, mailto)
        else:
            panel = Panel(sections=offering.sections(offers, mailto))
        return panel._replace(
            headline=subjects.headline(subjects.task(table.state, None, self.reader.now)) if self._awaits else "",
            carry_on=any(one.group == likely.STOPPED for one in offers),
            routine=next((one.words for one in offers if one.group == likely.ROUTINE and not one.label), ""),
            how=offering.how_to_answer(self._scene, offers),
            later=offering.later(self._scene, seat, table.standing.in_force(table.state, seat)),
            standing=plans.summary(table, seat, beside=notes),
            links=self._links([one for one in offers if one.group != likely.ROUTINE and not one.track]),
        )

    @property
    def _awaits(self) -> bool:
        return self.table.on_turn(self.seat) and not self.table.clock.paused

    def _subject(self, news: str, aside: str = "") -> str:
        table, game = self.table, self.table.settings.name
        if self._awaits:
            return subjects.awaiting(game, subjects.task(table.state, table.clock.due, self.reader.now), aside)
        return subjects.telling(game, news)

    def _news(self, since: int) -> str:
        table = self.table
        if not table.state.waiting:
            return sentences.awaited(table.state, table.settings)
        return sentences.subject(table.history[since + 1 :] or table.history[-1:], table.settings)

    def _form(self, orders: Sequence[Order] | None) -> str:
        return form.order_form(self._scene, self.seat, self.held.key, orders)


def as_rider(letter: Letter) -> Letter:
    """What is left to say at the top of a report."""
    return letter | {"notes": [note for note in letter["notes"] if note not in letter.get("stories", ())]}


def _unheard(scene: Scene, riders: Sequence[Letter]) -> Scene:
    """Without the talk that the mail's riders tell."""
    heard = [rider.get("talk") for rider in riders]
    history = [
        entry | {"talk": [said for said in entry.get("talk", ()) if said["message"] not in heard]}
        for entry in scene.history
    ]
    return replace(scene, history=history)
