"""Someone who has sent the link is asked to confirm, and then gets a seat. They learn no address but their own."""

from engine.words import phrase, say, together
from pbem.mail.addresses import same_address
from pbem.referee import invitations, names, seats
from pbem.referee.books.mailroom import Letter
from pbem.referee.table import Table
from pbem.requests import HandOver, SignUp

_WELCOME = phrase("Your welcome is in a mail of its own.")
_Answer = tuple[str, ...]  # its subject, and its paragraphs


def hear(table: Table, request: SignUp, answers: str | None) -> str:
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
    if not invitations.free_seats(table):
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
    if invitations.free_seats(table):
        rest = [invitations.seats_left(table), say("It starts when it is full. To withdraw, reply `no`.")]
    else:
        table.tell(None, "The game is full", begun := invitations.begin(table))
        rest = [begun, say(_WELCOME)]
    return say("You are signed up"), together([say("You play as {name}.", name=name), *rest])


def _take_over(table: Table, address: str, wanted: str) -> _Answer:
    name = _name(table, address, wanted)
    table.tell(None, "The seat is taken", seats.hand_over(table, table.invitation.offered[0], HandOver(name, address)))
    return say("The seat is yours"), together([say("You play as {name}.", name=name), say(_WELCOME)])
