"""The one way to advance a game: a turn, order by order."""

from collections import deque
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from engine import moves, questions, rocket, rulings
from engine.document import Document
from engine.events import Event
from engine.game import Game
from engine.moves import Move
from engine.orders import Order, split
from engine.refusal import Illegal
from engine.routes import Search, best_routes
from engine.state import State, Waiting
from engine.words import say, together

_Given = TypeVarTuple("_Given")
_Found = TypeVar("_Found")
_BOARDS_KEPT = 4
_STOP = Move("pass")


class Outcome(NamedTuple):
    state: State
    events: list[Event]
    played: list[Order]  # written out, so that playing them again needs no search and gives the same state
    set_aside: list[Order]
    unproven: bool  # the search for the best run gave up
    best: int | None  # what the trains could have earned, if they ran for less


class TurnSoFar:
    """The orders that one player has given so far, and the position that they leave. Neither ever changes."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._known: dict[str | None, list[Move]] = {}
        self.orders = list(document.orders)
        self.player: str = document.player
        self.state: State = document.game.state
        self.events: list[Event] = document.game.events
        self.search: Search = document.game.search

    def then(self, order: Order) -> "TurnSoFar":
        """With one more order, or Illegal. Once the turn is interrupted, any order is taken, and set aside."""
        document = self._document.copy()
        document.take(order)
        return TurnSoFar(document)

    def finish(self) -> Outcome:
        """End the document here, or raise Illegal if that leaves a duty undone."""
        document = self._document.copy()
        document.close()
        return _outcome(document)

    @property
    def over(self) -> bool:
        document = self._document
        may_go_on = document.turn or document.question or (document.held_up and not document.undecided)
        return not (document.is_empty or may_go_on)

    def moves(self, kind: str | None = None) -> list[Move]:
        """Every order that may come next, or those of one kind. Of an amount of money, only the lowest is listed."""
        if kind not in self._known:
            found = self._known.get(None) or self._moves(kind)
            self._known[kind] = [move for move in found if split(move.order)[0] == kind] if kind else found
        return self._known[kind].copy()

    def _moves(self, kind: str | None) -> list[Move]:
        document = self._document
        if self.over:
            return []
        if document.question:
            return [*_answers(self.state), _STOP]
        if document.has_bought:
            listed = [_STOP, *moves.permits(self.state, self.player)]
        else:
            listed = moves.moves(self.state, self.search, kind)
        if document.held_up and not document.game.holds_turn:  # here a `pass` only closes the answer
            return [*(move for move in listed if move.order != "pass"), _STOP]
        if document.done and kind in (None, *questions.QUESTIONS):
            listed += self._answers_in_advance()
        return listed

    def _answers_in_advance(self) -> list[Move]:
        """The answers to what the end of the turn would ask of this player, where they may stand for the `pass`."""
        try:
            ended = self.then("pass")
        except Illegal:
            return []
        question = ended._document.question
        return _answers(ended.state) if question and self._document.ends_at(question.kind) else []


def _answers(state: State) -> list[Move]:
    return [move for move in moves.moves(state) if move.order != "pass"]


def _outcome(closed: Document) -> Outcome:
    game = closed.game
    game.state.turn += 1
    return Outcome(game.state, game.events, game.played, closed.set_aside, game.unproven, game.best)


def remembering(work: Callable[[*_Given], _Found], most: int = _BOARDS_KEPT) -> Callable[[*_Given], _Found]:
    """For what has no hash. Listing the moves, trying them and finishing all need the run of the same few boards."""
    known: deque[tuple[tuple[*_Given], _Found]] = deque(maxlen=most)

    def remembered(*given: *_Given) -> _Found:
        for earlier, found in known:
            if earlier == given:
                return found
        known.appendleft((given, work(*given)))
        return known[0][1]

    return remembered


def begin(
    state: State, search: Search = best_routes, compare: Search | None = None, company: str | None = None
) -> TurnSoFar:
    """The turn of whoever is awaited, with no order yet. `company` is the one that the document names, if any."""
    waiting = _awaited(state)
    if company not in _concerned(state, waiting):
        raise _untimely(say("These orders are for {company}.", company=company), state, "company")
    return TurnSoFar(Document(Game(state.copy(), remembering(search), compare), waiting.player, company))


def play(
    state: State, document: Mapping[str, Any], search: Search = best_routes, compare: Search | None = None
) -> Outcome:
    """Play a whole document, or raise Illegal. `state` is left as it was. One with no `player` may be a `ruling`."""
    if isinstance(document, Mapping) and "ruling" in document:
        return _rule(state, document, search)
    waiting = _awaited(state)
    _check_heading(state, waiting, document)
    taken = begin(state, search, compare, document.get("company"))._document
    if "orders" not in document:
        raise Illegal(together([say("There are no `orders`."), questions.expected(waiting)]))
    if not isinstance(document["orders"], list | tuple):
        raise Illegal(say("`orders` is a list, even of one order."), "orders")
    for order in document["orders"]:  # as `then` and `finish` would, without their copies
        taken.take(order)
    taken.close()
    return _outcome(taken)


def _rule(state: State, document: Mapping[str, Any], search: Search) -> Outcome:
    if document.keys() & {"player", "orders"}:
        raise Illegal(
            say("Only the moderator gives a ruling, in a document with no `player` and no `orders`."), "ruling"
        )
    _check_turn(state, document)
    game = Game(state.copy(), search)
    rulings.give(game, document["ruling"])
    game.state.turn += 1
    return Outcome(game.state, game.events, [], [], False, None)


def _awaited(state: State) -> Waiting:
    if state.waiting is None:
        raise Illegal(say("The game is over."), "orders")
    return state.waiting


def _untimely(why: str, state: State, *path: str) -> Illegal:
    return Illegal(together([why, questions.awaited(state.waiting) if state.waiting else ""]), *path)


def _check_heading(state: State, waiting: Waiting, document: Mapping[str, Any]) -> None:
    if not isinstance(document, Mapping) or "player" not in document:
        raise _untimely(say("A document has the keys `player` and `orders`."), state)
    _check_turn(state, document)
    if document["player"] != waiting.player:
        raise _untimely(say("It is not {player}'s turn.", player=document["player"]), state, "player")


def _check_turn(state: State, document: Mapping[str, Any]) -> None:
    due = state.turn + 1
    turn = document.get("turn", due)
    if isinstance(turn, bool) or not isinstance(turn, int | float) or turn % 1:
        raise Illegal(say("`turn` is a whole number. The next is turn {due}.", due=due), "turn")
    if turn < due:
        raise _untimely(say("Turn {turn} has been played. The next is turn {due}.", turn=turn, due=due), state, "turn")
    if turn > due:
        raise _untimely(say("Turn {turn} has not come yet. The next is turn {due}.", turn=turn, due=due), state, "turn")


def _concerned(state: State, waiting: Waiting) -> list[str | None]:
    """A discard does not name its company, so only the heading can keep it from going to the wrong one."""
    names, turn = [None, waiting.company], state.operating
    if turn and waiting.kind in questions.MERGER:
        names.append(turn.merging_into)
    if turn and waiting.kind in ("home", "rocket"):
        names.append(turn.operator)
    if waiting.kind == "rocket":
        names += rocket.takers(state, waiting.player)
    return names
