"""Our game beside the site's log: the moves still to place, and the documents made so far."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

from engine import Illegal, Order, State, Waiting, new_game, play, questions
from engine.board import HEXES
from engine.events import Event, Passed
from engine.state import UNCHOSEN
from engine.tables import COMPANIES
from pbem.importing.actions import Move
from pbem.importing.undoing import Stuck

_TWO_CITY_HOMES = {name: one.home for name, one in COMPANIES.items() if HEXES[one.home].site == "two-cities"}


class OutOfMoves(Exception):
    """The export ends before the turn in hand does."""


@contextmanager
def blaming(move: Move) -> Iterator[None]:
    try:
        yield
    except Illegal as rule:
        raise forbidden(move, str(rule)) from None


def forbidden(move: Move, rule: str) -> Stuck:
    return Stuck(move.id, f"Our rules forbid it ({move.title}). {rule}")


class Replay:
    def __init__(self, players: Sequence[str], moves: Sequence[Move]) -> None:
        self.state = new_game(players)
        self.queue = deque(moves)
        self.last = moves[-1:]
        self.taken: list[Move] = []  # for the document in hand
        self.documents: list[dict[str, Any]] = []
        self.places: list[int] = []  # of each document, how far the log had been read
        self.events: list[Event] = []  # of the last document
        self.notes: list[str] = []
        self.permit: Move | None = None  # P5's, until a turn of its owner
        self.owners: dict[str, str] = {}  # of each train that has left the bank, by the site's name for it
        self.done: set[tuple[int, str, str]] = set()  # round, operator and step: each pass, and each run with a route
        self.stock_rounds = 0  # the number of the last one in which the log has a move
        # Those whom we moved past unasked. The site may have asked them for a pass.
        self._quiet_players: list[str] = []
        self._quiet_operators: set[str] = set()

    @property
    def waiting(self) -> Waiting:
        assert self.state.waiting
        return self.state.waiting

    def peek(self, state: State | None = None) -> Move | None:
        """The next move that our game has a use for."""
        while self.queue:
            move = self.queue[0]
            if move.kind == "d_permit" and not self.permit:
                self.permit = move
            elif not self._needless(move, state or self.state):
                return move
            self.queue.popleft()
        return None

    def take(self, move: Move) -> Any:
        self.queue.remove(move)
        self.taken.append(move)
        if move.kind in ("pass", "lay", "run", "buy_train", "sell"):  # both games are at the same turn again
            self._quiet_players, self._quiet_operators = [], set()
        return move.value

    def take_permit(self, player: str) -> Move | None:
        move = self.permit
        if not move or self.state.owner_of("P5") != player:
            return None
        self.permit = None
        self.taken.append(move)
        return move

    def near(self) -> Move:
        """The move to name for a step that has none of its own."""
        return (self.taken[-1:] or list(islice(self.queue, 1)) or self.last)[0]

    def out_of_turn(self, move: Move, hint: str = "") -> Stuck:
        if move.kind == "merge":
            return forbidden(move, f"No route joins {move.operator}'s home to its company at the end of its turn.")
        waiting = self.state.waiting
        now = f"{waiting.player} is {questions.task(waiting)}" if waiting else "the game is over"
        return forbidden(move, f"It is out of turn: {now}. {hint}".strip())

    def commit(self, orders: Sequence[Order]) -> None:
        before, waiting = self.state, self.waiting
        heading = {"player": waiting.player} | ({"company": waiting.company} if waiting.kind == "operate" else {})
        try:
            outcome = play(before, heading | {"orders": orders})
        except Illegal as rule:
            raise self.unfinished(rule) from None
        self.documents.append(heading | {"orders": outcome.played})
        self.places.append(max([*self.places[-1:], *(move.place for move in self.taken)], default=-1))
        self.state, self.events, self.taken = outcome.state, outcome.events, []
        self._note_the_unasked(before, waiting)

    def unfinished(self, rule: Illegal) -> Exception:
        """For a turn that may not end yet. What ended it on the site is its pass, or else the next move."""
        if self.taken and self.taken[-1].kind == "pass":
            return forbidden(self.taken[-1], str(rule))
        return forbidden(self.queue[0], str(rule)) if self.queue else OutOfMoves()

    def _note_the_unasked(self, before: State, waiting: Waiting) -> None:
        self._quiet_players = [event.player for event in self.events if isinstance(event, Passed) and event.forced]
        if waiting.kind == "operate":
            self._quiet_operators.clear()
        if before.operating:
            self._quiet_operators.add(before.operating.operator)
        if self.state.phase >= "B3" and self.state.operating_rounds > before.operating_rounds:
            self._quiet_operators.update(before.investors)

    def _needless(self, move: Move, state: State) -> bool:
        """Whether the move answers what the site asks and we do not."""
        asked = state.waiting.kind if state.waiting else None
        company = state.companies.get(move.operator or "")
        match move.kind:
            case "pass":
                return self._needless_pass(move, state)
            case "claim" | "decline":
                return state.stage != "auction" and not state.owner_of("P0")
            case "discard":
                return bool(company and set(company.trains) == {move.value.type})
            case "token" if company and company.tokens and move.operator in _TWO_CITY_HOMES:
                return company.tokens[0][1] != UNCHOSEN and move.value.startswith(f"{_TWO_CITY_HOMES[move.operator]}.")
            case "merge":
                merging = asked in questions.MERGER and state.current.operator == move.operator
                return merging or move.operator not in state.investors
            case "merge_cash":
                return move.operator not in state.investors or asked == "merge_token"
            case "merge_token" if asked not in questions.MERGER:
                if move.value == "replace":
                    raise forbidden(move, "An investor's token is not replaced where the company has one in that hex.")
                return True
        return False

    def _needless_pass(self, move: Move, state: State) -> bool:
        waiting = state.waiting
        if not waiting:
            return True
        if move.player:
            on_turn = waiting.player == move.player and waiting.kind in ("bid", "stock")
            if on_turn or move.player not in self._quiet_players:
                return False
            del self._quiet_players[: self._quiet_players.index(move.player) + 1]
            return True
        if state.operating and state.operating.operator == move.operator and waiting.kind not in questions.MERGER:
            return False
        if move.operator not in self._quiet_operators:
            return False
        self._quiet_operators.remove(move.operator)
        return True
