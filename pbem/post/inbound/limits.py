"""How much mail one player can cause in a day. Two programs that answer each other would otherwise never stop."""

from datetime import datetime

from engine.words import phrase, say, together
from pbem.referee.books.mailroom import Letter, notice
from pbem.referee.table import Table

DAILY_CAP = 3
MESSAGES = 10
IDLE_ANSWERS = 30
# Of answers: how many, and what the last of them says.
_ANSWERS = {
    "unchecked": (DAILY_CAP, phrase("That makes {most} mails with no valid key, or from another address today.")),
    "empty": (DAILY_CAP, phrase("That makes {most} mails with no orders today.")),
    "idle": (IDLE_ANSWERS, phrase("That makes {most} mails that played nothing today.")),
}
_NO_MORE = phrase(
    "More of them get no answer until tomorrow. Orders are still played and answered. The moderator has been told, and "
    "may be able to help."
)


def count(table: Table, now: datetime, reason: str, seat: str | None) -> int:
    """One more of today's. Returns how many there are."""
    book, key = table.ledger.allowances, f"{now.date()} {reason} {seat}"
    book.capped = {one: number for one, number in book.capped.items() if one.startswith(str(now.date()))}
    book.capped[key] = book.capped.get(key, 0) + 1
    return book.capped[key]


def renew(table: Table, now: datetime, seat: str) -> None:
    """Whoever plays a turn is neither lost nor a program."""
    for reason in ("empty", "idle", "lost"):
        table.ledger.allowances.capped.pop(f"{now.date()} {reason} {seat}", None)


def notify(table: Table, now: datetime, reason: str, letter: Letter, most: int = DAILY_CAP) -> None:
    if count(table, now, reason, letter["to"]) <= most:
        table.write_to(letter)


def answer(table: Table, now: datetime, reason: str, letter: Letter) -> None:
    """The last of a day says so, and the moderator hears of it."""
    seat, (most, mails) = letter["to"], _ANSWERS[reason]
    assert seat
    number = count(table, now, reason, seat)
    if number == most:
        letter["notes"].append(together([say(mails, most=most), say(_NO_MORE)]))
        _call_moderator(table, now, seat, say(mails, most=most))
    if number <= most:
        table.write_to(letter)


def note_help(table: Table, now: datetime, seat: str) -> None:
    """Asking for help is always answered, but it too can show that a player is lost."""
    if count(table, now, "lost", seat) == DAILY_CAP:
        _call_moderator(table, now, seat, f"That makes {DAILY_CAP} mails that asked for help or had no orders today.")


def _call_moderator(table: Table, now: datetime, seat: str, what: str) -> None:
    if count(table, now, "moderator called", seat) == 1:
        name, turn = table.settings.show(seat), " The game waits for them." if table.on_turn(seat) else ""
        text = f"{name} ({table.roster.address(seat)}) has written again. {what}{turn}"
        table.write_to(notice(None, f"{name} may need help", text) | {"about": seat})
