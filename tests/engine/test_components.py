"""The board, the tiles and the tables."""

import re
from pathlib import Path

from ruamel.yaml import YAML

from engine import fitting, market
from engine.board import COLOURS, FIRST_TILES, HEXES, PRINTED, TILES, opposite, turned
from engine.data import BOARD, TILE_SET
from engine.tables import (
    CERTIFICATE_LIMIT,
    COMPANIES,
    INVESTORS,
    PHASE_OF_TRAIN,
    PHASES,
    PRIVATES,
    STARTING_CASH,
    TRAINS,
)
from tests.records import SHARED, needs_records

RULES = Path(__file__).parents[2] / "docs" / "rules.md"


def rows(first_cell):
    """The rows of the tables in docs/rules.md whose first cell starts like this."""
    lines = re.findall(rf"^\| {first_cell}.*", RULES.read_text(encoding="utf-8"), re.MULTILINE)
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def test_the_board_has_121_hexes_that_agree_on_their_neighbours():
    assert len(HEXES) == 121
    for hex_id, site in HEXES.items():
        assert any(site.neighbours)
        assert all(
            HEXES[other].neighbours[opposite(side)] == hex_id for side, other in enumerate(site.neighbours) if other
        )
        assert bool(site.cost) == bool(site.terrain)
        assert hex_id in PRINTED or (site.site in FIRST_TILES and not site.fixed)


def test_printed_track_stubs_and_barriers_lead_to_hexes():
    for hex_id, site in HEXES.items():
        assert all(site.neighbours[side] for side in (site.printed.exits if site.printed else ()))
        assert site.stub is None or site.neighbours[site.stub] == "F8"
        if site.barrier is not None:
            assert HEXES[site.neighbours[site.barrier]].barrier == opposite(site.barrier), hex_id


def test_each_of_the_57_tiles_can_come_into_play():
    first = {name for names in FIRST_TILES.values() for name in names}
    later = {name for tile in (*TILES.values(), *PRINTED.values()) for name in tile.upgrades}
    assert len(TILES) == 57
    assert first == {name for name, tile in TILES.items() if tile.colour == "yellow"}
    assert first | later == set(TILES)
    assert all(tile.count > 0 for tile in TILES.values())


def test_an_upgrade_has_the_next_colour_and_keeps_track_and_spaces():
    for old in (*TILES.values(), PRINTED["F8"]):
        for name in old.upgrades:
            assert COLOURS.index(TILES[name].colour) == COLOURS.index(old.colour) + 1
            assert sum(stop.spaces for stop in TILES[name].stops) >= sum(stop.spaces for stop in old.stops)
            turns = (turned(name, rotation) for rotation in fitting.ROTATIONS)
            assert any(old.exits <= new.exits and fitting.new_stops(old, new) is not None for new in turns)


def test_every_home_is_a_city():
    for charter in (*COMPANIES.values(), *INVESTORS.values()):
        site = HEXES[charter.home]
        assert site.site in ("city", "two-cities", "shanghai") or site.printed.stops[0].spaces


def test_the_tables_are_those_of_the_rules():
    assert [int(cell) for cell in rows("Starting cash")[0][1:]] == [STARTING_CASH[n] for n in range(3, 8)]
    assert [int(cell) for cell in rows("Certificate limit")[0][1:]] == [CERTIFICATE_LIMIT[n] for n in range(3, 8)]
    assert [row[:3] for row in rows(r"P\d \w+ \w")] == [
        [f"{key} {private.name}", str(private.price), str(private.income)] for key, private in PRIVATES.items()
    ]
    listed = re.findall(r"\b([A-Z]{3}) (\w+) \((\w+)", RULES.read_text(encoding="utf-8"))
    assert [(key, f"{name} Railway", home) for key, name, home in listed] == [
        (key, charter.name, charter.home) for key, charter in COMPANIES.items()
    ]


def test_the_trains_and_phases_are_those_of_the_rules():
    printed = rows(r"[\d+E]+ \|")
    assert [row[0] for row in printed] == list(PHASE_OF_TRAIN)
    for name, price, number, phase, rusts, limit, percent in printed:
        assert (TRAINS[name].price, str(TRAINS[name].supply or "no end")) == (int(price), number)
        assert PHASES[phase[:2]][:4] == (name, rusts or None, int(limit), int(percent[:-1]))


def test_the_market_is_that_of_the_rules():
    *grid, bonuses = (line.split() for line in RULES.read_text(encoding="utf-8").split("```")[1].splitlines()[1:])
    cells = {(row, column): cell for row, line in enumerate(grid) for column, cell in enumerate(line) if cell != "."}
    assert {space: int(cell.rstrip("*")) for space, cell in cells.items()} == market.PRICES
    assert {int(cell[:-1]): space for space, cell in cells.items() if "*" in cell} == market.FOUNDING_SPACES
    for space, price in market.PRICES.items():
        assert market.bonus_at(*space) == (40 if price == 200 else int(bonuses[space[1]]))


@needs_records
def test_the_board_and_tiles_equal_their_source():
    assert YAML(typ="safe").load(SHARED / "board.yaml") == BOARD | TILE_SET
