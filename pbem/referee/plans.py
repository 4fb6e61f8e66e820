"""Taking a player's standing orders, and telling them how those stand."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any

from engine import Illegal, State, split
from engine.words import phrase, say, together, worded
from pbem import menu
from pbem.menu import likely
from pbem.menu.offers import Offer
from pbem.referee import searches
from pbem.referee.receipts import Receipt
from pbem.referee.table import Table
from pbem.standing.instruction import Notice
from pbem.storage import turns

STOPPED = phrase("Your standing orders have stopped")
_NOTED = phrase("Your standing orders are noted:")
_CARRY_ON = {"carry_on": True}


def give(table: Table, orders: Mapping[str, Any] | None, receipt: Receipt, before: State) -> None:
    """`before` is the position that they were written for, which a turn of the same act has since changed."""
    book, seat, given = table.standing, receipt.act.seat, orders or {}
    remarks = book.displaced(seat, given)
    if given.get("carry_on") and not book.stopped(table.state, seat):
        remarks.append(say("No standing orders of yours were waiting for `carry on`."))
    book.give(table.state, seat, orders, before if receipt.entries else None)
    if given.get("stock") and receipt.act.seen is not None:
        book.hold_to(seat, _prices_fallen_since(table, receipt.act.seen, before))
    receipt.notices = [_of_old(one) if one.player == seat else one for one in receipt.notices]
    receipt.notes += [say("Your standing orders are noted.")] if receipt.for_another else remarks


def _prices_fallen_since(table: Table, turn: int, state: State) -> dict[str, int]:
    """As they were after that turn."""
    events = (event for entry in table.history[turn + 1 : state.turn + 1] for event in entry["events"])
    moves = [event for event in events if event["event"] == "PriceMoved"]
    then = {move["company"]: move["before"] for move in reversed(moves)}
    now = {move["company"]: move["after"] for move in moves}
    return {name: price for name, price in then.items() if price > now[name]}


def _of_old(notice: Notice) -> Notice:
    return notice._replace(why=together([notice.why, say("That is about your earlier ones, not those of this mail.")]))


def noted(table: Table, seat: str, is_trial: bool) -> list[str]:
    """What is left of the orders just given, once they have played any turn that was waiting."""
    book = table.standing
    if not (lines := book.in_words(table.state, seat)):
        return [say("You have no standing orders in force.")]
    heading = say("Your standing orders would be:") if is_trial else say(_NOTED)
    obstacles = book.obstacles(table.state, seat, searches.quick, table.settings.show)
    return [_listed(heading, lines), *book.remarks(table.state, seat, table.settings.show), *obstacles]


def summary(table: Table, seat: str, beside: Sequence[str] = ()) -> list[str]:
    """The paragraphs on a player's own orders, in any mail. Those that the mail's notes list are not listed again."""
    book, state, paragraphs = table.standing, table.state, []
    lines = book.in_words(state, seat)
    if lines and not any(_listed(say(_NOTED), lines) in note for note in beside):
        in_force = _listed(say("Your standing orders, which only you see:"), lines)
        paragraphs.append("\n".join([in_force, *book.remarks(state, seat, table.settings.show)]))
    if stopped := book.stopped(state, seat):
        reasons = book.why_stopped(state, seat, table.settings.show) if book.have_just_stopped(seat) else []
        untold = [why for why in map(worded, reasons) if not any(why in note for note in beside)]
        heading = say("Stopped, until you reply `carry on`:")
        paragraphs.append("\n".join([_listed(heading, menu.standing_words(stopped)), *untold]))
    return paragraphs


def _listed(heading: str, lines: Sequence[str]) -> str:
    return together([heading, *lines], "\n  ")


def carry_on(table: Table, seat: str) -> list[Offer]:
    """The button for orders that have just stopped, unless they would at once stop again."""
    if not table.standing.have_just_stopped(seat):
        return []
    book = copy.deepcopy(table.standing)
    book.give(table.state, seat, _CARRY_ON)
    played, notices = book.next_turn(table.state, searches.quick) if table.on_turn(seat) else (None, [])
    if notices:
        return []
    [words] = menu.standing_words(_CARRY_ON)
    if not played:
        return [Offer(likely.STOPPED, words, say("puts them back"))]
    document, outcome = played
    orders = [menu.USUAL[0] if split(order)[0] == "run" else order for order in document["orders"]]  # with no routes
    note = say("puts them back, and now plays: {orders}", orders=menu.turn_words(orders))
    return [Offer(likely.STOPPED, words, note, menu.warnings(outcome.events, seat))]


def missed_news(table: Table, seat: str, orders: Mapping[str, Any], turn: int) -> str | None:
    """What would have stopped these orders, had they come when they were written: after that turn."""
    book, state = copy.deepcopy(table.standing), turns.up_to(table.store, turn)[0]
    try:
        book.give(state, seat, orders)
    except Illegal:
        return None
    for _, outcome in turns.replay(table.store, state, table.state.turn):
        if news := book.news_for(state, seat, outcome, table.settings.show):
            return together([say("There has been news since your mail was written."), *news])
        state = outcome.state
    return None
