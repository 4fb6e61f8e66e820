"""game.yaml: what the moderator sets for one game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

ROUTE_SECONDS = 30


@dataclass(frozen=True)
class Settings:
    name: str
    players: tuple[str, ...]  # the seats, which name the players in the save and in turns/
    shown: Mapping[str, str] = field(default_factory=dict)
    float_on: str = "director"
    url: str | None = None
    route_seconds: float = ROUTE_SECONDS
    git: bool = False
    push: bool = False
    deadline: Mapping[str, Any] | None = None

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Settings":
        plain = {key: value for key, value in data.items() if key not in ("players", "options")}
        return cls(players=tuple(data["players"]), **data.get("options", {}), **plain)

    def show(self, seat: str) -> str:
        """The name of whoever now has the seat."""
        return self.shown.get(seat, seat)

    @property
    def spellings(self) -> dict[str, str]:
        """Each name that an order file may use, with its seat."""
        return {seat: seat for seat in self.players} | {name: seat for seat, name in self.shown.items()}
