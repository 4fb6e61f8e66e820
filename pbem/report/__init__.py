"""The game in words and pages: the turn report, its order form and the mail that carries them."""
