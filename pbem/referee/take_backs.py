"""A player takes back their last turn: at once, or when all who have played since agree."""

from engine import Illegal
from engine.words import say, together
from pbem.referee import undo
from pbem.referee.books.roster import MODERATOR
from pbem.referee.motions import Motion, names
from pbem.referee.table import Table
from pbem.report import sentences


def last_turn(table: Table, seat: str) -> int:
    """0 if there is none. A turn that the referee played for a seat is that seat's."""
    return next((entry["turn"] for entry in reversed(table.history) if entry["player"] == seat), 0)


def how(table: Table, seat: str) -> str:
    """For the answer to a turn, which only standing orders and the computer can have followed."""
    if not table.settings.take_backs:
        return say("Only the moderator can take it back: reply `moderator:` and say why.")
    if others := _since(table, seat, last_turn(table, seat)):
        return say("To take it back, reply `undo`; {players} would have to agree.", players=names(table, others))
    return say("To take it back, reply `undo`.")


def wished_turn(table: Table, seat: str, by_moderator: bool = False) -> int:
    if not (table.settings.take_backs or by_moderator):
        raise Illegal(say("In this game only the moderator takes turns back. Reply `moderator:` and say why."), "undo")
    if not (turn := last_turn(table, seat)):
        raise Illegal(say("You have played no turn that could be taken back."), "undo")
    return turn


def _since(table: Table, seat: str, turn: int) -> list[str]:
    """The other people who have played after that turn. The computer minds nothing, and a ruling is the moderator's."""
    played = {entry["player"] for entry in table.history[turn + 1 :]}
    if "" in played:
        return [MODERATOR]
    return [other for other in table.settings.people if other in played and other != seat]


class TakeBack(Motion):
    @property
    def turn(self) -> int:
        return self.wish["turn"]

    @property
    def voters(self) -> list[str]:
        return _since(self.table, self.wish["player"], self.turn)

    @property
    def obstacle(self) -> str | None:
        if self.wish["undos"] != self.table.undos:
            return say("Other turns have been taken back meanwhile.")
        is_last = self.turn == last_turn(self.table, self.wish["player"])
        return None if is_last else say("{name} has played again.", name=self.proposer)

    @property
    def is_granted(self) -> bool:
        return self.turn > self.table.state.turn

    def carry_out(self) -> str:
        first, last = self.turn, self.table.state.turn
        undo.go_back(self.table, first - 1, self.wish["player"])
        if first == last:
            return say("That takes back turn {last}.", last=last)
        return say("That takes back turns {first} to {last}.", first=first, last=last)

    def waits(self) -> str:
        stands = say("Until then turn {turn} stands.", turn=self.turn)
        if self.missing == [MODERATOR]:
            return together([say("There has been a ruling since, so the moderator is asked to agree."), stands])
        missing = names(self.table, self.missing)
        waits = say("The take-back waits for {players}, or the moderator, to agree.", players=missing)
        return together([waits, stands])

    def question(self, person: str) -> tuple[str, str, str]:
        if person == MODERATOR:
            why = self.for_moderator
        else:
            why = say("You have played since, so it needs your word. Reply `agree`, or `no`.")
        story = sentences.story(self.table.history[self.turn :], self.table.settings)
        subject = say("{name} asks to take back turn {turn}", name=self.proposer, turn=self.turn)
        return subject, why, together([say("This would be undone:"), *story], "\n")

    def declined(self, name: str) -> tuple[str, str]:
        stands = say("Turn {turn} stands, unless the moderator undoes it.", turn=self.turn)
        return say("{name} does not agree to the take-back", name=name), stands

    def lapsed(self, why: str) -> tuple[str, str]:
        subject = say("The wish to take back turn {turn} has lapsed", turn=self.turn)
        return subject, together([why, say("That turn stands, and no answer is needed.")])
