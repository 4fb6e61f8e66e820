"""How a finished game was won, in a few lines."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from engine import shares
from engine.words import phrase, say
from pbem.report.happenings import name
from pbem.report.scene import Scene
from pbem.report.sentences import result


def verdict(scene: Scene) -> list[str]:
    """The winner beside the runner-up."""
    if scene.state.waiting:
        return []
    (_, winner, most), (place, second, less), *_ = shares.ranking(scene.state)
    names = {"winner": name(winner, scene.settings), "second": name(second, scene.settings)}
    lead = [result(scene.state, scene.settings)] if place == 1 else _lead(scene, winner, most - less, names)
    return [*lead, *_dividends(scene, winner, second, names)]


def _lead(scene: Scene, winner: str, margin: int, names: Mapping[str, str]) -> Iterator[str]:
    turn = _ahead_from([entry["worths"] for entry in scene.history], winner)
    text = phrase("{winner} ended ¥{margin} ahead of {second}, and led from turn {turn} on, in phase {phase}.")
    yield say(text, margin=margin, turn=turn, phase=scene.history[turn]["phase"], **names)
    if scene.review and (favoured := _ahead_from(scene.review["chances"], winner)) != turn:
        yield say("The computer gave {winner} the best chance from turn {turn} on.", turn=favoured, **names)


def _ahead_from(figures: Sequence[Mapping[str, float]], seat: str) -> int:
    behind = (turn for turn, of in enumerate(figures) if any(of[it] >= of[seat] for it in of if it != seat))
    return max(behind, default=-1) + 1


def _dividends(scene: Scene, winner: str, second: str, names: Mapping[str, str]) -> Iterator[str]:
    paid, other = Counter[str](), 0
    for event in (event for entry in scene.history for event in entry["events"] if event["event"] == "DividendPaid"):
        paid[event["company"]] += event["payments"].get(winner, 0)
        other += event["payments"].get(second, 0)
    if total := paid.total():
        company, amount = paid.most_common(1)[0]
        yield say("Dividends brought {winner} ¥{amount}, and {second} ¥{other}.", amount=total, other=other, **names)
        yield say("{company} paid {winner} the most, ¥{amount}.", company=company, amount=amount, **names)
