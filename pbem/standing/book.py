"""All players' standing orders, and how they are stored."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from engine import Outcome, Search, State
from engine.routes import best_routes
from engine.words import with_values
from pbem import menu
from pbem.standing import checks, news, telling
from pbem.standing.giving import Giving
from pbem.standing.instruction import ASLEEP, STOPPED, Change, Instruction, Notice, Proxy, Show
from pbem.standing.opening import Bids, InvestorChoice
from pbem.standing.operating import NextTurn, Rest, Routine
from pbem.standing.plan import Earlier, Plan
from pbem.standing.stock import StockOrders

Played = tuple[dict[str, Any], Outcome]
_KINDS = {kind.key: kind for kind in (Bids, InvestorChoice, StockOrders, Rest, NextTurn, Routine)}


class Book:
    """`give`, `observe` and `next_turn` all change it, so a rehearsal needs a copy."""

    def __init__(self, data: Mapping[str, Any] | None = None) -> None:
        self._plans = {player: _plan_from_json(plan) for player, plan in (data or {}).items()}

    @property
    def data(self) -> dict[str, Any]:
        """As JSON, by seat."""
        return {player: _plan_to_json(plan) for player, plan in self._plans.items() if plan}

    def _plan(self, player: str) -> Plan:
        return self._plans.setdefault(player, Plan())

    def give(self, state: State, player: str, standing: Mapping[str, Any] | None, before: State | None = None) -> None:
        """Take a `standing` that passes the schema, or raise Illegal and keep the old orders.

        If the same document had `orders`, they are played and observed first, and `before` is the position that
        they were played on: a `stock` sent with the pass that closes a round is then not carried into the next.
        """
        if standing is None:
            self.clear(player)
            return
        checks.check(before or state, state, player, standing)
        Giving(self._plan(player), player, before or state, state, standing).enter()

    def hold_to(self, player: str, prices: Mapping[str, int]) -> None:
        """The player has last seen these prices, which have since fallen."""
        plan = self._plan(player)
        if isinstance(orders := plan.instructions.get(("stock", "")), StockOrders):
            plan.put(orders.having_seen(prices))

    def clear(self, player: str) -> None:
        self._plans.pop(player, None)

    def observe(self, before: State, document: Mapping[str, Any], outcome: Outcome, show: Show = str) -> list[Notice]:
        """After every turn and ruling. One that is played in a player's place has `record: {by: ...}`."""
        player, by = document.get("player", ""), document.get("record", {}).get("by", "")
        if player and not by:
            self._plan(player).hear()
        return [
            notice
            for owner, plan in self._plans.items()
            for notice in plan.observe(Change(owner, before, outcome, player, by), show)
        ]

    def news_for(self, before: State, player: str, outcome: Outcome, show: Show = str) -> list[str]:
        """What in that turn would stop the player's orders. Nothing changes."""
        plan, change = self._plan(player), Change(player, before, outcome, "", "")
        found = (text for one in plan if not one.halt for text in news.concerning(one, change, show))
        return [] if plan.always else list(dict.fromkeys(found))

    def next_turn(
        self, state: State, search: Search = best_routes, show: Show = str
    ) -> tuple[Played | None, list[Notice]]:
        """The awaited player's automatic turn. Its document holds only what was played, with routes written out."""
        if not state.waiting:
            return None, []
        plan = self._plan(state.waiting.player)
        proxy = Proxy(state, search, plan.always)
        if isinstance(outcome := plan.play(proxy), Notice):
            return None, [outcome._replace(why=_renamed(outcome.why, state.seats, show))]
        return outcome and (proxy.document(outcome.played), outcome), []

    def go_back(self, to: int, halted: Collection[str]) -> None:
        """Put back what the turns after `to` stopped or used up. Orders given since halt, and all of these players'."""
        for player, plan in self._plans.items():
            plan.rewind(to)
            plan.halt_since(-1 if player in halted else to)

    def suspend(self) -> None:
        """Halt all orders, for a game that has moved without this book."""
        for plan in self._plans.values():
            plan.past.clear()
            plan.halt_since(-1)

    def in_force(self, state: State, player: str) -> dict[str, Any]:
        """The `standing` that would give the player's orders again."""
        plan = self._plan(player)
        standing = telling.as_given([one for one in plan if one.halt != STOPPED], state)
        return standing | {"always": True} if plan.always else standing

    def in_words(self, state: State, player: str) -> list[str]:
        """The player's own orders, in lines that they can send back; none if there are none."""
        return menu.standing_words(self.in_force(state, player))

    def stopped(self, state: State, player: str) -> dict[str, Any]:
        """What `carry on` would put back."""
        return telling.as_given(self._plan(player).last_stopped(), state)

    def why_stopped(self, state: State, player: str, show: Show = str) -> list[str]:
        reasons = dict.fromkeys(one.why for one in self._plan(player).last_stopped() if one.why)
        return [_renamed(why, state.seats, show) for why in reasons]

    def have_just_stopped(self, player: str) -> bool:
        """Whether the player has sent no orders since."""
        plan = self._plan(player)
        return any(one.batch == plan.heard for one in plan.last_stopped())

    def remarks(self, state: State, player: str, show: Show = str) -> list[str]:
        return [_renamed(text, state.seats, show) for text in telling.remarks(self._plan(player), state, player)]

    def displaced(self, player: str, standing: Mapping[str, Any]) -> list[str]:
        """A warning for each earlier step that these orders would drop."""
        return list(telling.displaced(self._plan(player), standing))

    def obstacles(self, state: State, player: str, search: Search = best_routes, show: Show = str) -> list[str]:
        """A warning for each turn for later that could not be played as things stand."""
        found = telling.obstacles(self._plan(player), state, player, search)
        return [_renamed(text, state.seats, show) for text in found]


