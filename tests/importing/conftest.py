import copy

import pytest

from tests.importing.exports import PLAYERS, export
from tools.selfplay import play_game


@pytest.fixture(scope="session")
def own_game():
    """The documents of a whole game, and its export."""
    documents = [document | {"orders": outcome.played} for document, outcome in play_game(PLAYERS, 1, wild=True)]
    return documents, export(PLAYERS, documents)


@pytest.fixture
def whole(own_game):
    return copy.deepcopy(own_game[1])
