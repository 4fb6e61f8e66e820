"""Why an order was not accepted."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVarTuple

_Arguments = TypeVarTuple("_Arguments")


class Illegal(Exception):
    """An order that the rules forbid. `path` leads to it in its document, such as `("orders", 2)`."""

    def __init__(self, text: str, *path: str | int) -> None:
        super().__init__(text)
        self.path = path


class Ambiguous(Illegal):
    """An order that could mean several legal moves."""


class Impossible(Illegal):
    """A position that the game cannot have. Each of its `mistakes` has its own path."""

    def __init__(self, mistakes: Sequence[Illegal]) -> None:
        super().__init__(" ".join(map(str, mistakes)), *mistakes[0].path)
        self.mistakes = mistakes


@contextmanager
def advising(advice: Callable[[], str]) -> Iterator[None]:
    """Add what would work to a refusal. It is worked out only then, so checks stay cheap."""
    try:
        yield
    except Ambiguous:
        raise
    except Illegal as refusal:
        raise Illegal(f"{refusal} {advice()}", *refusal.path) from None


def listed(things: Iterable[object], last: str = "or") -> str:
    """As in a sentence: A, B or C."""
    *most, final = [*map(str, things)] or ["none"]
    return f"{', '.join(most)} {last} {final}" if most else final


def allows(check: Callable[[*_Arguments], object], *arguments: *_Arguments) -> bool:
    try:
        check(*arguments)
    except Illegal:
        return False
    return True


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}" + "s" * (number != 1)
