import pytest

from bench import waiting
from tests.records import needs_records


@needs_records
@pytest.mark.parametrize("game", waiting.TARGETS)
def test_standing_orders_leave_a_third_of_the_mails_of_a_real_game(game):
    row = waiting.measure_game(game, always=True)
    assert row.files <= row.turns // 3
