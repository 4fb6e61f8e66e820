"""How a finished game was won, in a few lines."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from engine import shares
from engine.refusal import counted
from engine.words import listed
from pbem.report.happenings import name
from pbem.report.scene import Scene
from pbem.report.text import yuan


def verdict(scene: Scene) -> list[str]:
    """The winner beside the runner-up."""
    if scene.state.waiting:
        return []
    ranking = shares.ranking(scene.state)
    pair = ranking[0][1], ranking[1][1]
    return [*_lead(scene, ranking), *_dividends(scene, pair), *_holdings(scene, pair), *_trains(scene, pair)]


def _lead(scene: Scene, ranking: list[tuple[int, str, int]]) -> Iterator[str]:
    names = [name(seat, scene.settings) for _, seat, _ in ranking]
    if (winners := sum(place == 1 for place, _, _ in ranking)) > 1:
        yield f"{listed(names[:winners], 'and')} share the win, with {yuan(ranking[0][2])} each."
        return
    seat, margin = ranking[0][1], yuan(ranking[0][2] - ranking[1][2])
    turn = _ahead_from([entry["worths"] for entry in scene.history], seat)
    if turn == scene.state.turn:
        yield f"{names[0]} ended {margin} ahead of {names[1]}, and took the lead only with the last turn."
    else:
        phase = scene.history[turn]["phase"]
        yield f"{names[0]} ended {margin} ahead of {names[1]}, and led from turn {turn} on, in phase {phase}."
    if scene.review and (favoured := _ahead_from(scene.review["chances"], seat)) != turn:
        yield f"The computer gave {names[0]} the best chance from turn {favoured} on."


def _ahead_from(figures: Sequence[Mapping[str, float]], seat: str) -> int:
    behind = (turn for turn, of in enumerate(figures) if any(of[it] >= of[seat] for it in of if it != seat))
    return max(behind, default=-1) + 1


def _dividends(scene: Scene, pair: tuple[str, str]) -> Iterator[str]:
    paid = {seat: Counter[str]() for seat in pair}
    for event in (event for entry in scene.history for event in entry["events"] if event["event"] == "DividendPaid"):
        for seat in pair:
            paid[seat][event["company"]] += event["payments"].get(seat, 0)
    first, second = (name(seat, scene.settings) for seat in pair)
    if paid[pair[0]].total():
        company, amount = paid[pair[0]].most_common(1)[0]
        yield f"Dividends brought {first} {yuan(paid[pair[0]].total())}, and {second} {yuan(paid[pair[1]].total())}."
        yield f"{company} paid {first} the most, {yuan(amount)}."


def _holdings(scene: Scene, pair: tuple[str, str]) -> Iterator[str]:
    for seat in pair:
        player = scene.state.players[seat]
        held, worth = sum(player.shares.values()), shares.worth(scene.state, seat) - player.cash + player.debt
        yield f"{name(seat, scene.settings)} ended with {counted(held, 'share')}, worth {yuan(worth)}."


def _trains(scene: Scene, pair: tuple[str, str]) -> Iterator[str]:
    for seat in pair:
        own = (event for entry in scene.history if entry["player"] == seat for event in entry["events"])
        if amount := sum(event["from_director"] for event in own if event["event"] == "TrainBought"):
            yield f"{name(seat, scene.settings)} had to add {yuan(amount)} for trains."
