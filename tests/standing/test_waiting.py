import pytest

from bench import waiting
from tests.records import needs_records


@needs_records
@pytest.mark.parametrize("game", waiting.TARGETS)
def test_standing_orders_halve_the_files_of_a_real_game(game):
    row = waiting.measure_game(game, always=True)
    assert row.files <= row.turns // 2
