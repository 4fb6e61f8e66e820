"""`turn` and `check`: order files, document by document."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from engine import status
from pbem import notation
from pbem.cli.common import harmless, last_report, print_json, table_to_read, warn, whats_next
from pbem.errors import Misuse, Refused
from pbem.referee import acts, door, order_files, plans, receipts, restores
from pbem.referee.receipts import Receipt
from pbem.referee.table import Table
from pbem.requests import Act


def read_files(names: Sequence[str]) -> list[tuple[str, bytes]]:
    """Before the lock is taken, since standard input may be slow."""
    contents = []
    for name in names:
        try:
            with click.open_file(name, "rb") as file:
                contents.append(("standard input" if name == "-" else name, file.read(notation.MAX_FILE_BYTES + 1)))
        except OSError as error:
            raise Misuse(f"{name}: {error.strerror}.") from None
    return contents


class Batch:
    """The documents of some files. What there is to print is held back until the turns are saved."""

    def __init__(self, files: Sequence[str], as_json: bool, keep_going: bool) -> None:
        self.contents, self.as_json, self.keep_going = read_files(files), as_json, keep_going
        self._files: list[str] = []  # of each document so far
        self._authors: set[str] = set()

    def play(self, folder: Path) -> None:
        table, results, warnings = door.enter(folder, self._acts, self.keep_going)
        warn(*warnings)
        has_played = any(isinstance(one, Receipt) and one.entries and not one.act.trial for one in results)
        self._print(table, results, f"Report: {last_report(table)}" if has_played else None)

    def rehearse(self, folder: Path) -> None:
        table = table_to_read(folder)
        restores.check(table)
        wanted = self._acts(table, compares_run=not self.as_json)
        results = list(acts.apply_each(table, wanted, self.keep_going, only_for=self._authors))
        has_applied = any(isinstance(one, Receipt) and not one.act.trial for one in results)
        self._print(table, results, "Nothing was written." if has_applied else None)

    def _acts(self, table: Table, compares_run: bool = True) -> Iterator[Act | Refused]:
        for name, content in self.contents:
            for act in order_files.acts_in(table, content, compares_run=compares_run):
                self._files.append(name)
                if isinstance(act, Act):
                    self._authors.add(act.seat)
                yield act

    def _print(self, table: Table, results: Sequence[Receipt | Refused], last_line: str | None) -> None:
        lines, refusals = [], []
        for name, result in zip(self._files, results, strict=True):
            if isinstance(result, Refused):
                refusals.append(result.in_file(name))
            if self.as_json:
                print_json({"refused": refusals[-1]} if isinstance(result, Refused) else status(result.state))
            elif isinstance(result, Receipt):
                lines += receipts.lines(result, table.settings)
                # This output may be passed round the table.
                stopped = dict.fromkeys(notice.player for notice in result.notices)
                lines += (f"To {table.settings.show(seat)}: {plans.STOPPED}" for seat in stopped)
        if lines:
            click.echo(harmless("\n".join(filter(None, [*lines, whats_next(table), last_line]))))
        warn(*refusals)
        if refusals:
            click.get_current_context().exit(Refused.status)
