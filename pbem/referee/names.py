"""Names and addresses as a moderator gives them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from engine.words import listed
from pbem import keys
from pbem.errors import Misuse
from pbem.mail.addresses import ascii_domain, is_address, split_address
from pbem.referee import contacts
from pbem.settings import LONGEST_NAME, Settings, folded

_RESERVED = ("player", "computer", "moderator", "the moderator", "referee", "the referee")


def clean_name(text: str, what: str = "A player's name") -> str:
    name = unicodedata.normalize("NFC", text.strip())
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in name):
        raise Misuse(f"{what} is one line of text, with no control characters: {name!r}.")
    if not 1 <= len(name) <= LONGEST_NAME:
        raise Misuse(f"{what} has 1 to {LONGEST_NAME} characters: {name!r}.")
    if re.search(r"\w@[\w-]+\.\w", name):
        raise Misuse(f"{what} is published, so it cannot hold an address. Write 'Ann <ann@example.org>', not {name!r}.")
    return name


def clean_address(text: str) -> str:
    address = split_address(text)[1]
    if not is_address(address) or not text.strip().isprintable():
        raise Misuse(f"{text!r} is not a mail address such as ann@example.org.")
    try:
        ascii_domain(address.rpartition("@")[2])
    except UnicodeError as error:
        raise Misuse(f"{text!r} has no domain that mail can reach: {error}.") from None
    return address


def read_player(text: str) -> tuple[str, str | None]:
    """Name and address, from `Ann <ann@example.org>` or `Bob`."""
    found = re.fullmatch(r'\s*(?:"(.*)"|(.*?))\s*<([^<>]*@[^<>]*)>\s*', text, re.DOTALL)
    return (clean_name(found[1] or found[2] or ""), clean_address(found[3])) if found else (clean_name(text), None)


def read_computer(text: str) -> str:
    name, address = read_player(text)
    if address:
        raise Misuse(f"The computer reads no mail, so give {name} no address.")
    return name


def read_players(texts: Sequence[str], computers: Sequence[str] = ()) -> dict[str, str | None]:
    """The people, and then the computers."""
    if not 3 <= (seats := len(texts) + len(computers)) <= 7:
        raise Misuse(f"A game has 3 to 7 players, not {seats}. Give --player or --computer once for each.")
    players: dict[str, str | None] = {}
    for name, address in [*map(read_player, texts), *((read_computer(text), None) for text in computers)]:
        if name.casefold() in map(str.casefold, players):
            raise Misuse(f"Two players are called {name}. Give them different names.")
        players[name] = address
    return players


def game_name(path: Path, given: str | None) -> str:
    if given is not None:
        return clean_name(given, "A game's name")
    return "".join(filter(str.isprintable, path.resolve().name))[:LONGEST_NAME].strip() or "1880"


def guests_name(text: str) -> str:
    """From a mail's From, which may hold anything. No part of an address will do, since a name is published."""
    name = " ".join("".join(letter for letter in text if letter.isprintable() or letter.isspace()).split())
    is_name = any(map(str.isalnum, name)) and keys.scrub(name) == contacts.hidden(name) == name
    with suppress(Misuse):
        return clean_name(name[: LONGEST_NAME - 3].strip("'\"") if is_name else "")
    return "Player"


def free_name(name: str, taken: Iterable[str]) -> str:
    """With a number, if it could be mistaken for another's."""
    used = set(map(folded, [*taken, *_RESERVED]))
    numbered = (f"{name} {number}" for number in count(1 if folded(name) in _RESERVED else 2))
    return next(one for one in chain([name], numbered) if folded(one) not in used)


def open_seats(seats: int, computers: Sequence[str]) -> dict[str, str | None]:
    """For a game that people are yet to sign up for."""
    if not (3 <= seats <= 7 and len(computers) < seats):
        raise Misuse("A game has 3 to 7 seats. The computer's are among them, and at least one is for a person.")
    return read_players([f"Seat {number + 1}" for number in range(seats - len(computers))], computers)


def seat(settings: Settings, name: str) -> str:
    if name in settings.players:
        return name
    seats = {spelling.casefold(): one for spelling, one in settings.spellings.items()}
    if (wanted := name.strip().casefold()) in seats:
        return seats[wanted]
    known = listed(map(settings.show, settings.players), "and")
    raise Misuse(f"No player is called {name}. They are {known}.")
