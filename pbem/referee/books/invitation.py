"""The game's link for signing up, the seats that it offers, and those who have sent it."""

from dataclasses import dataclass, field
from typing import TypedDict

from pbem import keys

_MOST_GUESTS = 100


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
