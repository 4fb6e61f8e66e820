"""All players' standing orders."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from engine import Outcome, Search, State
from engine.routes import best_routes
from engine.words import with_values
from pbem import menu
from pbem.standing import checks, news, stored, telling
from pbem.standing.giving import Giving
from pbem.standing.instruction import STOPPED, Change, Notice, Proxy, Show
from pbem.standing.plan import Plan
from pbem.standing.stock import StockOrders

Played = tuple[dict[str, Any], Outcome]


class Book:
    """`give`, `observe` and `next_turn` all change it, so a rehearsal needs a copy."""

    def __init__(self, data: Mapping[str, Any] | None = None) -> None:
        self._plans = {player: stored.from_json(plan) for player, plan in (data or {}).items()}

    @property
    def data(self) -> dict[str, Any]:
        """As JSON, by seat."""
        return {player: stored.to_json(plan) for player, plan in self._plans.items() if plan}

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
        said = dict.fromkeys(telling.remarks(self._plan(player), state, player))
        return [_renamed(text, state.seats, show) for text in said]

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
