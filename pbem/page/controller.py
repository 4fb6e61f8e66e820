"""Takes a click, and returns what to show. It runs behind `pbem serve`, and in the browser under Pyodide.

The modules that it imports at their top level go into the page, so they use the standard library alone.

It keeps nothing of a visit. The page hands back the `place` of the screen that was clicked on, and a click is the part
that changes:

    orders, message   the turn that is being put together, for the `position` named; and whether it was `sent`
    pick              a choice that is open: a hex, or a route
    turn              the turn that is looked at; None for now
    trial, trying     "what if": the turns played from there, or None outside it; and the orders of the next
    notes, advice     what has just been done, and the computer's suggestion with its reasons
"""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from engine import Illegal, Search, TurnSoFar, begin
from engine.routes.search import counted
from engine.turns import remembering
from engine.words import say
from pbem.page.draft import Draft, Explain, suggestion
from pbem.page.markup import Click
from pbem.page.record import Moment, Record, after
from pbem.page.screen import Place, Screen

_ELSEWHERE: Place = {"pick": {}, "trial": None, "trying": [], "notes": [], "advice": []}
_START: Place = {"orders": [], "message": "", "sent": False, "turn": None} | _ELSEWHERE
_SEARCH = counted(5000)  # some seconds


class Controller:
    def __init__(
        self, record: Record, explain: Explain | None = None, search: Search = _SEARCH, served: bool = False
    ) -> None:
        """With `explain`, it offers the computer's advice. If `served`, turns are played here, and not mailed."""
        self.record, self.explain, self.search, self.served = record, explain, remembering(search), served
        self._moment = lru_cache(2048)(self._find_moment)
        self._begin = lru_cache(8)(self._find_start)

    def click(
        self, place: Place | None = None, click: Click | None = None, reader: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        """`reader` is what the link to the page carried: a player's `key` and `seat`, or the server's `token`.

        The server adds whether it can `redo`.
        """
        before, click = _START | (place or {}), click or {}
        if before.get("position") not in (None, self.record.position):
            before, click = self._after_a_turn(before, click), {"turn": click["turn"]} if "turn" in click else {}
        place = self._moved(before, click)
        if not (moment := self._moment(*_path(place))):
            place |= _ELSEWHERE | {"turn": None, "notes": [say("That turn cannot be shown here. The reports have it.")]}
        screen = Screen(self.record, moment or self.record.now, place, reader or {}, self.served, bool(self.explain))
        if screen.takes_orders:
            start, key = self._begin(*_path(place)), _drafted(place)
            if self.explain and click.get("advise"):
                (place[key], place["advice"]), place["pick"] = suggestion(start, self.explain), {}
            screen.draft = Draft(start, place[key])
            place[key] = screen.draft.orders
        return screen.shown()

    def draft(self, place: Place) -> Draft:
        """Of the turn that is awaited now."""
        return Draft(self._begin(None, ()), place["orders"])

    def _after_a_turn(self, old: Place, click: Click) -> Place:
        """Nothing counts that was chosen in a position that is gone. By mail, that is what becomes of every draft."""
        is_loss = self.served and (old["orders"] or old["message"] or click.keys() - {"turn"})
        note = say("The game has moved on since the last screen, so nothing that you chose there was done.")
        return _START | {"notes": [note] if is_loss else []}

    def _moved(self, old: Place, click: Click) -> Place:
        changes = {key: value for key, value in click.items() if key in _START}
        if "orders" in changes:
            changes = {"pick": {}, "sent": False, _drafted(old): changes.pop("orders")} | changes
        if "turn" in changes or "trial" in changes:
            changes = _ELSEWHERE | changes
        place: Place = old | changes | {"position": self.record.position}
        if place["turn"] is not None:
            place["turn"] = max(0, place["turn"]) if place["turn"] < self.record.now.state.turn else None
        return place

    def _find_moment(self, turn: int | None, trial: tuple[str, ...]) -> Moment | None:
        if not trial:
            return self.record.now if turn is None else self.record.at(turn)
        for length in range(len(trial)):  # from the start, so that a long trial does not recurse deeply
            moment = self._moment(turn, trial[:length])
        if not moment or not moment.state.waiting:
            return None
        document = {"player": moment.state.waiting.player, "orders": json.loads(trial[-1])}
        try:
            return after(moment.state, document, self.record.settings, search=self.search)
        except Illegal:
            return None

    def _find_start(self, turn: int | None, trial: tuple[str, ...]) -> TurnSoFar:
        moment = self._moment(turn, trial)
        assert moment
        return begin(moment.state, self.search, compare=self.search)


def _drafted(place: Place) -> str:
    return "orders" if place["trial"] is None else "trying"


def _path(place: Place) -> tuple[int | None, tuple[str, ...]]:
    return place["turn"], tuple(map(json.dumps, place["trial"] or ()))
