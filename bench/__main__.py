"""`make bench`: every figure of docs/figures.md. `python -m bench routes speeds` runs only those parts."""

import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from bench import choices, commands, page, phrases, routes, sealed, tournament, waiting
from bench.records import GAMES, Result

PARTS: dict[str, Callable[[Path], Iterable[Result]]] = {
    "routes": lambda _: routes.measure(),
    "choices": lambda _: choices.measure(),
    "reading": lambda _: phrases.measure(),
    "computer": lambda _: tournament.measure(),
    "page": page.measure,
    "speeds": commands.speeds,
    "idle": commands.idle_passes,
    "sizes": commands.sizes,
    "sealed": sealed.size,
}


def main(wanted: list[str]) -> None:
    if not GAMES.is_dir():
        sys.exit("The recorded games are not in ../shared.")
    if unknown := set(wanted) - {*PARTS, "waiting"}:
        sys.exit(f"There is no part {min(unknown)}. They are: {', '.join(PARTS)}, waiting.")
    print("| What | Measured | Target |\n|---|---|---|")
    for name in (name for name in wanted if name in PARTS):
        with tempfile.TemporaryDirectory() as scratch:
            for result in PARTS[name](Path(scratch)):
                print(
                    f"| {result.what} | {result.measured} | {result.target}{': MISSED' * (not result.met)} |",
                    flush=True,
                )
    if "waiting" in wanted:
        print()
        waiting.main()


main(sys.argv[1:] or [*PARTS, "waiting"])
