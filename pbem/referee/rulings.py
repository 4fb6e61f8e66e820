"""The moderator's rulings, which count as turns."""

from collections.abc import Mapping
from typing import Any

from engine import play
from engine.words import say
from pbem.referee import talk
from pbem.referee.books.mailroom import notice
from pbem.referee.receipts import Receipt, account
from pbem.referee.table import Table
from pbem.standing import Notice


def give(table: Table, changes: Mapping[str, Any], receipt: Receipt) -> None:
    act = receipt.act
    turn = table.state.turn + 1 if act.heading.turn is None else act.heading.turn
    published = {key: talk.publishable(table, value) if key == "why" else value for key, value in changes.items()}
    receipt.notices += record(table, published, turn, act.source)
    receipt.entries.append(table.history[-1])
    story = account(receipt, table.settings)
    for seat in table.settings.players:
        table.write_to(notice(seat, say("The moderator has made a ruling"), story) | {"stories": {story: turn}})


def record(table: Table, ruling: Mapping[str, Any], turn: int, source: str | None) -> list[Notice]:
    """Returns what it does to standing orders."""
    document: dict[str, Any] = {"turn": turn, "ruling": ruling}
    outcome = play(table.state, document, table.search)
    noted = {"talk": table.ledger.agenda.take_talk(), "source": source}
    if any(noted.values()):
        document["record"] = {key: value for key, value in noted.items() if value}
    notices = table.standing.observe(table.state, document, outcome, table.settings.show)
    table.add_turn(document, outcome)
    return notices
