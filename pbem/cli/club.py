"""Commands for a club: its page and its league."""

import os
from collections.abc import Callable, Iterable
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

import click

from pbem.cli.common import (
    PATH,
    folders_argument,
    games_in,
    harmless,
    json_option,
    now_option,
    print_json,
    store_to_read,
    table_to_read,
    warn,
)
from pbem.errors import Damaged

if TYPE_CHECKING:
    from pbem.referee.table import Table
    from pbem.report.club import ClubGame


@click.command()
@folders_argument
@click.option("-o", "--output", type=PATH, metavar="FILE", required=True, help="The page to write.")
@now_option
def club(folders: list[Path], output: Path, now: datetime) -> None:
    """One page for many games: who is awaited and for how long, the league and the results."""
    from pbem.referee.results import Season
    from pbem.report.club import club_page
    from pbem.storage.store import named_errors

    def read(folder: Path) -> None:
        table = table_to_read(folder, may_be_open=True)
        games.append(_game(table, output.parent))
        season.add(table.store)

    season, games = Season(), list["ClubGame"]()
    unreadable = _read_each(folders, read)
    with named_errors(output):
        output.write_text(club_page(games, season.league(), unreadable, now), encoding="utf-8")
    click.echo(f"Written: {output}")
    click.get_current_context().exit(Damaged.status if unreadable else 0)


@click.command()
@folders_argument
@json_option
def league(folders: list[Path], as_json: bool) -> None:
    """Add up the finished games by person, the best first."""
    from pbem.referee.results import Season
    from pbem.report.league import cells, headings

    season = Season()
    unreadable = _read_each(folders, lambda folder: season.add(store_to_read(folder)))
    if as_json:
        print_json(season.league())
    elif rows := season.league():
        from pbem.cli import tables

        tables.console().print(tables.grid(headings(), (list(map(harmless, cells(row))) for row in rows)))
    else:
        click.echo("No game is finished yet.")
    click.get_current_context().exit(Damaged.status if unreadable else 0)


def _read_each(folders: Iterable[Path], read: Callable[[Path], None]) -> list[str]:
    """Each game once. Returns the names of those that are damaged."""
    unreadable = []
    for folder in {os.path.realpath(folder): folder for folder in games_in(folders)}.values():
        try:
            read(folder)
        except Damaged as error:
            warn(str(error))
            unreadable.append(folder.name)
    return unreadable


def _game(table: "Table", beside: Path) -> "ClubGame":
    from pbem.referee import invitations
    from pbem.report.club import ClubGame

    clock, page = table.clock, table.store.path / "index.html"
    link = table.settings.url or quote(Path(os.path.relpath(page, beside)).as_posix())
    since = datetime.fromisoformat(clock.wait["started"]) if clock.wait else None
    free = invitations.free_seats(table)
    return ClubGame(table.settings, table.state, link, since, clock.stated, bool(clock.paused), free)
