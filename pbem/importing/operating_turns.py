"""The turn of a company or an investor. The site does not mark its end, and leaves out every step with no choice."""

from itertools import islice, takewhile
from typing import Any

from engine import State, begin, income, layout, operating, phases, questions, track, trains
from engine.refusal import allows
from engine.routes import has_route
from engine.state import Company, Turn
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
        self.replay, self.waiting, self.so_far = replay, replay.waiting, begin(replay.state)
        self.name = self.turn.operator

    @property
    def state(self) -> State:
        return self.so_far.state

    @property
    def turn(self) -> Turn:
        return self.state.current

    @property
    def company(self) -> Company | None:
        return self.state.companies.get(self.name)

    def translate(self, to_the_end: bool = False) -> None:
        """With `to_the_end` the game is known to be over, so a log that has run out ends the turn."""
        replay, closed = self.replay, False
        while not closed and (move := replay.peek(self.state)) and self._belongs(move):
            self._use_permit()
            if move.kind == "pass":
                closed = self._pass(move)
            else:
                self._play(move)
            if self.so_far.over or self.state.waiting != self.waiting:
                replay.commit(self.so_far.orders)
                return
        if not closed:
            self._check_over(move, to_the_end)
            # A permit for a sister company that moves next was given in her turn.
            target = replay.permit.value if replay.permit else None
            if target == self.name or (move and move.operator != target):
                self._use_permit()
        self._end()

    def _use_permit(self) -> None:
        if permit := self.replay.take_permit(self.waiting.player):
            self._give(permit, "d_permit", permit.value)

    def _open_step(self) -> str | None:
        """The first step at which there is still something to decide."""
        state, turn, name = self.state, self.turn, self.name
        passed = {step for step in ("track", "token") if self._key(step) in self.replay.done}
        if turn.step == "track" and "track" not in passed and allows(track.Survey(state).check_builder):
            return "track"
        if "token" not in passed and self.so_far.moves("token"):
            return "token"
        if can_run(state):
            return "run"
        if not self.company:
            return None
        if turn.step == "dividend" and self._key("run") in self.replay.done:
            return "dividend"
        if trains.needs_train(state, name):
            return "trains"
        return "trains" if self._key("trains") not in self.replay.done and self._may_buy() else None

    def _may_buy(self) -> bool:
        """Where only the rules keep a sister's train from changing hands, the site still asks."""
        state, company = self.state, self.state.companies[self.name]
        sisters = (other for other in state.companies.values() if other.director == company.director)
        tempted = company.cash and any(other.trains for other in sisters if other is not company)
        return bool((tempted and phases.has_room(state, self.name)) or self.so_far.moves("buy_train"))

    def _key(self, step: str) -> tuple[int, str, str]:
        return self.state.operating_rounds, self.name, step

    def _belongs(self, move: Move) -> bool:
        if move.kind == "rocket":
            return self._takes_rocket()
        if move.kind == "sell":
            is_directors = bool(self.company) and move.player == self.waiting.player
            return is_directors and trains.needs_train(self.state, self.name)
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

    def _pass(self, move: Move) -> bool:
        """Returns whether it surely ends the turn: the site also asks at steps where there is nothing to do."""
        self.replay.take(move)
        step = self._open_step()
        if step in ("track", "token", "trains"):
            self.replay.done.add(self._key(step))
        return self.turn.step == "trains" or not (self.company or step)

    def _play(self, move: Move) -> None:
        value = self.replay.take(move)
        self.replay.done.discard(self._key("trains"))
        match move.kind:
            case "run":
                self._run(move)
                return
            case "dividend":
                self._run_nothing(move)
            case "sell":
                self._earn_nothing(move)
            case "buy_train":
                self._earn_nothing(move)
                value = self._purchase(move, *value)
            case "rocket":
                if self._run_was_skipped():
                    self._earn_nothing(move, explicitly=True)
                value = self.name
                answers.note_rocket(self.replay, self.state, self.name)
        self._give(move, move.kind, value)

    def _give(self, move: Move, kind: str, value: Any) -> None:
        if not self.company and kind not in operating.INVESTOR_ORDERS:
            raise forbidden(move, "An investor only lays track and runs.")
        with blaming(move):
            self.so_far = self.so_far.then({kind: value})
        self._answer(questions.QUESTIONS[1:])

    def _answer(self, kinds: tuple[str, ...]) -> None:
        """Go on, through the questions that this player answered at once."""
        while (asked := self.state.waiting) and asked.player == self.waiting.player and asked.kind in kinds:
            move = self.replay.peek(self.state)
            if not move or not answers.answers(move, asked):
                return
            if asked.kind in questions.MERGER and asked.company != self.name:
                return
            self.so_far = answers.answered(self.replay, self.so_far, move)

    def _run(self, move: Move) -> None:
        with blaming(move):
            self._give(move, "run", routes.run_order(self.state, move.value))
        if move.value:
            self.replay.done.add(self._key("run"))
        revenues = [route.revenue for route in move.value]
        ours = self.turn.income - income.share_bonus(self.state, self.name)
        if all(type(revenue) is int for revenue in revenues) and sum(revenues) != ours:
            self.replay.notes.append(
                f"At action {move.id}, {self.name}'s routes earn ¥{ours} by our rules; the site paid ¥{sum(revenues)}."
            )

    def _run_was_skipped(self) -> bool:
        """Whether the site had come to buying trains when the Rocket was taken. Only what follows can tell."""
        operated = (move for move in self.replay.queue if move.operator and move.kind != "discard")
        later = [move.kind for move in islice(takewhile(lambda move: move.operator == self.name, operated), 2)]
        may_be_last = later in ([], ["pass"]) or later[0] == "buy_train"
        return may_be_last and self._open_step() in ("trains", None)

    def _run_nothing(self, move: Move, explicitly: bool = False) -> None:
        if can_run(self.state):
            self.replay.notes.append(f"Near action {move.id}, {self.name} has a route, but the site let it run none.")
        if operating.is_open(self.turn, "run") and (explicitly or income.trains_of(self.state, self.name)):
            self._give(move, "run", [])

    def _earn_nothing(self, move: Move, explicitly: bool = False) -> None:
        """Our defaults are the best run and to pay; a step that the site skipped is the opposite."""
        self._run_nothing(move, explicitly)
        if not self.company or self.turn.step != "dividend":
            return
        if self._key("run") in self.replay.done:
            raise forbidden(move, f"{self.name} has yet to pay or withhold its income.")
        if self.turn.income:
            self.replay.notes.append(
                f"Near action {move.id}, {self.name} runs no route. By our rules it still earns its share bonus, "
                f"which the site does not pay: ¥{self.turn.income} goes to its treasury."
            )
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
        if following and (step == "dividend" or (can_run(self.state) and not self.replay.taken)):
            raise self.replay.out_of_turn(following)

    def _end(self) -> None:
        replay = self.replay
        self._earn_nothing(replay.near())
        if not self.company:
            self.so_far = self.so_far.then("pass")
            self._answer(questions.MERGER)
        replay.commit(self.so_far.orders)
