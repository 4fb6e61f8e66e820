"""What a player knew when they wrote. Mail comes late and out of order, and must then not be taken as new."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from engine.words import say
from pbem import requests
from pbem.referee import plans, take_backs
from pbem.referee.table import Table

_MOMENTS = 200
_CLOCKS_DIFFER = timedelta(hours=1)
_BETWEEN_PASSES = timedelta(minutes=10)


def note_moment(table: Table, now: datetime, earlier_by: timedelta = timedelta()) -> None:
    moments = table.ledger.arrivals.moments
    if not moments or moments[-1]["position"] != table.position:
        began = max(now - earlier_by, min(now, datetime.fromisoformat(moments[-1]["time"]))) if moments else now
        time = began.astimezone(UTC).isoformat(timespec="seconds")
        moments.append({"time": time, "position": table.position, "turn": table.state.turn, "undos": table.undos})
        del moments[1:-_MOMENTS]


class Age:
    """Of one mail, as it arrives. `seen` is the turn and position of what it answers, as far as that is known."""

    def __init__(
        self,
        table: Table,
        seat: str,
        seen: Mapping[str, Any],
        date: datetime | None,
        now: datetime,
        doubt: str | None = None,
    ) -> None:
        """`doubt` is a reason to believe none of it."""
        self.doubt = doubt
        # A turn that no pass has seen was played since the last one, and the writer may well have known it.
        note_moment(table, now, earlier_by=_BETWEEN_PASSES)
        self._table, self._seat = table, seat
        self._date = self._believed(date, now)
        undos, self.turn = max(self._known(seen), default=(table.undos, table.state.turn))
        self.shown = next(self._known(seen))[1] if seen else None
        self._undone = undos != table.undos
        self._since = table.history[self.turn + 1 :] if self.turn < table.state.turn else []
        self._own_turn = take_backs.last_turn(table, seat) if self._since else 0
        latest = table.ledger.arrivals.latest.get(seat)
        overtaken = self._date and latest and self._date < datetime.fromisoformat(latest) <= now
        self.overtaken = say("This mail was written before another of yours, which came first.") if overtaken else None

    def _believed(self, date: datetime | None, now: datetime) -> datetime | None:
        """A mail dated before the game's first, or in the future, comes from a wrong clock."""
        first = datetime.fromisoformat(self._table.ledger.arrivals.moments[0]["time"])
        if not date or not date.tzinfo or date > now + _CLOCKS_DIFFER:
            return None
        return min(date, now) if min(date, now) - first >= timedelta(seconds=1) else None

    def _known(self, seen: Mapping[str, Any]) -> Iterator[tuple[int, int]]:
        """Positions that the writer can have known, as the undos and the turns so far."""
        moments = self._table.ledger.arrivals.moments
        if shown := next((one for one in moments if one["position"] == seen.get("position")), None):
            yield shown["undos"], shown["turn"]
        elif seen:
            turn = max(seen.get("turn", 0) - 1, 0)
            yield self._table.undos - (turn > self._table.state.turn), turn
        if self._date:
            # Within one second a date tells nothing, and what the mail answers is the better guide.
            written = self._date - timedelta(seconds=bool(seen))
            then = next(one for one in reversed(moments) if datetime.fromisoformat(one["time"]) <= written)
            yield then["undos"], then["turn"]

    @property
    def lateness(self) -> str | None:
        """How the game has changed since."""
        if self._undone:
            return say("Your mail was written before an undo changed the game.")
        if self._since:
            now = self._since[-1]["turn"] + 1
            return say(
                "Your mail was written for turn {then}, and the game is now at turn {now}.", then=self.turn + 1, now=now
            )
        return None

    def objection(self, act: requests.Act) -> str | None:
        """Why this may no longer be meant. Orders that name their position or turn are the referee's to judge."""
        if self.doubt:
            return self.doubt
        if act.trial or act.has_only(*requests.TALK, requests.Advice, requests.NewKey):
            return None
        if self.overtaken:
            return self.overtaken
        if act.has(requests.End):
            return self.lateness
        if act.has(requests.Turn):
            is_bound = act.heading.position or (act.heading.turn and not self._undone)  # a turn's number comes again
            return None if is_bound else self.lateness
        standing = next((one.orders for one in act.requests if isinstance(one, requests.Standing)), None)
        if self._undone and (act.has(requests.TakeBack, requests.Agree) or standing):
            return self.lateness
        if act.has(requests.TakeBack) and self._own_turn > self.turn + 1:
            return say("Turn {turn} was played for you, or by you, after this mail was written.", turn=self._own_turn)
        if news := next(self._outlived(standing or {}), None):
            return news
        return plans.missed_news(self._table, self._seat, standing, self.turn) if standing and self._since else None

    def _outlived(self, standing: Mapping[str, Any]) -> Iterator[str]:
        """What these orders were meant for is over."""
        for event in (event for entry in self._since for event in entry["events"]):
            match event:
                case {"event": "StockRoundEnded", "number": number} if standing.get("stock"):
                    yield say("Since your mail was written, stock round {number} has ended.", number=number)
                case {"event": "TurnEnded", "operator": name} if (standing.get("next") or {}).get(name):
                    yield say("Since your mail was written, {operator} has had its turn.", operator=name)

    def note(self) -> None:
        """After this, the sender's older mail is asked about."""
        if self._date and not (self.overtaken or self.doubt):
            self._table.ledger.arrivals.latest[self._seat] = self._date.isoformat()
