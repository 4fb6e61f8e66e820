"""`pbem routes`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from engine import State, income
from engine.routes import Run
from engine.words import listed
from pbem.cli.common import table_to_read
from pbem.cli.terminal import show, show_json
from pbem.errors import Misuse
from pbem.referee import searches
from pbem.report.happenings import route_text


@click.argument("company", required=False)
@click.option("--seconds", type=click.FloatRange(0, min_open=True), help="The search's time limit for each company.")
def routes(folder: Path, company: str | None, as_json: bool, seconds: float | None) -> None:
    table = table_to_read(folder)
    state, search = table.state, searches.timed(seconds) if seconds else table.search
    in_play = [*sorted(state.investors), *state.operating_order()]
    if company and company.upper() not in in_play:
        raise Misuse(f"There is no company {company} in play. In play: {listed(in_play, 'and')}.")
    running = (name for name in in_play if name in state.companies or income.trains_of(state, name))
    runs = {name: income.best_run(state, name, search) for name in ([company.upper()] if company else running)}
    if as_json:
        show_json(_json(*runs.values()) if company else {name: _json(run) for name, run in runs.items()})
    else:
        show(*[line for name, run in runs.items() for line in _lines(state, name, run)] or ["Nobody has a train yet."])


def _json(run: Run) -> dict[str, Any]:
    routes = [{"train": route.train, "route": route.hexes, "revenue": route.revenue} for route in run.routes]
    return {"revenue": run.revenue, "proven": run.proven, "routes": routes}


def _lines(state: State, name: str, run: Run) -> Iterator[str]:
    if not income.trains_of(state, name):
        yield f"{name}: no train"
        return
    bonus = income.share_bonus(state, name)
    extra = f", and a share bonus of ¥{bonus}" if bonus else ""
    extra += "" if run.proven else " (unproven: the search ran out of time)"
    yield f"{name}: ¥{run.revenue}{extra}" if run.routes else f"{name}: no route{extra}"
    for route in run.routes:
        yield f"  {route.train:>3}  ¥{route.revenue:<4} {route_text(route.hexes, route.stops)}"
