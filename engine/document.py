"""One player's list of orders: where their turn ends, and what is set aside."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from engine import auction, flow, operating, privates, questions, stock_round
from engine.events import TrainDiscarded
from engine.game import Game, Order, split
from engine.questions import MERGER, QUESTIONS
from engine.refusal import Illegal
from engine.state import Waiting


class _Entry(NamedTuple):
    number: int | None  # its place in the document; None for the end of the document
    kind: str
    value: Any


_END = _Entry(None, "pass", None)
# Asked for by nobody, these can only answer what the end of a company's turn sets off.
_AFTER_THE_TURN = ("discard", "claim")


class Document:
    def __init__(self, game: Game, player: str, company: str | None, orders: Sequence[Order]) -> None:
        self.game, self.state = game, game.state
        self.player, self.company = player, company
        self.queue = deque(_Entry(number, *split(order)) for number, order in enumerate(orders))
        self.at = _END  # the order that a refusal is about
        self.set_aside: list[Order] = []

    def play(self, waiting: Waiting) -> None:
        try:
            if waiting.kind in MERGER:
                self._merger(waiting)
            elif waiting.kind in QUESTIONS:
                self._question(waiting)
            elif waiting.kind == "stock":
                self._stock_turn(waiting)
            elif waiting.kind == "operate":
                self._operating_turn(waiting)
            else:
                self._opening(waiting)
        except Illegal as refusal:
            refusal.path = ("orders",) if self.at.number is None else ("orders", self.at.number, *self._within(refusal))
            raise

    def _within(self, refusal: Illegal) -> tuple[str | int, ...]:
        return (self.at.kind, *refusal.path) if refusal.path else ()

    def _next(self) -> _Entry:
        self.at = self.queue.popleft() if self.queue else _END
        return self.at

    def _unexpected(self, waiting: Waiting) -> Illegal:
        what = "An answer is needed" if self.at.kind == "pass" else f"`{self.at.kind}` is not an order for now"
        return Illegal(f"{what}: {questions.expected(waiting)}")

    def _only_left(self, *kinds: str) -> bool:
        return all(entry.kind in kinds for entry in self.queue)

    def _nothing_more(self, last: str) -> None:
        while self.queue:
            if self._next().kind != "pass":
                advice = "Delete the `pass`, or move it to the end." if last == "pass" else "Move it up, or delete it."
                raise Illegal(f"`{self.at.kind}` comes after `{last}`, which ends the turn. {advice}")

    def _set_rest_aside(self) -> None:
        self.set_aside += [{entry.kind: entry.value} for entry in self.queue if entry.kind != "pass"]
        self.queue.clear()

    def _opening(self, waiting: Waiting) -> None:
        _, kind, value = self._next()
        match waiting.kind, kind:
            case "bid", "pass":
                auction.drop_out(self.game, self.player)
            case "bid", "bid":
                auction.bid(self.game, self.player, value)
            case "found", "found":
                auction.found_bcr(self.game, self.player, value)
            case "investor", "investor":
                auction.take_investor(self.game, self.player, value)
            case _:
                raise self._unexpected(waiting)
        self.game.played.append(kind if kind == "pass" else {kind: value})
        self._nothing_more(kind)
        flow.settle(self.game)

    def _stock_turn(self, waiting: Waiting) -> None:
        actions: dict[str, Callable[[Game, str, Any], None]] = {
            "sell": stock_round.sell,
            "repay": stock_round.repay,
            "buy": stock_round.buy,
            "found": stock_round.found,
            "d_permit": privates.grant_permit,
        }
        done: list[str] = []
        while self.queue and self.queue[0].kind != "pass" and not (done and self.queue[0].kind in QUESTIONS):
            entry = self._next()
            if entry.kind not in actions:
                raise self._unexpected(waiting)
            if entry.kind != "d_permit" and {"buy", "found"} & set(done):
                raise Illegal(f"`{entry.kind}` is too late: sales and repayment come first, then one `buy` or `found`.")
            actions[entry.kind](self.game, self.player, entry.value)
            self.game.played.append({entry.kind: entry.value})
            done.append(entry.kind)
        passed = self._take_pass()
        stock_round.check_end_of_turn(self.state, self.player)
        stock_round.end_turn(self.game, self.player, acted=bool(set(done) - {"d_permit"}))
        self._answer_after_turn(say_pass=not done)
        self._nothing_after_turn(passed)

    def _take_pass(self) -> bool:
        passed = bool(self.queue) and self.queue[0].kind == "pass"
        self.at = self._next() if passed else _END
        return passed

    def _answer_after_turn(self, say_pass: bool) -> None:
        """A `pass` is written before any answer, which might otherwise be replayed as an order of the turn."""
        played, end = self.game.played, len(self.game.played)
        self._settle_and_answer()
        if say_pass or len(played) > end:
            played.insert(end, "pass")

    def _nothing_after_turn(self, passed: bool) -> None:
        if self.queue and self.queue[0].kind in QUESTIONS and not passed:
            raise Illegal(f"`{self._next().kind}` answers a question that has not been asked. Delete it.")
        self._nothing_more("pass")

    def _operating_turn(self, waiting: Waiting) -> None:
        game, turn = self.game, self.state.current
        is_investor = turn.operator in self.state.investors
        in_advance = [entry for entry in self.queue if is_investor and entry.kind in MERGER]
        merge_answers = self._take_merge_answers() if is_investor else {}
        game.holds_turn, turn.interrupted_by, given = True, None, len(game.played)
        while game.holds_turn and self.queue and not self._at_end_of_turn(begun=len(game.played) > given):
            _, kind, value = self._next()
            if kind not in (operating.INVESTOR_ORDERS if is_investor else operating.COMPANY_ORDERS):
                raise self._unexpected(waiting)
            operating.give(game, kind, value)
            self._settle_and_answer()
            if game.holds_turn and self.state.waiting != waiting:
                game.interrupt("question")
        if game.holds_turn:
            self._end_operating_turn(say_pass=len(game.played) == given)
            self._answer_merger(turn.operator, merge_answers)
        else:
            self.queue.extend(in_advance)
        self._set_rest_aside()

    def _at_end_of_turn(self, begun: bool) -> bool:
        return self.queue[0].kind == "pass" or (begun and self.queue[0].kind in _AFTER_THE_TURN)

    def _end_operating_turn(self, say_pass: bool) -> None:
        turn, passed = self.state.current, self._take_pass()
        operating.end_turn(self.game)
        self._answer_after_turn(say_pass)
        if not turn.interrupted_by:
            self._nothing_after_turn(passed)

    def _settle_and_answer(self) -> None:
        """Go on, through any questions that the next orders answer."""
        flow.settle(self.game)
        while self.queue:
            waiting, (_, kind, value) = self.state.waiting, self.queue[0]
            if waiting and kind in QUESTIONS and waiting[:2] == (self.player, kind):
                self._next()
                questions.answer(self.game, waiting, value)
                flow.settle(self.game)
            elif kind == "discard" and self._discarded_unasked(str(value)):
                self._next()
            else:
                return

    def _discarded_unasked(self, train: str) -> bool:
        discards = (event for event in self.game.events if isinstance(event, TrainDiscarded) and event.train == train)
        answers = sum(kind == "discard" and str(value) == train for kind, value in map(split, self.game.played))
        return sum(self.state.in_charge(event.company) == self.player for event in discards) > answers

    def _question(self, waiting: Waiting) -> None:
        game, turn = self.game, self.state.operating
        if self._next().kind != waiting.kind and (waiting.kind, self.at.kind) != ("claim", "pass"):
            raise self._unexpected(waiting)
        # Orders after the answer belong to the turn that the question broke into, if that is this player's.
        own_turn = turn and turn.interrupted_by == "question" and self.company in (None, turn.operator)
        game.holds_turn = bool(own_turn and self.queue)
        questions.answer(game, waiting, self.at.value)
        self._settle_and_answer()
        now = self.state.waiting
        if now and now.player == self.player and not self._only_left(*_AFTER_THE_TURN):
            goes_on = not self._only_left("pass", *_AFTER_THE_TURN)
            if now.kind == "stock" and waiting.kind == "claim" and goes_on:
                self._stock_turn(now)
            elif now.kind == "operate" and (game.holds_turn or (goes_on and self._names(now, waiting))):
                self._operating_turn(now)
        self._set_rest_aside()
        if game.holds_turn:
            game.holds_turn = False
            flow.settle(game)

    def _names(self, now: Waiting, question: Waiting) -> bool:
        """Whether the company that has just chosen its home is the one on turn."""
        return question.kind == "home" and now.company == (self.company or question.company)

    def _take_merge_answers(self) -> dict[str, Any]:
        answers: dict[str, Any] = {}
        for entry in self.queue:
            if entry.kind in MERGER and answers.setdefault(entry.kind, entry.value) != entry.value:
                self.at = entry
                raise Illegal(f"`{entry.kind}` is given twice, as {answers[entry.kind]} and {entry.value}. Keep one.")
        self.queue = deque(entry for entry in self.queue if entry.kind not in MERGER)
        return answers

    def _answer_merger(self, investor: str | None, answers: dict[str, Any]) -> None:
        for kind in MERGER:
            if kind in answers and self.state.waiting == (waiting := Waiting(self.player, kind, investor)):
                questions.answer(self.game, waiting, answers[kind])
                flow.settle(self.game)
            elif kind in answers and self.state.waiting == Waiting(self.player, "merge_cash", investor):
                self.set_aside.append({kind: answers[kind]})  # it waits behind the unanswered question

    def _merger(self, waiting: Waiting) -> None:
        answers = self._take_merge_answers()
        if waiting.kind not in answers:
            self._next()
            raise self._unexpected(waiting)
        self._nothing_more(waiting.kind)
        self._answer_merger(waiting.company, answers)
