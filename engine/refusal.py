"""Why an order was not accepted."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVarTuple

from engine.words import speaking, together, worded

_Arguments = TypeVarTuple("_Arguments")


class Illegal(Exception):
    """An order that the rules forbid. `path` leads to it in its document, such as `("orders", 2)`.

    `str` gives the reason in English. `text` is the same reason, to be put into any language.
    """

    def __init__(self, text: str, *path: str | int) -> None:
        super().__init__(text)
        self.text, self.path = text, path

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


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}" + "s" * (number != 1)
