"""The position's tables, and what happened, as a report has them."""

from collections.abc import Iterable, Sequence
from math import inf

from engine.words import say
from pbem.page.markup import Html, joined, tag, token
from pbem.report.narrow import narrow
from pbem.report.passages import Passage
from pbem.report.position import Cell, Table

_MOST_COLUMNS = {"players": 6, "standings": 3, "investors": 4}  # that fit a phone
_BREAK = Html("\n")


def tables(found: Iterable[Table]) -> Html:
    return joined(_table(narrow(one) if len(one.head) > _MOST_COLUMNS.get(one.key, inf) else one) for one in found)


def _table(table: Table) -> Html:
    looks = ["n" * (side == ">") for side in table.align]
    head = tag("tr", (tag(f"th.{look}", tag("span", words)) for look, words in zip(looks, table.head, strict=True)))
    below = (tag("tr", tag("td.below", words, colspan=len(looks))) for words in table.below)
    rows = [(tag("tr", map(_cell, looks, cells)), next(below, None), _BREAK) for cells in table.rows]
    note = table.note and tag("p.legend", table.note)
    return tag(f"div.part.{table.key}", tag("h2", table.title), tag("table", head, _BREAK, rows), note)


def _cell(look: str, cell: Cell) -> Html:
    return tag(f"td.{look}.{cell.look}", cell.text, ((" ", token(name)) for name in cell.tokens))


def lines(passage: Passage) -> Html:
    return joined(tag(f"div.{line.kind}", line.text) for line in passage.lines)


def news(passages: Sequence[Passage]) -> Html:
    if not passages:
        return Html()
    told = ((tag("div.turn", tag("div.when", one.heading), lines(one)), _BREAK) for one in reversed(passages))
    title = tag("h2", say("What happened"), " ", tag("small", say("latest first")) if len(passages) > 1 else None)
    return joined(title, tag("div.story", told, tabindex=0))
