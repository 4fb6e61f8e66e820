"""One view of the game, from which every kind of report is set."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from engine.words import say, together
from pbem.report import position
from pbem.report.headline import headline
from pbem.report.passages import Line, Passage, folded, passages, talk_passage, turns_text
from pbem.report.pictures import reported
from pbem.report.position import Table
from pbem.report.review import Told, review_of
from pbem.report.scene import Scene, kept
from pbem.report.sentences import awaited, situation
from pbem.report.text import one_line
from pbem.report.verdict import verdict

_MARKUP = 40  # bytes around a line, roughly
_BRIEF = 160  # bytes for a turn told in one line, at most
_FULL_SHARE = 0.3  # of the room: the latest turns are told in full even if older ones must then be left out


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


def _take(told: Iterable[Passage], room: float) -> list[Passage]:
    """As many as fit."""
    taken = []
    for passage in told:
        if (room := room - _size(passage)) < 0:
            break
        taken.append(passage)
    return taken


def story(scene: Scene, room: int) -> Story:
    """The turns reported, in about `room` bytes. The oldest are the first to be shortened, and then left out."""
    groups, settings = folded(reported(scene))[::-1], scene.settings
    talk = [talk_passage(talk, settings) for talk in reversed(scene.talk)]
    newest_first = [*talk, *(passage for group in groups for passage in reversed(passages(group, settings)))]
    if sum(map(_size, newest_first)) <= room:
        return Story(newest_first[::-1])
    full = _take(newest_first, max(room * _FULL_SHARE, room - _BRIEF * len(groups)))
    older = groups[sum(bool(passage.turns) for passage in full) :]
    briefs = (
        Passage(turns_text(group[0]["turn"], group[-1]["turn"]), "", [Line(headline(group, settings, 72) + ".")])
        for group in older
    )
    short = _take(briefs, room - sum(map(_size, full)))
    cut = say("To keep this report small, the oldest turns and messages are shortened or left out.")
    return Story([*short[::-1], *full[::-1]], together([cut, say("The game's turns/ folder has every turn.")]))