def _renamed(text: str, seats: Sequence[str], show: Show) -> str:
    """The engine's refusals name seats, and a seat may have been handed over."""
    return with_values(text, lambda value: show(value) if value in seats else value)


def _plan_to_json(plan: Plan) -> dict[str, Any]:
    past = [[turn, list(name), one and _to_json(one)] for turn, name, one in plan.past]
    return {"instructions": [*map(_to_json, plan)], "always": plan.always, "heard": plan.heard, "past": past}


def _to_json(instruction: Instruction) -> dict[str, Any]:
    return {instruction.key: vars(instruction)}


def _plan_from_json(data: Mapping[str, Any]) -> Plan:
    if "instructions" not in data:
        return _from_keys(data)
    instructions = {one.name: one for one in map(_from_json, data["instructions"])}
    past = [Earlier(turn, tuple(name), one and _from_json(one)) for turn, name, one in data["past"]]
    return Plan(instructions, data["always"], data["heard"], past)


def _from_json(data: Mapping[str, Any]) -> Instruction:
    [(key, fields)] = data.items()
    return _KINDS[key](**fields)


def _from_keys(data: Mapping[str, Any]) -> Plan:
    """The earlier form: the keys of `standing`, with notes beside them."""
    plan = Plan({one.name: one for one in _instructions(data)}, bool(data.get("always")))
    # `turn_asked` kept `operate` out of a turn that `next` had failed in. Sleep does too, until that turn is sent.
    if data.get("suspended") or "turn_asked" in data:
        plan.instructions = {one.name: replace(one, halt=one.halt or ASLEEP) for one in plan}
    return plan


def _instructions(data: Mapping[str, Any]) -> Iterator[Instruction]:
    given, lot = data.get("given", 0), data.get("lot_asked", "")
    if "bid" in data:
        yield Bids(data["bid"], "", given, STOPPED if lot else "", 0, offer_seen=data.get("offer_seen"), lot_asked=lot)
    if "investor" in data:
        yield InvestorChoice(data["investor"], given=given)
    if "stock" in data:
        yield StockOrders(data["stock"], given=given, round=data["stock_round"])
    for name, orders in data.get("rest", {}).items():
        yield Rest(orders, name, given)
    for name, turns in data.get("next", {}).items():
        yield NextTurn(turns, name, given, in_words=name in data.get("next_in_words", ()))
    for name, orders in data.get("operate", {}).items():
        yield Routine(orders, name, given, round=data.get("operate_since", 0))
