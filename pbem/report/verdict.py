"""How a finished game was won, in a few lines."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from engine import shares
from engine.words import phrase, plural, say
from pbem.report.happenings import name
from pbem.report.scene import Scene
from pbem.report.sentences import result


def verdict(scene: Scene) -> list[str]:
    """The winner beside the runner-up."""
    if scene.state.waiting:
        return []
    pair = [seat for _, seat, _ in shares.ranking(scene.state)[:2]]
    return [*_lead(scene), *_dividends(scene, pair), *_holdings(scene, pair), *_trains(scene, pair)]


def _lead(scene: Scene) -> Iterator[str]:
    (_, seat, most), (place, second, less), *_ = shares.ranking(scene.state)
    if place == 1:
        yield result(scene.state, scene.settings)
        return
    values = {"winner": name(seat, scene.settings), "second": name(second, scene.settings), "margin": most - less}
    turn = _ahead_from([entry["worths"] for entry in scene.history], seat)
    if turn == scene.state.turn:
        yield say("{winner} ended ¥{margin} ahead of {second}, and took the lead only with the last turn.", **values)
    else:
        text = phrase("{winner} ended ¥{margin} ahead of {second}, and led from turn {turn} on, in phase {phase}.")
        yield say(text, turn=turn, phase=scene.history[turn]["phase"], **values)
    if scene.review and (favoured := _ahead_from(scene.review["chances"], seat)) != turn:
        yield say("The computer gave {winner} the best chance from turn {turn} on.", turn=favoured, **values)


def _ahead_from(figures: Sequence[Mapping[str, float]], seat: str) -> int:
    behind = (turn for turn, of in enumerate(figures) if any(of[it] >= of[seat] for it in of if it != seat))
    return max(behind, default=-1) + 1


def _dividends(scene: Scene, pair: Sequence[str]) -> Iterator[str]:
    paid = {seat: Counter[str]() for seat in pair}
    for event in (event for entry in scene.history for event in entry["events"] if event["event"] == "DividendPaid"):
        for seat in pair:
            paid[seat][event["company"]] += event["payments"].get(seat, 0)
    first, second = (name(seat, scene.settings) for seat in pair)
    if paid[pair[0]].total():
        company, amount = paid[pair[0]].most_common(1)[0]
        text = phrase("Dividends brought {winner} ¥{amount}, and {second} ¥{other}.")
        yield say(text, winner=first, amount=paid[pair[0]].total(), second=second, other=paid[pair[1]].total())
        yield say("{company} paid {winner} the most, ¥{amount}.", company=company, winner=first, amount=amount)


def _holdings(scene: Scene, pair: Sequence[str]) -> Iterator[str]:
    for seat in pair:
        player = scene.state.players[seat]
        held, worth = sum(player.shares.values()), shares.worth(scene.state, seat) - player.cash + player.debt
        yield plural(
            "{player} ended with {count} share, worth ¥{worth}.",
            "{player} ended with {count} shares, worth ¥{worth}.",
            held,
            player=name(seat, scene.settings),
            worth=worth,
        )


def _trains(scene: Scene, pair: Sequence[str]) -> Iterator[str]:
    for seat in pair:
        own = (event for entry in scene.history if entry["player"] == seat for event in entry["events"])
        if amount := sum(event["from_director"] for event in own if event["event"] == "TrainBought"):
            yield say("{player} had to add ¥{amount} for trains.", player=name(seat, scene.settings), amount=amount)
