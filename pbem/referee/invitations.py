"""The moderator's side of a sign-up: the link, the seats that it offers, and the start of the game."""

import random
from dataclasses import replace

from engine import Illegal
from engine.words import listed, plural, say
from pbem.errors import Misuse
from pbem.referee import names, seats
from pbem.referee.books.mailroom import Letter, notice
from pbem.referee.table import Table
from pbem.storage import game_file, turns


def free_seats(table: Table) -> int:
    if table.settings.sign_up:
        return max(0, len(table.settings.people) - len(table.invitation.confirmed))
    return len(table.invitation.offered) if table.state.waiting else 0


def seats_left(table: Table) -> str:
    return plural("The game has {count} free seat.", "The game has {count} free seats.", free_seats(table))


def with_link(table: Table, letter: Letter) -> Letter:
    assert table.invitation.secret
    return letter | {"link": (table.settings.name, table.invitation.secret)}


def status(table: Table) -> str:
    signed = [f"{name}: {address}" for address, name in table.invitation.confirmed.items()]
    signed += (f"{name}: computer" for name in table.settings.computers)
    return "\n  ".join([seats_left(table), *signed])


def invite(table: Table, seat: str, answers: str | None) -> str:
    """The link has a mail of its own, since an answer shows no secret."""
    if seat:
        seats.awaited(table, "")
    elif not free_seats(table):
        raise Misuse(
            "No seat is free. Name the one to offer, as in `offer Bob's seat`, or `pbem invite DIR --seat Bob`."
        )
    table.invitation.open(seat)
    if answers is not None:
        table.write_to(with_link(table, notice(None, "The link to sign up")))
    if seat:
        return f"{table.settings.show(seat)}'s seat goes to the first who sends the link and confirms."
    return status(table)


def close(table: Table) -> str:
    table.invitation.close()
    return "The link no longer works. `invite` makes a new one."


def resign(table: Table, seat: str) -> str:
    """The seat is offered before anyone thinks of a computer, or of the end."""
    if not table.state.waiting:
        raise Illegal(say("The game is over."), "resign")
    name = table.settings.show(seat)
    table.invitation.open(seat)
    text = f"The seat is offered by the link below. It stays {name}'s until someone takes it, or you hand it over."
    buttons = [("Withdraw the offer", "close the sign-up"), ("End the game", "end the game")]
    table.write_to(with_link(table, notice(None, f"{name} resigns", text) | {"about": seat, "buttons": buttons}))
    return say(
        "The moderator has been asked to hand your seat over, and has a link that offers it. Until someone takes it, "
        "it is yours, and the game waits for it. To ask the table to stop instead, reply `end the game`."
    )


def fill(table: Table) -> str:
    """With computers."""
    if not table.settings.sign_up:
        raise Misuse("The game has begun. To give the computer a seat, reply `seat NAME computer`, or use `pbem seat`.")
    if not table.invitation.confirmed:
        raise Misuse("Nobody has confirmed yet, so only computers would play.")
    return begin(table)


def begin(table: Table) -> str:
    """Until now the seats only stood in. The computer takes any that is free."""
    computers = list(table.settings.computers)
    for _ in range(free_seats(table)):
        computers.append(names.free_name("Computer", [*computers, *table.invitation.confirmed.values()]))
    people = {name: address for address, name in table.invitation.confirmed.items()}
    table.invitation.confirmed = {}
    order = tuple(random.sample([*people, *computers], len(people) + len(computers)))
    settings = replace(table.settings, players=order, computers=tuple(computers), sign_up=False)
    turns.write_start(table.store, settings)
    game_file.write_new(table.store, settings)
    table.begin(settings, people)
    return say("The game has begun, with {players}.", players=listed(order, "and"))
