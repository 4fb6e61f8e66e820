"""Who has a seat: addresses and keys, absences, and handing it over."""

from datetime import date, datetime

from engine import Illegal
from engine.words import listed, say, together
from pbem import languages
from pbem.errors import Misuse
from pbem.mail.addresses import same_address
from pbem.referee import clones, consents, names, timekeeper
from pbem.referee.books import dates
from pbem.referee.books.ledger import Counts
from pbem.referee.books.mailroom import farewell, notice, report_for
from pbem.referee.books.roster import MODERATOR, Seat
from pbem.referee.table import Table
from pbem.requests import HandOver
from pbem.storage import copies, outbox, turns

_MOST_DAYS_AWAY = 300  # a wrong year is further off than this
_MOST_DAYS_BACK = 31


def awaited(table: Table, seat: str) -> str:
    """The seat on turn, which must be this one if one is given."""
    if not (waiting := table.state.waiting):
        raise Misuse("The game is over.")
    if seat and seat != waiting.player:
        raise Misuse(f"The game waits for {table.settings.show(waiting.player)}, not for {table.settings.show(seat)}.")
    return waiting.player


def in_words(table: Table, seat: str) -> str:
    """Its holder, and their addresses."""
    if not (held := table.roster.seats.get(seat)):
        return f"{table.settings.show(seat)}: no address in this copy, which lacks the game's private/ folder"
    return f"{table.settings.show(seat)}: {', also '.join([held.address or 'no address', *held.also])}"


def set_address(table: Table, seat: str, address: str) -> str:
    address = names.clean_address(address)
    if seat in table.settings.computers:
        raise Misuse(f"The computer plays for {table.settings.show(seat)}. `pbem seat` hands it to a person.")
    _open_books(table)
    held = table.roster.seats[seat]
    if held.address == address:
        return in_words(table, seat)
    if held.address and not clones.is_second(table):
        table.roster.replace_key(seat)  # the old address may never have been theirs
        table.count_change(seat, "address")
    further = [known for known in held.also if not same_address(known, address)]
    held.address, held.welcomed, held.also = address, False, []
    _new_reader(table, seat)
    for known in further:
        _ask_about(table, seat, known)
    if further:
        return f"{in_words(table, seat)}. They are asked whether they still write from {listed(further, 'and')}."
    return in_words(table, seat)


def _ask_about(table: Table, seat: str, address: str) -> None:
    text = say(
        "Until your address changed, you could also write from {address}. To keep that, reply `yes`.", address=address
    )
    question = {"position": None, "reading": {"player": seat, "approve": address}}
    letter = notice(seat, say("Do you still have this address?"), text)
    table.write_to(letter | {"question": question, "buttons": [(say("Yes, keep it"), say("yes"))]})


def add_address(table: Table, seat: str, address: str) -> str:
    address, held, name = names.clean_address(address), table.roster.seats[seat], table.settings.show(seat)
    if not held.address:
        raise Misuse(f"{name} has no address yet. Set that first.")
    if not any(same_address(address, known) for known in held.also):
        held.also.append(address)
    again = say("A mail that was refused for coming from there must be sent again.")
    return together([say("{name} may now also write from {address}.", name=name, address=address), again])


def new_key(table: Table, seat: str) -> str:
    """With no seat, the moderator's."""
    replace_key(table, seat or MODERATOR)
    if not seat:
        return "You have a new key, and the old one no longer works."
    send_buttons(table, seat)
    return say("{name} has a new key, and the old one no longer works.", name=table.settings.show(seat))


def replace_key(table: Table, person: str, is_unasked: bool = False) -> None:
    """The buttons of the mails so far hold the old one, so what they ask is asked again."""
    table.roster.replace_key(person, is_unasked or bool(table.clock.paused))  # a move may wait with the old one
    table.questions.ask_again(person)
    if person != MODERATOR:
        table.count_change(person, "key")


def send_buttons(table: Table, seat: str) -> None:
    if table.on_turn(seat) and not table.clock.paused:
        table.write_to(report_for(seat))


def send_page(table: Table, seat: str, when: str) -> str:
    if when != "once":
        table.roster.seats[seat].wants_page = when == "always"
    if when == "never":
        return say("Your turn mails come without the page from now on.")
    table.write_to(report_for(seat) | {"page": True})
    if when == "always":
        return say("The page is attached to each of your turn mails from now on. `stop sending the page` ends that.")
    return say(
        "The page is attached. Open it in a computer's browser, online. `always send the page` has it come each turn."
    )


def set_language(table: Table, seat: str, code: str) -> str:
    """A turn that is waiting is put to the player again, since they may not have understood it."""
    is_new = code != table.language(seat)
    table.roster.seats[seat].language = code
    if is_new and table.roster.seats[seat].welcomed:
        send_buttons(table, seat)
    return say("{name} gets mail in {language}.", name=table.settings.show(seat), language=languages.name(code))


def set_reports(table: Table, seat: str, when: str) -> str:
    table.roster.seats[seat].every_turn = when == "all"
    if when == "all":
        return say("{name} gets a report after every turn.", name=table.settings.show(seat))
    return say("{name} gets a report when a stock round starts.", name=table.settings.show(seat))


