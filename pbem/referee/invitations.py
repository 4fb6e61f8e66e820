"""Signing up: the link, the seats that it offers, the guests who take them, and the start of the game."""

import random
from dataclasses import replace

from engine import Illegal
from engine.words import listed, phrase, plural, say, together
from pbem.errors import Misuse
from pbem.mail.addresses import same_address
from pbem.referee import names, seats
from pbem.referee.books.mailroom import Letter, notice
from pbem.referee.table import Table
from pbem.requests import HandOver, SignUp
from pbem.storage import game_file, turns

_WELCOME = phrase("Your welcome is in a mail of its own.")
_Answer = tuple[str, ...]  # its subject, and its paragraphs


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


def hear(table: Table, request: SignUp, answers: str | None) -> str:
    """Whoever has sent the link is asked to confirm, and then gets a seat. They learn no address but their own."""
    subject, *notes = _answer(table, request)
    letter = Letter(to="", kind="guest", subject=subject, notes=notes, outsider=("", request.address))
    table.mailroom.letters.append(letter | {"answers": answers or ""})
    return subject


def _answer(table: Table, request: SignUp) -> _Answer:
    invitation, address = table.invitation, request.address
    guest = invitation.guests.get(address)
    if _has_seat(table, address):
        return say("You have a seat already"), say("To play, reply to the newest mail that has the game's report.")
    if request.yes is False:
        invitation.confirmed.pop(address, None)
        return say("You are not signed up"), say("To change your mind, reply `yes`.")
    if address in invitation.confirmed:
        return _confirm(table, address, invitation.confirmed[address])
    if not free_seats(table):
        return say("No seat is free"), say("Every seat has been taken. If one falls free, the same link will offer it.")
    known = guest["name"] if guest else ""
    name = names.guests_name((request.yes and known) or request.name or known)
    if request.yes and guest and guest["offer"] == invitation.offer:
        return _confirm(table, address, name) if table.settings.sign_up else _take_over(table, address, name)
    invitation.note_guest(address, name)
    return _ask(table, address, name)


def _has_seat(table: Table, address: str) -> bool:
    known = (one for seat in table.roster.seats.values() for one in (seat.address, *seat.also) if one)
    return any(same_address(address, one) for one in known)


def _name(table: Table, address: str, wanted: str) -> str:
    others = [name for other, name in table.invitation.confirmed.items() if other != address]
    return names.free_name(names.guests_name(wanted), [*others, *table.settings.spellings])


def _ask(table: Table, address: str, wanted: str) -> _Answer:
    if table.settings.sign_up:
        asked = say("A mail from your address has asked for a seat in a new game of 1880: China.")
    else:
        asked = say(
            "A mail from your address has asked for the seat of {leaver} in a game of 1880: China, after turn {turn}.",
            leaver=table.settings.show(table.invitation.offered[0]),
            turn=table.state.turn,
        )
    name = say("You would play as {name}, and the game's reports may be public.", name=_name(table, address, wanted))
    return (
        say("Please confirm"),
        together([asked, say("To take it, reply `yes`. Seats go to the first to do so.")]),
        together([name, say("If you did not ask, do nothing.")]),
    )


def _confirm(table: Table, address: str, wanted: str) -> _Answer:
    name = table.invitation.confirmed[address] = _name(table, address, wanted)
    if free_seats(table):
        rest = [seats_left(table), say("It starts when it is full. To withdraw, reply `no`.")]
    else:
        table.tell(None, "The game is full", begun := begin(table))
        rest = [begun, say(_WELCOME)]
    return say("You are signed up"), together([say("You play as {name}.", name=name), *rest])


def _take_over(table: Table, address: str, wanted: str) -> _Answer:
    name = _name(table, address, wanted)
    table.tell(None, "The seat is taken", seats.hand_over(table, table.invitation.offered[0], HandOver(name, address)))
    return say("The seat is yours"), together([say("You play as {name}.", name=name), say(_WELCOME)])
