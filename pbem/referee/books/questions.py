"""What the referee has asked, and whom. An answer counts for the question in the mail that it answers."""

from dataclasses import dataclass, field
from typing import Any, NotRequired, TypedDict

_REMEMBERED = 20


class Question(TypedDict):
    """What a reply to one mail of ours may build on."""

    position: str | None  # None if the answer holds in any
    serial: NotRequired[int]  # of that mail
    reading: NotRequired[dict[str, Any]]  # the document that a yes plays
    otherwise: NotRequired[dict[str, Any]]  # and the one that a no plays
    listed: NotRequired[list[dict[str, Any]]]  # all the readings, as they were numbered
    orders: NotRequired[list[Any]]  # of a turn that was not played, which a reply may complete
    intents: NotRequired[list[dict[str, Any]]]  # in their place, for words; these five are `language.draft`'s
    unplaced: NotRequired[list[str]]
    rest: NotRequired[dict[str, Any]]
    was_refused: NotRequired[bool]
    talk: NotRequired[list[str]]
    take_back: NotRequired[str]  # the identity of the wish that it asks consent to


class Wish(TypedDict):
    """A player's wish that needs others' word: to take back a turn, or to end the game after it."""

    player: str
    turn: int
    undos: int  # any undo since has settled it
    asked: list[str]
    agreed: list[str]
    ends: NotRequired[bool]


def identity(wish: Wish) -> str:
    return f"{wish['undos']}.{wish['turn']}{'.end' if 'ends' in wish else ''}"


@dataclass
class Questions:
    questions: dict[str, list[Question]] = field(default_factory=dict)  # by seat, oldest first
    take_backs: list[Wish] = field(default_factory=list)

    def note(self, seat: str, question: Question) -> None:
        """Once its mail is written, so that nobody can confirm what they have not seen."""
        others = [one for one in self.of(seat) if one.get("serial") != question.get("serial")]
        self.questions[seat] = sorted([*others, question], key=lambda one: one.get("serial", 0))[-_REMEMBERED:]

    def of(self, seat: str) -> list[Question]:
        return self.questions.get(seat, [])

    def in_mail(self, seat: str, serial: int | None) -> Question | None:
        return next((one for one in self.of(seat) if one.get("serial") == serial), None)

    def is_first_since(self, seat: str, serial: int | None, since: int | None) -> bool:
        """Whether this mail had the seat's first question after mail number `since`."""
        later = (one.get("serial", 0) for one in self.of(seat) if since is not None and one.get("serial", 0) > since)
        return serial is not None and serial == next(later, None)

    def close(self, seat: str, question: Question) -> None:
        """With any that asked the same again. One on a take-back stays, so that a second answer finds no other."""
        answered = question.get("reading")
        self.questions[seat] = [one for one in self.of(seat) if "take_back" in one or one.get("reading") != answered]

    def ask_again(self, seat: str) -> None:
        """Its mail goes to another address now."""
        for wish in self.take_backs:
            wish["asked"] = [other for other in wish["asked"] if other != seat or seat in wish["agreed"]]

    def forget(self, seat: str) -> None:
        """Someone else has the seat now, and has given no word."""
        self.questions.pop(seat, None)
        for wish in self.take_backs:
            wish["agreed"] = [other for other in wish["agreed"] if other != seat]
        self.ask_again(seat)
