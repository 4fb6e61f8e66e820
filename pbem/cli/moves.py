"""`pbem moves`."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby
from pathlib import Path

import click

from engine import Illegal, State, TurnSoFar, begin, events, play, track
from engine.prospects import Earning
from engine.words import listed
from pbem import menu
from pbem.cli import options
from pbem.cli.common import naming, read_file, table_to_read, whats_next
from pbem.cli.terminal import show, show_json
from pbem.errors import Fault, Refused
from pbem.language.reader import understand
from pbem.menu import revenues
from pbem.menu.listing import Choice, revenue_text
from pbem.notation import Sheet, decode
from pbem.referee.table import Table


@click.command()
@options.folder
@options.as_json
@click.option("--after", metavar="FILE", help="List what may follow the orders in FILE ('-' is standard input).")
def moves(folder: Path, as_json: bool, after: str | None) -> None:
    table = table_to_read(folder)
    turn = begin(table.state, table.search) if table.state.waiting else None
    if after:
        with naming(after):
            turn = _turn_after(table, decode(read_file(after)))
    found, earned = (menu.choices(turn), revenues.after(turn)) if turn else ([], [])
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
        for line in ["The turn is over."] if after and not found else _lines(found, earned):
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
        raise Refused([Fault(None, str(illegal))]) from None
    if not turns:
        raise Refused([Fault(None, "There are no orders here.")])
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


def _lines(choices: Sequence[Choice], earned: Sequence[Earning | None]) -> Iterator[str]:
    """Revenues are shown only if the trains earn anything."""
    earns = any(run and run.revenue for run in earned)
    for kind, group in groupby(zip(choices, earned, strict=True), lambda pair: pair[0].kind):
        if kind == "found":
            yield from _foundings([one for one, _ in group])
            continue
        for one, run in group:
            shape = track.track_text(one.value["tile"], one.value["rotation"]) if kind == "lay" else ""
            notes = (shape, one.note, revenue_text(*run) if earns and run else "")
            yield f"{one.words:36} {'; '.join(filter(None, notes))}"


def _foundings(choices: list[Choice]) -> Iterator[str]:
    """The terms are the same for every company."""

    def each(key: str, among: Sequence[Choice]) -> str:
        return listed(dict.fromkeys(one.value[key] for one in among))

    first = [one for one in choices if one.value["company"] == choices[0].value["company"]]
    for _, group in groupby(first, lambda one: (one.value["price"], one.value["certificate"])):
        same = list(group)
        yield f"{same[0].words:56} {same[0].note}"
        yield f"  permits {each('permits', same)}; slot {each('slot', same)}"
    yield f"The company may be {each('company', choices)}."
