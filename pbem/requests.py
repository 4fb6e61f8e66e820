"""All that can be asked of a game, and who asks. A command, a mail and a click each become an `Act`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from datetime import UTC, datetime
from enum import Enum
from typing import Any, NamedTuple, dataclass_transform

from engine import Order

_KEYS: dict[Any, str] = {}


class Actor(Enum):
    """The value marks a turn that was played in a player's place."""

    PLAYER = ""  # known by address and key
    MODERATOR = "moderator"  # known by address and key, or by having the game's folder
    STANDING = "standing"
    COMPUTER = "computer"
    CARETAKER = "caretaker"
    GUEST = "guest"  # has the link to sign up


@dataclass_transform(frozen_default=True)
class Request:
    """One thing that is asked. Each kind is a frozen dataclass, and `key` is what a document calls it."""

    def __init_subclass__(cls, key: str = "") -> None:
        dataclass(frozen=True)(cls)
        if key:
            _KEYS[cls] = key


# What a player may ask for their own seat, and the moderator for any. Those of a document are applied in this order.


class Turn(Request):
    orders: Sequence[Order]
    company: str | None = None  # refused unless this is the one concerned
    message: str | None = None  # goes with the turn into its report


class Confirm(Request, key="confirm"):
    """A yes or no to the referee's question."""

    yes: bool


class Standing(Request, key="standing"):
    orders: Mapping[str, Any] | None  # None cancels them all


class Agree(Request, key="agree"):
    """A yes or no to a take-back, or to the end."""

    yes: bool


class Away(Request, key="away"):
    until: str | None  # the last day, in ISO 8601; None ends the absence


class Reports(Request, key="reports"):
    when: str  # all or rounds


class Page(Request, key="page"):
    """The game's page, as an attachment."""

    when: str  # once, always or never


class Language(Request, key="language"):
    code: str


class Say(Request, key="message"):
    text: str


class TellModerator(Request, key="to_moderator"):
    text: str


class AlsoFrom(Request, key="approve"):
    address: str


class Explain(Request, key="explain"):
    topics: Sequence[str]  # rules, privates, or ways of writing


class TakeBack(Request, key="undo"):
    """The seat's last turn."""


class End(Request, key="end"):
    """The game, as it stands. A player asks the table; the moderator just does it."""


class Advice(Request, key="advice"):
    pass


class Help(Request, key="help"):
    pass


class Status(Request, key="status"):
    pass


class NewKey(Request, key="new_key"):
    pass


class Resign(Request, key="resign"):
    """The seat is offered to others."""


class SignUp(Request):
    """A guest's mail."""

    address: str
    name: str  # in its From
    yes: bool | None = None  # only in a mail that has what was sent to that address


class ModeratorsRequest(Request):
    """What no player may ask."""


class Ruling(ModeratorsRequest, key="ruling"):
    changes: Mapping[str, Any]


class Undo(ModeratorsRequest):
    to: int | None = None  # the last turn to keep


class Redo(ModeratorsRequest):
    """The turns that were last taken back from this position."""


class Pause(ModeratorsRequest):
    until: str | None = None  # the last day, in ISO 8601


class Resume(ModeratorsRequest):
    pass


class Announce(ModeratorsRequest):
    text: str


class Deadline(ModeratorsRequest):
    term: str  # turn, remind, grace, then or timezone
    value: str | None


class NewGame(ModeratorsRequest):
    name: str
    players: Sequence[str]  # each `Ann <ann@example.org>`, or a name from this game


class OpenGame(ModeratorsRequest):
    """A new one, for sign-up."""

    name: str
    seats: int
    computers: int = 0  # among them


class Invite(ModeratorsRequest):
    """The link to sign up. With a seat, it offers that one."""


class Uninvite(ModeratorsRequest):
    pass


class Fill(ModeratorsRequest):
    """The computer takes the seats that are on offer."""


class Address(ModeratorsRequest):
    address: str


