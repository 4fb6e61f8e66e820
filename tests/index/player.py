"""A player at the front page, and positions to put before them."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from engine import new_game, play
from engine.selfplay import play_game, quick_search
from pbem.folder import history
from pbem.index import index_page
from pbem.reading import read_orders
from pbem.report.scene import Scene
from pbem.settings import Settings

SEATS = ("Ann", "Bob", "Cy", "Dee")


@cache
def game(seed=1, wild=False):
    """Each scene of a self-played game, with the document that was played next."""
    settings, state = Settings("Test game", SEATS), new_game(SEATS)
    entries, found = [history.opening(state)], []

    def scene():
        reports = range(state.turn + 1)
        return Scene(settings, state, entries, max(0, state.turn - 1), "3fa9c1", quick_search, reports=reports)

    for document, outcome in play_game(SEATS, seed, wild=wild):
        found.append((scene(), document | {"orders": outcome.played}))
        state, entries = outcome.state, [*entries, history.entry(document, outcome)]
    return [*found, (scene(), None)]


def scene_of(state):
    """For a position that was set up by hand."""
    entries = [history.opening(state)] * (state.turn + 1)
    return Scene(Settings("Test game", state.seats), state, entries, state.turn, "3fa9c1")


def renamed(scene, name):
    """The game, and whoever is on turn, go by this name."""
    return replace(scene, settings=replace(scene.settings, name=name, shown={scene.state.waiting.player: name}))


def document(text, scene):
    (sheet,) = read_orders(text, scene.settings.spellings)
    if isinstance(sheet, Exception):
        raise sheet
    return sheet.data


class Player:
    def __init__(self, page, folder):
        self.page, self.folder = page, folder
        self.opened, self.requests, self.complaints = [], [], []
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("console", lambda message: self.complaints.append(message.text))
        page.on("pageerror", lambda error: self.complaints.append(error.stack))

    def open(self, what, script=""):
        """A file, or a scene's page. `script` is run inside the page's own."""
        if not isinstance(what, Path):
            self.scene, what = what, self.folder / f"index{len(self.opened)}.html"
            start, end, rest = index_page(self.scene).rpartition("</script>")
            what.write_text(start + script + end + rest, encoding="utf-8")
        self.opened.append(what.as_uri())
        self.page.goto(what.as_uri())

    def button(self, name):
        return self.page.locator(f'button[data-name="{name}"]')

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def click_hex(self, hex_id):
        self.page.locator(f'[data-hex="{hex_id}"]').click()

    @property
    def yaml(self):
        return self.page.locator("#yaml").text_content()

    @property
    def notices(self):
        return self.page.locator("#notices").text_content()

    @property
    def may_copy(self):
        return self.page.locator("#copy").is_enabled()

    @property
    def document(self):
        return document(self.yaml, self.scene)

    @property
    def orders(self):
        return self.document["orders"]

    def send(self):
        return play(self.scene.state, self.document, quick_search)
