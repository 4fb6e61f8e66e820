"""The computer player. It needs the engine alone, and gives the same answer for the same position.

`pace` forecasts when each type of train sells out, `outlook` follows each company to the end of the game, and `judging`
values the result. Effort is counted, never timed. The forecast lacks the Russia-Vladivostok bonus, which runs collect.
"""

from typing import Any

from engine import State
from pbem.computer.deciding import decide
from pbem.computer.style import Style

__all__ = ["advise", "explain"]


def explain(state: State, careful: bool = False) -> tuple[dict[str, Any], list[str]]:
    """The document for whoever is awaited, and the reasons for it. Raises ValueError once the game is over."""
    return decide(state, Style(careful=careful), exact=True)


def advise(state: State, careful: bool = False) -> dict[str, Any]:
    """If `careful`, it spends none of the player's own cash unless the rules force it."""
    return decide(state, Style(careful=careful))[0]
