"""The legal moves with their words, prices and warnings. A move is worded here and nowhere else."""

from pbem.menu.wording import standing_words, turn_words, words

__all__ = ["standing_words", "turn_words", "words"]
