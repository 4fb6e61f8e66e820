"""The engine's moves, with the words that the composer puts on their buttons."""

from typing import Any

from engine import investors
from engine.board import HEXES, SIDES, hex_name, turned
from engine.moves import Move
from engine.orders import split
from engine.tables import COMPANIES, INVESTORS
from pbem.report.choices import of_kind
from pbem.report.scene import Scene
from pbem.report.sentences import move_text

# An order, what it costs, and its button's `label` and `note`.
Offer = dict[str, Any]
# There are too many of these to list one by one.
_TABULATED = ("lay", "found")
_ANSWERS = {
    "pay": ("Pay out", "to the shareholders"),
    "withhold": ("Withhold", "for the treasury"),
    "best": ("Run the best routes", ""),
    "company": ("To the company", "all of it"),
    "owner": ("To you", "20% of it"),
    "replace": ("Replace it", "with the company's, free"),
    "discard": ("Remove it", "from the map"),
}


def listed(scene: Scene) -> dict[str, list[Offer]]:
    """By kind, the orders that may open the document."""
    found: dict[str, list[Offer]] = {}
    for move in scene.moves:
        if (kind := split(move.order)[0]) not in _TABULATED:
            found.setdefault(kind, []).append(offer(scene, move))
    return found


def values(scene: Scene, kind: str) -> list[Any]:
    return [split(move.order)[1] for move in of_kind(scene, kind)]


def offer(scene: Scene, move: Move) -> Offer:
    label, note = _words(scene, move)
    return {"order": move.order, "cost": move.cost, "label": label, "note": note}


def _words(scene: Scene, move: Move) -> tuple[str, str]:
    state, (kind, value) = scene.state, split(move.order)
    sets_off = move_text(move._replace(cost=0), state, scene.settings)
    match kind:
        case "run" | "dividend" | "merge_token":
            return _ANSWERS[value]
        case "merge_cash":
            cash = state.investors[state.current.operator].cash
            known = f"¥{cash if value == 'company' else investors.owners_part(cash)}"
            return _ANSWERS[value][0], known if state.current.merging_into else _ANSWERS[value][1]
        case "investor":
            return value, f"{INVESTORS[value].name}, {hex_name(INVESTORS[value].home)}"
        case "token":
            return value, HEXES[value.partition(".")[0]].name
        case "home":
            hex_id, _, city = value.partition(".")
            exits = sorted(turned(*state.tiles[hex_id]).stops[int(city) - 1].exits)
            return f"City {city}", f"track to {', '.join(SIDES[side] for side in exits)}" if exits else "no track yet"
        case "discard":
            return f"{value}-train", ""
        case "claim":
            return f"Take ¥{-move.cost}", "P0 closes"
        case "buy":
            return value, f"¥{move.cost}"
        case "sell":
            return str(value["shares"]), f"¥{-move.cost}"
        case "d_permit" | "rocket":
            return value, sets_off or COMPANIES[value].name
    return kind.capitalize(), sets_off
