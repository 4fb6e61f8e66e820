"""Self-played games as scenes, and ways to read a form."""

import re
from dataclasses import replace
from functools import cache
from unittest.mock import patch

from engine import new_game
from pbem.language.reader import understand
from pbem.report import mail
from pbem.report.form import order_form
from pbem.report.offering import Panel
from pbem.report.scene import Scene
from pbem.settings import Settings
from pbem.storage import history
from tools.selfplay import play_game, quick_search

SEATS = ("Ann", "Bob", "Cyd", "Dee")


@cache
def game(seed=1, wild=True):
    """The scene at the start and after each turn. Each reports one turn."""
    settings, state = Settings("Test game", SEATS), new_game(SEATS)
    entries = [history.opening(state)]
    scenes = [Scene(settings, state, entries, 0, "3fa9c1", quick_search)]
    for document, outcome in play_game(SEATS, seed, wild=wild):
        entries = [*entries, history.entry(document, outcome)]
        scenes.append(Scene(settings, outcome.state, entries, outcome.state.turn - 1, "3fa9c1", quick_search))
    return scenes


def first(kind, test=lambda scene: True):
    """The first scene that waits for this kind of turn and passes the test."""
    return next(scene for scene in game()[:-1] if scene.state.waiting.kind == kind and test(scene))


def noted(scene, **notes):
    """The scene with these notes on its last turn."""
    return replace(scene, history=[*scene.history[:-1], {**scene.history[-1], **notes}])


def mailed(scene, notes=(), links=(), panel=None):
    """With no pictures, which are slow."""
    with patch.object(mail, "_images", return_value={}):
        return mail.body(scene, order_form(scene, key="k3y"), notes, links, panel or Panel())


def read(text, scene):
    (sheet,) = understand(text, lambda: scene.state, scene.settings.spellings, search=scene.search)
    if isinstance(sheet, Exception):
        raise sheet
    return sheet.data


def choices(form):
    """The form with each of its commented orders switched on in turn, as a player would do it."""
    for choice in re.finditer(r"(?m)^  # - .*\n", form):
        yield form[: choice.start()] + re.sub(r"(?m)^  # ", "  ", choice[0]) + form[choice.end() :]