class HandOver(ModeratorsRequest):
    newcomer: str | None  # None leaves it to the referee to name a computer
    address: str | None = None
    computer: bool = False
    level: str | None = None  # of the computer


class Resend(ModeratorsRequest):
    pass


class MoreTime(ModeratorsRequest):
    amount: str | None = None  # such as 2d; None is the whole time again


class TellPlayer(ModeratorsRequest):
    text: str


class Alias(ModeratorsRequest):
    """For the league, these two are one person."""

    alias: str
    name: str


class Notify(ModeratorsRequest):
    url: str | None  # of the table's chat, for Apprise


class StandIn(ModeratorsRequest):
    """The computer plays this one turn."""


# These change nothing for the game, however late they come.
TALK = (Say, TellModerator, Help, Status, Explain, Resign, Language)
BEFORE_THE_START = (SignUp, Invite, Uninvite, Fill, Help, Status, NewKey, Deadline, Notify, Alias, NewGame, OpenGame)
# What works in a clone, which has no private/, and what cannot.
THROUGH_GIT = (Turn, Ruling, Undo, Redo, StandIn, Deadline, End, Alias)
ONLY_SHOWN = (Advice, Help, Explain)
OPEN_THE_BOOKS = (Address, AlsoFrom)
NEED_A_SEAT = (NewKey, Away, Reports, Page, Language, AlsoFrom, Notify, Invite)


class Heading(NamedTuple):
    """What its writer took the game to be. Whatever is given must hold."""

    game: str | None = None
    turn: int | None = None
    position: str | None = None


@dataclass(frozen=True)
class Act:
    """Requests that are applied whole, or not at all."""

    actor: Actor
    requests: Sequence[Request]
    seat: str = ""  # that they are for, by any of its names; the moderator may give none
    heading: Heading = Heading()  # noqa: RUF009 - a tuple
    trial: bool = False  # only say what would happen
    answering: int | None = None  # the serial number of the mail of ours that it replies to
    seen: int | None = None  # the last turn that its writer had been shown
    source: str | None = None  # the digest of its mail; that of a file would let its standing orders be guessed
    message_id: str | None = None  # of its mail, for an answer that has to wait
    now: datetime = field(default_factory=lambda: datetime.now(UTC))
    compares_run: bool = True  # with the best one, for the report; that takes a search
    line: Callable[..., int | None] = lambda *_: None  # where a part of its document was written

    def has(self, *kinds: type[Request]) -> bool:
        return any(isinstance(request, kinds) for request in self.requests)

    def has_only(self, *kinds: type[Request]) -> bool:
        return all(isinstance(request, kinds) for request in self.requests)


def from_document(document: Mapping[str, Any]) -> list[Request]:
    """Of one that has passed the order schema, in the order in which they are applied."""
    data, found = dict(document), list[Request]()
    if "orders" in data:
        found.append(Turn(data["orders"], data.get("company"), data.pop("message", None)))
        data.pop("confirm", None)  # beside orders, a yes says nothing more
        data.pop("advice", None)
    for kind, key in _KEYS.items():
        # Only of these kinds do `null` and `false` say something.
        if data.get(key) or (key in data and kind in (Confirm, Standing, Agree, Away)):
            found.append(kind(data[key]) if fields(kind) else kind())
    return found


def to_document(requests: Iterable[Request]) -> dict[str, Any]:
    """How a player's requests are stored, and written out."""
    document: dict[str, Any] = {}
    for request in requests:
        if isinstance(request, Turn):
            document |= {key: value for key, value in vars(request).items() if value is not None}
        else:
            document[_KEYS[type(request)]] = next(iter(vars(request).values()), True)
    return document


def act_of(actor: Actor, document: Mapping[str, Any], **circumstances: Any) -> Act:
    heading = Heading(*map(document.get, Heading._fields))
    seat, trial = document.get("player", ""), bool(document.get("check"))
    return Act(actor, from_document(document), seat, heading, trial, **circumstances)
