"""A game that is open: starting it, one document against it, replay, undo and the moderator's tools."""

from importlib import import_module
from typing import Any

_SUBMITTING = [
    "Receipt",
    "account",
    "as_quote",
    "documents",
    "is_named",
    "pass_on",
    "play_for",
    "play_standing_orders",
    "record",
    "submit",
]


def __getattr__(name: str) -> Any:
    """This was once a module. Commands that only look at a game need not load what it held."""
    if name not in _SUBMITTING:
        raise AttributeError(name)
    return getattr(import_module(f"{__name__}.submitting"), name)
