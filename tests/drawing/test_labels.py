"""Measures the finished SVG with the font's own letter widths, so it shares no geometry with the typesetting."""

import cmath
import re
from functools import cache
from importlib.resources import files
from itertools import combinations, product
from math import radians
from typing import NamedTuple
from unittest.mock import patch
from xml.etree import ElementTree

import fontpkg_arimo
from fontTools.ttLib import TTFont

from engine.board import HEXES, TILES
from engine.fitting import ever_on
from tests.drawing.positions import board_svg
from tools.typesetting import labels_json

FONT = TTFont(fontpkg_arimo.ROOT / "files" / "Arimo[wght].ttf")
INK = "#26241f"
ROUTE_REACH = 7  # three lanes of routes, from the middle of the track
NORMALS = [cmath.rect(1, radians(angle)) for angle in range(0, 360, 60)]


class Box(NamedTuple):
    words: str
    middle: complex
    half: complex
    turn: complex = 1

    def distance(self, point):
        offset = (point - self.middle) / self.turn
        return abs(complex(max(abs(offset.real) - self.half.real, 0), max(abs(offset.imag) - self.half.imag, 0)))

    def points(self):
        grid = product((-1, -0.75, -0.5, -0.25, 0, 0.25, 0.5, 0.75, 1), (-1, 0, 1))
        return [self.middle + complex(x * self.half.real, y * self.half.imag) * self.turn for x, y in grid]


def numbers(text):
    return [float(number) for number in re.findall(r"-?[\d.]+", text)]


@cache
def width(words, weight):
    glyphs, names = FONT.getGlyphSet(location={"wght": weight}), FONT.getBestCmap()
    return sum(glyphs[names[ord(letter)]].width for letter in words) / FONT["head"].unitsPerEm


@cache
def track_points(data):
    points = []
    for piece in data.split("M")[1:]:
        values = numbers(piece)
        p = [complex(x, y) for x, y in zip(values[::2], values[1::2], strict=True)]
        a, b, c, d = p if "C" in piece else (p[0], p[0], p[1], p[1])
        shares = [step / 24 for step in range(25)]
        points += [(1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d for t in shares]
    return points


class Face:
    """Everything drawn on one hex, from its middle."""

    def __init__(self, groups, symbols):
        self.symbols, self.labels, self.track, self.discs, self.boards = symbols, [], [], [], []
        for group in groups:
            for child in group:
                self.add(child, 0, 1)

    def add(self, element, origin, turn):
        kind, _, rest = element.get("transform", "").partition("(")
        if kind == "translate":
            origin += complex(*numbers(rest)) * turn
        elif kind == "rotate":
            angle, *about = numbers(rest)
            spin = cmath.rect(1, radians(angle))
            origin, turn = origin + complex(*about) * (1 - spin) * turn, turn * spin
        at = origin + complex(float(element.get("x", 0)), float(element.get("y", 0))) * turn
        tag = element.tag.partition("}")[2]
        if tag == "text":
            size = float(element.get("font-size", 8))
            top, foot = -0.72 * size, 0.21 * size * any(letter in "gjpqy" for letter in element.text)
            half = complex(width(element.text, int(element.get("font-weight", 400))) * size, foot - top) / 2
            self.labels.append(Box(element.text, at + (top + foot) / 2 * 1j * turn, half, turn))
        elif tag == "circle":
            self.discs.append((at, float(element.get("r"))))
        elif tag == "rect" and element.get("stroke"):
            half = complex(float(element.get("width")), float(element.get("height"))) / 2
            self.boards.append(Box("", at + half, half))
        elif tag == "path" and INK in (element.get("stroke"), element.get("fill")):
            self.track += [origin + point * turn for point in track_points(element.get("d"))]
        for child in self.symbols[element.get("href")[1:]] if tag == "use" else element:
            self.add(child, at, turn)

    def clashes(self):
        shown = [
            point
            for point in self.track
            if all(board.distance(point) for board in self.boards) and all(abs(point - at) > r for at, r in self.discs)
        ]
        for label in self.labels:
            corners = label.points()
            if any((point / normal).real > 51.5 for point in corners for normal in NORMALS):
                yield label.words, "the edge"
            around = [at for at, r in self.discs if all(abs(point - at) <= r for point in corners)]
            around += [board for board in self.boards if not any(map(board.distance, corners))]
            if not around and any(label.distance(point) < ROUTE_REACH for point in shown):
                yield label.words, "track"
            if any(board not in around and not all(map(board.distance, corners)) for board in self.boards):
                yield label.words, "a station"
            if any(r < 14 and at not in around and label.distance(at) < r for at, r in self.discs):
                yield label.words, "a stop or a value"
            if label.words[1:].islower() and any(r < 14 and not label.distance(at) for at, r in self.discs):
                yield label.words, "a token's space"
        for one, other in combinations(self.labels, 2):
            near = abs(one.middle - other.middle) < abs(one.half) + abs(other.half)
            if near and not all([*map(one.distance, other.points()), *map(other.distance, one.points())]):
                yield one.words, other.words


def faces(tiles, hexes):
    with patch("engine.tokens.unopened_homes", return_value=[]):  # they would cover the numbers of their cities
        root = ElementTree.fromstring(board_svg(tiles, {}))
    symbols = {element.get("id"): element for element in root.iter() if element.get("id")}
    groups = {}
    for element in root.iter():
        groups.setdefault(element.get("data-hex") or element.get("data-stops"), []).append(element)
    return {hex_id: Face(groups[hex_id], symbols) for hex_id in hexes}


def test_the_empty_board_has_every_label_clear():
    for hex_id, face in faces({}, HEXES).items():
        assert hex_id in [label.words for label in face.labels]
        assert not list(face.clashes()), hex_id


def test_every_tile_at_every_rotation_has_every_label_clear_on_every_named_hex():
    one_of_each_site = {site.site: site for site in HEXES.values() if not site.name and not site.fixed}
    sites = [site for site in HEXES.values() if site.name] + list(one_of_each_site.values())
    choices = {site.id: list(product(ever_on(site), range(6))) for site in sites}
    assert {name for options in choices.values() for name, _ in options} == set(TILES)
    for place in range(max(map(len, choices.values()))):
        tiles = {hex_id: options[place] for hex_id, options in choices.items() if place < len(options)}
        for hex_id, face in faces(tiles, tiles).items():
            wanted = {hex_id, tiles[hex_id][0], *filter(None, HEXES[hex_id].name.split(" & "))}
            assert wanted <= {label.words for label in face.labels}
            assert not list(face.clashes()), (hex_id, tiles[hex_id])


def test_the_measure_notices_a_label_on_track():
    face = faces({"C9": ("57", 1)}, ["C9"])["C9"]
    face.labels.append(Box("stray", 35, 8 + 3j))
    assert ("stray", "track") in face.clashes()


def test_the_kept_places_are_those_that_the_search_finds():
    kept = files("pbem.drawing").joinpath("labels.json").read_text(encoding="utf-8")
    assert kept == labels_json(), "run: python -m tools.typesetting"
