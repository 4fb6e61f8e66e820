"""Deciding who is written to at the end of a pass."""

from collections.abc import Iterator
from datetime import datetime
from itertools import groupby

from pbem import languages
from pbem.mail.addresses import is_address
from pbem.mail.config import Config
from pbem.post.outbound import moderator_mail, subjects
from pbem.post.outbound.envelopes import Reader
from pbem.post.outbound.player_mail import Writer, as_rider
from pbem.referee.books.mailroom import Letter, in_words, report_for
from pbem.referee.guidance import readdress
from pbem.referee.table import Table
from pbem.report.letters import paragraphs, words_of

_ROOM_FOR_RIDERS = 3000  # characters; a report cannot shorten them to stay within its own limit
_NEWS = ("StockRoundOpened", "GameEnded")


def write_all(table: Table, config: Config, now: datetime) -> list[str]:
    """Fill the outbox. Returns what the moderator must hear and has no address for."""
    mailroom, due, unheard = table.mailroom, table.mailroom.take_letters(), []
    letters = [one for one in due if one["kind"] != "reminder" or one.get("position") == table.position]
    for letter in (letter for letter in letters if "outsider" in letter and is_address(letter["outsider"][1])):
        with languages.spoken(letter.get("language", table.settings.language)):
            _write_to_outsider(table, config, now, in_words(letter))
    for seat in table.settings.players:
        if (address := table.roster.address(seat)) and not is_address(address):
            unheard.append(f"No mail can go to {address}. Set another: {readdress(table, seat).strip()}")
        elif address:
            with languages.spoken(table.language(seat)):
                _write_to_player(Writer(table, config, now, seat), [one for one in letters if one["to"] == seat])
    moderator_mail.welcome(table, config, now)
    for letter in _gathered([letter for letter in letters if letter["to"] is None]):
        if config.moderator:
            moderator_mail.write(table, config, now, letter)
        if mailroom.bounced or not config.moderator:
            unheard.append("\n".join(words_of(letter["subject"], letter["notes"])))
    mailroom.note_told(table.settings.players, table.state.turn)
    mailroom.written = table.as_told
    if not table.clock.paused:
        table.clock.asked = table.position
    return unheard


def _write_to_outsider(table: Table, config: Config, now: datetime, letter: Letter) -> None:
    """Only a guest who has been asked to confirm has a key."""
    guest = table.invitation.guests.get(letter["outsider"][1]) if letter["kind"] == "guest" else None
    reader = Reader(table, config, now, "", letter["outsider"], guest["key"] if guest else None)
    text = paragraphs(words_of(letter["subject"], letter["notes"])) + (f"\nkey: {reader.key}\n" if guest else "")
    reader.post(letter, subjects.telling(table.settings.name, letter["subject"]), text)


def _write_to_player(writer: Writer, letters: list[Letter]) -> None:
    table, seat, clock = writer.table, writer.seat, writer.table.clock
    welcome = Letter(to=seat, kind="welcome", subject="", notes=[])
    if welcome in letters or not writer.held.welcomed:
        letters = [letter for letter in letters if letter != welcome]
        writer.welcome(welcome)
        writer.held.welcomed = True
    on_turn = table.on_turn(seat)
    to_ask = on_turn and not clock.paused and clock.asked != table.position
    asked = [letter for letter in letters if letter["kind"] == "report"]
    reported = to_ask or _has_news(table, seat) or asked
    riders = _riders(letters) if reported else []
    apart = [letter for letter in letters if letter["kind"] != "report" and not any(letter is one for one in riders)]
    for letter in _gathered(apart):
        table.mailroom.unsent[writer.short(letter)] = [letter]  # not yet in words
    if reported:
        name = writer.report(_since(table, seat, on_turn), riders, asked)
        table.mailroom.unsent[name] = [*riders, *(asked or ([] if on_turn else [report_for(seat)]))]
        if on_turn and not clock.wait:
            clock.asking = name


def _is_notice(letter: Letter) -> bool:
    return letter["kind"] == "notice" and not letter.keys() & {"answers", "question", "buttons"}


def _riders(letters: list[Letter]) -> list[Letter]:
    """A report carries the last answer and the notices, so that one event makes one mail, unless they are too long."""
    answers = [letter for letter in letters if "answers" in letter or letter["kind"] == "answer"]
    last = [one for one in answers[-1:] if one["kind"] == "answer" and not one.keys() & {"orders", "question"}]
    riders = [*last, *filter(_is_notice, letters)]
    size = sum(len(note) for letter in riders for note in as_rider(letter)["notes"])
    return riders if size <= _ROOM_FOR_RIDERS else []


def _gathered(letters: list[Letter]) -> Iterator[Letter]:
    """Notices in a row with one subject, such as a player's messages, make one mail."""
    for subject, run in groupby(letters, lambda letter: _is_notice(letter) and letter["subject"]):
        alike = list(run)
        yield from [alike[0] | {"notes": [note for one in alike for note in one["notes"]]}] if subject else alike


def _has_news(table: Table, seat: str) -> bool:
    told = table.mailroom.told.get(seat, 0)
    if told >= table.state.turn:
        return False
    events = (event["event"] for entry in table.history[told + 1 :] for event in entry["events"])
    return table.roster.seats[seat].every_turn or any(event in _NEWS for event in events)


def _since(table: Table, seat: str, on_turn: bool) -> int:
    """From the player's own last turn on, or for one who reads every turn, from their last mail."""
    told = table.mailroom.told.get(seat, 0)
    if table.roster.seats[seat].every_turn and not on_turn and told < table.state.turn:
        return told
    own = (entry["turn"] for entry in reversed(table.history) if entry["player"] == seat and "by" not in entry)
    return next(own, 1) - 1
