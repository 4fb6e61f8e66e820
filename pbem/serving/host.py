"""A game folder behind the controller: screens from it, and turns into it."""

import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from pbem import computer
from pbem.errors import Fault, Refused
from pbem.folder import game_file, saves
from pbem.folder.lock import locked
from pbem.folder.store import Store
from pbem.index import page
from pbem.index.controller import Controller
from pbem.notation import Sheet, validation
from pbem.referee import starting, submitting
from pbem.referee.table import Table


class Host:
    """It holds the game's lock only while it writes, so commands and cron can work beside it."""

    def __init__(self, folder: Path, complain: Callable[..., None]) -> None:
        self.folder, self._complain = folder, complain
        self._busy = threading.Lock()
        self._seen: object = None
        self._open()

    def _open(self) -> None:
        store = Store(self.folder)
        seen = store.read(saves.SAVE), store.read(game_file.NAME), store.names("undone")
        if seen != self._seen:
            self._scene = scene = Table.open(store).scene()
            explain = computer.explain if scene.settings.offers_advice else None
            self._controller = Controller(page.record_of(scene), explain, scene.search, served=True)
            self._history, self._seen = page.history(scene), seen

    def page(self) -> str:
        with self._busy:
            self._open()
            return page.page(self._scene, self._controller.click())

    def click(self, place: dict[str, Any], click: Mapping[str, Any], reader: Mapping[str, Any]) -> dict[str, Any]:
        """A click with `do` changes the game: it is `play`, `undo`, or `wait` for the computer."""
        with self._busy:
            if "do" in click:
                self._change(click["do"], place)
            self._open()
            screen = self._controller.click(place, click, reader)
            screen["parts"]["history"] = self._history
            return screen

    def wait(self) -> None:
        with self._busy:
            return

    def let_computers_play(self) -> None:
        state, settings = self._scene.state, self._scene.settings
        if state.waiting and state.waiting.player in settings.computers:
            self.click({"position": self._scene.position}, {"do": "wait"}, {})

    def _change(self, what: str, place: dict[str, Any]) -> None:
        with locked(self.folder) as store:
            table = Table.open(store)
            if place["position"] != table.position:
                return  # the next screen shows what has happened meanwhile
            self._open()
            if what == "wait":
                starting.play_on(table)
            elif what == "undo":
                _undo(table)
            else:
                _submit(table, self._turn(place))
            self._complain(*table.save())

    def _turn(self, place: dict[str, Any]) -> Sheet:
        draft = self._controller.draft(place)
        document = {"player": draft.turn.player, "orders": draft.whole.orders}
        if message := place["message"].strip():
            document["message"] = message
        if faults := draft.left_out or [text for _, text in validation.faults("order", document)]:
            raise Refused([Fault(None, text) for text in faults])
        return Sheet(document)


def _submit(table: Table, sheet: Sheet) -> None:
    submitting.pass_on(table, submitting.submit(table, sheet).notices)


def _undo(table: Table) -> None:
    """For the last person who played, so nobody else need agree."""
    turn = table.state.turn
    people = (entry["player"] for entry in reversed(table.history) if entry["player"] in table.settings.people)
    if not (player := next(people, None)):
        raise Refused([Fault(None, "No person has played a turn yet.")])
    _submit(table, Sheet({"player": player, "undo": True}))
    if table.state.turn == turn:
        why = "A ruling, or another player's standing orders, came after that turn. `pbem undo` takes back any turn."
        raise Refused([Fault(None, why)])
