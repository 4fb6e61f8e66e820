"""The part of the map that a turn mail shows."""

import re

from engine import income
from engine.routes import best_routes
from pbem.drawing.board import WIDTH
from pbem.drawing.geometry import centre
from pbem.report.pictures import close_up
from pbem.report.scene import Scene
from pbem.settings import Settings
from tests.language.speaking import positions


def test_a_close_up_holds_a_short_run_whole_and_nothing_beyond_the_map():
    state = positions()[99]
    svg = close_up(Scene(Settings("spring", state.seats), state, [], 0, ""), "HKR", ["H10"])
    width, height = map(int, re.search(r'viewBox="0 0 (\d+) (\d+)"', svg).groups())
    left, top = (-float(shift) for shift in re.search(r'<g transform="translate\((\S+?)[ ,](\S+?)\)', svg).groups())
    places = [centre(hex_id) for route in income.best_run(state, "HKR", best_routes).routes for hex_id in route.hexes]
    assert all(left + 30 < x < left + width - 30 and top + 30 < y < top + height - 30 for x, y in places)
    assert left + width <= WIDTH
