import difflib
import re
import struct
import subprocess
import sys
from itertools import pairwise, product
from xml.etree import ElementTree

import pytest

from engine import layout
from engine.board import HEXES, TILES, turned
from engine.fitting import ever_on
from engine.routes.revenue import TRANS_SIBERIAN_BONUS
from engine.tables import COMPANIES, INVESTORS
from pbem.drawing import board
from pbem.drawing.colours import COLOURS
from pbem.drawing.geometry import centre
from pbem.drawing.plan import plan_of
from pbem.drawing.png import to_png
from pbem.drawing.tiles import tile_svg
from tests.drawing.positions import board_svg, laid, positions_of, ran
from tests.records import EXAMPLE, needs_records

GAMES = [EXAMPLE, *(pytest.param(name, marks=needs_records) for name in ("real-site", "random-210"))]

SVG = "{http://www.w3.org/2000/svg}"
LINE = {"M3": ("57", 1), "M5": ("8852", 1), "M7": ("57", 1), "M9": ("9", 1), "M11": ("9", 1)}


def standing(svg, hex_id):
    """The tokens and homes on a hex, each with its place."""
    group = ElementTree.fromstring(svg).find(f".//*[@data-stops='{hex_id}']")
    uses = [(use.get("href")[3:], (int(use.get("x", 0)), int(use.get("y", 0)))) for use in group.iter(f"{SVG}use")]
    return [use for use in uses if use[0].partition("-")[0] in COLOURS]


def route_points(svg):
    """For each route drawn, where its curves meet."""
    lines = []
    for path in ElementTree.fromstring(svg).iterfind(f".//*[@data-routes]//{SVG}path"):
        numbers = list(map(float, re.findall(r"-?[\d.]+", path.get("d"))))
        lines.append(list(map(complex, numbers[::6], numbers[1::6])))
    return lines


def test_the_map_stands_alone_with_a_group_for_each_hex():
    svg = board_svg(LINE, {"BCR": [("M3", 0)]}, [*laid(["M5"]), ran("BCR", "M3", "M5", "M7")])
    elements = list(ElementTree.fromstring(svg).iter())
    assert [element.get("data-hex") for element in elements if element.get("data-hex")] == list(HEXES)
    ids = [f"#{element.get('id')}" for element in elements if element.get("id")]
    assert len(ids) == len(set(ids))
    assert {element.get("href") for element in elements} - {None} == set(ids)
    assert not re.search("<script|<style|url", svg)
    assert '<use href="#m-laid" x="{}" y="{}"/>'.format(*centre("M5")) in svg


def test_the_order_of_the_input_does_not_matter():
    tiles, tokens = LINE | {"M3": ("14", 0)}, {"BCR": [("M3", 0)], "CKR": [("M3", 0)]}
    backwards = dict(reversed(tiles.items())), dict(reversed(tokens.items()))
    assert board_svg(tiles, tokens, laid(["M3", "M5"])) == board_svg(*backwards, laid(["M5", "M3"]))


def test_the_key_has_the_engines_bonus():
    assert f"earns {TRANS_SIBERIAN_BONUS} more" in board_svg({}, {})


def test_a_tile_changes_few_lines():
    before, after = board_svg(LINE, {}).splitlines(), board_svg(LINE | {"M13": ("8", 1)}, {}).splitlines()
    assert 0 < sum(line[0] in "+-" for line in difflib.ndiff(before, after)) <= 4


@pytest.mark.parametrize("tiles", [{}, *({"F8": ("8886", rotation)} for rotation in range(6))])
def test_beijings_homes_keep_to_their_sides(tiles):
    homes = dict(standing(board_svg(tiles, {}), "F8"))
    assert homes == {"JHA-home": (16, -27), "JHU-home": (31, 0), "JGG-home": (-16, 27), "JLR-home": (-31, 0)}


def test_a_token_stands_in_the_city_named_or_in_both_until_one_is_chosen():
    tiles = {"N12": ("8861", 2)}
    cities = [(round(spot.real), round(spot.imag)) for spot in plan_of(turned("8861", 2)).spots]
    assert standing(board_svg(tiles, {"SCR": [("N12", 1)]}), "N12") == [("SCR", cities[1])]
    assert standing(board_svg(tiles, {"SCR": [("N12", -1)]}), "N12") == [("SCR-1", cities[0]), ("SCR-2", cities[1])]
    assert standing(board_svg(tiles, {}), "N12") == [("SCR-home1", cities[0]), ("SCR-home2", cities[1])]
    assert {"1?", "2?"} <= set(ElementTree.fromstring(board_svg(tiles, {})).itertext())


