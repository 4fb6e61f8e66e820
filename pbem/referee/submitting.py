"""One document against one game: its turn, and whatever else it asks for. Files and mail both come this way."""

import copy
import re
import textwrap
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from engine import Illegal, Outcome, State, play
from pbem import keys, reading
from pbem.errors import Fault, Refused
from pbem.folder.history import Entry, Talk
from pbem.folder.private import Ledger
from pbem.reading import Sheet
from pbem.referee import searches
from pbem.referee.table import Table
from pbem.standing import Notice

_REQUESTS = ("orders", "message", "standing", "new_key", "away", "reports")


@dataclass
class Receipt:
    player: str
    state: State  # afterwards
    trial: bool = False  # nothing was applied
    entries: list[Entry] = field(default_factory=list)  # its turn, then those of standing orders
    notes: list[str] = field(default_factory=list)  # for this player alone
    notices: list[Notice] = field(default_factory=list)  # standing orders that stopped, anyone's


def documents(table: Table, content: bytes) -> Iterator[Sheet | Refused]:
    """Of an order file: each one read, or why it could not be."""
    try:
        yield from reading.read_orders(reading.decode(content), table.settings.spellings)
    except Refused as refusal:
        yield refusal


def submit(
    table: Table, sheet: Sheet, source: str | None = None, only_for: Collection[str] | None = None, advise: bool = True
) -> Receipt:
    """Apply the document whole, or raise Refused. Standing orders follow; with `only_for`, only those players'."""
    player, trial = sheet.data["player"], bool(sheet.data.get("check"))
    if trial:
        table, only_for = table.fork(), {player}
    receipt = Receipt(player, table.state, trial)
    try:
        _apply(table, sheet.data, receipt, source, advise)
    except Illegal as illegal:
        raise Refused([Fault(sheet.line(*illegal.path), str(illegal))]) from None
    play_standing_orders(table, receipt, only_for)
    if only_for is not None:
        receipt.notices = [notice for notice in receipt.notices if notice.player in only_for]
    receipt.state = table.state
    return receipt


def _apply(table: Table, data: Mapping[str, Any], receipt: Receipt, source: str | None, advise: bool) -> None:
    _check_heading(table, data)
    player, before = receipt.player, table.state
    outcome = play(before, data, table.search, searches.quick if advise else None) if "orders" in data else None
    book = copy.deepcopy(table.book) if "standing" in data else table.book
    if outcome:
        receipt.notices += book.observe(before, data, outcome, table.settings.show)
    if "standing" in data:
        book.give(outcome.state if outcome else before, player, data["standing"], before if outcome else None)
    # Nothing below can be refused.
    table.book = book
    if outcome:
        receipt.entries.append(record(table, data, outcome, source=source))
    elif data.get("message"):
        _table_talk(table, player, keys.scrub(data["message"]))
        receipt.notes.append("Your message goes to all players, and into the next report.")
    if "standing" in data:
        receipt.notes.append(
            "Your standing orders are noted." if book.shown(player) else "You have no standing orders."
        )
    receipt.notes += _preferences(table, player, data)


def _check_heading(table: Table, data: Mapping[str, Any]) -> None:
    if not is_named(table.settings.name, data.get("game", table.settings.name)):
        raise Illegal(f"These orders are for another game; this one is {table.settings.name}.", "game")
    if not any(key in data for key in _REQUESTS) and not data.get("check"):
        raise Illegal("There is nothing to do here. Add `orders`; to do nothing in your turn, `orders: [pass]`.")
    next_turn = table.state.turn + 1
    binds = "orders" in data and "position" in data and data.get("turn", next_turn) == next_turn
    if binds and data["position"].lower() != table.position:
        cause = "an undo has changed the game since" if table.undos else "the game has moved on since"
        raise Illegal(f"These orders are for another position: {cause}. Use the newest form.", "position")
    if not table.seats and (needs := next((key for key in ("new_key", "away", "reports") if data.get(key)), None)):
        raise Illegal(f"`{needs}` needs the game's private/ folder, which this copy lacks. See `pbem player`.", needs)


