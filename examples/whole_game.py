"""Prints whole-game.yaml: a game that the seeded player plays against itself."""

from engine.selfplay import play_game
from pbem.reading import write_document

PLAYERS = ("Ann", "Bob", "Cy", "Dee")
SEED = 12
HEAD = f"""\
# A whole game of 1880: China, one turn to a document, with the seats {", ".join(PLAYERS)}.
# The seeded player in engine/selfplay.py played every seat. To make it again:
#   python examples/whole_game.py > examples/whole-game.yaml
"""

if __name__ == "__main__":
    print(HEAD + "---\n".join(write_document(document) for document, _ in play_game(PLAYERS, SEED)), end="")
