"""A game folder behind the controller: screens from it, and clicks through its door."""

import threading
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from engine.words import say, worded
from pbem import computer, languages, requests
from pbem.errors import Refused
from pbem.notation import validation
from pbem.page import page
from pbem.page.controller import Controller
from pbem.referee import acts, door, review, undo
from pbem.referee.reports import scene_of
from pbem.referee.table import Table
from pbem.requests import Act, Actor
from pbem.storage import game_file, saves
from pbem.storage.store import Store


class Host:
    """Whoever has the page's token has the game's folder, and so acts as its moderator, as a command does."""

    def __init__(self, folder: Path, complain: Callable[..., None]) -> None:
        self.folder, self._complain = folder, complain
        self.busy = threading.Lock()
        self._seen: object = None
        self._open()

    def _open(self) -> None:
        """As the folder has it now."""
        store = Store(self.folder)
        seen = store.read(saves.SAVE), store.read(game_file.NAME), store.names("undone"), store.names("reports")
        if seen == self._seen:
            return
        table = Table.open(store)
        self._scene = scene = scene_of(table)
        self.language, self._can_redo = scene.settings.language, bool(undo.undone(table))
        explain = computer.explain if scene.settings.offers_advice else None
        with languages.spoken(self.language):
            self._controller = Controller(page.record_of(scene), explain, scene.search, served=True)
            self._history, self._seen = page.history(scene, served=True), seen

    def page(self) -> str:
        with self.busy:
            self._open()
            with languages.spoken(self.language):
                return page.page(self._scene, self._controller.click(reader={"redo": self._can_redo}))

    def click(self, place: dict[str, Any], click: Mapping[str, Any], reader: Mapping[str, Any]) -> dict[str, Any]:
        """A click with `do` changes the game: `play`, `sit out` a stock round, `undo`, `redo`, `wait` or `review`."""
        with self.busy:
            notes = self._change(click["do"], place) if "do" in click else None
            self._open()
            with languages.spoken(self.language):
                if notes is not None:
                    place, click = {"notes": [*map(worded, notes)]}, {}
                screen = self._controller.click(place, click, {**reader, "redo": self._can_redo})
            screen["parts"]["history"] = self._history
            return screen

    def let_computers_play(self) -> None:
        state, settings = self._scene.state, self._scene.settings
        if state.waiting and state.waiting.player in settings.computers:
            self.click({"position": self._scene.position}, {"do": "wait"}, {})

    def _change(self, what: str, place: dict[str, Any]) -> list[str] | None:
        """Returns what the next screen would not show by itself; None if the click was for a position that is gone."""
        if what == "review":
            return self._review()
        table, results, warnings = door.enter(self.folder, lambda table: self._acts(table, what, place))
        self._complain(*warnings)
        done: list[str] = []
        for result in results:
            if isinstance(result, Refused):
                raise result
            done += (notice.text for notice in result.notices if table.on_turn(notice.player))
            if result.act.has(requests.Undo):
                done.append(say("The game is back to where it stood before turn {turn}.", turn=table.state.turn + 1))
        return [*done, *warnings] if results else None

    def _review(self) -> list[str]:
        table = Table.open(Store(self.folder))
        if table.state.waiting:
            raise Refused([say("The game is not over.")])
        return review.keep(table, review.make(table))

    def _acts(self, table: Table, what: str, place: dict[str, Any]) -> Iterator[Act]:
        if place["position"] != table.position:
            return
        self._open()
        if what == "wait":
            yield acts.PLAY_ON
        elif what == "undo":
            if not table.state.turn or table.history[undo.kept(table, None) + 1]["player"] not in table.settings.people:
                raise Refused([say("Only a person's turn is taken back here. The command “pbem undo” takes back any.")])
            yield Act(Actor.MODERATOR, [requests.Undo()])
        elif what == "redo":
            yield Act(Actor.MODERATOR, [requests.Redo()])
        else:
            yield requests.act_of(Actor.MODERATOR, self._document(what, place))

    def _document(self, what: str, place: dict[str, Any]) -> dict[str, Any]:
        draft = self._controller.draft(place)
        if what == "sit out":
            return {"player": draft.turn.player, "standing": {"stock": ["pass"]}}
        document: dict[str, Any] = {"player": draft.turn.player, "orders": draft.whole.orders}
        if message := place["message"].strip():
            document["message"] = message
        if faults := draft.left_out or [text for _, text in validation.faults("order", document)]:
            raise Refused(faults)
        return document