def is_named(name: str, given: str) -> bool:
    return "".join(name.casefold().split()) == "".join(given.casefold().split())


def record(table: Table, data: Mapping[str, Any], outcome: Outcome, **notes: str | None) -> Entry:
    """Put a turn in turns/, written out. `notes` are its source, or who played it for the player."""
    waiting, ledger = table.state.waiting, table.ledger
    assert waiting
    document = {"turn": outcome.state.turn, "player": waiting.player, "orders": outcome.played}
    if company := data.get("company", waiting.company if waiting.kind == "operate" else None):
        document["company"] = company
    if data.get("message"):
        document["message"] = _publishable(table, data["message"])
    facts = {"unproven": outcome.unproven, "best": outcome.best, "set_aside": outcome.set_aside, "talk": ledger.talk}
    if noted := {key: value for key, value in (facts | notes).items() if value}:
        document["record"] = noted
    ledger.talk = []
    if not notes.get("by"):
        ledger.missed.pop(waiting.player, None)
    return table.add_turn(document, outcome)


def play_standing_orders(table: Table, receipt: Receipt, only_for: Collection[str] | None = None) -> None:
    while (waiting := table.state.waiting) and not table.ledger.paused:
        if only_for is not None and waiting.player not in only_for:
            return
        turn, notices = table.book.next_turn(table.state, table.search, table.settings.show)
        receipt.notices += notices
        if not turn:
            return
        play_for(table, *turn, "standing", receipt)


def play_for(table: Table, document: Mapping[str, Any], outcome: Outcome, by: str, receipt: Receipt) -> None:
    """A turn that the referee plays in a player's place."""
    marked = {**document, "record": {"by": by}}
    receipt.notices += table.book.observe(table.state, marked, outcome, table.settings.show)
    receipt.entries.append(record(table, document, outcome, by=by))


def pass_on(table: Table, notices: Iterable[Notice]) -> None:
    for notice in notices:
        table.tell(notice.player, "Standing orders stopped", notice.text)


def _table_talk(table: Table, player: str, message: str) -> None:
    name = table.settings.show(player)
    table.ledger.talk.append(Talk(player=player, message=_publishable(table, message)))
    for seat in table.settings.players:
        if seat != player:
            table.tell(seat, f"A message from {name}", as_quote(message))


def _publishable(table: Table, message: str) -> str:
    """For git, which holds no key and no player's address."""
    for address in filter(None, map(table.address, table.seats)):
        message = re.sub(rf"(?<![a-z0-9]){re.escape(address)}", "[address]", message, flags=re.IGNORECASE)
    return keys.scrub(message)


def as_quote(message: str) -> str:
    """Marked, and too short to be wrapped, no line of a message can pass for a line of a form."""
    return "\n".join(f"* {part}" for line in message.splitlines() for part in textwrap.wrap(line, 64) or [""])


def _preferences(table: Table, player: str, data: Mapping[str, Any]) -> list[str]:
    seat, notes = table.seats.get(player), []
    if seat and data.get("new_key"):
        seat.key = keys.new_key()
        notes.append("You have a new key, and the old one no longer works.")
    if seat and "away" in data:
        if table.on_turn(player):
            _reset_clock(table.ledger, seat.away, data["away"])
        seat.away = data["away"]
        notes.append(f"You have no deadline until {seat.away} is over." if seat.away else "You are no longer away.")
    if seat and "reports" in data:
        seat.every_turn = data["reports"] == "all"
        notes.append("You get a report " + ("after every turn." if seat.every_turn else "when a stock round starts."))
    return notes


def _reset_clock(ledger: Ledger, was_away: str | None, away: str | None) -> None:
    """A player who comes back early has the whole time from now: the days away must not count after all."""
    if was_away and (away or "") < was_away:
        ledger.clock = ledger.stated = None
    if away != was_away:
        ledger.warned = []


def account(table: Table, receipt: Receipt) -> list[str]:
    """What was done, or would be, in lines of plain text."""
    from pbem.report import sentences

    lines = [*sentences.story(receipt.entries, table.settings), *receipt.notes]
    return ["This is a check, and nothing was applied. It would go like this:", *lines] if receipt.trial else lines
