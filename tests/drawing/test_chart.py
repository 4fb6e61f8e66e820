import random
import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from pbem.drawing.chart import chart_svg


def worth_chart_svg(series, phases=()):
    return chart_svg(series, phases, "¥", "Worth")


def texts(svg):
    return {element.text: element for element in ElementTree.fromstring(svg).iterfind(".//{*}text")}


def heights(svg):
    """Of the points of the only line."""
    return list(map(float, re.search(r'd="M([^"M]*)M', svg)[1].split()[1::2]))


@pytest.mark.parametrize("name", ["<script>", "a & b", "{{7*7}}", "王小明", "Zoë Ångström", '"]]>', "Long " * 12])
def test_a_name_stays_whole_and_stays_text(name):
    assert name in texts(worth_chart_svg({name: [1, 2]}, [(1, "<A1>")]))


@pytest.mark.parametrize("worths", [[0], [600], [5, 5, 5], [-300, -900], [400, -250, 12345]])
def test_a_line_stays_on_the_chart_and_ends_with_its_worth(worths):
    svg = worth_chart_svg({"Ann": worths})
    assert all(28 <= height <= 300 for height in heights(svg))
    assert f"{worths[-1]}".replace("-", "−") in texts(svg)


def test_a_long_games_line_is_smoothed_but_for_its_ends():
    line = heights(worth_chart_svg({"Ann": [0] + [300, 400] * 489 + [700]}))
    assert (line[0], set(line[1:-1]), line[-1]) == (300, {164}, 28)


@pytest.mark.parametrize("worth", [-100, 0, 700])
def test_the_names_of_tied_players_stand_apart(worth):
    labels = texts(worth_chart_svg({name: [0, worth] for name in "ABCDEFG"}))
    rows = sorted(int(labels[name].get("y")) for name in "ABCDEFG")
    assert all(below - above >= 28 for above, below in pairwise(rows))
    assert rows[0] > 12 and rows[-1] < 320


def test_the_longest_and_wildest_game_is_under_15_kb():
    rng = random.Random(1)
    series = {f"{seat}{'名' * 30}": [rng.randint(-2000, 15000) for _ in range(1001)] for seat in range(7)}
    assert len(worth_chart_svg(series, [(turn, "A1") for turn in range(0, 1000, 85)]).encode()) < 15_000
