"""The forecast beside what is certain, and the training that fits it."""

import json
import re
from itertools import islice

import numpy as np
import pytest

from bench import games as logs
from bench.training import outcomes, revenue, weights
from bench.training.__main__ import COURSES
from engine import shares
from pbem.computer import pace
from pbem.computer.figures import dividend_range
from pbem.computer.firm import Firm, Outlook
from pbem.computer.fleet import fleet_of
from pbem.computer.judge import Judge
from pbem.computer.purchases import holding
from pbem.computer.start import Sketcher
from pbem.computer.style import Style
from pbem.computer.weights import WEIGHTS
from tests.engine.table import Table
from tests.page import games
from tests.records import EXAMPLE, record

SEATS, DOCUMENTS = record(EXAMPLE)[0], [turn["order"] for turn in record(EXAMPLE)[1]]
GAME = {"players": SEATS, "documents": DOCUMENTS}


def test_the_last_rounds_are_foreseen_closely():
    state = games.state(EXAMPLE, games.first(EXAMPLE, lambda state: state.last_round and not state.stock_round))
    judge, last = Judge(state, "", Style(control=0)), games.state(EXAMPLE, len(DOCUMENTS))
    assert judge.calendar.end == pytest.approx(pace.end(state) - pace.now(state))
    assert judge.worths == pytest.approx({seat: shares.worth(last, seat) for seat in SEATS}, rel=0.06)


def test_a_company_with_the_marker_and_no_cash_removes_the_trains_in_its_turn():
    table = Table("B2").company("BCR", "3", cash=0).company("JHA", "3", "Bob", cash=0).operate("BCR")
    table.state.marker = "JHA"
    calendar = Judge(table.state, "Ann", Style()).calendar
    due = pace.next_turn(table.state, "JHA") - pace.now(table.state)
    assert calendar.gone[pace.TYPES.index(table.state.on_sale)] == pytest.approx(due)


def test_a_director_is_foreseen_to_pay_for_the_train_that_a_treasury_cannot():
    table = Table("C3").company("BCR", cash=100).company("JHA", "6", "Bob").operate("JHA")
    ahead = Judge(table.state, "Ann", Style()).outlook(table.state, "BCR")
    assert ahead.pocket_soon >= 600


def test_trains_rust_and_the_oldest_go_at_the_limit():
    fleet = fleet_of(("3", "4")).plus("6").plus("2R")
    assert fleet.in_phase(pace.PHASE_NAMES.index("C2")).trains == ("4", "6", "2R")
    assert fleet.in_phase(pace.PHASE_NAMES.index("C3")).trains == ("6", "2R")


@pytest.mark.parametrize("turn", [130, 230, 310])
def test_the_quick_way_to_weigh_a_share_is_the_slow_one(turn):
    state = next(it for it in (games.state(EXAMPLE, n) for n in range(turn, 369)) if it.waiting.kind == "stock")
    judge = Judge(state, state.waiting.player, Style())
    for name in state.companies:
        after = holding(state, judge.player, name, 1 if shares.on_sale(state, name) else 0)
        assert judge.gain_in(after, name) == pytest.approx(judge.gain(after), abs=1e-6)


def test_the_training_fits_the_revenue_that_the_rollouts_use():
    turns = list(logs.turns(GAME))
    state = next(turn.after for turn in turns if turn.before.stock_round and not turn.after.stock_round)
    name, sample = next(iter(state.companies)), next(revenue.samples(turns))
    firm, foretold = Firm(Sketcher(state, state.in_charge(name)).charter(state, name), Outlook()), []
    for run in sample.runs:
        firm.fleet, firm.builds = fleet_of(run.trains), (run.builds,) * len(pace.TYPES)
        firm.build(run.phase, 0)
        foretold += [firm.revenue() - run.revenue] if run.trains else []
    parts = (WEIGHTS[key] for key in ("sizes", "crowding", "keep", "add", "sites", "catch_up"))
    values = np.concatenate([np.ravel(list(it.values()) if isinstance(it, dict) else it) for it in parts])
    model = revenue.Model([sample])
    assert model.errors(values)[: len(foretold)] * model.noise == pytest.approx(foretold)


def test_the_range_of_dividends_holds_most_of_what_is_paid():
    found = [it for some in islice(outcomes.forecasts(list(logs.turns(GAME))), 0, None, 3) for it in some]
    ranges = [dividend_range(it.era, it.signs) for it in found]
    assert sum(low <= it.paid <= high for it, (low, _, high) in zip(found, ranges, strict=True)) > len(found) / 2
    assert all(high < 3 * low for low, _, high in ranges if low > 100)


def test_no_game_of_the_training_has_a_seed_of_the_tournaments():
    for _, command in COURSES.values():
        first, count = map(int, re.search(r"seed (\d+) --games (\d+)", command).groups())
        assert first + count <= logs.FIRST_SEED


@pytest.mark.slow
def test_the_training_writes_every_weight_in_its_shape(tmp_path):
    (log := tmp_path / "games.jsonl").write_text(json.dumps(GAME) + "\n", encoding="utf-8")
    (file := tmp_path / "weights.json").write_text("{}", encoding="utf-8")
    weights.refit(("revenue", "habits", "market", "outcomes"), [log], file)
    fitted = json.loads(file.read_text(encoding="utf-8"))
    assert fitted.keys() == WEIGHTS.keys()
    assert all(np.size(fitted[key]) == np.size(WEIGHTS[key]) for key in WEIGHTS if key != "yield")
    assert fitted != WEIGHTS
