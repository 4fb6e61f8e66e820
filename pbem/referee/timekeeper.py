"""For whom the clock runs and until when, and the moderator's say in that."""

import re
from datetime import UTC, date, datetime

from engine.words import phrase, say, together
from pbem.errors import Misuse
from pbem.mail.addresses import is_address
from pbem.referee.books import dates
from pbem.referee.books.waits import Times, Wait, end_of
from pbem.referee.table import Table
from pbem.settings import DAYS, Rules, span
from pbem.storage import game_file, outbox

_LONGEST_PAUSE = 300  # days; a wrong year is further off than this
THEN = {
    "tell_moderator": phrase("Then the moderator is told."),
    "caretaker": phrase("Then the caretaker plays for you."),
    "computer": phrase("Then the computer plays for you."),
}


def rules_of(table: Table) -> Rules | None:
    return Rules.from_settings(table.settings.deadline) if table.settings.deadline else None


def times(table: Table, rules: Rules, wait: Wait) -> Times:
    assert table.state.waiting
    away = table.roster.seats[table.state.waiting.player].away
    return wait.times(rules, date.fromisoformat(away) if away else None)


def moments(table: Table) -> dict[str, datetime]:
    """Of the clock that is running, if any."""
    clock, rules = table.clock, rules_of(table)
    if not rules or not clock.wait or clock.paused or not table.state.waiting:
        return {}
    return {name: moment for name, moment in times(table, rules, Wait(clock.wait))._asdict().items() if moment}


def can_be_mailed(table: Table) -> bool:
    return bool(table.state.waiting and is_address(table.roster.address(table.state.waiting.player) or ""))


def is_timed(table: Table) -> bool:
    """Whether the game waits for a person whom, for all we know, mail reaches."""
    return can_be_mailed(table) and not any(map(table.on_turn, table.clock.untimed))


def unsent(table: Table) -> list[str]:
    """The mail in the outbox for the player on turn."""
    number = table.state.waiting and table.number(table.state.waiting.player)
    return [name for name in outbox.waiting(table.store) if number and outbox.kind_and_seat(name)[1] == number]


def restart(table: Table) -> None:
    """The player on turn is asked again, and has the whole time from that mail."""
    if table.clock.wait and table.settings.deadline:
        table.count_change()
    table.clock.stop()


def unreachable(table: Table, seat: str, why: str) -> None:
    """No clock runs for this player until they write, or the moderator mends or confirms the address."""
    if seat not in table.clock.untimed and table.settings.deadline:
        table.count_change()
    table.clock.untime(seat, why, table.position, table.on_turn(seat))


def time_again(table: Table, seat: str) -> None:
    """There is new reason to think that mail reaches this player."""
    table.mailroom.returns.pop(str(table.number(seat)), None)
    if table.clock.untimed.pop(seat, None) and table.on_turn(seat):
        table.clock.stop()


def pause(table: Table, now: datetime, until: str | None) -> str:
    """A pause that is under way may be given an end."""
    if table.clock.paused and not (until or table.clock.resumes):
        raise Misuse(f"The game is paused already. `pbem resume {table.store.path}` lets it go on.")
    table.clock.resumes = _end_of_pause(table, until, now).isoformat() if until else None
    table.clock.paused = table.clock.paused or now.isoformat()
    table.count_change()
    effect = say("No deadline runs, and mail that you send is played when it resumes.")
    day = until and dates.day(date.fromisoformat(until))
    ends = say("The game goes on by itself when {day} is over.", day=day) if day else ""
    table.tell_all(say("The moderator has paused the game"), effect, ends)
    return together(["Paused.", ends])


def _end_of_pause(table: Table, until: str, now: datetime) -> datetime:
    day, rules = date.fromisoformat(until), rules_of(table)
    zone = rules.zone if rules else UTC
    today = now.astimezone(zone).date()
    if not 0 <= (day - today).days <= _LONGEST_PAUSE:
        raise Misuse(f"Today is {today}, and a pause can end within {_LONGEST_PAUSE} days, so not on {until}.")
    return end_of(day, zone)


