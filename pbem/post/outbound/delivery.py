"""One game's outbox: keeping what waits there true, sending it, and starting the clock when a server takes it."""

from datetime import datetime, timedelta

from pbem.errors import Busy
from pbem.mail.config import Config
from pbem.mail.headers import Headers
from pbem.mail.transport import Declined, Deferred, Rejected, Transport
from pbem.post.log import Log
from pbem.referee import guidance, timekeeper
from pbem.referee.books.mailroom import notice
from pbem.referee.books.waits import Wait
from pbem.referee.table import Table
from pbem.storage import outbox
from pbem.storage.store import named_errors

_TAKEN = ".sent"  # the ending of a mail that asks for a turn, from when it is taken until its clock is saved
_PATIENCE = timedelta(minutes=30)


def ask_again_if_held_up(table: Table, now: datetime) -> None:
    """A player must not lose the time for which a server has kept their mail from them."""
    clock, names = table.clock, timekeeper.unsent(table)
    if table.settings.deadline and names and (clock.wait or clock.asking in names):
        written = Headers(table.store.read(clock.asking if clock.asking in names else names[0]) or b"").date()
        if written and abs(now - written) > _PATIENCE:
            timekeeper.restart(table)


def withdraw_stale(table: Table) -> None:
    """Mail to a player says who is awaited and by when, and holds their key."""
    if table.mailroom.written not in (None, table.as_told):
        names = [name for name in outbox.waiting(table.store) if outbox.kind_and_seat(name)[1]]
        table.mailroom.withdraw(table.store, names)
        if table.clock.asking in names:
            table.clock.ask_again()


def write_lost_mail_again(table: Table) -> None:
    """What was due in another clone of a sealed game. For all we know it never went, so it costs its reader no time."""
    lost = [name for name in outbox.waiting(table.store) if not table.store.read(name)]
    if not set(lost).isdisjoint(timekeeper.unsent(table)):
        timekeeper.restart(table)
    table.mailroom.withdraw(table.store, lost)
    for name in lost:
        table.store.delete(name)


def start_clock_if_taken(table: Table, now: datetime, is_served: bool) -> None:
    """In a game that has never had a server, mail counts as sent once it is written."""
    clock, store = table.clock, table.store
    taken = [f"outbox/{name}" for name in store.names("outbox") if name.endswith(_TAKEN)]
    if clock.asking and (not is_served or clock.asking + _TAKEN in taken):
        if is_served and timekeeper.unsent(table):
            return
        if timekeeper.is_timed(table) and not clock.wait:
            clock.wait = Wait.start(now).data | {"mail": outbox.serial(clock.asking)}
        clock.asking = None
    elif clock.asking not in timekeeper.unsent(table):
        clock.asking = None
        if timekeeper.is_timed(table) and not clock.wait:
            clock.ask_again()  # nothing shows that the mail ever went
    for name in taken:
        store.delete(name)


def send_all(table: Table, config: Config, transport: Transport, log: Log) -> None:
    held: set[int | None] = set()
    for name in outbox.waiting(table.store):
        # One reader's mail keeps its order, unless the server objects to one mail in particular.
        if (number := outbox.kind_and_seat(name)[1]) in held:
            continue
        file = table.store.path / name
        try:
            _check_pause(table, number, log.now)
            transport.send(table.store.read(name) or b"")
        except Rejected as error:
            log.complain(_set_aside(table, config, name, error))
        except Declined as error:
            log.complain(f"{error} It is tried again in each pass, unless you delete {file}.", error.status, "sending")
        except (Busy, Deferred) as error:
            log.complain(str(error), error.status, "sending")
            held |= {number} - {None}  # those with no seat are not one reader
        else:
            # At once, and with no write: a full disk must not have it sent again in every pass.
            with named_errors(file):
                file.replace(f"{file}{_TAKEN}") if name == table.clock.asking else file.unlink()
            log.note(f"sent {name}")


def _check_pause(table: Table, reader: int | None, now: datetime) -> None:
    if pause := table.mailroom.pause_for(reader, now):
        until = f"{datetime.fromisoformat(pause['until']):%H:%M} UTC"
        raise Deferred(f"{table.store.path}: mail has been returned, and goes again at {until}: {pause['cause']}")


def _set_aside(table: Table, config: Config, name: str, error: Rejected) -> str:
    kept, number = name.replace("outbox", outbox.REJECTED), outbox.kind_and_seat(name)[1]
    table.store.move(name, kept)
    text = f"{error} The mail is kept as {table.store.path / kept}."
    if name == table.clock.asking:
        table.clock.asking = None
    if number:
        seat = table.settings.players[number - 1]
        is_news = table.clock.untimed.get(seat, {}).get("at") != table.position
        timekeeper.unreachable(table, seat, "the server has rejected their address")
        if is_news and config.moderator:
            letter = notice(None, f"A mail to {table.settings.show(seat)} was rejected", text)
            guidance.add_ways_to_reach(table, seat, letter)
            table.write_to(letter)
    elif number == 0:
        table.mailroom.bounced = config.moderator
    return f"{table.store.path}: {text}"
