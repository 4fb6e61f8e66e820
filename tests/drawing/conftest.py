import json
from pathlib import Path

import pytest

from engine.board import PRINTED, turned
from engine.tables import COMPANIES, INVESTORS

GAMES = Path(__file__).resolve().parents[3] / "shared" / "games"


def _place(city, tiles):
    hex_id, _, number = city.partition(".")
    undecided = not number and hex_id in tiles and len(turned(*tiles[hex_id]).stops) > 1
    return hex_id, -1 if undecided else int(number or 1) - 1


def _position(status):
    laid = [key.split(".")[1] for key in status if key.startswith("tiles.") and key.endswith(".tile")]
    tiles = {hex_id: (status[f"tiles.{hex_id}.tile"], status[f"tiles.{hex_id}.rotation"]) for hex_id in laid}
    tokens = {key: [_place(city, tiles) for city in status.get(f"companies.{key}.tokens") or ()] for key in COMPANIES}
    homes = [key for key in COMPANIES if not tokens[key]]
    tokens |= {key: [(charter.home, 0)] for key, charter in INVESTORS.items() if status.get(f"investors.{key}.owner")}
    return {"tiles": tiles, "tokens": tokens, "homes": homes}


def _routes(document, tiles):
    faces = PRINTED | {hex_id: turned(*tile) for hex_id, tile in tiles.items()}
    for order in document["orders"]:
        for run in order.get("run", ()) if isinstance(order, dict) else ():
            hexes = [city.partition(".")[0] for city in run["route"]]
            yield document["company"], hexes, [(hex_id, 0) for hex_id in hexes if faces[hex_id].stops]


def recorded_turns(name):
    """After each turn of a record: the arguments of board_svg, and the flattened status."""
    status, before = {}, {}
    for line in (GAMES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()[1:]:
        turn = json.loads(line)
        status |= turn["expect"]
        position = _position(status)
        tiles = position["tiles"]
        laid = [hex_id for hex_id in tiles if tiles[hex_id] != before.get(hex_id)]
        yield position | {"laid": laid, "routes": list(_routes(turn["order"], tiles))}, status
        before = tiles


@pytest.fixture
def recorded():
    if not GAMES.is_dir():
        pytest.skip("the recorded games are not in ../shared")
    return recorded_turns
