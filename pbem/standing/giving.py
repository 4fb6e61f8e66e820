"""Putting checked standing orders in the place of a player's old ones."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any

from engine import Order, State, split
from engine.tables import INVESTORS
from pbem.standing.opening import Bids, InvestorChoice, offer_in
from pbem.standing.operating import NextTurn, Rest, Routine, run_by
from pbem.standing.plan import Plan
from pbem.standing.stock import StockOrders, round_ahead, sale_terms


class Giving:
    """`seen` is the position that the player wrote for, and `state` the one after their orders."""

    def __init__(self, plan: Plan, player: str, seen: State, state: State, standing: Mapping[str, Any]) -> None:
        self.plan, self.player, self.seen, self.state = plan, player, seen, state
        self.standing = deepcopy(dict(standing))
        self.in_words = bool(standing.get("in_words"))  # words name a lot or an operator, and leave the others be

    def enter(self) -> None:
        plan, standing = self.plan, self.standing
        plan.hear()
        routine = self._routine_in_force()
        if standing.get("carry_on"):
            plan.carry_on()
        if "always" in standing:
            plan.always = bool(standing["always"])
        for key, make in (("bid", self._bids), ("investor", self._investors), ("stock", self._stock)):
            if standing.get(key):
                plan.put(make(standing[key]))
            elif key in standing:
                plan.cancel(key)
        self._enter_operators()
        if self._routine_in_force() is not routine:
            self._adopt_turn()
        plan.tidy(self.player, self.state)

    def _bids(self, limits: dict[str, Any]) -> Bids:
        old = self.plan.instructions.get(("bid", ""))
        kept = old.value if self.in_words and isinstance(old, Bids) and (old.lot_asked or not old.halt) else {}
        return Bids(kept | limits, given=self.state.turn, offer_seen=offer_in(self.seen))

    def _investors(self, names: list[str]) -> InvestorChoice:
        return InvestorChoice(names, given=self.state.turn)

    def _stock(self, entries: list[Any]) -> StockOrders:
        old, state = self.plan.instructions.get(("stock", "")), self.state
        if not (self.standing.get("append") and isinstance(old, StockOrders)):
            old = StockOrders([], round=round_ahead(self.seen))
        entries = sorted([*old.value, *entries], key=lambda entry: entry == "pass")
        return replace(old, value=entries, given=state.turn, seen=sale_terms(entries, state, self.player) | old.seen)

    def _enter_operators(self) -> None:
        self._make_room("operate")
        self._make_room("next")
        routines = self.standing.get("operate") or {}
        if "operate_all" in self.standing:
            routines = dict.fromkeys(run_by(self.state, self.player), self.standing["operate_all"]) | routines
        for name, orders in routines.items():
            self._enter_routine(name, orders)
        for name, turns in (self.standing.get("next") or {}).items():
            self.plan.cancel("rest", name)
            self.plan.cancel("next", name)
            if turns:
                tidied = [_tidy(name, orders) for orders in turns]
                self.plan.put(NextTurn(tidied, name, self.state.turn, in_words=self.in_words))

    def _make_room(self, key: str) -> None:
        """In YAML a key replaces its whole earlier value, unless it only cancels some operators."""
        turns = self.standing.get(key)
        replaces = not turns or (not self.in_words and any(one is not None for one in turns.values()))
        if key in self.standing and replaces:
            self.plan.cancel(key)
            self.plan.cancel("rest")

    def _enter_routine(self, name: str, orders: Sequence[Order] | None) -> None:
        plan = self.plan
        plan.cancel("rest", name)
        plan.cancel("operate", name)
        if orders is not None:
            plan.put(Routine(_tidy(name, orders), name, self.state.turn, round=self.state.operating_rounds))
            if (first := plan.instructions.get(("next", name))) and first.halt:
                plan.cancel("next", name)  # it would keep these out of the turn

    def _routine_in_force(self) -> Routine | None:
        """Of the operator on turn."""
        turn = self.state.operating
        routine = self.plan.instructions.get(("operate", turn.operator)) if turn else None
        return routine if isinstance(routine, Routine) and not routine.halt else None

    def _adopt_turn(self) -> None:
        """`operate`, sent in answer to a resumed turn, is meant to finish it."""
        state, routine = self.state, self._routine_in_force()
        asked = self.seen.turn == state.turn and state.waiting and state.waiting.kind == "operate"
        resumed = asked and state.current.interrupted_by
        if resumed and routine and ("rest", routine.operator) not in self.plan.instructions:
            self.plan.put(Rest(routine.to_finish(state.current), routine.operator, state.turn))


def _tidy(operator: str, orders: Sequence[Order]) -> list[Order]:
    """An investor keeps its revenue, whatever a line copied from a company's orders says."""
    return [order for order in orders if not (operator in INVESTORS and split(order)[0] == "dividend")] or ["pass"]
