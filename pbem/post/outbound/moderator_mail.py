"""Mails to the moderator, who can answer each of them."""

from collections.abc import Iterator
from datetime import datetime

from engine.words import listed, say
from pbem import languages
from pbem.mail.addresses import same_address, split_address
from pbem.mail.config import Config
from pbem.post.outbound import subjects
from pbem.post.outbound.envelopes import Reader
from pbem.referee import guidance, invitations
from pbem.referee.books.mailroom import Letter, notice
from pbem.referee.books.roster import MODERATOR
from pbem.referee.table import Table
from pbem.report.form_lines import mailto
from pbem.report.letters import words_of
from pbem.report.offering import Button

_PASTE = "Paste this link wherever your club talks. Do not forward the mail, which has your key."


def sign_up_link(referee: str, language: str, game: str, secret: str) -> str:
    with languages.spoken(language):
        wish = say("I would like to play.")
        return mailto(referee, subjects.telling(game, say("Sign me up")), f"{wish}\n\n{secret}\n")


def welcome(table: Table, config: Config, now: datetime) -> None:
    """Once for each address."""
    address = split_address(config.moderator or "")[1]
    if not address or same_address(table.roster.moderator.get("address", ""), address):
        return
    table.roster.appoint(address)
    table.mailroom.threads.pop("", None)
    table.questions.forget(MODERATOR)
    players = listed(map(table.settings.show, table.settings.players), "and")
    opening = f"You moderate this game of 1880: China, played by {players}."
    if table.settings.sign_up:
        opening = "You moderate this game of 1880: China, which starts when it is full."
    letter = notice(
        None,
        "Welcome",
        f"{opening} You hear from the referee only when you are needed.",
        guidance.what_may_be_said(table, ""),
        f"They count only from {address}. The key below is your secret, so do not forward these mails.",
    )
    is_open = table.invitation.secret and invitations.free_seats(table)
    write(table, config, now, (invitations.with_link(table, letter) if is_open else letter) | {"kind": "welcome"})


def write(table: Table, config: Config, now: datetime, letter: Letter) -> None:
    reader = Reader(table, config, now, None, config.moderator or "", table.roster.moderator["key"])
    game, notes = table.settings.name, words_of(letter["subject"], letter["notes"])
    if "link" in letter:
        notes[1:1] = [_PASTE, sign_up_link(config.address, table.settings.language, *letter["link"])]
    if letter["kind"] in ("answer", "refusal"):
        notes.append(f"In {game}: {guidance.situation(table)}")
    likely = _likely(table, letter.get("about")) if letter["kind"] == "notice" else ()
    buttons = [Button(label, reader.mailto(words, True)) for label, words in (*letter.get("buttons", ()), *likely)]
    subject = subjects.telling(game, f"For the moderator: {letter['subject']}")
    reader.post_short(letter, subject, notes, buttons, reader.heading)


def _likely(table: Table, seat: str | None) -> Iterator[tuple[str, str]]:
    """Answers to a notice, as labels and words. No seat is offered but the one that it is about."""
    if table.clock.paused:
        yield "Resume the game", "resume"
    if seat and seat in table.settings.people and table.state.waiting:
        name = table.settings.show(seat)
        if table.on_turn(seat) and not table.clock.paused:
            if table.settings.deadline:
                yield f"More time for {name}", f"more time for {name}"
            yield f"Let the computer play this turn for {name}", f"let the computer play for {name}"
        yield f"Hand {name}'s seat to someone else", f"seat {name} NAME <ADDRESS>"
        yield f"Hand {name}'s seat to the computer", f"seat {name} computer"
    yield "Status", "status"
