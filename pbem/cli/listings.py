"""`moves` and `routes`, for people to read."""

import difflib
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby
from typing import Any

from engine import Illegal, State, TurnSoFar, begin, income, play, track
from engine.prospects import Earning
from engine.routes import Run
from engine.tables import COMPANIES, INVESTORS
from engine.words import listed
from pbem.errors import Fault, Misuse, Refused
from pbem.language.reader import understand
from pbem.menu.listing import Choice, revenue_text
from pbem.notation import Sheet, decode
from pbem.referee.table import Table
from pbem.report.happenings import route_text


def turn_after(table: Table, name: str, content: bytes) -> TurnSoFar:
    """The turn that the file's last document begins, after the whole turns of the others."""
    turns: list[TurnSoFar] = []

    def now() -> State:
        return turns[-1].finish().state if turns else table.state

    try:
        for sheet in understand(decode(content), now, table.settings.spellings, search=table.search):
            if isinstance(sheet, Refused):
                raise sheet
            turns.append(_begun(now(), sheet, table))
        if not turns:
            raise Refused([Fault(None, "There are no orders here.")])
    except Illegal as illegal:
        raise Refused([Fault(None, f"{name}: {illegal}")]) from None
    except Refused as refusal:
        raise Refused([Fault(None, refusal.in_file(name))]) from None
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


def choice_lines(choices: Sequence[Choice], earned: Sequence[Earning | None]) -> Iterator[str]:
    """Revenues are shown only if the trains earn anything."""
    earns = any(run and run.revenue for run in earned)
    for kind, group in groupby(zip(choices, earned, strict=True), lambda pair: pair[0].kind):
        if kind == "found":
            yield from (f"  {line}" for line in _foundings([one for one, _ in group]))
            continue
        for one, run in group:
            shape = track.track_text(one.value["tile"], one.value["rotation"]) if kind == "lay" else ""
            notes = (shape, one.note, revenue_text(*run) if earns and run else "")
            yield f"  {one.words:36} {'; '.join(filter(None, notes))}".rstrip()


def _foundings(choices: list[Choice]) -> Iterator[str]:
    """The terms are the same for every company."""

    def each(key: str, among: Sequence[Choice]) -> str:
        return listed(dict.fromkeys(one.value[key] for one in among))

    first = [one for one in choices if one.value["company"] == choices[0].value["company"]]
    for _, group in groupby(first, lambda one: (one.value["price"], one.value["certificate"])):
        same = list(group)
        yield f"{same[0].words:56} {same[0].note}".rstrip()
        yield f"  permits {each('permits', same)}; slot {each('slot', same)}"
    yield f"The company may be {each('company', choices)}."


def operators(table: Table, wanted: str | None) -> list[str]:
    state = table.state
    in_play = [*sorted(state.investors), *state.operating_order()]
    if wanted is None:
        return [name for name in in_play if name in state.companies or income.trains_of(state, name)]
    if (name := wanted.upper()) in in_play:
        return [name]
    if name in COMPANIES or name in INVESTORS:
        raise Misuse(f"{name} is not in play. In play: {listed(in_play, 'and')}.")
    near = "".join(f" Did you mean {close}?" for close in difflib.get_close_matches(name, in_play, 1))
    raise Misuse(f"There is no company {wanted}.{near} In play: {listed(in_play, 'and')}.")


def run_json(run: Run) -> dict[str, Any]:
    routes = [{"train": route.train, "route": route.hexes, "revenue": route.revenue} for route in run.routes]
    return {"revenue": run.revenue, "proven": run.proven, "routes": routes}


def route_lines(table: Table, name: str, run: Run) -> Iterator[str]:
    if not income.trains_of(table.state, name):
        yield f"{name}: no train"
        return
    bonus = income.share_bonus(table.state, name)
    extra = f", and a share bonus of ¥{bonus}" if bonus else ""
    extra += "" if run.proven else " (unproven: the search ran out of time)"
    yield f"{name}: ¥{run.revenue}{extra}" if run.routes else f"{name}: no route{extra}"
    for route in run.routes:
        yield f"  {route.train:>3}  ¥{route.revenue:<4} {route_text(route.hexes, route.stops)}"