def resume_if_due(table: Table, now: datetime) -> None:
    if (due := table.clock.resumes_at) and due <= now:
        resume(table, now)


def resume(table: Table, now: datetime) -> str:
    if not (since := table.clock.paused):
        raise Misuse("The game is not paused.")
    if now < datetime.fromisoformat(since):
        table.clock.stop()
    elif table.clock.wait:
        table.clock.wait.setdefault("held", since)
    table.clock.restore_pause(False)
    table.count_change()
    table.tell_all(say("The moderator has resumed the game"))
    return "Resumed."


def more_time(table: Table, seat: str) -> str:
    if not table.settings.deadline:
        raise Misuse("This game has no deadline, so there is no time to give.")
    restart(table)
    table.tell(seat, say("The moderator has given you more time"))
    return f"{table.settings.show(seat)} has the whole time again, and is told the new deadline."


def extend(table: Table, seat: str, amount: str, now: datetime) -> str:
    """From the deadline, or from now if that has passed."""
    clock, name, rules = table.clock, table.settings.show(seat), rules_of(table)
    if not (rules and clock.wait):
        raise Misuse(f"No deadline is running for {name}, so there is no time to give.")
    if not re.fullmatch("[1-9][0-9]{0,2}[mhd]", amount):
        raise Misuse("Give 1 to 999 minutes, hours or days, as in `give Bob 2 days`.")
    wait, extra = Wait(clock.wait), span(amount)
    wait.hold(times(table, rules, wait).deadline, datetime.fromisoformat(clock.paused) if clock.paused else now)
    wait.extend(extra)
    table.count_change()
    table.tell(seat, say("The moderator has given you {time} more", time=dates.span(extra)))
    return f"{name} has {dates.span(extra)} more, and is told the new deadline."


def _zone_named(typed: str) -> str:
    """In any case."""
    from zoneinfo import available_timezones

    return next((zone for zone in available_timezones() if zone.casefold() == typed.casefold()), typed)


def set_deadline(table: Table, term: str, value: str | None) -> str:
    value = _zone_named(value) if value and term == "timezone" else value
    reminder = (table.settings.deadline or {}).get("remind")
    game_file.write_deadline(table.store, term, value)
    table.settings, table.news = game_file.read(table.store), "Change the deadline"
    if term != "turn":
        return f"The deadline's `{term}` is now {value or 'none'}."
    if not (rules := rules_of(table)):
        return "Turns now have no deadline."
    dropped = f" The reminder, {reminder} before the deadline, no longer fits." if reminder and not rules.remind else ""
    return f"A turn may now take {value}.{dropped}"


def announce_terms(table: Table) -> None:
    """A new or changed deadline is told to all, and counts from then."""
    clock, rules = table.clock, rules_of(table)
    terms = [str(rules.turn), str(rules.grace), rules.then, str(rules.zone), *sorted(rules.days)] if rules else []
    if clock.announced is None:
        # In a game's first pass, the deadline that was mailed is all there is to go by.
        deadline = moments(table).get("deadline")
        is_new = bool(rules and deadline and dates.moment(deadline.astimezone(rules.zone)) != clock.stated)
    else:
        is_new = clock.announced != terms
    clock.announced = terms
    if is_new and table.state.waiting:
        restart(table)
        if rules:
            table.tell_all(say("The moderator has set a new deadline"), _terms(rules))
        else:
            table.tell_all(say("The moderator has lifted the deadline"))


def _terms(rules: Rules) -> str:
    values = {"time": dates.span(rules.turn), "zone": str(rules.zone)}
    days = [dates.weekday(number) for number, day in enumerate(DAYS) if day in rules.days]
    if len(days) < len(DAYS):
        turn = say("A turn may take {time}, counted on {days} ({zone}).", days=together(days, ", "), **values)
    else:
        turn = say("A turn may take {time} ({zone}).", **values)
    grace = say("After that come {time} of grace.", time=dates.span(rules.grace)) if rules.grace else ""
    return together([turn, grace, say(THEN[rules.then])])
