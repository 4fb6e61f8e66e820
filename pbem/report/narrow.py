"""The position's tables for a mail, which has no style sheet to fit them to a phone."""

from collections.abc import Sequence

from pbem.report.position import Cell, Table

# By table, the columns that stay. The others go into a second line under each row.
_KEPT = {
    "players": (0, 1, 3, 4),
    "companies": (0, 2, 3, 4, 5),
    "investors": (0, 3, 4, 5),
    "privates": (0, 1, 2),
    "standings": (0, 1, 5),
}


def narrow(table: Table) -> Table:
    if table.key not in _KEPT:
        return table
    table, kept = _a_row_each(table) if table.key == "players" else table, _KEPT[table.key]
    return table._replace(
        head=[table.head[column] for column in kept],
        align="".join(table.align[column] for column in kept),
        rows=[[row[column] for column in kept] for row in table.rows],
        below=[_folded(table, row, kept) for row in table.rows],
    )


def _a_row_each(table: Table) -> Table:
    """Seven names do not fit side by side."""
    names = (Cell(name, "b") for name in table.head)
    head, *rows = map(list, zip(names, *table.rows, strict=True))
    return table._replace(head=list(map(str, head)), align="<" + ">" * len(table.rows), rows=rows)


def _folded(table: Table, row: Sequence[Cell], kept: Sequence[int]) -> str:
    """A private's power speaks for itself."""
    head = [""] * len(row) if table.key == "privates" else table.head
    cells = ((head[column], str(cell)) for column, cell in enumerate(row) if column not in kept)
    return " · ".join(f"{label}\xa0{text}".strip() for label, text in cells if text not in ("", "–"))
