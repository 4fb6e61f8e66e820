"""Who has each seat, and the address and key by which they are known."""

import secrets
from dataclasses import dataclass, field

from pbem import keys
from pbem.mail.addresses import same_address

# Stands beside the seats' names, none of which can begin with a space.
MODERATOR = " moderator"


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
