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
    table.ledger.agenda.add_talk(Talk(player=player, message=publishable(table, message), name=_published(table, name)))
    for seat in table.settings.players:
        if seat != player:
            table.tell(seat, say("A message from {name}", name=name), as_quote(keys.scrub(message)))
    return together(
        [say("Your message goes to all players, and into the next report:"), as_quote(keys.scrub(message))], "\n"
    )


def announce(table: Table, text: str) -> str:
    if not 0 < len(text := text.strip()) <= MAX_MESSAGE:
        raise Misuse(f"An announcement has 1 to {MAX_MESSAGE:,} characters.")
    name = _published(table, say("The moderator"))
    table.ledger.agenda.add_talk(Talk(player="", message=publishable(table, text), name=name))
    table.tell_all(say("A message from the moderator"), as_quote(keys.scrub(text)))
    return f"This goes to all players, and into the next report:\n{as_quote(publishable(table, text))}"


def to_moderator(table: Table, player: str, message: str) -> str:
    subject = f"A message from {table.settings.show(player)}, for you alone"
    letter = notice(None, subject, as_quote(keys.scrub(message))) | {"about": player}
    if address := table.roster.address(player):
        name = table.settings.show(player)
        letter["notes"].append(f"To answer, reply `tell {name}:` and your words, or write to {address}.")
    table.write_to(letter)
    return say("Your words for the moderator go to the moderator alone.")


def to_player(table: Table, seat: str, text: str) -> str:
    name = table.settings.show(seat)
    if not table.roster.address(seat):
        raise Misuse(f"{name} has no address.")
    if not 0 < len(text := keys.scrub(text.strip())) <= MAX_MESSAGE:
        raise Misuse(f"A message has 1 to {MAX_MESSAGE:,} characters.")
    how = say("To answer, begin with `moderator:`.")
    table.tell(seat, say("A message from the moderator, for you alone"), as_quote(text), how)
    return f"This goes to {name} alone:\n{as_quote(text)}"


def _published(table: Table, speaker: str) -> str:
    """A speaker's name is kept with the turn, and so in the game's language."""
    with languages.spoken(table.settings.language):
        return str(worded(speaker))


def publishable(table: Table, message: str) -> str:
    """For git, which holds no key, and nobody's address or phone number."""
    addresses = [address for one in table.roster.people.values() for address in (one.address, *one.also) if address]
    for address in dict.fromkeys([*addresses, *map(ascii_address, addresses)]):
        message = re.sub(rf"(?<![a-z0-9]){re.escape(address)}", "[address]", message, flags=re.IGNORECASE)
    return contacts.hidden(keys.scrub(message))[:MAX_MESSAGE]


def as_quote(message: str) -> str:
    """Marked, and too short to be wrapped, no line of a message can pass for a line of a form."""
    return "\n".join(f"* {part}" for line in message.splitlines() for part in textwrap.wrap(line, 64) or [""])
