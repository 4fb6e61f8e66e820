"""Games and files, as the commands find them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from pbem.cli.terminal import harmless, warn
from pbem.errors import Misuse, Refused
from pbem.notation import MAX_FILE_BYTES
from pbem.referee.table import Table
from pbem.report import sentences
from pbem.storage import game_file
from pbem.storage.store import Store, must_exist


def read_file(name: str, limit: int = MAX_FILE_BYTES) -> bytes:
    """Enough of it to show that it is past the limit."""
    try:
        with click.open_file(name, "rb") as file:
            return bytes(file.read(limit + 1))
    except OSError as error:
        raise Misuse(f"{name}: {error.strerror}.") from None


def file_name(name: str) -> str:
    return "standard input" if name == "-" else name


@contextmanager
def naming(file: str) -> Iterator[None]:
    """Refusals say which file they are about."""
    try:
        yield
    except Refused as refusal:
        raise Refused([harmless(refusal.in_file(file_name(file)))]) from None


def store_to_read(folder: Path) -> Store:
    must_exist(folder)
    return Store(folder)


def table_to_read(folder: Path, may_be_open: bool = False) -> Table:
    table = Table.open(store_to_read(folder))
    if not may_be_open:
        table.must_have_begun()
    if not table.settings_are_current and (fault := game_file.read_or_last_good(table.store)[1]):
        warn(str(fault), "The settings from before this edit stand.")
    return table


def whats_next(table: Table) -> str:
    waiting, awaited = table.state.waiting, sentences.awaited(table.state, table.settings)
    if waiting and waiting.player in table.settings.computers and not table.clock.paused:
        return f"{awaited} The computer plays on at the next `pbem run`."
    return awaited


def last_report(table: Table) -> Path:
    return table.store.path / "reports" / f"{table.state.turn:04}.html"
