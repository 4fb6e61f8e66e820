"""The moderator's tools: addresses and keys, seats, pauses, and sending a report again."""

import difflib
from dataclasses import replace
from datetime import datetime

from engine.refusal import listed
from pbem import keys
from pbem.errors import Misuse
from pbem.folder import game_file, outbox, turns
from pbem.folder.private import Letter, Seat
from pbem.referee.table import Table


def seat_of(table: Table, name: str) -> str:
    seats = {spelling.casefold(): seat for spelling, seat in table.settings.spellings.items()}
    if (wanted := name.strip().casefold()) in seats:
        return seats[wanted]
    near = [table.settings.show(seats[close]) for close in difflib.get_close_matches(wanted, seats, 1)]
    names = listed(map(table.settings.show, table.settings.players), "and")
    raise Misuse(f"No player is called {name}. " + (f"Did you mean {near[0]}?" if near else f"They are {names}."))


def open_books(table: Table) -> None:
    """In a clone: new keys for all, and a note of the mail that has been played."""
    if not table.seats:
        table.seats = {name: Seat() for name in table.settings.players}
        records = (turns.read(table.store, turn).data.get("record", {}) for turn in range(1, table.state.turn + 1))
        table.ledger.seen += dict.fromkeys(record["source"] for record in records if "source" in record)
        table.ledger.told = dict.fromkeys(table.settings.players, table.state.turn)
        table.ledger.cloned = True
        table.store.make_folder("inbox")


def _new_reader(table: Table, seat: str) -> None:
    """Mail that waits for the old address is dropped; the new one starts a thread, and gets the turn if it is due."""
    outbox.drop(table.store, seat_number=table.settings.players.index(seat) + 1)
    table.ledger.threads.pop(seat, None)
    if table.on_turn(seat):
        table.stop_clock()


def set_address(table: Table, seat: str, address: str) -> None:
    if table.seats[seat].address != address:
        table.seats[seat].address, table.seats[seat].welcomed = address, False
        _new_reader(table, seat)


def replace_key(table: Table, seat: str) -> None:
    table.seats[seat].key = keys.new_key()
    if table.seats[seat].welcomed:
        table.tell(seat, "The moderator has replaced your key", "The new one is in the form below.")


def hand_over(table: Table, seat: str, name: str, address: str | None) -> None:
    old, ledger = table.settings.show(seat), table.ledger
    others = (spelling for spelling, other in table.settings.spellings.items() if other != seat)
    if name.casefold() in map(str.casefold, others):
        raise Misuse(f"Another player is called {name}.")
    if name != old:
        game_file.read(table.store)  # a name written into a wrong game.yaml would have no effect
        game_file.write_shown(table.store, seat, name)
        table.settings = replace(table.settings, shown={**table.settings.shown, seat: name})
    _new_reader(table, seat)
    ledger.letters = [letter for letter in ledger.letters if letter["to"] != seat]
    ledger.missed.pop(seat, None)
    table.seats[seat] = Seat(address=address)
    table.book.clear(seat)
    for other in table.settings.players:
        if other != seat:
            table.tell(other, f"{name} takes over from {old}")


def pause(table: Table, now: datetime) -> None:
    if table.ledger.paused:
        raise Misuse(f"The game is paused already. `pbem resume {table.store.path}` lets it go on.")
    table.ledger.paused = now.isoformat()
    table.tell_all(
        "The moderator has paused the game",
        "No deadline runs, and mail that you send is played when it resumes.",
    )


def resume(table: Table, now: datetime) -> None:
    from pbem.referee.deadlines import Clock

    ledger = table.ledger
    if not ledger.paused:
        raise Misuse("The game is not paused.")
    if ledger.clock:
        clock = Clock(ledger.clock)
        clock.hold(datetime.fromisoformat(ledger.paused), now)
        ledger.clock = clock.data
    ledger.paused = None
    table.tell_all("The moderator has resumed the game")


def resend(table: Table, seat: str) -> None:
    if not table.address(seat):
        raise Misuse(f"{table.settings.show(seat)} has no address. `pbem player` sets one.")
    table.write_to(Letter(to=seat, kind="report", subject="", notes=[]))
