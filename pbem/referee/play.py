"""Turns: a person's, and those that the referee plays in someone's place."""

from collections.abc import Collection, Mapping
from typing import Any

from engine import Outcome, play
from engine.words import say
from pbem import menu
from pbem.referee import searches, talk
from pbem.referee.books.mailroom import notice
from pbem.referee.books.roster import Seat
from pbem.referee.receipts import Receipt, tell_story
from pbem.referee.table import Table
from pbem.requests import Actor, Turn, to_document
from pbem.standing import caretaker
from pbem.storage.history import Entry

Document = Mapping[str, Any]

# A table of computers alone goes on in the next pass, so that other games need not wait for it.
_COMPUTER_TURNS = 60


def turn(table: Table, request: Turn, receipt: Receipt) -> None:
    act = receipt.act
    document = {"player": act.seat, **to_document([request])}
    if act.heading.turn is not None:
        document["turn"] = act.heading.turn
    outcome = play(table.state, document, table.search, searches.quick if act.compares_run else None)
    receipt.notices += table.standing.observe(table.state, document, outcome, table.settings.show)
    if act.actor is Actor.PLAYER:
        table.clock.note_answer(act.seat)
    by = act.actor.value if receipt.for_another else None
    receipt.entries.append(record(table, document, outcome, source=act.source, by=by))


def stand_in(table: Table, seat: str, receipt: Receipt) -> str:
    """One turn, at the deadline or for the moderator, with none of the player's own cash unless the rules force it."""
    if (actor := receipt.act.actor) is Actor.CARETAKER:
        document = {"player": seat, "orders": caretaker.orders(table.state, table.search)}
        subject = say("The caretaker played for you")
    else:
        document, subject = _advice(table, careful=True), say("The computer played for you")
    late = say("You were late: the deadline was {deadline}.", deadline=table.clock.stated)
    letter = notice(seat, subject, say("The moderator asked it to.") if actor is Actor.MODERATOR else late)
    _play_for(table, document, Actor.COMPUTER if actor is Actor.MODERATOR else actor, receipt)
    tell_story(letter, receipt, table.settings)
    table.write_to(letter)
    return f"The computer played for {table.settings.show(seat)}: {menu.turn_words(document['orders'])}."


def play_on(table: Table, receipt: Receipt, only_for: Collection[str] | None = None) -> None:
    """Until a person is awaited."""
    left = _COMPUTER_TURNS
    while (waiting := table.state.waiting) and not table.clock.paused and (left or table.settings.people):
        if only_for is not None and waiting.player not in only_for:
            return
        if waiting.player in table.settings.computers:
            seat, left = table.roster.seats.get(waiting.player, Seat()), left - 1  # a clone draws a new seed
            document = _advice(table, level=table.settings.level(waiting.player), seed=seat.seed)
            _play_for(table, document, Actor.COMPUTER, receipt)
            continue
        planned, notices = table.standing.next_turn(table.state, table.search, table.settings.show)
        receipt.notices += notices
        if not planned:
            return
        _play_for(table, planned[0], Actor.STANDING, receipt, planned[1])


def _advice(table: Table, **how: Any) -> dict[str, Any]:
    from pbem import computer

    return computer.advise(table.state, **how)


def _play_for(table: Table, document: Document, by: Actor, receipt: Receipt, outcome: Outcome | None = None) -> None:
    outcome = outcome or play(table.state, document, table.search)
    marked = {**document, "record": {"by": by.value}}
    receipt.notices += table.standing.observe(table.state, marked, outcome, table.settings.show)
    receipt.entries.append(record(table, document, outcome, by=by.value))


def record(table: Table, data: Document, outcome: Outcome, **notes: str | None) -> Entry:
    """Put a turn in turns/, written out. `notes` are its source, or who played it for the player."""
    waiting = table.state.waiting
    assert waiting
    document = {"turn": outcome.state.turn, "player": waiting.player, "orders": outcome.played}
    if company := data.get("company", waiting.company if waiting.kind == "operate" else None):
        document["company"] = company
    if data.get("message"):
        document["message"] = talk.publishable(table, data["message"])
        notes["name"] = table.settings.show(waiting.player)
    if not notes.get("by"):
        table.clock.forgive(waiting.player)
    facts = {"unproven": outcome.unproven, "best": outcome.best, "set_aside": outcome.set_aside}
    return add(table, document, outcome, facts | notes)


def add(table: Table, document: Document, outcome: Outcome, notes: Mapping[str, object]) -> Entry:
    """With the talk since the turn before."""
    said, table.ledger.agenda.talk = table.ledger.agenda.talk, []
    noted = {key: value for key, value in {"talk": said, **notes}.items() if value}
    return table.add_turn({**document, "record": noted} if noted else document, outcome)
