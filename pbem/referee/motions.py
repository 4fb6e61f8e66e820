"""What the kinds of wish have in common. `consents` asks each for its mails: a subject, and then paragraphs."""

from dataclasses import dataclass

from engine.words import listed
from pbem.referee.books.questions import Wish
from pbem.referee.books.roster import MODERATOR
from pbem.referee.table import Table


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
