"""Why an order was not accepted."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from typing import TypeVarTuple

from engine.words import say, speaking, together, worded

_Arguments = TypeVarTuple("_Arguments")


class Illegal(Exception):
    """An order that the rules forbid. `path` leads to it in its document, such as `("orders", 2)`.

    `str` gives the reason in English. `text` is the same reason, to be put into any language.
    """

    def __init__(self, text: str | Callable[[], str], *path: str | int) -> None:
        self._text, self.path = text, path

    @cached_property
    def text(self) -> str:
        return self._text if isinstance(self._text, str) else self._text()

    def __str__(self) -> str:
        with speaking(None):
            return str(worded(self.text))


class Ambiguous(Illegal):
    """An order that could mean several legal moves."""


class Impossible(Illegal):
    """A position that the game cannot have. Each of its `mistakes` has its own path."""

    def __init__(self, mistakes: Sequence[Illegal]) -> None:
        super().__init__(together(one.text for one in mistakes), *mistakes[0].path)
        self.mistakes = mistakes


def refused(english: str, /, **values: object) -> Illegal:
    """Worded only if someone reads it: listing the moves meets many refusals, and reads none."""
    return Illegal(partial(say, english, **values))


@contextmanager
def advising(advice: Callable[[], str]) -> Iterator[None]:
    """Add what would work to a refusal. It is worked out only then, so checks stay cheap."""
    try:
        yield
    except Ambiguous:
        raise
    except Illegal as refusal:
        raise Illegal(together([refusal.text, advice()]), *refusal.path) from None


def allows(check: Callable[[*_Arguments], object], *arguments: *_Arguments) -> bool:
    try:
        check(*arguments)
    except Illegal:
        return False
    return True
