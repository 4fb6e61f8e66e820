"""One player's orders, taken one at a time: where their turn ends, and what is set aside.

A document passes through stages, and each is a method that takes the next order:

    _start -> _stock_turn, _operating_turn -> _ended -> _closed, or _interrupted
           -> _answered (a question), and from there into the turn that the question held up
           -> _closed (a bid, the BCR, an investor, a merger)

Before its stage sees an order, `_give` tries it as the answer to a question that the last order set off.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from engine import auction, flow, operating, questions, stock_round
from engine.game import Game
from engine.orders import Order, checked, split
from engine.questions import MERGER, QUESTIONS
from engine.refusal import Illegal, refused
from engine.state import Waiting, shallow
from engine.words import say, together


class Entry(NamedTuple):
    number: int | None  # its place in the document; None for the end of the document
    kind: str
    value: Any


_END = Entry(None, "pass", None)
# Asked for by nobody, these can only answer what the end of a company's turn sets off.
_AFTER_THE_TURN = ("discard", "claim")


class Document:
    """Its fields hold only values that never change, so that a copy is cheap."""

    def __init__(self, game: Game, player: str, company: str | None) -> None:
        asked = game.state.waiting
        assert asked
        self.game, self.asked, self.player, self.company = game, asked, player, company
        self.orders: tuple[Order, ...] = ()  # those taken so far
        self.stage: Callable[[Document, Entry], None] = Document._start
        self.at = _END  # the order that a refusal is about
        self.turn: Waiting | None = None  # the stock or operating turn, while it is open
        self.done: tuple[str, ...] = ()  # the kinds of order given in it
        self.last = "pass"  # what ended it
        self.listening = False  # the next order may answer a question
        self.owes_pass = False
        self.undecided: tuple[Entry, ...] = ()
        self.investor: str | None = asked.company if asked.kind in MERGER else None
        self.merge_answers: tuple[Entry, ...] = ()  # for that investor; they may stand anywhere
        self.too_late: tuple[Entry, ...] = ()  # given after an interruption
        self.set_aside: list[Order] = []  # known once it is closed

    def copy(self) -> "Document":
        new = shallow(self)
        new.game = self.game.copy()
        return new

    def take(self, order: Order) -> None:
        number = len(self.orders)
        try:
            self.at = Entry(number, "", None)
            self.orders += (checked(order),)
            self._give(Entry(number, *split(self.orders[-1])))
        except Illegal as refusal:
            raise self._placed(refusal) from None

    def _placed(self, refusal: Illegal) -> Illegal:
        """With the path to the order that it is about."""
        within = (self.at.kind, *refusal.path) if refusal.path else ()
        refusal.path = ("orders",) if self.at.number is None else ("orders", self.at.number, *within)
        return refusal

    def _give(self, entry: Entry) -> None:
        self.at = entry
        if self.investor and entry.kind in MERGER:
            self._note_merge_answer(entry)
        elif (question := self.question) and entry.kind == question.kind:
            self._answer(question, entry)
        elif not (self.listening and questions.is_needless(self.game, self.player, entry.kind, entry.value)):
            self.listening = False
            self.stage(self, entry)

    def close(self) -> None:
        try:
            self._give(_END)
        except Illegal as refusal:
            raise self._placed(refusal) from None
        if self.game.holds_turn:  # a document that holds only an answer ends nobody's turn
            self.game.holds_turn = False
            flow.settle(self.game)
        unplayed = self.undecided + self.too_late
        if self.stage is Document._interrupted:
            unplayed += self.merge_answers
        elif self.game.state.waiting == (self.player, "merge_cash", self.investor):
            unplayed += self.merge_answers[:1]  # a `merge_token` that waits behind this question
        self.set_aside = [{kind: value} for _, kind, value in unplayed if kind != "pass"]

    @property
    def is_empty(self) -> bool:
        return self.stage is Document._start

    def ends_at(self, kind: str) -> bool:
        """Whether an answer of this kind, given in the open turn, is meant for what the turn's end sets off."""
        if self.stage is Document._stock_turn:
            return bool(self.done) and kind in QUESTIONS
        return (bool(self.done) and kind in _AFTER_THE_TURN) or (bool(self.investor) and kind in MERGER)

    @property
    def question(self) -> Waiting | None:
        """What the next order may answer."""
        now = self.game.state.waiting
        if not (self.listening and now and now.player == self.player and now.kind in QUESTIONS):
            return None
        return None if self.investor and now.kind in MERGER and now.company != self.investor else now

    @property
    def held_up(self) -> Waiting | None:
        """The player's own turn, if their answer has cleared the way for it."""
        now = self.game.state.waiting
        if self.stage is not Document._answered or not now or now.player != self.player:
            return None
        if now.kind == "stock":
            return now if self.asked.kind == "claim" else None
        chose_its_home = self.asked.kind == "home" and now.company == (self.company or self.asked.company)
        return now if now.kind == "operate" and (self.game.holds_turn or chose_its_home) else None

    def _start(self, entry: Entry) -> None:
        if self.asked.kind in ("stock", "operate"):
            self._enter(self.asked, entry)
        elif self.investor and entry.kind == "pass" and entry is not _END:
            return  # harmless, since merge answers may stand anywhere
        elif entry.kind != self.asked.kind and not (entry.kind == "pass" and self.asked.kind in ("bid", "claim")):
            raise self._unexpected(self.asked)
        elif self.asked.kind in QUESTIONS:
            self._first_answer(entry)
        else:
            auction.give(self.game, self.player, entry.kind, entry.value)
            self.stage, self.last = Document._closed, entry.kind
            flow.settle(self.game)

    def _unexpected(self, waiting: Waiting) -> Illegal:
        what = say("An answer is needed.") if self.at.kind == "pass" else say("That is not a move for now.")
        return Illegal(together([what, questions.expected(waiting)]))

    def _first_answer(self, entry: Entry) -> None:
        """If the question broke into this player's operating turn, that stays open for the orders that follow."""
        state, turn = self.game.state, self.game.state.operating
        if turn and turn.interrupted_by == "question" and self.company in (None, turn.operator):
            self.game.holds_turn = state.in_charge(turn.operator) == self.player
        self.stage = Document._answered
        self._answer(self.asked, entry)

    def _answered(self, entry: Entry) -> None:
        """Only an order of the turn itself starts it. A `pass` may merely close the answer, unless the turn is open."""
        turn = self.held_up
        ends_open_turn = entry.kind == "pass" and entry is not _END and self.game.holds_turn
        if turn and (ends_open_turn or entry.kind not in ("pass", *_AFTER_THE_TURN)):
            entries, self.undecided = (*self.undecided, entry), ()
            self._enter(turn, *entries)
        else:
            self.undecided += (entry,)

    def _enter(self, turn: Waiting, *entries: Entry) -> None:
        state, self.turn = self.game.state, turn
        self.stage = Document._stock_turn if turn.kind == "stock" else Document._operating_turn
        if turn.kind == "operate":
            self.game.holds_turn, state.current.interrupted_by = True, None
            self.investor = turn.company if turn.company in state.investors else None
        for entry in entries:
            self._give(entry)

    @property
    def has_bought(self) -> bool:
        return "buy" in self.done or "found" in self.done

    def _stock_turn(self, entry: Entry) -> None:
        assert self.turn
        if entry.kind == "pass" or self.ends_at(entry.kind):
            self._end_turn(entry, self._end_stock_turn)
            return
        if entry.kind not in stock_round.ORDERS:
            raise self._unexpected(self.turn)
        if entry.kind != "d_permit" and self.has_bought:
            raise refused("It is too late for that: sales and repayment come first, then one purchase or founding.")
        stock_round.ORDERS[entry.kind](self.game, self.player, entry.value)
        self.game.played.append({entry.kind: entry.value})
        self.done += (entry.kind,)

    def _end_stock_turn(self) -> None:
        stock_round.check_end_of_turn(self.game.state, self.player)
        stock_round.end_turn(self.game, self.player, acted=bool(set(self.done) - {"d_permit"}))

    def _operating_turn(self, entry: Entry) -> None:
        assert self.turn
        if self.game.state.waiting != self.turn:  # the player's own question, left unanswered
            self._interrupt()
            self._give(entry)
        elif entry.kind == "pass" or self.ends_at(entry.kind):
            self._end_turn(entry, self._end_operating_turn)
        elif entry.kind not in (operating.INVESTOR_ORDERS if self.investor else operating.COMPANY_ORDERS):
            raise self._unexpected(self.turn)
        else:
            operating.give(self.game, entry.kind, entry.value)
            self.done += (entry.kind,)
            self._settle()

    def _end_operating_turn(self) -> None:
        operating.end_turn(self.game)
        if self.game.state.current.interrupted_by:
            self.stage = Document._interrupted

    def _end_turn(self, entry: Entry, end: Callable[[], None]) -> None:
        """By a `pass`, or by the answer to a question that the end of the turn is expected to set off."""
        passed = entry.kind == "pass"
        self.at, self.turn = entry if passed else _END, None
        self.stage = Document._closed if passed else Document._ended
        end()
        self.owes_pass = bool(self.done)
        if not self.done:
            self.game.played.append("pass")
        self._settle()
        self._answer_merger()
        if not passed:
            self._give(entry)

    def _settle(self) -> None:
        flow.settle(self.game)
        self.listening = True
        goes_on = self.game.holds_turn and (self.game.state.waiting == self.turn or self.question)
        if self.turn and not goes_on:
            self._interrupt()

    def _interrupt(self) -> None:
        if self.game.holds_turn:
            self.game.interrupt("question")
        self.stage, self.turn = Document._interrupted, None

    def _interrupted(self, entry: Entry) -> None:
        self.too_late += (entry,)

    def _ended(self, entry: Entry) -> None:
        if entry.kind in QUESTIONS:
            raise refused("That answers a question that has not been asked.")
        self.stage = Document._closed
        self._closed(entry)

    def _closed(self, entry: Entry) -> None:
        if entry.kind != "pass" and self.last == "pass":
            raise refused("That comes after a pass, which ends the turn. Leave out the pass, or put it last.")
        if entry.kind != "pass":
            raise refused("That comes after a move that ends the turn.")

    def _answer(self, question: Waiting, entry: Entry) -> None:
        if self.owes_pass:  # or the answer might be replayed as an order of the turn
            self.game.played.append("pass")
            self.owes_pass = False
        questions.answer(self.game, question, entry.value)
        self._settle()

    def _note_merge_answer(self, entry: Entry) -> None:
        for _, kind, value in self.merge_answers:
            if kind == entry.kind and value != entry.value:
                raise refused("That question of the merger is answered twice, in different ways. Keep one answer.")
        self.merge_answers += (entry,)
        if self.is_empty and entry.kind == self.asked.kind:
            self.stage, self.last, self.listening = Document._closed, entry.kind, True
        self._answer_merger()

    def _answer_merger(self) -> None:
        for _, kind, value in sorted(self.merge_answers, key=lambda entry: MERGER.index(entry.kind)):
            if self.game.state.waiting == (waiting := Waiting(self.player, kind, self.investor)):
                questions.answer(self.game, waiting, value)
                flow.settle(self.game)
