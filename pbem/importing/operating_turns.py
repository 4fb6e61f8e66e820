"""The turn of a company or an investor. The site does not mark its end, and leaves out every step with no choice."""

from typing import Any

from engine import State, flow, income, layout, operating, phases, questions, tokens, track, trains
from engine.game import Order
from engine.refusal import allows
from engine.routes import has_route
from engine.tables import TRAINS
from pbem.importing import answers, routes
from pbem.importing.actions import Move, Train
from pbem.importing.replay import OutOfMoves, Replay, blaming, forbidden


def can_run(state: State) -> bool:
    turn = state.current
    ready = operating.is_open(turn, "run") and income.trains_of(state, turn.operator)
    return bool(ready) and has_route(layout.railway(state, turn.operator))


class OperatingTurn:
    """One document: the turn up to its end, or to the next interruption."""

    def __init__(self, replay: Replay) -> None:
        self.replay, self.waiting, self.game = replay, replay.waiting, replay.scratch()
        self.state, self.turn = self.game.state, self.game.state.current
        self.name = self.turn.operator
        self.company = self.state.companies.get(self.name)
        self.turn.interrupted_by = None
        self.orders: list[Order] = []

    def translate(self, to_the_end: bool = False) -> None:
        """With `to_the_end` the game is known to be over, so a log that has run out ends the turn."""
        replay, closed = self.replay, False
        while not closed and (move := replay.peek(self.state)) and self._belongs(move):
            if self.company and (permit := replay.take_permit(self.waiting.player)):
                self._give(permit, "d_permit", permit.value)
            closed = self._play(move)
            if not self.game.holds_turn or self.state.waiting != self.waiting:
                replay.commit(self.orders)
                return
        if not closed:
            self._check_over(move, to_the_end)
        self._end()

    def _open_step(self) -> str | None:
        """The first step at which there is still something to decide."""
        state, turn, name = self.state, self.turn, self.name
        passed = {step for step in ("track", "token") if self._key(step) in self.replay.passed}
        if turn.step == "track" and "track" not in passed and allows(track.Survey(state).check_builder):
            return "track"
        if self.company and operating.is_open(turn, "token") and "token" not in passed and tokens.sites(state, name):
            return "token"
        if can_run(state):
            return "run"
        if not self.company:
            return None
        if turn.step == "dividend" and turn.income:
            return "dividend"
        if trains.needs_train(state, name):
            return "trains"
        return "trains" if self._key("trains") not in self.replay.passed and self._may_buy() else None

    def _may_buy(self) -> bool:
        """Where only the rules keep a sister's train from changing hands, the site still asks."""
        state, company = self.state, self.state.companies[self.name]
        sisters = (other for other in state.companies.values() if other.director == company.director)
        tempted = company.cash and any(other.trains for other in sisters if other is not company)
        return bool(trains.purchases(state) or (tempted and phases.has_room(state, self.name)))

    def _key(self, step: str) -> tuple[int, str, str]:
        return self.state.operating_rounds, self.name, step

    def _belongs(self, move: Move) -> bool:
        if move.kind == "rocket":
            return self._takes_rocket()
        if move.kind == "sell":
            return (
                bool(self.company) and move.player == self.waiting.player and trains.needs_train(self.state, self.name)
            )
        if move.operator != self.name:
            return False
        # An earlier step is the start of its next turn: the site skipped everyone in between.
        step = operating.STEP_OF.get(move.kind)
        return operating.is_open(self.turn, step) if step else move.kind == "pass"

    def _takes_rocket(self) -> bool:
        """The action does not name the company, and the owner's next one may be meant."""
        state, player = self.state, self.waiting.player
        if not self.company or state.owner_of("P7") != player or not phases.has_room(state, self.name):
            return False
        following = next((move for move in self.replay.queue if move.operator and move.kind != "discard"), None)
        sisters = [name for name in operating.operators(state) if name != self.name and name in state.companies]
        if not any(state.in_charge(name) == player for name in sisters):
            return True
        return bool(self._open_step() or (following and self._belongs(following)))

    def _play(self, move: Move) -> bool:
        """Returns whether the move surely ends the turn."""
        if move.kind == "pass":
            self.replay.take(move)
            step = self._open_step()
            self.replay.passed.add(self._key(step or "trains"))
            return self.turn.step == "trains" or not (self.company or step)
        value = self.replay.take(move)
        if move.kind in ("buy_train", "sell") or (move.kind == "rocket" and self._run_was_skipped()):
            self._earn_nothing(move, explicitly=move.kind == "rocket")
        if move.kind == "dividend":
            self._run_nothing(move)
        if move.kind == "run":
            self._run(move)
        elif move.kind == "rocket":
            answers.note_rocket(self.replay, self.state, self.name)
            self._give(move, "rocket", self.name)
        else:
            self._give(move, move.kind, self._purchase(move, *value) if move.kind == "buy_train" else value)
        return False

    def _give(self, move: Move, kind: str, value: Any) -> None:
        if not self.company and kind not in operating.INVESTOR_ORDERS:
            raise forbidden(move, "An investor only lays track and runs.")
        with blaming(move):
            operating.give(self.game, kind, value)
        self.orders.append({kind: value})
        self._answer(questions.QUESTIONS[1:])

    def _answer(self, kinds: tuple[str, ...]) -> None:
        """Go on, through the questions that this player answered at once."""
        flow.settle(self.game)
        while (asked := self.state.waiting) and asked.player == self.waiting.player and asked.kind in kinds:
            move = self.replay.peek(self.state)
            if not move or not answers.answers(move, asked):
                return
            if asked.kind in questions.MERGER and asked.company != self.name:
                return
            self.orders.append(answers.answer(self.replay, self.game, move))
            flow.settle(self.game)

    def _run(self, move: Move) -> None:
        with blaming(move):
            self._give(move, "run", routes.run_order(self.state, move.value))
        revenues = [route.revenue for route in move.value]
        ours = self.turn.income - income.share_bonus(self.state, self.name)
        if all(type(revenue) is int for revenue in revenues) and sum(revenues) != ours:
            self.replay.notes.append(
                f"At action {move.id}, {self.name}'s routes earn ¥{ours} by our rules; the site paid ¥{sum(revenues)}."
            )

    def _run_was_skipped(self) -> bool:
        """For the Rocket: the log shows no building or running after it in this turn."""
        for move in self.replay.queue:
            if move.operator == self.name and move.kind != "pass":
                return move.kind not in ("lay", "token", "run", "dividend") and not self._is_early()
            if move.operator not in (None, self.name) and move.kind in ("pass", "lay", "run", "buy_train"):
                break
        return not self._is_early()

    def _is_early(self) -> bool:
        return self._open_step() in ("track", "token", "run", "dividend")

    def _run_nothing(self, move: Move, explicitly: bool = False) -> None:
        if operating.is_open(self.turn, "run") and (explicitly or income.trains_of(self.state, self.name)):
            self._give(move, "run", [])
            if self.turn.income:
                self.replay.notes.append(
                    f"Near action {move.id}, {self.name} has no route. By our rules it still earns its share bonus, "
                    f"¥{self.turn.income}, which the site does not pay."
                )

    def _earn_nothing(self, move: Move, explicitly: bool = False) -> None:
        """Our defaults are the best run and to pay; a step that the site skipped is the opposite."""
        self._run_nothing(move, explicitly)
        if self.company and self.turn.step == "dividend":
            self._give(move, "dividend", "withhold")

    def _purchase(self, move: Move, train: Train, price: int) -> Any:
        owners, cost = self.replay.owners, TRAINS[train.type].price
        seller = owners.get(train.copy)
        owners[train.copy] = self.name
        if seller:
            return {"train": train.type, "from": seller, "price": price}
        if price != cost:
            raise forbidden(move, f"The bank sells a {train.type}-train for ¥{cost}, and the site took ¥{price}.")
        return train.type

    def _check_over(self, following: Move | None, to_the_end: bool) -> None:
        step = self._open_step()
        if following is None and step and (not to_the_end or can_run(self.state)):
            raise OutOfMoves
        if following and (can_run(self.state) or step == "dividend"):
            raise self.replay.out_of_turn(following)

    def _end(self) -> None:
        replay = self.replay
        near = replay.taken[-1] if replay.taken else replay.queue[0] if replay.queue else replay.last
        assert near
        self._earn_nothing(near)
        if not self.company:
            operating.end_turn(self.game)
            self._answer(questions.MERGER)
        replay.commit(self.orders or ["pass"])
