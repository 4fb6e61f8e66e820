"""The computer player. It needs the engine alone, and gives the same answer for the same position, level and seed.

`rollout` plays the companies to the end of the game, `wealth` follows the players' money, and `judge` weighs a choice
by both. Effort is counted, never timed. The forecast lacks the Russia-Vladivostok bonus, which runs collect.
"""

from typing import Any

from engine import State
from pbem.computer.decision import decide
from pbem.computer.style import LEVELS, Style

__all__ = ["advise", "explain"]


def explain(
    state: State, careful: bool = False, *, level: str = "strong", seed: int = 0
) -> tuple[dict[str, Any], list[str]]:
    """The document for whoever is awaited, and the reasons for it. Raises ValueError once the game is over."""
    decision = decide(state, _style(level, seed, careful))
    return decision.document, decision.reasons


def advise(state: State, careful: bool = False, *, level: str = "strong", seed: int = 0) -> dict[str, Any]:
    """If `careful`, it spends none of the player's own cash unless the rules force it."""
    return decide(state, _style(level, seed, careful)).document


def _style(level: str, seed: int, careful: bool) -> Style:
    if level not in LEVELS:
        raise ValueError(f"The level is easy, club or strong, not {level!r}.")
    return LEVELS[level]._replace(seed=seed, careful=careful)
