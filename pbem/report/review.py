"""The review in words: for each player, the turns that cost most."""

from typing import NamedTuple

from engine import Order, shares, split
from engine.words import plural, say, together
from pbem import menu
from pbem.report import position
from pbem.report.happenings import name
from pbem.report.pictures import phase_starts
from pbem.report.scene import Scene
from pbem.report.text import percent
from pbem.storage.reviews import Moment, Review


class Lesson(NamedTuple):
    turn: int
    heading: str
    played: str
    better: str
    why: str
    orders: list[Order]  # the better ones


class Told(NamedTuple):
    chances: position.Table
    sections: list[tuple[str, list[Lesson]]]  # by player
    lead: str
    no_lessons: str


def review_of(scene: Scene) -> Told | None:
    if not scene.review:
        return None
    sections = [
        (name(seat, scene.settings), [_lesson(it) for it in scene.review["moments"] if it["player"] == seat])
        for _, seat, _ in shares.ranking(scene.state)
    ]
    lead = say(
        "The chances are the computer's estimates. A turn's cost is how much better it thinks the player's chance "
        "would have been after its own choice."
    )
    return Told(_chances(scene, scene.review), sections, lead, say("The computer finds no turn that cost much."))


def _chances(scene: Scene, review: Review) -> position.Table:
    """For where there is no chart: as each phase began, and last."""
    turns = {0, *(turn for turn, _ in phase_starts(scene)), scene.state.turn}
    seats = scene.settings.players
    rows: list[list[position.Cell | str]] = [
        [str(turn), scene.history[turn]["phase"], *(percent(100 * review["chances"][turn][seat]) for seat in seats)]
        for turn in sorted(turns)
    ]
    head = [say("Turn"), say("Phase"), *(name(seat, scene.settings) for seat in seats)]
    return position.make_table("chances", "", head, "><".ljust(len(head), ">"), rows)


def _lesson(moment: Moment) -> Lesson:
    heading = plural(
        "Turn {turn} cost about a point of the chance to win.",
        "Turn {turn} cost about {count} points of the chance to win.",
        max(1, round(100 * moment["loss"])),
        turn=moment["turn"],
    )
    played = say("Played: {turn}.", turn=_words(moment["played"], moment["better"]))
    better = say("The computer would play: {turn}.", turn=_words(moment["better"], moment["played"]))
    return Lesson(moment["turn"], heading, played, better, together(moment["reasons"]), moment["better"])


def _words(orders: list[Order], others: list[Order]) -> str:
    """A run's routes would drown the rest, so they are named only if nothing else differs."""
    return menu.turn_words(orders if _plain(orders) == _plain(others) else _plain(orders))


def _plain(orders: list[Order]) -> list[Order]:
    return [{"run": "best"} if split(order)[0] == "run" else order for order in orders]
