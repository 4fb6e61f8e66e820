"""One player's standing orders, and what each turn has done to them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from engine import Outcome, State
from engine.words import listed, say
from pbem.standing import news
from pbem.standing.instruction import ASLEEP, STOPPED, Change, Instruction, Notice, Proxy, Show, Stopped
from pbem.standing.operating import NextTurn, Rest, in_charge

# Of the instructions that cover a turn, the first of these plays it.
KEYS = ("bid", "investor", "stock", "rest", "next", "operate")
Name = tuple[str, str]


class Earlier(NamedTuple):
    """How an instruction stood before this turn changed it."""

    turn: int
    name: Name
    instruction: Instruction | None


@dataclass
class Plan:
    instructions: dict[Name, Instruction] = field(default_factory=dict)
    always: bool = False
    heard: int = 0  # how often the player has sent orders
    past: list[Earlier] = field(default_factory=list)  # for an undo

    def __iter__(self) -> Iterator[Instruction]:
        return iter(sorted(self.instructions.values(), key=lambda one: (KEYS.index(one.key), one.operator)))

    def __bool__(self) -> bool:
        return bool(self.instructions or self.always or self.past)

    def put(self, instruction: Instruction) -> None:
        self.cancel(*instruction.name)
        self.instructions[instruction.name] = instruction

    def cancel(self, key: str, operator: str | None = None) -> None:
        """The whole key, or one operator's part of it. It is the player's word, so no undo goes back on it."""

        def stays(name: Name) -> bool:
            return name[0] != key or operator not in (None, name[1])

        self.instructions = {name: one for name, one in self.instructions.items() if stays(name)}
        self.past = [earlier for earlier in self.past if stays(earlier.name)]

    def hear(self) -> None:
        """The player has sent orders, or standing orders."""
        self.heard += 1
        self.instructions |= {one.name: replace(one, halt="") for one in self if one.halt == ASLEEP}

    def last_stopped(self) -> list[Instruction]:
        """Those that are back in force still count, so that a second `carry on` does not reach further back."""
        last = max((one.batch for one in self), default=0)
        return [one for one in self if one.halt == STOPPED and one.batch == last]

    def carry_on(self) -> None:
        self.instructions |= {one.name: replace(one, halt="") for one in self.last_stopped()}

    def play(self, proxy: Proxy) -> Outcome | Notice | None:
        """The turn, or why the instruction for it has stopped. None if none in force covers it."""
        due, turn = next((one for one in self if one.covers(proxy)), None), proxy.state.turn
        if due is None or due.halt:
            return None
        try:
            outcome = due.play(proxy)
        except Stopped as stopped:
            self._stop(turn, due.name, stopped)
            return Notice(proxy.waiting.player, _heading([due.name]), stopped.text)
        if isinstance(due, NextTurn | Rest):
            self._change(turn + 1, due.name, None)
        rest = Rest(outcome.set_aside, due.operator, due.given)
        if proxy.waiting.kind == "operate" and not rest.is_over(outcome.state):
            self._change(turn + 1, rest.name, rest)
        # Orders that an interruption left unplayed are still secret, so the report must not list them.
        return outcome._replace(set_aside=[])

    def observe(self, change: Change, show: Show) -> list[Notice]:
        state, owner = change.outcome.state, change.owner
        for one in self:
            self._change(state.turn, one.name, one.after(change))
        lost = [one for one in self if one.halt != STOPPED and _is_lost(one, owner, state)]
        reasons: dict[Name, str] = {
            one.name: say("{player} now runs it.", player=show(state.in_charge(one.operator))) for one in lost
        }
        self.tidy(owner, state)
        for one in self:
            if why := self._stop_for_news(one, change, show):
                reasons[one.name] = why
        names = {why: [name for name in reasons if reasons[name] == why] for why in reasons.values()}
        return [Notice(owner, _heading(names[why]), why) for why in names]

    def tidy(self, player: str, state: State) -> None:
        """Drop whatever can never apply again."""
        for one in self:
            if not state.waiting or one.is_over(state) or _is_lost(one, player, state):
                self._change(state.turn, one.name, None)

    def _stop_for_news(self, one: Instruction, change: Change, show: Show) -> str:
        """Returns why, if the player is to be told."""
        state, reasons = change.outcome.state, list(dict.fromkeys(news.concerning(one, change, show)))
        if self.always or one.halt == STOPPED or not reasons:
            return ""
        if isinstance(one, Rest) and not one.value:
            self._change(state.turn, one.name, None)
            return ""
        stopped = one.stopped_by(reasons, state, change.owner)
        self._stop(state.turn, one.name, stopped)
        return stopped.text

    def _stop(self, turn: int, name: Name, stopped: Stopped) -> None:
        told = stopped.told
        self._change(turn, name, told and replace(told, halt=STOPPED, batch=self.heard, why=stopped.text))

    def _change(self, turn: int, name: Name, new: Instruction | None) -> None:
        if new != (old := self.instructions.get(name)):
            self.past.append(Earlier(turn, name, old))
            self._set(name, new)

    def _set(self, name: Name, instruction: Instruction | None) -> None:
        if instruction:
            self.instructions[name] = instruction
        else:
            self.instructions.pop(name, None)

    def rewind(self, to: int) -> None:
        """Undo what the turns after that one did."""
        for earlier in reversed(self.past):
            if earlier.turn > to:
                self._set(earlier.name, earlier.instruction)
        self.past = [earlier for earlier in self.past if earlier.turn <= to]

    def halt_since(self, turn: int) -> None:
        """What was given after that turn. Stock orders do not wake by themselves: they may be what was taken back."""
        for one in (one for one in self if one.given > turn and not one.halt):
            halted = replace(one, halt=STOPPED, batch=self.heard, why="")
            self._set(one.name, halted if one.key == "stock" else replace(one, halt=ASLEEP))


def _is_lost(instruction: Instruction, player: str, state: State) -> bool:
    return in_charge(state, instruction.operator) not in (None, player)


def _heading(names: Sequence[Name]) -> str:
    if all(operator for _, operator in names):
        operators = listed(sorted({operator for _, operator in names}), "and")
        return say("Your standing orders for {operators} have stopped", operators=operators)
    if names == [("stock", "")]:
        return say("Your standing stock orders have stopped")
    return say("Your standing orders have stopped")
