"""One view of the game, from which every kind of report is set."""

from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

from engine.words import say, together
from pbem.menu.memory import kept
from pbem.report import position
from pbem.report.passages import Passage, passages, turns_text
from pbem.report.pictures import reported
from pbem.report.position import Table
from pbem.report.review import Told, review_of
from pbem.report.scene import Scene
from pbem.report.sentences import awaited, situation
from pbem.report.text import one_line
from pbem.report.verdict import verdict

_MARKUP = 40  # bytes around a line, roughly


class Story(NamedTuple):
    passages: list[Passage]
    cut: str = ""  # says so, if it is not whole


class View(NamedTuple):
    game: str
    turns: str
    awaited: str
    situation: str
    deadline: str | None
    standings: Table | None
    tables: list[Table]
    verdict: list[str]
    review: Told | None


@kept
def view(scene: Scene) -> View:
    state, settings = scene.state, scene.settings
    return View(
        game=one_line(settings.name),
        turns=turns_text(min(scene.since + 1, state.turn), state.turn) if state.turn else say("The start"),
        awaited=awaited(state, settings),
        situation=situation(state, settings),
        deadline=one_line(scene.deadline) if scene.deadline and state.waiting else None,
        standings=None if state.waiting else position.standings(state, settings),
        tables=position.tables(state, settings),
        verdict=verdict(scene),
        review=review_of(scene),
    )


def fitted(scene: Scene, render: Callable[[Story], str], limit: int) -> str:
    """The page that `render` makes of as much of the story as leaves it within `limit` bytes."""
    room = limit
    while True:
        told = story(scene, room)
        page = render(told)
        size, used = len(page.encode()), sum(map(_size, told.passages))
        if size <= limit or not used:
            return page
        # Markup and escapes swell the story by a factor that only the page shows.
        room = int(used * max(0.5, min(0.9, 1 - (size - limit) / used)))


def _size(passage: Passage) -> int:
    return sum(len(text.encode()) + _MARKUP for text in (passage.heading, *(line.text for line in passage.lines)))


def story(scene: Scene, room: int) -> Story:
    """The latest of the turns reported, as many as fit in about `room` bytes."""
    told = passages(reported(scene), scene.settings)
    fitting = sum(size <= room for size in accumulate(map(_size, reversed(told))))
    cut = say("To keep this report small, the oldest turns and messages are left out.")
    left_out = len(told) - fitting
    return Story(told[left_out:], together([cut, say("The game's turns/ folder has every turn.")]) if left_out else "")
