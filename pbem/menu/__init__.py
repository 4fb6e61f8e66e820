"""The legal moves with their words, prices and warnings. A move is worded here and nowhere else."""

from pbem.menu.listing import USUAL, Choice, choices, offered
from pbem.menu.warning import warnings
from pbem.menu.wording import standing_words, turn_words, words

__all__ = ["USUAL", "Choice", "choices", "offered", "standing_words", "turn_words", "warnings", "words"]
