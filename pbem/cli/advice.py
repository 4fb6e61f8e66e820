"""What the computer thinks: `pbem advise` and `pbem review`."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from textwrap import wrap

import click

from pbem.cli.common import table_to_read
from pbem.cli.terminal import show, show_json, warn
from pbem.computer import explain
from pbem.errors import PbemError
from pbem.notation import write_document
from pbem.referee import review
from pbem.referee.reports import scene_of
from pbem.referee.table import Table
from pbem.report.rendering import render
from pbem.report.view import view
from pbem.storage import reviews


def advise(folder: Path, as_json: bool) -> None:
    state = table_to_read(folder).state
    if not state.waiting:
        raise PbemError("The game is over, so there is nothing to advise.")
    document, reasons = explain(state)
    if as_json:
        show_json({"document": document, "reasons": reasons})
        return
    comments = [line for reason in reasons for line in wrap(reason, 79, initial_indent="# ", subsequent_indent="#   ")]
    show(write_document({"turn": state.turn + 1} | document).rstrip(), *comments)


def review_(folder: Path, as_json: bool) -> None:
    """That of a finished game is also put into its last report and its page."""
    table = table_to_read(folder)
    if not (found := reviews.read(table.store, table.state.turn)):
        found = review.make(table, _progress)
        _keep(table, found)
    if as_json:
        show_json(found)
    else:
        show(render("review.txt.j2", view=view(replace(scene_of(table), review=found))).strip("\n"))


def _progress(steps: Iterator[None], count: int) -> Iterable[None]:
    with click.progressbar(steps, count, "Reviewing", file=sys.stderr) as bar:
        yield from bar


def _keep(table: Table, found: reviews.Review) -> None:
    """A clone is only looked at."""
    try:
        if not table.state.waiting and table.roster.seats:
            warn(*review.keep(table, found))
    except PbemError as error:
        warn(f"The review could not be put into the report and the page. {error}")
