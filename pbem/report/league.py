"""A club's finished games, added up by person."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import mean, median
from typing import Any, NamedTuple

from engine.words import plural, say
from pbem.settings import folded

_FIRST_RATING, _RATING_SCALE = 1000, 40


class Result(NamedTuple):
    """Of one seat in one game."""

    name: str
    is_computer: bool
    place: int
    turns: int
    played_for: int  # turns of a person's that the caretaker, the computer or the moderator played
    minutes: Sequence[int]  # that answers took


def headings() -> list[str]:
    figures = say("Rating"), say("Games"), say("Wins"), say("Mean place")
    return [say("Player"), *figures, say("Answers in"), say("Turns played for them")]


def cells(row: Mapping[str, Any]) -> list[str]:
    """Under `headings`."""
    name = say("{player} (computer)", player=row["player"]) if row["computer"] else row["player"]
    played_for = say("{part} of {all}", part=row["played_for"], all=row["turns"]) if row["played_for"] else "–"
    figures = map(str, (row["rating"], row["games"], row["wins"]))
    return [name, *figures, f"{row['mean_place']:.1f}", _length(row["answer_minutes"]), played_for]


def _length(minutes: int | None) -> str:
    if minutes is None:
        return "–"
    if minutes < 60:
        return say("{count} min", count=minutes)
    return plural("{count} hour", "{count} hours", round(minutes / 60))


def league(games: Iterable[Sequence[Result]], aliases: Iterable[tuple[str, str]]) -> list[dict[str, Any]]:
    """The best first. With no `tau`, an old game counts as much as a new one."""
    from openskill.models import PlackettLuce

    model, usual = PlackettLuce(tau=0), _usual_names(aliases)
    members: dict[tuple[str, bool], list[Result]] = {}
    skills: dict[tuple[str, bool], Any] = {}
    for game in games:
        results = _renamed(game, usual)
        people = [(folded(result.name), result.is_computer) for result in results]
        teams = [[skills.get(person) or model.rating()] for person in people]
        rated = model.rate(teams, ranks=[result.place for result in results])
        for person, result, [skill] in zip(people, results, rated, strict=True):
            members.setdefault(person, []).append(result)
            skills[person] = skill
    rows = (_row(results, skills[person]) for person, results in members.items())
    return sorted(rows, key=lambda row: (-row["rating"], folded(row["player"])))


def _row(results: Sequence[Result], skill: Any) -> dict[str, Any]:
    minutes = [minute for result in results for minute in result.minutes]
    return {
        "player": results[0].name,
        "games": len(results),
        "wins": sum(result.place == 1 for result in results),
        "rating": round(skill.ordinal(alpha=_RATING_SCALE, target=_FIRST_RATING)),
        "mean_place": round(mean(result.place for result in results), 2),
        "answer_minutes": round(median(minutes)) if minutes else None,
        "turns": sum(result.turns for result in results),
        "played_for": sum(result.played_for for result in results),
        "computer": results[0].is_computer,
    }


def _usual_names(aliases: Iterable[tuple[str, str]]) -> dict[str, str]:
    """By each folded name of a person. A chain of aliases, or a ring, makes one person."""
    usual: dict[str, str] = {}
    for alias, name in aliases:
        old, new = usual.setdefault(folded(alias), alias), usual.setdefault(folded(name), name)
        usual = {key: new if value == old else value for key, value in usual.items()}
    return usual


def _renamed(results: Sequence[Result], usual: Mapping[str, str]) -> list[Result]:
    """Two who sat at one table are two people there, whatever the aliases say."""
    names = [usual.get(folded(result.name), result.name) for result in results]
    return [
        one._replace(name=name) if names.count(name) == 1 else one for name, one in zip(names, results, strict=True)
    ]
