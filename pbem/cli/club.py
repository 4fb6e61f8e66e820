"""The commands that look at many games."""

import os
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any
from urllib.parse import quote

import click

from engine import questions
from pbem.cli import options
from pbem.cli.common import store_to_read, table_to_read
from pbem.cli.terminal import show, show_json, show_table, warn
from pbem.errors import Damaged
from pbem.post.clock import watchdog
from pbem.referee import invitations
from pbem.referee.results import Season
from pbem.report.club import ClubGame, club_page
from pbem.report.league import cells, headings
from pbem.storage.store import named_errors


def games(folders: list[Path], now: datetime, as_json: bool) -> None:
    rows = list(map(_summary, options.games_in(folders)))
    for row in rows:
        if as_json:
            show_json(row)
        else:
            show(" ".join((row.get("damaged") or ", ".join(_facts(row, now))).split()))
    click.get_current_context().exit(Damaged.status if any("damaged" in row for row in rows) else 0)


def _link(file: Path, start: Path) -> str:
    try:
        return quote(Path(os.path.relpath(file, start)).as_posix())
    except ValueError:  # on Windows, no relative path leads to another drive
        return file.resolve().as_uri()


@click.option("-o", "--output", type=options.PATH, metavar="FILE", required=True, help="The page to write.")
def club(folders: list[Path], output: Path, now: datetime) -> None:
    def read(folder: Path) -> None:
        table = table_to_read(folder, may_be_open=True)
        clock, free = table.clock, invitations.free_seats(table)
        link = table.settings.url or _link(folder / "index.html", output.parent)
        since = datetime.fromisoformat(clock.wait["started"]) if clock.wait else None
        games.append(ClubGame(table.settings, table.state, link, since, clock.stated, bool(clock.paused), free))
        season.add(table.store)

    season, games = Season(), list[ClubGame]()
    unreadable = _read_each(folders, read)
    with named_errors(output):
        output.write_text(club_page(games, season.league(), unreadable, now), encoding="utf-8")
    show(f"Written: {output}")
    click.get_current_context().exit(Damaged.status if unreadable else 0)


def league(folders: list[Path], as_json: bool) -> None:
    season = Season()
    unreadable = _read_each(folders, lambda folder: season.add(store_to_read(folder)))
    if as_json:
        show_json(season.league())
    elif rows := season.league():
        show_table(headings(), "<>>>><<", map(cells, rows))
    else:
        show("No game is finished yet.")
    click.get_current_context().exit(Damaged.status if unreadable else 0)


def _read_each(folders: Iterable[Path], read: Callable[[Path], None]) -> list[str]:
    """Returns the names of the games that are damaged."""
    unreadable = []
    for folder in options.games_in(folders):
        try:
            read(folder)
        except Damaged as error:
            warn(str(error))
            unreadable.append(folder.name)
    return unreadable


def _summary(folder: Path) -> dict[str, Any]:
    troubles = [watchdog.in_words(trouble) for trouble in watchdog.read(folder).values()]
    try:
        table = table_to_read(folder, may_be_open=True)
        state, clock, waiting = table.state, table.clock, table.state.waiting
        seat = table.roster.seats.get(waiting.player) if waiting else None
    except Damaged as error:
        return {"folder": str(folder), "damaged": str(error), "troubles": troubles}
    return {
        "folder": str(folder),
        "name": table.settings.name,
        "turn": state.turn,
        "phase": state.phase,
        "awaited": waiting and table.settings.show(waiting.player),
        "task": waiting and questions.task(waiting),
        "since": clock.wait and clock.wait["started"],
        "deadline": clock.stated,
        "away": seat and seat.away,
        "paused": bool(clock.paused),
        "free_seats": invitations.free_seats(table),
        "troubles": troubles,
    }


def _facts(row: dict[str, Any], now: datetime) -> Iterator[str]:
    yield f"{row['name']}: turn {row['turn']}, phase {row['phase']}"
    if free := row["free_seats"]:
        yield "1 seat on offer" if free == 1 else f"{free} seats on offer"
    if not row["awaited"]:
        yield "not begun" if free else "finished"
    elif row["since"]:
        since = datetime.fromisoformat(row["since"])
        hours = max(0, int((now - since).total_seconds() // 3600))
        yield f"{row['awaited']} {row['task']} since {since:%Y-%m-%d %H:%M} UTC ({hours} h)"
    else:
        yield f"{row['awaited']} {row['task']}, not yet mailed"
    if row["deadline"]:
        yield f"due {row['deadline']}"
    if row["paused"]:
        yield "paused"
    if row["away"] and row["away"] >= now.date().isoformat():
        yield f"away until {row['away']}"
    yield from (f"TROUBLE {text}" for text in row["troubles"])
