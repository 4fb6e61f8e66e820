"""`pbem review`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pbem.cli.common import folder_argument, harmless, json_option, print_json, table_to_read, warn
from pbem.errors import PbemError

if TYPE_CHECKING:
    from pbem.referee.table import Table
    from pbem.storage.reviews import Review


@click.command()
@folder_argument
@json_option
def review(folder: Path, as_json: bool) -> None:
    """Show each player's chance of winning through the game, and the turns that cost most.

    That of a finished game is also put into its last report and its page.
    """
    from pbem.referee import review
    from pbem.storage import reviews

    table = table_to_read(folder)
    if not (found := reviews.read(table.store, table.state.turn)):
        found = review.make(table, _progress)
        _keep(table, found)
    if as_json:
        print_json(found)
    else:
        click.echo(harmless(_text(table, found)), nl=False)


def _progress(steps: Iterator[None], count: int) -> Iterable[None]:
    from rich.console import Console
    from rich.progress import track

    return track(steps, "Reviewing", count, console=Console(stderr=True))


def _keep(table: "Table", found: "Review") -> None:
    """A clone is only looked at."""
    from pbem.referee import door, review

    try:
        if not table.state.waiting and table.roster.seats:
            with door.opened(table.store.path) as opened:
                review.keep(opened, table.position, found)
                opened.publish()
            warn(*opened.git_troubles)
    except PbemError as error:
        warn(f"The review could not be put into the report and the page. {error}")


def _text(table: "Table", found: "Review") -> str:
    from dataclasses import replace

    from pbem.referee.reports import scene_of
    from pbem.report.rendering import render
    from pbem.report.view import view

    return render("review.txt.j2", view=view(replace(scene_of(table), review=found))).lstrip("\n")
