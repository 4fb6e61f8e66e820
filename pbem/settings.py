"""game.yaml: what the moderator sets for one game."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, timedelta, tzinfo
from typing import Any

from engine import Illegal

LEVELS = ("easy", "club", "strong")
ROUTE_SECONDS = 30
LONGEST_NAME = 60
DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_UNITS = {"m": timedelta(minutes=1), "h": timedelta(hours=1), "d": timedelta(days=1)}


def folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def is_named(name: str, given: str) -> bool:
    return "".join(name.casefold().split()) == "".join(given.casefold().split())


@dataclass(frozen=True)
class Settings:
    name: str
    players: tuple[str, ...]  # the seats, which name the players in the save and in turns/
    shown: Mapping[str, str] = field(default_factory=dict)
    float_on: str = "director"
    language: str = "en"  # of the reports and the page, and of each player who has chosen none
    url: str | None = None
    route_seconds: float = ROUTE_SECONDS
    git: bool = False
    push: bool = False
    deadline: Mapping[str, Any] | None = None
    computers: tuple[str, ...] = ()  # the seats that the computer plays
    levels: Mapping[str, str] = field(default_factory=dict)  # by seat, of those that have been given one
    take_backs: bool = True
    advice: bool | None = None  # None leaves it to `offers_advice`
    runtime_url: str | None = None
    sign_up: bool = False  # the game has not begun, and its people's seats only stand in
    aliases: Mapping[str, str] = field(default_factory=dict)  # for the league: a name, and the person's usual one

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Settings":
        plain = {key: value for key, value in data.items() if key not in ("players", "computers", "options")}
        computers = tuple(data.get("computers") or ())
        return cls(players=tuple(data["players"]), computers=computers, **data.get("options", {}), **plain)

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(seat for seat in self.players if seat not in self.computers)

    @property
    def offers_advice(self) -> bool:
        """By default only to someone who plays alone: among people, it would be an unfair help."""
        return len(self.people) == 1 if self.advice is None else self.advice

    def level(self, seat: str) -> str:
        return self.levels.get(seat, "club")

    def for_another_game(self) -> "Settings":
        """Without what is this one's alone."""
        return replace(self, name="", players=(), shown={}, computers=(), levels={}, url=None, sign_up=False)

    def show(self, seat: str) -> str:
        """The name of whoever now has the seat."""
        return self.shown.get(seat, seat)

    @property
    def spellings(self) -> dict[str, str]:
        """Each name that an order file may use, with its seat."""
        return {seat: seat for seat in self.players} | {name: seat for seat, name in self.shown.items()}


BLANK = Settings("", ())


@dataclass(frozen=True)
class Rules:
    turn: timedelta
    remind: timedelta | None = None
    grace: timedelta = timedelta()
    then: str = "tell_moderator"
    days: frozenset[str] = frozenset(DAYS)
    zone: tzinfo = UTC
    outage: timedelta | None = None

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any]) -> "Rules":
        """From a `deadline` that passes the schema. Raises Illegal, with the path in game.yaml."""
        given: dict[str, Any] = {**settings, "days": frozenset(settings.get("days", DAYS))}
        for key in given.keys() & {"turn", "remind", "grace", "outage"}:
            given[key] = span(given[key])
        given["zone"] = _zone(given.pop("timezone", "UTC"))
        rules = cls(**given)
        if not rules.turn:
            raise Illegal("A turn needs some time, such as `turn: 48h`.", "deadline", "turn")
        if rules.remind and rules.remind >= rules.turn:
            text = f"`remind` counts back from the deadline, so it must be shorter than the turn's {settings['turn']}."
            raise Illegal(text, "deadline", "remind")
        if rules.outage == timedelta():
            text = "With no time between runs allowed, the clock would never move. Try `outage: 6h`, or delete it."
            raise Illegal(text, "deadline", "outage")
        return rules


def span(text: str) -> timedelta:
    if not re.fullmatch("[0-9]{1,4}[mhd]", text):
        raise Illegal(f"{text[:20]!r} is not a length of time. Write it as 90m, 48h or 3d, up to 9999.")
    return int(text[:-1]) * _UNITS[text[-1]]


def _zone(name: str) -> tzinfo:
    from zoneinfo import ZoneInfo

    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        text = f"There is no time zone {name!r}. Give an IANA name with its capitals, such as Europe/Paris."
        raise Illegal(text, "deadline", "timezone") from None
