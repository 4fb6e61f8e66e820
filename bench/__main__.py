"""`make bench`: every figure of docs/figures.md. `python -m bench routes speeds` runs only those parts."""

import sys
import tempfile
from collections.abc import Callable, Iterable
from multiprocessing import get_context
from pathlib import Path

from bench import (
    answers,
    buttons,
    choices,
    commands,
    idle,
    league,
    mails,
    page,
    passing,
    phrases,
    routes,
    sealed,
    tournament,
    waiting,
)
from bench.records import GAMES, Result

PARTS: dict[str, Callable[[Path], Iterable[Result]]] = {
    "routes": lambda _: routes.measure(),
    "choices": lambda _: choices.measure(),
    "reading": lambda _: phrases.measure(),
    "buttons": lambda _: buttons.measure(),
    "waiting": lambda _: waiting.results(),
    "passing": lambda _: passing.results(),
    "mail-sizes": mails.sizes,
    "mail-speeds": mails.speeds,
    "answers": answers.measure,
    "computer": lambda _: tournament.measure(),
    "page": page.measure,
    "speeds": commands.speeds,
    "idle": idle.passes,
    "league": league.measure,
    "sizes": commands.sizes,
    "sealed": sealed.size,
}


def main(wanted: list[str]) -> None:
    if not GAMES.is_dir():
        sys.exit("The recorded games are not in ../shared.")
    if unknown := set(wanted) - set(PARTS):
        sys.exit(f"There is no part {min(unknown)}. They are: {', '.join(PARTS)}.")
    print("| What | Measured | Target |\n|---|---|---|", flush=True)
    for name in wanted:
        # In a process of its own, so that one part's memory and garbage are not counted for the next.
        part = get_context("fork").Process(target=show, args=(name,))
        part.start()
        part.join()
        if part.exitcode:
            sys.exit(f"The part {name} has failed.")


def show(name: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for result in PARTS[name](Path(scratch)):
            print(
                f"| {result.what} | {result.measured} | {result.target}{'' if result.met else ': MISSED'} |", flush=True
            )


main(sys.argv[1:] or list(PARTS))
