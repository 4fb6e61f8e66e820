"""A turn in one line."""

from engine import play
from pbem.report.headline import headline
from pbem.settings import Settings
from pbem.storage import history
from tests.language.speaking import positions


def test_two_trains_of_a_kind_are_not_told_as_one():
    state = positions()[77]
    document = {"player": state.waiting.player, "orders": [{"buy_train": "2"}, {"buy_train": "2"}]}
    entry = history.entry(document, play(state, document))
    assert headline([entry], Settings("x", state.seats), 72) == "QSR buys 2 2-trains"
