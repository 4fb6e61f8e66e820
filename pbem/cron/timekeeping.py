"""Deadlines in a pass: reminders, late notices and the caretaker."""

from datetime import date, datetime

from engine import play, questions
from pbem.cron.wording import account, command
from pbem.folder.private import Letter
from pbem.referee import submitting
from pbem.referee.deadlines import Clock, Times, in_short, in_words
from pbem.referee.table import Table
from pbem.settings import Rules
from pbem.standing import caretaker

MISSED_IN_A_ROW = 3


def rules_of(table: Table) -> Rules | None:
    return Rules.from_settings(table.settings.deadline) if table.settings.deadline else None


def _times(table: Table, rules: Rules, clock: Clock) -> Times:
    assert table.state.waiting
    away = table.seats[table.state.waiting.player].away
    return clock.times(rules, date.fromisoformat(away) if away else None)


def start_clock(table: Table, now: datetime) -> None:
    if table.state.waiting and not table.ledger.clock:
        table.ledger.clock = Clock.start(now).data


def note_gap(table: Table, last_run: datetime | None, now: datetime) -> None:
    if (rules := rules_of(table)) and table.ledger.clock:
        clock = Clock(table.ledger.clock)
        clock.note_gap(last_run, now, rules)
        table.ledger.clock = clock.data


def state_deadline(table: Table, now: datetime) -> str | None:
    """Bring up to date the time that reports and mails give. If it has changed, returns a commit's subject."""
    ledger, rules, old = table.ledger, rules_of(table), table.ledger.stated
    if not rules or not table.state.waiting or ledger.paused:
        ledger.stated = ledger.due = None
    elif ledger.clock or not old:
        clock = Clock(ledger.clock) if ledger.clock else Clock.start(now)
        due = _times(table, rules, clock).deadline
        ledger.stated, ledger.due = in_words(due, rules), due.isoformat()
    if ledger.stated == old:
        return None
    return f"Turn {table.state.turn + 1} " + (f"is due {ledger.stated}" if ledger.stated else "has no deadline")


def by_when(table: Table, now: datetime) -> str | None:
    """The deadline for a subject, such as "Thursday 18:00"."""
    rules, due = rules_of(table), table.ledger.due
    return in_short(datetime.fromisoformat(due), now, rules) if rules and due else None


def _moments(table: Table) -> dict[str, datetime]:
    """Of the clock that is running, if any."""
    ledger, rules = table.ledger, rules_of(table)
    if not rules or not ledger.clock or ledger.paused or not table.state.waiting:
        return {}
    return {name: moment for name, moment in _times(table, rules, Clock(ledger.clock))._asdict().items() if moment}


def next_moment(table: Table) -> datetime | None:
    return min((moment for name, moment in _moments(table).items() if name not in table.ledger.warned), default=None)


def reconsider(table: Table, now: datetime) -> None:
    """After an edit of game.yaml: a moment that was put off comes again, and a new caretaker takes over at once."""
    if (rules := rules_of(table)) and (moments := _moments(table)):
        passed = {name for name, moment in moments.items() if moment <= now}
        passed -= {"grace_over"} if rules.then == "caretaker" else set()
        table.ledger.warned = [name for name in table.ledger.warned if name in passed]


def keep_time(table: Table, now: datetime) -> str | None:
    """Act on the moments that have passed. Returns what was done, for the log."""
    due = [name for name, moment in _moments(table).items() if moment <= now and name not in table.ledger.warned]
    rules, waiting = rules_of(table), table.state.waiting
    if not due or not rules or not waiting or not table.ledger.clock:
        return None
    table.ledger.warned += due
    times = _times(table, rules, Clock(table.ledger.clock))
    deadline, name = in_words(times.deadline, rules), table.settings.show(waiting.player)
    if "grace_over" in due and rules.then == "caretaker":
        _caretake(table, waiting.player, deadline)
        return f"the caretaker plays for {name}"
    if "deadline" in due:
        then = "the caretaker plays for you" if rules.then == "caretaker" else "the moderator is told"
        ahead = f"On {in_words(times.grace_over, rules)} {then}."
        after = "The moderator has been told." if "grace_over" in due else ahead
        _remind(table, waiting.player, "You are late", f"The deadline was {deadline}. {after}")
    elif "remind" in due:
        _remind(table, waiting.player, "A reminder: it is your turn", f"Your deadline is {deadline}.")
    if "grace_over" in due:
        text = f"{name} is {questions.task(waiting)} in turn {table.state.turn + 1}. The deadline was {deadline}."
        table.tell(None, f"{name} is late", f"{text} Grace is over, and the game waits.")
    return f"{name}: {', '.join(due)}"


def _remind(table: Table, seat: str, subject: str, text: str) -> None:
    table.write_to(Letter(to=seat, kind="reminder", subject=subject, notes=[text], position=table.position))


def _caretake(table: Table, seat: str, deadline: str) -> None:
    document = {"player": seat, "orders": caretaker.orders(table.state, table.search)}
    receipt = submitting.Receipt(seat, table.state)
    submitting.play_for(table, document, play(table.state, document, table.search), "caretaker", receipt)
    story = account(table, receipt)
    table.tell(seat, "The caretaker played for you", f"You were late: the deadline was {deadline}.", story)
    missed = table.ledger.missed[seat] = table.ledger.missed.get(seat, 0) + 1
    if missed == MISSED_IN_A_ROW:
        name = table.settings.show(seat)
        text = f"The caretaker has played three turns in a row for {name}."
        remedy = command(table, "seat", name, "NEW_NAME", "--address", "ADDRESS")
        table.tell(None, f"{name} has gone silent", text, f"To hand the seat to someone else:\n{remedy}")
    submitting.play_standing_orders(table, receipt)
    submitting.pass_on(table, receipt.notices)
