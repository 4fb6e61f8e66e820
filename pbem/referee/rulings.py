"""What the moderator rules, and an early end of the game. Each takes a turn's place."""

from collections.abc import Mapping
from typing import Any

from engine import Illegal, play
from engine.words import say
from pbem.referee import talk
from pbem.referee.books.mailroom import notice
from pbem.referee.play import add
from pbem.referee.receipts import Receipt, account
from pbem.referee.table import Table
from pbem.standing.instruction import Notice


def give(table: Table, changes: Mapping[str, Any], receipt: Receipt) -> None:
    act = receipt.act
    turn = table.state.turn + 1 if act.heading.turn is None else act.heading.turn
    published = {key: talk.publishable(table, value) if key == "why" else value for key, value in changes.items()}
    receipt.notices += _rule(table, published, turn, act.source)
    receipt.entries.append(table.history[-1])
    story = account(receipt, table.settings)
    for seat in table.settings.players:
        table.write_to(notice(seat, say("The moderator has made a ruling"), story) | {"stories": {story: turn}})


def _rule(table: Table, changes: Mapping[str, Any], turn: int, source: str | None) -> list[Notice]:
    """Returns what it does to standing orders."""
    document = {"turn": turn, "ruling": changes}
    outcome = play(table.state, document, table.search)
    notices = table.standing.observe(table.state, document, outcome, table.settings.show)
    add(table, document, outcome, {"source": source})
    return notices


def end(table: Table, by: str, source: str | None = None) -> str:
    """As it stands. All get the last report."""
    _rule(table, {"end": by}, last_turn(table) + 1, source)
    if table.clock.paused:
        table.clock.restore_pause(False)
        table.count_change()
    return say("The game has ended, as turn {turn}. The moderator can undo that.", turn=table.state.turn)


def last_turn(table: Table) -> int:
    """If the game were to end now."""
    if not table.state.waiting:
        raise Illegal(say("The game is over."), "end")
    return table.state.turn
