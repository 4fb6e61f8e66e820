"""All players' standing orders."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from engine import Outcome, Search, State
from engine.routes import best_routes
from pbem.standing import giving, showing, telling, watching
from pbem.standing.plan import KEYS, Plan
from pbem.standing.playing import Proxy, Stopped
from pbem.standing.watching import Show

Played = tuple[dict[str, Any], Outcome]


class Notice(NamedTuple):
    """For this player's eyes only."""

    player: str
    text: str


class Book:
    """`data` is JSON, by seat. `give`, `observe` and `next_turn` all change it, so a rehearsal needs a copy."""

    def __init__(self, data: dict[str, Plan] | None = None) -> None:
        self.data = {} if data is None else data

    def give(self, state: State, player: str, standing: Mapping[str, Any] | None, before: State | None = None) -> None:
        """Take a `standing` that passes the schema, or raise Illegal and keep the old orders.

        If the same document had `orders`, they are played and observed first, and `before` is the position that
        they were played on: a `stock` sent with the pass that closes a round is then not carried into the next.
        """
        if standing is None:
            self.clear(player)
            return
        giving.check(before or state, state, player, standing)
        plan = self.data.setdefault(player, {})
        plan.pop("suspended", None)
        giving.enter(plan, before or state, state, standing)
        watching.give_up_lost(plan, player, state)
        watching.expire(plan, state)
        self._drop_empty()

    def observe(self, before: State, document: Mapping[str, Any], outcome: Outcome, show: Show = str) -> list[Notice]:
        """After every turn, automatic ones too. The caretaker's document has `record: {by: caretaker}`."""
        by = document.get("record", {}).get("by")
        if outcome.state.stage == "finished":
            self.data.clear()
        if not by:
            self.data.get(document.get("player", ""), {}).pop("suspended", None)
        notices = []
        for player, plan in self.data.items():
            if "ruling" not in document:
                watching.use_up(plan, player, before, outcome, by_standing=by == "standing")
            watching.expire(plan, outcome.state)
            notices += [Notice(player, text) for text in watching.stop(plan, player, before, outcome, show)]
        self._drop_empty()
        return notices

    def next_turn(
        self, state: State, search: Search = best_routes, show: Show = str
    ) -> tuple[Played | None, list[Notice]]:
        """The awaited player's automatic turn. Its document holds only what was played, with routes written out."""
        plan = self.data.get(state.waiting.player) if state.waiting else None
        if not plan or plan.get("suspended"):
            return None, []
        proxy = Proxy(plan, state, search)
        try:
            outcome = proxy.turn()
        except Stopped as stopped:
            self._drop_empty()
            return None, [Notice(proxy.player, showing.renamed(str(stopped), state.seats, show))]
        return outcome and (proxy.document(outcome.played), outcome), []

    def suspend(self, to: int = -1, undone: Collection[str] = ()) -> list[str]:
        """After an undo, orders sleep until their player sends orders or standing orders. Returns whose do.

        Given the turn that the game goes back `to` and the players whose turns are `undone`, the others' orders
        stay awake, unless they were written for a position that is gone.
        """
        sleepers = [player for player, plan in self.data.items() if player in undone or plan.get("given", to + 1) > to]
        for player, plan in self.data.items():
            plan.pop("turn_asked", None)
            if player in sleepers:
                plan.pop("rest", None)
                plan.pop("lot_asked", None)
                plan["suspended"] = True
        self._drop_empty()
        return [player for player in sleepers if player in self.data]

    def clear(self, player: str) -> None:
        self.data.pop(player, None)

    def in_words(self, state: State, player: str) -> list[str]:
        """The player's own orders, a line each, with the round that each is for; no lines if there are none."""
        return telling.in_words(self.data.get(player, {}), state)

    def displaced(self, player: str, standing: Mapping[str, Any]) -> list[str]:
        """A warning for each operator whose earlier steps these orders would drop."""
        return list(telling.displaced(self.data.get(player, {}), standing))

    def obstacles(self, state: State, player: str, search: Search = best_routes, show: Show = str) -> list[str]:
        """A warning for each `next` of the player's that could not be played as things stand."""
        found = telling.obstacles(self.data.get(player, {}), state, player, search)
        return [showing.renamed(text, state.seats, show) for text in found]

    def shown(self, player: str) -> list[str]:
        """The player's own orders as YAML, from `standing:` on; no lines if there are none."""
        return showing.in_force(self.data.get(player, {}))

    def suggestions(self, state: State, player: str) -> list[str]:
        """Likely orders as YAML, from `standing:` on; no lines if there is nothing to add."""
        return showing.likely(self.data.get(player, {}), state, player)

    def _drop_empty(self) -> None:
        for player, plan in list(self.data.items()):
            if not plan.keys() & {*KEYS, "rest"}:
                del self.data[player]
            elif plan.keys() == {"always", "given"}:  # nothing that was written for a position
                del plan["given"]
