"""Wishes that are put to the table. `consents` asks each for its mails: a subject, and then paragraphs."""

from dataclasses import dataclass

from engine import shares
from engine.words import listed, say, together
from pbem.referee import rulings
from pbem.referee.books.questions import Wish
from pbem.referee.books.roster import MODERATOR
from pbem.referee.table import Table
from pbem.report.text import yuan
from pbem.storage.history import Entry


@dataclass
class Motion:
    table: Table
    wish: Wish

    @property
    def voters(self) -> list[str]:
        return list(self.table.settings.people)

    @property
    def missing(self) -> list[str]:
        return [person for person in self.voters if person not in self.wish["agreed"]]

    @property
    def proposer(self) -> str:
        return self.table.settings.show(self.wish["player"])

    @property
    def for_moderator(self) -> str:
        if self.missing == [MODERATOR]:
            return "That would undo your ruling too. To allow it, reply `agree`."
        return f"It waits for {names(self.table, self.missing)} to agree. To agree in their place, reply `agree`."


def names(table: Table, people: list[str]) -> str:
    return listed(map(table.settings.show, people), "and")


def _outlook(entry: Entry) -> object:
    """What people have in mind when they agree: who is ahead of whom, and how far the game has come."""
    worths = entry["worths"]
    return entry["phase"], {seat: sum(other > own for other in worths.values()) for seat, own in worths.items()}


class Ending(Motion):
    """To end the game as it stands."""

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
        return rulings.end(self.table, "moderator" if MODERATOR in self.wish["agreed"] else "table")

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
