"""Deadlines in a pass: reminders, late notices and the caretaker."""

from datetime import datetime

from engine.words import say, together
from pbem.referee import acts, timekeeper
from pbem.referee.books import dates
from pbem.referee.books.mailroom import Letter, notice
from pbem.referee.books.waits import Wait
from pbem.referee.table import Table
from pbem.report import sentences
from pbem.requests import Act, Actor, StandIn

_MISSED_IN_A_ROW = 3


def state_deadline(table: Table, now: datetime) -> str | None:
    """Bring up to date the time that reports and mails give. If the report is due anew, returns a commit's subject."""
    clock, rules = table.clock, timekeeper.rules_of(table)
    if not rules or not timekeeper.is_timed(table) or clock.paused:
        clock.state(None)
    elif clock.wait or not clock.stated:
        wait = Wait(clock.wait) if clock.wait else Wait.start(now)
        clock.state(timekeeper.times(table, rules, wait).deadline.astimezone(rules.zone))
    # While the mail cannot be sent its deadline keeps moving, which is not worth a commit each time.
    if clock.stated == clock.published or (clock.stated and clock.published and not clock.wait):
        return None
    return f"Turn {table.state.turn + 1} " + (f"is due {clock.stated}" if clock.stated else "has no deadline")


def _to_come(table: Table) -> dict[str, datetime]:
    return {name: moment for name, moment in timekeeper.moments(table).items() if name not in table.clock.warned}


def next_moment(table: Table) -> datetime | None:
    return min(_to_come(table).values(), default=None)


def due(table: Table, now: datetime) -> list[str]:
    return [name for name, moment in _to_come(table).items() if moment <= now]


def reconsider(table: Table, now: datetime) -> None:
    """A moment that has been put off comes again."""
    if moments := timekeeper.moments(table):
        table.clock.warned = [name for name in table.clock.warned if name in moments and moments[name] <= now]


def keep_time(table: Table, now: datetime) -> str:
    """Act on the moments that are due. Returns what was done, for the log."""
    clock, passed, rules, waiting = table.clock, due(table, now), timekeeper.rules_of(table), table.state.waiting
    assert rules and waiting and clock.wait
    is_answered = any(letter["to"] == waiting.player and "answers" in letter for letter in table.mailroom.letters)
    if clock.unflag("unheard") and is_answered:
        timekeeper.restart(table)
        return "the clock starts again, since the player's mail had to wait for its answer"
    clock.warned += passed
    times = timekeeper.times(table, rules, Wait(clock.wait))
    deadline, name = dates.moment(times.deadline.astimezone(rules.zone)), table.settings.show(waiting.player)
    if "grace_over" in passed and rules.then != "tell_moderator":
        _stand_in(table, waiting.player, Actor(rules.then))
        return f"the {rules.then} plays for {name}"
    if "deadline" in passed:
        grace = say("You have until {time}.", time=dates.moment(times.grace_over.astimezone(rules.zone)))
        then = say(timekeeper.THEN[rules.then])
        after = [say("The moderator has been told.")] if "grace_over" in passed else [grace, then]
        was = say("The deadline was {deadline}.", deadline=deadline)
        _remind(table, waiting.player, say("You are late"), together([was, *after]))
    elif "remind" in passed:
        _remind(table, waiting.player, say("A reminder"), say("Your deadline is {deadline}.", deadline=deadline))
    if "grace_over" in passed:
        text = f"{sentences.awaited(table.state, table.settings)} The deadline was {deadline}."
        letter = notice(None, f"{name} is late", f"{text} Grace is over, and the game waits.")
        table.write_to(letter | {"about": waiting.player})
    return f"{name}: {', '.join(passed)}"


def _remind(table: Table, seat: str, subject: str, text: str) -> None:
    table.write_to(Letter(to=seat, kind="reminder", subject=subject, notes=[text], position=table.position))


def _stand_in(table: Table, seat: str, actor: Actor) -> None:
    acts.apply(table, Act(actor, [StandIn()], seat))
    table.clock.missed[seat] = table.clock.missed.get(seat, 0) + 1
    if table.clock.missed[seat] == _MISSED_IN_A_ROW:
        name = table.settings.show(seat)
        text = f"The {actor.value} has played three turns in a row for {name}."
        remedy = f"To hand the seat over, reply `seat {name} NAME <ADDRESS>` or `seat {name} computer`."
        table.write_to(notice(None, f"{name} has gone silent", text, remedy) | {"about": seat})
