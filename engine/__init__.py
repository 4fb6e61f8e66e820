"""The rules of 1880: China. No files, clock or mail: a position and a document in, a position and events out."""

from engine.moves import Move
from engine.orders import Order, split
from engine.refusal import Ambiguous, Illegal, Impossible
from engine.routes import Search
from engine.state import State, Waiting, new_game
from engine.summary import status
from engine.turns import Outcome, TurnSoFar, begin, play

__all__ = [
    "Ambiguous", "Illegal", "Impossible", "Move", "Order", "Outcome", "Search", "State", "TurnSoFar",
    "Waiting", "begin", "new_game", "play", "split", "status",
]  # fmt: skip
