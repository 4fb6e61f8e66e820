"""The real games from the first bid to the end, by the page's buttons alone."""

import pytest

from pbem.index import ledger
from pbem.referee import starting, submitting
from pbem.report import position
from pbem.report.passages import passages
from pbem.settings import Settings
from tests.index import games
from tests.index.hands import Direct
from tests.records import needs_records

pytestmark = [needs_records, pytest.mark.slow]


@pytest.mark.parametrize("name", ["real-site", "real-rails"])
def test_what_the_page_shows_is_what_the_referee_makes_of_its_text(tmp_path, name):
    players, turns = games.record(name)
    with starting.new_table(tmp_path / name, Settings(name, tuple(players)), {}) as table:
        for turn in range(len(turns)):
            hand = Direct(table.scene())
            hand.enter(games.orders(name, turn))
            (sheet,) = submitting.documents(table, hand.copied.encode())
            (entry,) = submitting.submit(table, sheet).entries
            assert hand.told == [line.text for one in passages([entry], table.settings) for line in one.lines], turn
            if hand.orders:
                assert hand.screen["parts"]["tables"].endswith(
                    ledger.tables(position.tables(table.state, table.settings))
                )
            assert games.essence(table.state) == games.essence(games.state(name, turn + 1)), turn
        assert not table.state.waiting
