"""From a mail's words to its file in the outbox."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, cast

from engine.words import say
from pbem.mail.config import Config
from pbem.mail.outgoing import compose
from pbem.mail.stamps import Stamp
from pbem.post.outbound import subjects
from pbem.referee.books.mailroom import Letter
from pbem.referee.books.questions import Question
from pbem.referee.books.roster import MODERATOR
from pbem.referee.table import Table
from pbem.replies.matching import Copy
from pbem.report import form_lines
from pbem.report.form_lines import field
from pbem.report.letters import paragraphs, signed, signed_page
from pbem.report.offering import Button
from pbem.storage import copies, outbox


@dataclass
class Reader:
    """Someone who is written to in this pass. Whatever is posted returns its file's name."""

    table: Table
    config: Config
    now: datetime
    seat: str | None  # None is the moderator, and "" someone with no seat
    address: str | tuple[str, str]
    key: str | None

    @property
    def heading(self) -> str:
        """All that a mail of theirs needs which is no reply."""
        return "\n".join([*field("game", self.table.settings.name), f"key: {self.key}", ""])

    def mailto(self, words: str, is_answer: bool = False) -> str:
        """It opens a new mail, which quotes nothing, so the lines under the words say whose they are and for when."""
        table, turn = self.table, self.table.state.turn + 1
        binding = [*field("game", table.settings.name), f"turn: {turn}", f"position: {table.position}"]
        if is_answer:
            binding.append(f"answers: {table.mailroom.serial + 1}")
        subject = subjects.telling(table.settings.name, say("Turn {turn}", turn=turn) if self.seat else "Moderating")
        return form_lines.mailto(self.config.address, subject, "\n".join([words, "", *binding, f"key: {self.key}", ""]))

    def post_short(self, letter: Letter, subject: str, notes: list[str], buttons: Sequence[Button], form: str) -> str:
        """In plain text alone, unless it has buttons."""
        text = paragraphs(notes) + "\n" + form + "".join(f"\n{button.in_text}\n" for button in buttons)
        if not buttons:
            return self.post(letter, subject, text)
        from pbem.report import mail

        return self.post(letter, subject, text, mail.letter(notes, buttons, form))

    def post(self, letter: Letter, subject: str, text: str, html: str | None = None, **files: Any) -> str:
        """`files` are its images and the page."""
        table, config, stamp = self.table, self.config, self._stamp(letter)
        number = None if self.seat == "" else table.number(self.seat)
        message_id = stamp.message_id(config.address)
        first = None if number is None else table.mailroom.thread(self.seat, message_id)
        thread = [earlier for earlier in (first, letter.get("answers")) if earlier and earlier != message_id]
        text, html = signed(text, stamp.in_text), html and signed_page(html, stamp.in_text)
        raw = compose(
            sender=config.sender,
            to=self.address,
            subject=subject,
            text=text,
            html=html,
            message_id=message_id,
            date=self.now,
            in_reply_to=thread[-1] if thread else None,
            references=[*thread, stamp.reference(config.address)],
            auto="auto-generated" if letter.get("answers") is None else "auto-replied",
            **files,
        )
        copy = Copy.of(config.sender, subject, text, html)
        copies.write(table.store, copies.GUESTS if number is None else number, stamp.serial, copy)
        if question := letter.get("question"):
            table.questions.note(self.seat or MODERATOR, cast(Question, question | {"serial": stamp.serial}))
        table.store.write(name := outbox.file_name(stamp.serial, letter["kind"], number), raw)
        table.mailroom.unsent[name] = [letter]
        return name

    def _stamp(self, letter: Letter) -> Stamp:
        table = self.table
        table.mailroom.serial += 1
        stamp = Stamp(table.mailroom.mark, table.mailroom.serial)
        if self.seat:
            turn = 0 if letter["kind"] == "welcome" else table.state.turn + 1
            stamp = stamp._replace(turn=turn, position=table.position)
        return stamp.sealed(self.key) if self.key else stamp
