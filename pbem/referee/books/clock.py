"""Whether the player on turn has been asked, how long the game has waited, and what that time does not include."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from pbem.referee.books import dates
from pbem.referee.books.waits import Wait
from pbem.settings import Rules

_SLIP = timedelta(hours=1)  # two passes may overlap, and the earlier reach a game last
LONGEST_GAP = timedelta(days=60)  # a longer one is likelier a wrong clock than a stopped cron
_JUMPS = 8
_ANSWERS_KEPT = 50
_LONG_AGO = "1970-01-01T00:00:00+00:00"


@dataclass
class Clock:
    asked: str | None = None  # the position, and so the player, that the next four belong to
    asking: str | None = None  # the file of the mail that asks for this turn, until a server takes it
    wait: dict[str, Any] | None = None  # from then on
    warned: list[str] = field(default_factory=list)  # the deadline's notices that have been sent
    stated: str | None = None  # the deadline, as mails give it
    due: str | None = None  # the same, as the local time
    published: str | None = None  # the deadline, as the last report has it
    announced: list[Any] | None = None  # the deadline's terms, as the players know them
    missed: dict[str, int] = field(default_factory=dict)  # by seat: caretaker turns in a row
    untimed: dict[str, dict[str, str]] = field(default_factory=dict)  # by seat: why no clock runs, and since where
    answers: dict[str, list[int]] = field(default_factory=dict)  # by seat: the minutes that its latest turns took
    paused: str | None = None  # since when
    resumes: str | None = None  # when the pause ends by itself
    time: str | None = None  # of the last pass that had work
    jumps: list[str] = field(default_factory=list)  # the times from which the machine's own has lately jumped

    def stop(self) -> None:
        """Whoever is on turn now is yet to be asked."""
        self.ask_again()
        self.state(None)
        self.wait, self.warned = None, []

    def ask_again(self) -> None:
        self.asked = self.asking = None

    def state(self, local: datetime | None) -> None:
        self.stated, self.due = (dates.moment(local), local.isoformat()) if local else (None, None)

    def flag(self, trouble: str) -> None:
        """Of the referee's own, during this wait."""
        if self.wait:
            self.wait[trouble] = True

    def unflag(self, trouble: str) -> bool:
        """Returns whether there was such a trouble."""
        return bool(self.wait and self.wait.pop(trouble, False))

    def note_answer(self, seat: str) -> None:
        """The player has played, in this pass."""
        if self.wait and self.time:
            minutes = Wait(self.wait).length(datetime.fromisoformat(self.time)) // timedelta(minutes=1)
            self.answers[seat] = [*self.answers.get(seat, ()), minutes][-_ANSWERS_KEPT:]

    @property
    def resumes_at(self) -> datetime | None:
        return datetime.fromisoformat(self.resumes) if self.paused and self.resumes else None

    def restore_pause(self, is_paused: bool) -> None:
        self.paused = (self.paused or self.time or _LONG_AGO) if is_paused else None
        self.resumes = None

    def end_hold(self, now: datetime) -> None:
        """A pause is not counted, up to the pass that tells of its end."""
        if self.wait and not self.paused and (held := self.wait.pop("held", None)):
            Wait(self.wait).hold(datetime.fromisoformat(held), now)

    def note_gap(self, last_run: datetime | None, now: datetime, rules: Rules) -> None:
        if self.wait and last_run and rules.outage and now - last_run > rules.outage:
            Wait(self.wait).hold(last_run, now)

    def last_known(self, last_run: datetime | None) -> datetime | None:
        times = (self.time, self.wait and self.wait["started"])
        return max(filter(None, [last_run, *(datetime.fromisoformat(time) for time in times if time)]), default=None)

    def note_time(self, before: datetime, now: datetime) -> bool:
        """Returns whether the machine's time has jumped back, or may have been put right after a jump."""
        self.time, jump = now.isoformat(), self.next_jump(before)
        has_gone_back = before - now > _SLIP
        if has_gone_back or now - before > LONGEST_GAP:
            self.jumps = [*self.jumps, before.isoformat()][-_JUMPS:]
        # It has leapt past a time that it once left, so any clock that was started meanwhile was started too early.
        return has_gone_back or bool(jump and jump <= now and now - before > 2 * _SLIP)

    def next_jump(self, after: datetime) -> datetime | None:
        return min((time for time in map(datetime.fromisoformat, self.jumps) if time > after), default=None)

    def untime(self, seat: str, why: str, position: str, is_on_turn: bool) -> None:
        self.untimed[seat] = {"why": why, "at": position}
        if is_on_turn:
            self.wait, self.warned = None, []

    def forgive(self, *seats: str) -> None:
        self.missed = {seat: count for seat, count in self.missed.items() if seat not in seats}
