"""A mail, its form, the reports and the page all ask about one position. What is slow is worked out once."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from engine import TurnSoFar, prospects
from engine.prospects import Earning
from engine.turns import remembering
from engine.words import say_as

_Thing = TypeVar("_Thing")
_Made = TypeVar("_Made")
_earnings = remembering(lambda state, orders: prospects.earnings(state, orders), 8)


def language() -> str:
    # Translators: the code of your own language, such as fr.
    return say_as("language code", "en")


def kept(make: Callable[[_Thing], _Made], most: int = 1) -> Callable[[_Thing], _Made]:
    """For what has words in it, and so holds only as long as the language is the same."""
    last = lru_cache(most)(lambda thing, _: make(thing))
    return lambda thing: last(thing, language())


def earnings(turn: TurnSoFar) -> list[Earning | None]:
    """Beside each of `turn.moves()`: for a tile or a token the best run after it, else None."""
    return _earnings(turn.state, [move.order for move in turn.moves()]).copy()