def test_a_token_too_many_is_never_hidden():
    with pytest.raises(ValueError, match="M3 has no space"):
        board_svg(LINE, {"BCR": [("M3", 0)], "CKR": [("M3", 0)]})


def test_routes_that_share_track_have_lanes_of_their_own():
    routes = [ran("BCR", "M3", "M5", "M7"), ran("CKR", "M7", "M5", "M3"), ran("WNR", "M3", "M5", "M7")]
    heights = sorted(points[2].imag for points in route_points(board_svg(LINE, {}, routes)))
    assert [round(height - centre("M5")[1]) for height in heights] == pytest.approx([-4.5, 0, 4.5], abs=0.6)


def test_of_too_many_routes_the_latest_are_drawn_and_the_rest_counted():
    routes = [ran(company, "M3", "M5") for company in ("JHA", "JHU", "BCR", "CKR", "WNR")] + [ran("BCR", "M5", "M3")]
    svg = board_svg(LINE, {}, routes)
    assert re.findall(r'href="#m-([A-Z]{3})"', svg) == ["CKR", "WNR", "BCR"]
    assert "Earlier routes not drawn: 2" in svg


@pytest.mark.parametrize("game", GAMES)
def test_played_positions_show_every_token_and_route(game):
    positions = [(state, told) for state, told in positions_of(game) if any(one.get("routes") for one in told)][::-4]
    assert len(positions) > 10
    for state, told in positions:
        svg, routes = board.board_svg(state, told), [route["hexes"] for one in told for route in one.get("routes", ())]
        for operator in (*state.companies, *state.investors):
            places = layout.tokens_of(state, operator)
            assert all(f'"#m-{operator}' in re.search(f'data-stops="{at}".*', svg)[0] for at, _ in places)
        for hexes, points in zip(routes, route_points(svg), strict=True):
            sides = [(complex(*centre(a)) + complex(*centre(b))) / 2 for a, b in pairwise(hexes)]
            assert all(min(abs(side - point) for point in points) < 1 for side in sides)


@pytest.mark.parametrize("game", GAMES)
def test_the_fullest_board_is_under_70_kb(game):
    turns = list(positions_of(game))
    last = turns[-1][0]
    spare = {site.id: (ever_on(site)[-1], 1) for site in HEXES.values() if not site.fixed}
    last.tiles = spare | last.tiles
    runs = [one for _, told in turns[-60:] for one in told if one.get("routes")]
    for end in range(1, len(runs)):
        svg = board.board_svg(last, [*laid(list(spare)[:28]), *runs[:end]])
        assert len(svg.encode()) < 70_000


def test_every_tile_is_drawn_with_its_name():
    for name, rotation in product(TILES, range(6)):
        assert name in ElementTree.fromstring(tile_svg(name, rotation)).itertext()


def test_a_png_has_the_width_asked_for_and_its_lettering():
    assert struct.unpack(">4s12xI", to_png(board_svg({}, {}), 300)[:20]) == (b"\x89PNG", 300)
    frame = re.match("<svg[^>]*>", board_svg({}, {}))[0]
    samples = ["", "¥", "Ü", "−", "\ue000"]  # the last is in no font
    assert len({to_png(f'{frame}<text x="400" y="900" font-size="600">{s}</text></svg>', 60) for s in samples}) == 5


def luminance(colour):
    channels = [byte / 255 for byte in bytes.fromhex(colour[1:])]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_every_operator_has_readable_letters_and_every_company_its_own_colour():
    assert set(COLOURS) == {*COMPANIES, *INVESTORS}
    assert len({COLOURS[company][0] for company in COMPANIES}) == 14
    for pair in COLOURS.values():
        dark, light = sorted(map(luminance, pair))
        assert (light + 0.05) / (dark + 0.05) >= 4.5


@pytest.mark.parametrize(("name", "unwanted"), [("colours", "engine.board"), ("png", "resvg_py")])
def test_a_part_loads_no_more_than_it_needs(name, unwanted):
    code = f"import sys; from pbem.drawing import {name}; sys.exit({unwanted!r} in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
