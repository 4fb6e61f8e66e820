"""What people say to the table, or to the moderator."""

import re
import textwrap

from engine.words import say, together, worded
from pbem import keys, languages
from pbem.errors import Misuse
from pbem.mail.addresses import ascii_address
from pbem.notation.limits import MAX_MESSAGE
from pbem.referee import contacts
from pbem.referee.books.mailroom import notice
from pbem.referee.table import Table
from pbem.storage.history import Talk


def to_table(table: Table, player: str, message: str, is_relayed: bool) -> str:
    name = table.settings.show(player)
    if is_relayed:
        name = say("{name} (entered by the moderator)", name=name)
    _pass_on(table, player, name, say("A message from {name}", name=name), message)
    return together([say("Your message goes to all players, and into the next report:"), _quoted(message)], "\n")


def announce(table: Table, text: str) -> str:
    _pass_on(table, "", say("The moderator"), say("A message from the moderator"), text := _checked(text))
    return f"This goes to all players, and into the next report:\n{_quoted(publishable(table, text))}"


def _pass_on(table: Table, player: str, speaker: str, subject: str, message: str) -> None:
    with languages.spoken(table.settings.language):  # the speaker's name is kept with the turn
        talk = Talk(player=player, message=publishable(table, message), name=str(worded(speaker)))
    table.ledger.agenda.talk.append(talk)
    for seat in table.settings.players:
        if seat != player:
            table.write_to(notice(seat, subject, _quoted(message)) | {"talk": talk["message"]})


def to_moderator(table: Table, player: str, message: str) -> str:
    name = table.settings.show(player)
    letter = notice(None, f"A message from {name}, for you alone", _quoted(message)) | {"about": player}
    if address := table.roster.address(player):
        letter["notes"].append(f"To answer, reply `tell {name}:` and your words, or write to {address}.")
    table.write_to(letter)
    return say("Your words for the moderator go to the moderator alone.")


def to_player(table: Table, seat: str, text: str) -> str:
    name = table.settings.show(seat)
    if not table.roster.address(seat):
        raise Misuse(f"{name} has no address.")
    quote, how = _quoted(_checked(text)), say("To answer, begin with `moderator:`.")
    table.tell(seat, say("A message from the moderator, for you alone"), quote, how)
    return f"This goes to {name} alone:\n{quote}"


def _checked(text: str) -> str:
    if not 0 < len(text.strip()) <= MAX_MESSAGE:
        raise Misuse(f"A message has 1 to {MAX_MESSAGE:,} characters.")
    return text.strip()


def publishable(table: Table, message: str) -> str:
    """For git, which holds no key, and nobody's address or phone number."""
    addresses = [address for one in table.roster.people.values() for address in (one.address, *one.also) if address]
    for address in dict.fromkeys([*addresses, *map(ascii_address, addresses)]):
        message = re.sub(rf"(?<![a-z0-9]){re.escape(address)}", "[address]", message, flags=re.IGNORECASE)
    return contacts.hidden(keys.scrub(message))[:MAX_MESSAGE]


def _quoted(message: str) -> str:
    """Marked, and too short to be wrapped, no line of a message can pass for a line of a form."""
    lines = keys.scrub(message).splitlines()
    return "\n".join(f"* {part}" for line in lines for part in textwrap.wrap(line, 64) or [""])
