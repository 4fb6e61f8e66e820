"""The site's routes as lists of hexes."""

from collections.abc import Sequence
from itertools import islice, product
from typing import Any

from engine import Illegal, State, income, layout
from engine.refusal import allows
from engine.routes import read_routes
from pbem.importing.actions import SiteRoute

# Only a leg that returns to its own hex, or a pair between the same two hexes, can be joined in more than one way.
_MOST_WAYS = 64


def run_order(state: State, routes: Sequence[SiteRoute]) -> list[dict[str, Any]]:
    """The first way to join each route's legs that is legal or, if none is, the first."""
    ways = [[{"train": route.train.type, "route": hexes} for hexes in _joined(route)] for route in routes]
    runs = [list(run) for run in islice(product(*ways), _MOST_WAYS)]
    railway, trains = layout.railway(state, state.current.operator), income.trains_of(state, state.current.operator)
    legal = (run for run in runs if len(runs) == 1 or allows(read_routes, railway, trains, run))
    return next(legal, runs[0])


def _joined(route: SiteRoute) -> list[list[str]]:
    first, *others = route.legs
    lines = [first, first[::-1]] if others else [first]
    for leg in others:
        lines = [line + way[1:] for line in lines for way in (leg, leg[::-1]) if way[0] == line[-1]][:_MOST_WAYS]
    if not lines:
        raise Illegal(f"The legs of the {route.train.type}-train's route do not make one line.")
    return lines
