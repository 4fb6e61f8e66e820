"""`moves` and `routes`, for people to read."""

import difflib
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from engine import income, track
from engine.board import hex_name
from engine.game import split
from engine.moves import Move
from engine.refusal import listed
from engine.routes import Run
from engine.tables import COMPANIES, INVESTORS
from pbem.errors import Misuse
from pbem.reading import order_text
from pbem.referee.table import Table
from pbem.report import sentences


def move_lines(table: Table, moves: Sequence[Move]) -> Iterator[str]:
    for kind, group in groupby(moves, lambda move: split(move.order)[0]):
        if kind == "lay":
            yield from _lays(list(group))
        elif kind == "found":
            yield from _foundings(list(group))
        else:
            for move in group:
                yield f"  {order_text(move.order):44} {sentences.move_text(move, table.state, table.settings)}".rstrip()


def _terms(move: Move) -> Mapping[str, Any]:
    terms: Mapping[str, Any] = split(move.order)[1]
    return terms


def _lays(moves: list[Move]) -> Iterator[str]:
    for (site, cost), on_hex in groupby(moves, lambda move: (_terms(move)["hex"], move.cost)):
        yield f"  lay on {hex_name(site)}, " + (f"¥{cost}" if cost else "free")
        for tile, placings in groupby(map(_terms, on_hex), lambda terms: terms["tile"]):
            turns = (f"{terms['rotation']} ({track.track_text(tile, terms['rotation'])})" for terms in placings)
            yield f"    tile {tile}, rotation {listed(turns)}"


def _foundings(moves: list[Move]) -> Iterator[str]:
    """The terms are the same for every company."""

    def each(key: str, among: Sequence[Move]) -> str:
        return listed(dict.fromkeys(_terms(move)[key] for move in among))

    yield f"  found {each('company', moves)}"
    first = [move for move in moves if _terms(move)["company"] == _terms(moves[0])["company"]]
    for (price, size), group in groupby(first, lambda move: (_terms(move)["price"], _terms(move)["certificate"])):
        same = list(group)
        choices = f"permits {each('permits', same)}; slot {each('slot', same)}"
        yield f"    price {price}, certificate {size}: ¥{same[0].cost}; {choices}"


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
    extra = f", and a share bonus of ¥{bonus}" * bool(bonus) + " (unproven: the search ran out of time)" * (
        not run.proven
    )
    yield f"{name}: ¥{run.revenue}{extra}" if run.routes else f"{name}: no route{extra}"
    for route in run.routes:
        yield f"  {route.train:>3}  ¥{route.revenue:<4} {sentences.route_text(route.hexes, route.stops)}"
