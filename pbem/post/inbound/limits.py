"""How much mail one player can cause in a day. Two programs that answer each other would otherwise never stop."""

from datetime import datetime

from engine.words import phrase, say, together
from pbem.referee.books.mailroom import Letter, notice
from pbem.referee.table import Table

DAILY_CAP = 3
MESSAGES = 10
IDLE_ANSWERS = 30
_SO_MANY = phrase("That makes {most} mails that played nothing today.")
_NO_MORE = phrase(
    "More of them get no answer until tomorrow. Orders are still played and answered. The moderator has been told, and "
    "may be able to help."
)


def count(table: Table, now: datetime, reason: str, seat: str | None) -> int:
    """One more of today's. Returns how many there are."""
    book, key = table.ledger.arrivals, f"{now.date()} {reason} {seat}"
    book.capped = {one: number for one, number in book.capped.items() if one.startswith(str(now.date()))}
    book.capped[key] = book.capped.get(key, 0) + 1
    return book.capped[key]


def renew(table: Table, now: datetime, seat: str) -> None:
    """Whoever plays a turn is neither lost nor a program."""
    for reason in ("empty", "idle", "lost"):
        table.ledger.arrivals.capped.pop(f"{now.date()} {reason} {seat}", None)


def notify(table: Table, now: datetime, reason: str, letter: Letter, most: int = DAILY_CAP) -> None:
    if count(table, now, reason, letter["to"]) <= most:
        table.write_to(letter)


def answer(table: Table, now: datetime, reason: str, letter: Letter) -> None:
    """The last of a day says so, and the moderator hears of it."""
    seat, most = letter["to"], IDLE_ANSWERS if reason == "idle" else DAILY_CAP
    number = count(table, now, reason, seat)
    if number == most and seat:
        letter["notes"].append(together([say(_SO_MANY, most=most), say(_NO_MORE)]))
        _call_moderator(table, now, seat, most)
    if number <= most:
        table.write_to(letter)


def note_help(table: Table, now: datetime, seat: str) -> None:
    """Asking for help is always answered, but it too can show that a player is lost."""
    if count(table, now, "lost", seat) == DAILY_CAP:
        _call_moderator(table, now, seat, DAILY_CAP)


def _call_moderator(table: Table, now: datetime, seat: str, most: int) -> None:
    if count(table, now, "moderator called", seat) == 1:
        name, turn = table.settings.show(seat), " The game waits for them." if table.on_turn(seat) else ""
        text = f"{name} ({table.roster.address(seat)}) has written again. {say(_SO_MANY, most=most)}{turn}"
        table.write_to(notice(None, f"{name} may need help", text) | {"about": seat})
