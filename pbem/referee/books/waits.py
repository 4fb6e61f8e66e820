"""When the reminder, the deadline and the end of grace fall. The caller says what time it is."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any, NamedTuple

from pbem.settings import DAYS, Rules

# `away: 9999-12-31` must leave room in the calendar for a deadline.
_LAST_DAY_AWAY = date(9000, 1, 1)

_Span = tuple[datetime, datetime]


class Times(NamedTuple):
    """In UTC, where subtracting and comparing mean real time."""

    remind: datetime | None
    deadline: datetime
    grace_over: datetime


class Wait:
    """One wait for one player. Every moment given to it is an aware datetime."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.data = data

    @classmethod
    def start(cls, now: datetime) -> "Wait":
        return cls({"started": _written(now), "holds": []})

    @property
    def started(self) -> datetime:
        return datetime.fromisoformat(self.data["started"])

    def hold(self, start: datetime, end: datetime) -> None:
        """This time is not counted. Holds may overlap."""
        span = [_written(start), _written(end)]
        if span[0] < span[1] and span not in self.data["holds"]:
            self.data["holds"].append(span)

    def extend(self, span: timedelta) -> None:
        self.data["extra"] = self.data.get("extra", 0) + span.total_seconds()

    def length(self, now: datetime) -> timedelta:
        """So far, less its holds."""
        return sum((end - begin for begin, end in _without((self.started, now), self._holds)), timedelta())

    @property
    def _holds(self) -> list[_Span]:
        return sorted((datetime.fromisoformat(a), datetime.fromisoformat(b)) for a, b in self.data["holds"])

    def times(self, rules: Rules, away: date | None = None) -> Times:
        """A player who is away has the whole time for a turn once that day is over."""
        start, turn = self.started, rules.turn + timedelta(seconds=self.data.get("extra", 0))
        if away:
            start = max(start, end_of(min(away, _LAST_DAY_AWAY), rules.zone))
        return Times(
            self._after(start, turn - rules.remind, rules) if rules.remind else None,
            self._after(start, turn, rules),
            self._after(start, turn + rules.grace, rules),
        )

    def _after(self, start: datetime, left: timedelta, rules: Rules) -> datetime:
        spans = (span for day in _running_days(start, rules) for span in _without(day, self._holds))
        begin, end = next(spans)
        while end - begin < left:
            left -= end - begin
            begin, end = next(spans)
        return begin + left


def _written(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat()


def end_of(day: date, zone: tzinfo) -> datetime:
    return datetime.combine(day + timedelta(days=1), time(), zone).astimezone(UTC)


def _running_days(start: datetime, rules: Rules) -> Iterator[_Span]:
    zone = rules.zone
    day = start.astimezone(zone).date()
    while True:
        end = max(start, end_of(day, zone))
        if DAYS[day.weekday()] in rules.days:
            yield start, end
        start, day = end, day + timedelta(days=1)


def _without(span: _Span, holds: list[_Span]) -> Iterator[_Span]:
    begin, end = span
    for held_from, held_to in holds:
        if begin < min(held_from, end):
            yield begin, min(held_from, end)
        begin = max(begin, held_to)
    if begin < end:
        yield begin, end
