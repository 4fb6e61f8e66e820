"""Ending a game as it stands: by the moderator, or when every person at the table agrees."""

from engine import Illegal, shares
from engine.words import say, together
from pbem.referee import counts, rulings
from pbem.referee.books.roster import MODERATOR
from pbem.referee.motions import Motion, names
from pbem.referee.table import Table
from pbem.report.text import yuan
from pbem.storage.history import Entry


def end(table: Table, by: str, source: str | None = None) -> str:
    """It is a ruling, and so a turn. All get the last report."""
    rulings.record(table, {"end": by}, last_turn(table) + 1, source)
    if table.clock.paused:
        table.clock.restore_pause(False)
        counts.note_change(table)
    return say("The game has ended, as turn {turn}. The moderator can undo that.", turn=table.state.turn)


def last_turn(table: Table) -> int:
    """If the game were to end now."""
    if not table.state.waiting:
        raise Illegal(say("The game is over."), "end")
    return table.state.turn


def _outlook(entry: Entry) -> object:
    """What people have in mind when they agree: who is ahead of whom, and how far the game has come."""
    worths = entry["worths"]
    return entry["phase"], {seat: sum(other > own for other in worths.values()) for seat, own in worths.items()}


class Ending(Motion):
    @property
    def obstacle(self) -> str | None:
        table = self.table
        if self.is_granted:
            return say("The game is over.")
        if self.wish["undos"] != table.undos or self.wish["turn"] > table.state.turn:
            return say("Turns have been taken back meanwhile.")
        if _outlook(table.history[self.wish["turn"]]) != _outlook(table.history[-1]):
            return say("The places or the phase have changed since.")
        return None

    @property
    def is_granted(self) -> bool:
        return not self.table.state.waiting

    def carry_out(self) -> str:
        return end(self.table, "moderator" if MODERATOR in self.wish["agreed"] else "table")

    def waits(self) -> str:
        return say(
            "The end waits for {players}, or the moderator, to agree. Until then play goes on, as does any clock.",
            players=names(self.table, self.missing),
        )

    def question(self, person: str) -> tuple[str, str, str]:
        if person == MODERATOR:
            why = self.for_moderator
        else:
            why = say("It ends only if all agree, and goes on until then. Reply `agree`, or `no`.")
        show = self.table.settings.show
        ranking = shares.ranking(self.table.state)
        lines = (together([f"{place}. {show(seat)},", yuan(worth)]) for place, seat, worth in ranking)
        result = together([say("As it stands, the result would be:"), *lines], "\n  ")
        return say("{name} asks to end the game", name=self.proposer), why, result

    def declined(self, name: str) -> tuple[str, str]:
        return say("{name} does not agree to end the game", name=name), say("The game goes on.")

    def lapsed(self, why: str) -> tuple[str, str]:
        again = say("The game goes on. `end the game` asks anew.")
        return say("The wish to end the game has lapsed"), together([why, again])
