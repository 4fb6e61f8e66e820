"""`pbem status`."""

from pathlib import Path

import engine
from engine.summary import round_name
from pbem.cli.common import table_to_read, whats_next
from pbem.cli.terminal import show, show_json, show_table
from pbem.report import position

# The report's tables, each without the columns that would not fit a terminal.
_LEFT_OUT = {"players": (), "companies": (4, 8), "investors": (), "privates": (3,)}


def status(folder: Path, as_json: bool) -> None:
    table = table_to_read(folder)
    state, settings = table.state, table.settings
    if as_json:
        show_json(engine.status(state))
        return
    on_sale = f"On sale: {state.bank_trains.get(state.on_sale, 'no end of')} × {state.on_sale}-train."
    show(f"{settings.name}: turn {state.turn}, {round_name(state)}, phase {state.phase}. {on_sale}", whats_next(table))
    for one in (one for one in position.tables(state, settings) if one.key in _LEFT_OUT):
        lines = (one.head, one.align, *one.rows)
        head, align, *rows = (
            [str(cell) for at, cell in enumerate(line) if at not in _LEFT_OUT[one.key]] for line in lines
        )
        show_table(head, align, rows)