def set_away(table: Table, seat: str, away: str | None) -> str:
    held, name = table.roster.seats[seat], table.settings.show(seat)
    if away != held.away:
        if away and table.clock.time:
            _check_away(date.fromisoformat(away), datetime.fromisoformat(table.clock.time).date(), held.away)
        is_back_early, held.away = (away or "") < (held.away or ""), away
        table.count_change(seat, "away")
        if table.on_turn(seat) and is_back_early:
            table.clock.stop()  # the days away must not count after all
    if not away:
        return say("{name} is not away.", name=name)
    return say("{name} has no deadline until {day} is over.", name=name, day=dates.day(date.fromisoformat(away)))


def _check_away(day: date, today: date, was_away: str | None) -> None:
    # It may still be yesterday where the player is, and one who is back early may name the day that they came.
    days_back = _MOST_DAYS_BACK if was_away and was_away >= today.isoformat() else 1
    if -days_back <= (day - today).days <= _MOST_DAYS_AWAY:
        return
    if day < today:
        fault = say("{day} is already past.", day=dates.day(day))
    else:
        fault = say("{day} is more than {most} days ahead.", day=dates.day(day), most=_MOST_DAYS_AWAY)
    advice = say("Give the last day of your absence.")
    raise Illegal(together([fault, say("Today is {day}.", day=dates.day(today)), advice]), "away")


def resend(table: Table, seat: str) -> str:
    seat = seat or awaited(table, seat)
    if not table.roster.address(seat):
        raise Misuse(f"{table.settings.show(seat)} has no address. `pbem player` sets one.")
    table.write_to(report_for(seat))
    table.mailroom.bounced = None
    timekeeper.time_again(table, seat)
    return f"The report will be mailed to {table.settings.show(seat)}."


def hand_over(table: Table, seat: str, request: HandOver) -> str:
    old, name = table.settings.show(seat), names.clean_name(request.newcomer or f"Computer {table.number(seat)}")
    _rename(table, seat, name, request)
    _open_books(table)
    held = table.roster.seats[seat]
    if held.address and held.address != request.address:
        table.mailroom.letters.append(farewell(old, held.address, name, table.language(seat)))
    forget_holder(table, seat)
    table.roster.hand_over(seat, request.address, table.mailroom.serial)
    table.count_change(seat, "address")
    table.news = say("{name} takes over from {leaver}", name=name, leaver=old)
    for other in table.settings.players:
        if other != seat:
            table.tell(other, table.news)
    if request.computer:
        return f"{table.news}, played by the computer."
    return f"{table.news}, with {request.address or 'no address'}."


def _rename(table: Table, seat: str, name: str, request: HandOver) -> None:
    settings = table.settings
    others = (spelling for spelling, other in settings.spellings.items() if other != seat)
    if name.casefold() in map(str.casefold, others):
        raise Misuse(f"Another player is called {name}.")
    if name != settings.show(seat):
        table.change_setting(shown={**settings.shown, seat: name})
    if request.computer != (seat in settings.computers):
        table.change_setting(computers=tuple(one for one in settings.players if one in {*settings.computers} ^ {seat}))
    if (levels := {one: it for one, it in {**settings.levels, seat: request.level}.items() if it}) != settings.levels:
        table.change_setting(levels=levels)


def forget_holder(table: Table, seat: str) -> None:
    """Nothing that was one holder's of a seat may reach the next, or be played for them."""
    consents.withdraw(table, seat)
    _new_reader(table, seat)
    copies.forget(table.store, table.number(seat))
    table.mailroom.forget(seat)
    table.clock.forgive(seat)
    table.clock.answers.pop(seat, None)
    table.invitation.offered = [one for one in table.invitation.offered if one != seat]
    table.questions.forget(seat)
    table.ledger.arrivals.latest.pop(seat, None)
    table.standing.clear(seat)


def _new_reader(table: Table, seat: str) -> None:
    """Mail that waits for the old address is dropped. The new one starts a thread, and is asked what is due."""
    outbox.drop(table.store, table.number(seat))
    table.mailroom.threads.pop(seat, None)
    table.questions.ask_again(seat)
    table.clock.untimed.pop(seat, None)
    if table.on_turn(seat):
        table.clock.stop()


def _open_books(table: Table) -> None:
    """In a clone: new keys for all, and a note of the mail that has been played."""
    if not table.roster.seats:
        changes = Counts.read(table.store).seats
        table.roster.seats = {name: Seat(changes=changes.get(name, {})) for name in table.settings.players}
        catch_up(table, 0)
        table.mailroom.start_afresh(table.state.turn, 0)
        table.mailroom.note_told(table.settings.players, table.state.turn)
        table.store.make_folder("inbox")


def catch_up(table: Table, known: int) -> bool:
    """Note the mail and talk of the turns after `known`, and of undone ones. Returns whether any mail was new."""
    records = turns.records(table.store, known)
    table.ledger.agenda.drop_talk([talk for record in records for talk in record.get("talk", ())])
    new = {record["source"] for record in records if "source" in record}.difference(table.ledger.arrivals.seen)
    table.ledger.arrivals.seen += sorted(new)
    return bool(new)
