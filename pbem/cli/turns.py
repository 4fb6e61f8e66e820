"""`turn` and `check`: order files, document by document."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from engine import status
from pbem.cli.common import file_name, last_report, read_file, table_to_read, whats_next
from pbem.cli.terminal import show, show_json, warn
from pbem.errors import Refused
from pbem.referee import acts, door, order_files, plans, receipts, restores
from pbem.referee.receipts import Receipt
from pbem.referee.table import Table
from pbem.requests import Act

_files = click.argument("files", metavar="FILE...", nargs=-1, required=True)
_keep_going = click.option("--keep-going", is_flag=True, help="After a refusal, try the next document.")


@_files
@_keep_going
def turn(folder: Path, files: list[str], as_json: bool, keep_going: bool) -> None:
    batch = _Batch(files, as_json)
    table, results, warnings = door.enter(folder, batch.acts, keep_going)
    warn(*warnings)
    has_played = any(isinstance(one, Receipt) and one.entries and not one.act.trial for one in results)
    batch.show(table, results, f"Report: {last_report(table)}" if has_played else "")


@_files
@_keep_going
def check(folder: Path, files: list[str], as_json: bool, keep_going: bool) -> None:
    batch, table = _Batch(files, as_json), table_to_read(folder)
    restores.check(table)
    results = list(acts.apply_each(table, batch.acts(table, not as_json), keep_going, only_for=batch.authors))
    has_applied = any(isinstance(one, Receipt) and not one.act.trial for one in results)
    batch.show(table, results, "Nothing was written." if has_applied else "")


class _Batch:
    """The files are read before the lock is taken, and nothing is printed until the turns are saved."""

    def __init__(self, files: Sequence[str], as_json: bool) -> None:
        self._contents, self._as_json = [(file_name(name), read_file(name)) for name in files], as_json
        self._files: list[str] = []  # of each document so far
        self.authors: set[str] = set()

    def acts(self, table: Table, compares_run: bool = True) -> Iterator[Act | Refused]:
        for name, content in self._contents:
            for act in order_files.acts_in(table, content, compares_run=compares_run):
                self._files.append(name)
                if isinstance(act, Act):
                    self.authors.add(act.seat)
                yield act

    def show(self, table: Table, results: Sequence[Receipt | Refused], last_line: str) -> None:
        lines, refusals = [], []
        for name, result in zip(self._files, results, strict=True):
            if isinstance(result, Refused):
                refusals.append(result.in_file(name))
            if self._as_json:
                show_json({"refused": refusals[-1]} if isinstance(result, Refused) else status(result.state))
            elif isinstance(result, Receipt):
                lines += receipts.lines(result, table.settings)
                # This output may be passed round the table.
                stopped = dict.fromkeys(notice.player for notice in result.notices)
                lines += (f"To {table.settings.show(seat)}: {plans.STOPPED}" for seat in stopped)
        if lines:
            show(*filter(None, [*lines, whats_next(table), last_line]))
        warn(*refusals)
        if refusals:
            click.get_current_context().exit(Refused.status)
