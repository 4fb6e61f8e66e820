"""What the composer's script is told of the position."""

import json
from typing import Any

from engine.state import Waiting
from engine.tables import PRIVATES, RESTORED
from pbem import drawing
from pbem.index.facts import offers, operating, stock, track
from pbem.report.form import END, opening
from pbem.report.scene import Scene


def facts(scene: Scene, waiting: Waiting) -> dict[str, Any]:
    state = scene.state
    found = {
        "kind": waiting.kind,
        "company": waiting.company,
        "cash": state.players[waiting.player].cash,
        "form": {"opening": opening(scene, waiting.player), "closing": END},
        "listed": offers.listed(scene),
    }
    match waiting.kind:
        case "bid":
            assert state.auction
            return found | {"lot": {"key": state.auction.lot, **PRIVATES[state.auction.lot]._asdict()}}
        case "found":
            return found | {"foundings": stock.listed_foundings(scene)}
        case "stock":
            return found | {"foundings": stock.listed_foundings(scene), "stock": stock.stock(scene, waiting.player)}
        case "merge_cash":
            return found | {"merger": operating.merger(scene)}
        case "operate":
            return found | _operating(scene)
    return found


def _operating(scene: Scene) -> dict[str, Any]:
    building = track.building(scene)
    return {
        "turn": operating.turn(scene),
        "merger": operating.merger(scene),
        "building": building,
        "board": track.board(scene.state),
        "marks": drawing.tile_marks(building["left"]),
        "printed": track.components(),
        "restored": RESTORED,
    }


def as_script_data(data: dict[str, Any]) -> str:
    """JSON that cannot end its <script>, with a line for each key so that git finds the unchanged ones."""
    lines = (f'"{key}":{json.dumps(value, separators=(",", ":"))}' for key, value in data.items())
    return "{\n" + ",\n".join(lines).replace("<", "\\u003c").replace("#", "\\u0023") + "\n}"
