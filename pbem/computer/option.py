"""A choice that has been weighed, and estimates as its reasons give them."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from engine import Order
from engine.words import plural, say

Why = Callable[[], Iterable[str]]  # sentences, which are worded only for the choice that is made


class Option(NamedTuple):
    orders: tuple[Order, ...]  # none, to leave the step out
    score: float = 0
    why: Why = tuple


def ranked(options: Iterable[Option]) -> list[Option]:
    """Best first; equals keep their order."""
    return sorted(options, key=lambda option: -round(option.score, 6))


def rough(amount: float) -> int:
    """No more exact than an estimate deserves."""
    step = next(step for least, step in ((500, 100), (150, 50), (40, 10), (10, 5), (0, 1)) if abs(amount) >= least)
    return step * round(amount / step)


def rounds(time: float) -> str:
    if time < 5.5:
        # Translators: operating rounds. These two stand for {rounds} in the computer's reasons.
        return plural("about {count} round", "about {count} rounds", max(1, round(time)))
    return say("{least} to {most} rounds", least=round(0.85 * time), most=round(1.15 * time))
