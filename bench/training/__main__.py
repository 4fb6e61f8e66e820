"""Fits the computer's weights: `python -m bench.training FOLDER`. It needs NumPy, and the repository's history.

Each course of games is played by the code of its own commit, so that neither the games nor the weights depend on the
weights in place. The games stay in FOLDER, and are not played twice. To learn from a newer self, add a course.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from shutil import unpack_archive

from bench.players import git
from bench.training.weights import refit

_FIRST, _SECOND, _THIRD = "de99eba", "c1fb27d", "9ecd9ec"
COURSES = {
    "old-3": (_FIRST, "bench.tournament old --seats 3 --first-seed 14000 --games 20"),
    "old-4": (_FIRST, "bench.tournament old --first-seed 10100 --games 100"),
    "old-6": (_FIRST, "bench.tournament old --seats 6 --first-seed 15000 --games 20"),
    "club": (_FIRST, "bench.tournament club --first-seed 12100 --games 39"),
    "dumper": (_FIRST, "bench.tournament dumper --first-seed 13000 --games 12"),
    "tables-1": (_FIRST, "bench.tuning --seed 1880 --games 25"),
    "tables-2": (_SECOND, "bench.tuning --seed 2004 --games 53"),
    "trial": (_THIRD, "bench.tournament old --first-seed 10400 --games 120"),
}
# The trial is played with the weights of the first stage, so it serves only the second, which changes no move.
_STAGES = ((("revenue", "habits", "market"), slice(-1)), (("outcomes",), slice(None)))


def _play(commit: str, command: str, log: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "source.zip")
        git("archive", f"--output={archive}", commit)
        unpack_archive(archive, folder)
        history = {"GIT_DIR": git("rev-parse", "--absolute-git-dir").strip()}  # where it finds the old computer
        arguments = [sys.executable, "-m", *command.split(), "--log", log]
        subprocess.run(arguments, cwd=folder, env=os.environ | history, stdout=subprocess.DEVNULL, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    logs = [folder / f"{name}.jsonl" for name in COURSES]
    for log, (commit, command) in zip(logs, COURSES.values(), strict=True):
        print(f"At {commit}: {command}", flush=True)
        _play(commit, command, log)
    for stage, courses in _STAGES:
        # The computer reads its weights once, so each stage needs a process of its own.
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            print(fresh.submit(refit, stage, logs[courses]).result(), flush=True)


if __name__ == "__main__":
    main()
