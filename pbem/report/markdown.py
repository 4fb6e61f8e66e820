"""Markdown that also reads well as plain text, and plain text laid out in the same way."""

import re
from collections.abc import Callable

from engine.words import say
from pbem.report.passages import Passage
from pbem.report.position import Table
from pbem.report.text import width, wrapped

# Only what GitHub could take for markup, a link or an emoji, so that ordinary words stay easy to read.
_MARKUP = re.compile(r"[\\`*_\[\]|~$#]|:(?=//|[\w+-]+:)|(?<=www)\.", re.IGNORECASE)
_LINE_START = re.compile(r"(?m)^( *)(\d+(?=[.)](?:\s|$))|(?=[-+=>]))")
_WIDEST_COLUMN = 44
_LINE = 78


def escape(words: str) -> str:
    """For the middle of a line. Some readers of Markdown ignore a backslash before `<`, so that is an entity."""
    words = re.sub(r"&(?! )", "&amp;", words).replace("<", "&lt;")
    # GitHub Pages runs what stands in braces as a template, before it reads any Markdown.
    return _MARKUP.sub(r"\\\g<0>", words).replace("“\\#", "“&#35;").replace("{", "&#123;")


def block(words: str) -> str:
    """For the start of a line, too."""
    return _LINE_START.sub(r"\1\2\\", escape(words))


def passage(told: Passage) -> str:
    lines = []
    for line in told.lines:
        if line.kind == "message":
            lines.append("  > " + "  \n  > ".join(filter(None, map(str.strip, block(line.text).split("\n")))))
        else:
            mark = {"milestone": "**", "note": "*"}.get(line.kind, "")
            lines.append(f"{'    ' if line.kind == 'route' else '  '}- {mark}{block(line.text)}{mark}")
    heading = escape(say("{heading}:", heading=told.heading))
    if len(lines) == 1 and told.lines[0].kind != "message":
        return f"- **{heading}** {lines[0].removeprefix('  - ')}"
    return "\n".join((f"- **{heading}**", *lines))


def _grid(table: Table, text: Callable[[str], str]) -> tuple[list[list[str]], list[int]]:
    """The cells, padded to the width of their columns, and those widths."""
    rows = [list(map(text, table.head)), *([text(str(cell)) for cell in row] for row in table.rows)]
    widths = [max(3, *map(width, column)) for column in zip(*rows, strict=True)]
    widths[-1] = min(widths[-1], _WIDEST_COLUMN)

    def padded(cell: str, room: int, align: str) -> str:
        gap = " " * (room - width(cell))
        return gap + cell if align == ">" else cell + gap

    return [list(map(padded, row, widths, table.align)) for row in rows], widths


def _cell(words: str) -> str:
    # A lone star cannot pair with another in its cell.
    return words if re.fullmatch(r"\*\d+\s?%|\d+\*[ A-Z]*", words) else escape(words)


def table(table: Table) -> str:
    (head, *rows), widths = _grid(table, _cell)
    rule = ["-" * (room - 1) + (":" if align == ">" else "-") for room, align in zip(widths, table.align, strict=True)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *rows))


def plain_table(table: Table) -> str:
    """A long last cell goes on under its own column."""
    rows, widths = _grid(table, str)
    lines = []
    for *cells, last in rows:
        start = "  ".join((*cells, ""))
        if width(last) > widths[-1]:
            first, *rest = wrapped(last, max(widths[-1], _LINE - width(start)))
            lines += [start + first, *(" " * width(start) + line for line in rest)]
        else:
            lines.append((start + last).rstrip())
    return "\n".join(lines)
