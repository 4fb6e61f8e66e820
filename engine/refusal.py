"""Why an order was not accepted."""

from collections.abc import Iterable


class Illegal(Exception):
    """An order that the rules forbid. `path` leads to it in its document, such as `("orders", 2)`."""

    def __init__(self, text: str, *path: str | int) -> None:
        super().__init__(text)
        self.path = path


class Ambiguous(Illegal):
    """An order that could mean several legal moves."""


def listed(things: Iterable[object], last: str = "or") -> str:
    """ "A, B or C"."""
    *most, final = [*map(str, things)] or ["none"]
    return f"{', '.join(most)} {last} {final}" if most else final
