"""The rules of 1880: China. No files, clock or mail: a position and a document in, a position and events out."""

from engine.refusal import Ambiguous, Illegal
from engine.state import State, Waiting, new_game
from engine.summary import status
from engine.turns import Outcome, play

__all__ = ["Ambiguous", "Illegal", "Outcome", "State", "Waiting", "new_game", "play", "status"]
