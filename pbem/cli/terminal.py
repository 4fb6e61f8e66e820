"""Printing. Players' text cannot steer the terminal."""

import json
import shutil
import sys
from collections.abc import Iterable, Sequence

import click

from pbem import system

_CONTROLS = {code: " " for code in (*range(32), *range(127, 160)) if code != 10}


def show(*lines: str) -> None:
    click.echo(harmless("\n".join(lines)))


def warn(*lines: str) -> None:
    for line in lines:
        click.echo(harmless(line), err=True)


def harmless(text: str) -> str:
    return text.translate(_CONTROLS)


def show_json(data: object) -> None:
    click.echo(json.dumps(data, ensure_ascii=False))


def show_table(head: Sequence[str], align: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """`align` has `<` or `>` for each column."""
    from rich import box, console, table

    grid = table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading, side in zip(head, align, strict=True):
        grid.add_column(harmless(heading), justify="right" if side == ">" else "left", overflow="fold")
    for row in rows:
        grid.add_row(*(harmless(str(cell)) for cell in row))
    console.Console(markup=False, emoji=False, highlight=False).print("", grid)


def command(*words: object) -> str:
    """One that works also where pbem is not on the PATH."""
    program = ["pbem"] if shutil.which("pbem") else [sys.executable, "-m", "pbem"]
    return system.join_command([*program, *map(str, words)])
