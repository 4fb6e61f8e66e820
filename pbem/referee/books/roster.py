"""Who has each seat or has asked for one, and the address and key by which they are known."""

import secrets
from dataclasses import dataclass, field
from typing import TypedDict

from pbem import keys
from pbem.mail.addresses import same_address

# Stands beside the seats' names, none of which can begin with a space.
MODERATOR = " moderator"
_MOST_GUESTS = 100


@dataclass
class Seat:
    key: str = field(default_factory=keys.new_key)
    former_key: str | None = None  # replaced unasked, so that honest mail may still hold it
    address: str | None = None
    seed: int = field(default_factory=lambda: secrets.randbits(32))  # the computer's, so that nobody can foretell it
    welcomed: bool = False  # this address has been sent this key
    language: str | None = None  # if not the game's
    every_turn: bool = False  # wants a report after each
    wants_page: bool = False  # attached to each turn mail
    away: str | None = None  # until this day is over
    also: list[str] = field(default_factory=list)  # further addresses that the player may write from
    since: int = 0  # the serial number of the last mail before its holder came
    changes: dict[str, int] = field(default_factory=dict)  # how often each of address, key and away has changed


@dataclass
class Roster:
    seats: dict[str, Seat] = field(default_factory=dict)  # empty in a clone
    moderator: dict[str, str] = field(default_factory=dict)  # the address that has been welcomed, and its key
    challenges: dict[str, int] = field(default_factory=dict)  # by person: the last mail before a key was forged

    @property
    def people(self) -> dict[str, Seat]:
        """The moderator is known by address and key, as a player is."""
        if not self.moderator:
            return self.seats
        return self.seats | {MODERATOR: Seat(key=self.moderator["key"], address=self.moderator["address"])}

    @property
    def with_former_keys(self) -> dict[str, Seat]:
        return {name: Seat(key=seat.former_key) for name, seat in self.seats.items() if seat.former_key}

    @property
    def is_by_mail(self) -> bool:
        return bool(self.moderator) or any(seat.welcomed for seat in self.seats.values())

    def address(self, seat: str) -> str | None:
        return self.seats[seat].address if seat in self.seats else None

    def is_moderators(self, seat: str) -> bool:
        own, address = self.moderator.get("address"), self.address(seat)
        return bool(own and address and same_address(own, address))

    def replace_key(self, person: str, is_unasked: bool = False) -> None:
        if person == MODERATOR:
            self.appoint(self.moderator["address"])
        else:
            seat = self.seats[person]
            seat.former_key, seat.key = seat.key if is_unasked else None, keys.new_key()

    def hand_over(self, seat: str, address: str | None, serial: int) -> None:
        self.seats[seat] = Seat(address=address, since=serial, changes=self.seats[seat].changes)

    def appoint(self, address: str) -> None:
        """With a new key. That of the moderator so far ends here."""
        self.moderator = {"address": address, "key": keys.new_key()}


class Guest(TypedDict):
    name: str  # that they were last asked about
    key: str  # has been sent to the address alone, so a mail that has it is from there
    offer: int  # that they were asked about


@dataclass
class Invitation:
    secret: str | None = None
    offer: int = 0  # counts them, since a yes to an earlier one takes no seat
    offered: list[str] = field(default_factory=list)  # seats of a game that is under way
    guests: dict[str, Guest] = field(default_factory=dict)  # by address
    confirmed: dict[str, str] = field(default_factory=dict)  # names by address, until the game starts

    def open(self, seat: str = "") -> None:
        self.secret = self.secret or keys.new_invitation()
        if seat and seat not in self.offered:
            self.offer += not self.offered
            self.offered.append(seat)

    def close(self) -> None:
        self.secret, self.offered = None, []
        self.guests = {address: guest for address, guest in self.guests.items() if address in self.confirmed}

    def note_guest(self, address: str, name: str) -> None:
        """Who keeps their key, so that any of our questions to them can be answered."""
        known = self.guests.pop(address, None)
        for old in [one for one in self.guests if one not in self.confirmed][: 1 - _MOST_GUESTS]:
            del self.guests[old]
        key = known["key"] if known else keys.new_key()
        self.guests[address] = Guest(name=name, key=key, offer=self.offer)
