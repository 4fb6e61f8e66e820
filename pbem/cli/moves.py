"""`pbem moves`."""

from collections.abc import Iterator, Sequence
from functools import reduce
from pathlib import Path

import click

from engine import Illegal, State, TurnSoFar, begin, events, play
from engine.words import together
from pbem import menu
from pbem.cli.common import naming, read_file, table_to_read, whats_next
from pbem.cli.terminal import show, show_json
from pbem.errors import Fault, Refused
from pbem.language.reader import understand
from pbem.menu.memory import earnings
from pbem.notation import Sheet, decode
from pbem.referee.table import Table
from pbem.report.choices import terms


@click.option("--after", metavar="FILE", help="List what may follow the orders in FILE ('-' is standard input).")
def moves(folder: Path, as_json: bool, after: str | None) -> None:
    table = table_to_read(folder)
    turn = begin(table.state, table.search) if table.state.waiting else None
    if after:
        with naming(after):
            turn = _turn_after(table, decode(read_file(after)))
    found, earned = (menu.choices(turn), earnings(turn)) if turn else ([], [])
    if as_json:
        show_json(
            {
                "orders": [one.order for one in found],
                "costs": [one.cost for one in found],
                "sets_off": [list(map(events.to_json, move.sets_off)) for move in (turn.moves() if turn else ())],
                "words": [one.words for one in found],
                "warnings": [one.warnings for one in found],
                "revenues": [run and run.revenue for run in earned],
                "proven": [run and run.proven for run in earned],
            }
        )
    else:
        show(f"After {menu.turn_words(turn.orders)}:" if turn and turn.orders else whats_next(table))
        for line in _lines(turn.state, found) if turn else ():
            show(f"  {line}".rstrip())


def _turn_after(table: Table, text: str) -> TurnSoFar:
    """The turn that the last document begins, after the whole turns of the others."""
    turns: list[TurnSoFar] = []

    def now() -> State:
        return turns[-1].finish().state if turns else table.state

    try:
        for sheet in understand(text, now, table.settings.spellings, search=table.search):
            if isinstance(sheet, Refused):
                raise sheet
            turns.append(_begun(now(), sheet, table))
    except Illegal as illegal:
        raise Refused([str(illegal)]) from None
    if not turns:
        raise Refused(["There are no orders here."])
    return turns[-1]


def _begun(state: State, sheet: Sheet, table: Table) -> TurnSoFar:
    document = {"orders": [], **sheet.data}
    try:
        play(state, document, table.search)
    except Illegal as illegal:
        # A refusal of the list as a whole is of a duty that is still undone.
        if illegal.path != ("orders",):
            raise Refused([Fault(sheet.line(*illegal.path), str(illegal))]) from None
    return reduce(TurnSoFar.then, document["orders"], begin(state, table.search, company=document.get("company")))


def _lines(state: State, choices: Sequence[menu.Choice]) -> Iterator[str]:
    if not choices:
        yield "The turn is over."
    yield from (f"{one.words:36} {one.note}" for one in choices if one.kind != "found")
    if foundings := [one for one in choices if one.kind == "found"]:
        yield from (together([row.words, row.text], "   ").replace("\xa0", " ") for row in terms(state, foundings))
