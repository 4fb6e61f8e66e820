"""Replies in players' own words, read in process. `python -m bench.phrases FILE...` lists the failures."""

import argparse
import gc
import json
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from bench.records import SHARED, Result, record, under
from engine import Illegal, State, new_game, play, status
from engine.board import turned
from pbem.errors import Refused
from pbem.language.doubt import Doubt
from pbem.language.grammar import languages
from pbem.language.reader import understand
from pbem.notation import Sheet
from pbem.notation.limits import MAX_FORM_BYTES

Case = Mapping[str, Any]  # record, turns, text or texts, meant, and perhaps hard
OWN_SETS = sorted(Path(__file__).with_name("replies").glob("*.json"))
# The percentages to be played at once, and understood.
TARGETS = {"phrases": (65, 97), "english": (35, 90), "conversations": (70, 94), "afterthoughts": (0, 0)} | {
    kind: (40, 90) for kind, code in (("french", "fr"), ("german", "de")) if code in languages()
}
_BUTTONS = 6  # that a player will look at
_LONG = {
    "talk": "We had a lovely week by the sea, and the children were well. ",
    "orders": "Lay 14 on C11 rotation 5, run and pay, or maybe buy a 3. ",
    "one sentence": "sell 2 JHU and ",
    "lines": "run\n\n",
    "marked talk": "@all Fine weather.\n",
}
_COLD = """
import sys, time
from bench.records import record
from engine import new_game, play
from pbem.language.reader import understand
state = new_game((game := record("real-rails"))[0])
for document in game[1][:144]:
    state = play(state, document).state
def read(state, text):
    next(understand(text, lambda: state, {"Dee": "Dee"}, defaults={"player": state.waiting.player}))
read(state, "player: Dee\\norders: [pass]")
print("pbem.language.grammar" in sys.modules)
started = time.process_time()
read(state, "Lay 14 on Jilin, rotation 5. Run. Everything stays in the safe, so no train this time.")
print(time.process_time() - started)
"""


def cases(path: Path) -> list[Case]:
    return list(json.loads(path.read_text(encoding="utf-8")))


@cache
def positions(name: str) -> list[State]:
    players, documents = record(name)
    states = [new_game(players)]
    for document in documents:
        states.append(play(states[-1], document).state)
    return states


def read(state: State, text: str, question: Case | None = None, language: str = "en") -> Sheet | Refused | None:
    assert state.waiting
    names, sender = {name: name for name in state.players}, {"player": state.waiting.player}
    return next(understand(text, lambda: state, names, defaults=sender, question=question, language=language), None)


def after(state: State, document: Mapping[str, Any]) -> Any:
    """What a player can see of the position that it leads to, or None if it is no legal turn."""
    assert state.waiting
    try:
        seen = status(play(state, {"player": state.waiting.player, "orders": document["orders"]}).state)
    except (Illegal, KeyError):
        return None
    for company in seen["companies"].values():
        company["trains"] = sorted(company["trains"])
    return seen | {"tiles": {at: (laid["tile"], _track(**laid)) for at, laid in seen["tiles"].items()}}


def _track(tile: str, rotation: int) -> list[list[int]]:
    placed = turned(tile, rotation)
    return sorted(map(sorted, [*placed.track, *(stop.exits for stop in placed.stops)]))


def _texts(case: Case) -> list[str]:
    return list(case.get("texts") or [case["text"]])


def judge(case: Case, language: str = "en") -> str:
    state = positions(case["record"])[case["turns"]]
    wanted, question = case["meant"] and after(state, {"orders": case["meant"]}), dict[str, Any]()
    for text in _texts(case):
        result = read(state, text, question, language)
        if isinstance(result, Doubt) and not (result.is_talk and question):
            question = json.loads(json.dumps(result.question()))
        elif isinstance(result, Sheet):
            document = question.get("reading", {}) if result.data.get("confirm") else result.data
            if (played := after(state, document)) or document.get("standing"):
                return "played" if played == wanted else "misread"
    if not wanted:
        return "left alone"
    return "confirmed" if wanted in (after(state, one) for one in question.get("listed", ())[:_BUTTONS]) else "refused"


def score(cases: Iterable[Case]) -> tuple[int, float, float]:
    return _figures([(case, judge(case)) for case in cases])


def _figures(results: list[tuple[Case, str]]) -> tuple[int, float, float]:
    """The number misread, and of the plain moves the percentages played at once and understood."""
    plain = Counter(result for case, result in results if case["meant"] and not case.get("hard"))
    played, understood = plain["played"], plain["played"] + plain["confirmed"]
    misread = sum(result == "misread" for _, result in results)
    return misread, 100 * played / (plain.total() or 1), 100 * understood / (plain.total() or 1)


def _scored(what: str, written: list[Case], least_at_once: int, least_understood: int) -> Result:
    misread, at_once, understood = score(written)
    figures = f"{misread} misread, {at_once:.0f}% at once, {understood:.0f}% understood"
    is_met = not misread and at_once >= least_at_once and understood >= least_understood
    return Result(what, figures, f"0, {least_at_once}%, {least_understood}%", is_met)


def _seconds(state: State, text: str) -> float:
    started = time.process_time()
    read(state, text)
    return time.process_time() - started


def measure() -> Iterator[Result]:
    shared = {kind: cases(SHARED / f"replies/{kind}.json") for kind in TARGETS}
    own = [case for path in OWN_SETS for case in cases(path)]
    yield from (_scored(f"The shared {kind}", shared[kind], *TARGETS[kind]) for kind in TARGETS)
    yield _scored(f"{len(own)} replies of our own", own, 0, 90)
    every = [case for written in (*shared.values(), own) for case in written]
    gc.freeze()  # a pass does not hold all these positions, so sweeping them is no part of reading
    times = [_seconds(positions(case["record"])[case["turns"]], _texts(case)[0]) for case in every]
    yield under(f"Reading the slowest of {len(times)} replies", max(times), 0.2, "s")
    yield from _cold()
    state = positions("real-rails")[144]
    for name, piece in _LONG.items():
        for size in (MAX_FORM_BYTES // 100, MAX_FORM_BYTES // 10):
            short, long = (min(_seconds(state, piece * (n * size // len(piece))) for _ in "123") for n in (1, 10))
            yield under(f"{size * 10:,} bytes of {name} against a tenth", long / short, 12, "×", f" ({long:.2f} s)")


def _cold() -> Iterator[Result]:
    runs = [subprocess.check_output([sys.executable, "-c", _COLD], text=True).split() for _ in range(3)]
    yield Result("The grammar is loaded for YAML", runs[0][0], "False", runs[0][0] == "False")
    yield under("A first reply, with loading the grammar", min(float(seconds) for _, seconds in runs), 0.2, "s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--language", default="en", choices=languages(), help="of the sender's seat")
    parser.add_argument("-q", "--quiet", action="store_true", help="only the scores")
    options = parser.parse_args()
    for path in options.files:
        results = [(case, judge(case, options.language)) for case in cases(path)]
        for one, verdict in results:
            if verdict in ("misread", "refused") and not options.quiet:
                print(f"{verdict}{' (hard)' if one.get('hard') else ''}: {one['record']} {one['turns']} {_texts(one)}")
        print("{}: {} misread, {:.0f}% at once, {:.0f}% understood".format(path, *_figures(results)))


if __name__ == "__main__":
    main()
