"""All that a person wrote, as documents."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from typing import Any

from engine import State
from engine.game import Order, Search
from engine.routes import best_routes
from pbem.errors import Refused
from pbem.notation.chat import looks_like_orders
from pbem.notation.sheet import Sheet
from pbem.reading.documents import read_orders


def understand(
    text: str,
    now: Callable[[], State],
    players: Mapping[str, str],
    *,
    defaults: Mapping[str, Any] | None = None,
    first_line: int = 1,
    search: Search = best_routes,
    earlier: Sequence[Order] = (),
    today: date | None = None,
) -> Iterator[Sheet | Refused]:
    """Each document of `text`, or why it is not played. The caller plays each before it takes the next.

    `now` gives the position. `defaults["player"]` is the sender. `earlier` are the orders of the sender's turn that
    was just refused or asked about. Talk alone yields nothing.
    """
    if looks_like_orders(text):
        yield from read_orders(text, players, defaults=defaults, first_line=first_line)
