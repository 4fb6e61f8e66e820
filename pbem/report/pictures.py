"""What the map and the chart of a scene show."""

from collections.abc import Sequence

from engine import State, income, layout, shares
from engine.board import COLOURS, TILES
from engine.words import say
from pbem.drawing.board import MAP_HEIGHT, WIDTH, board_svg
from pbem.drawing.chart import chart_svg
from pbem.drawing.geometry import Window
from pbem.drawing.tiles import tile_svg
from pbem.menu.memory import kept
from pbem.report.happenings import name
from pbem.report.scene import Scene
from pbem.storage.history import Entry

_AROUND_A_TILE, _AROUND_A_RAILWAY, _CLOSE_UP = 112, 140, 560  # in the map's measure: a hex is 104 wide
# Marks for more turns than these would cover the map.
_TURNS_MARKED = 40
_LAST_LETTER_IN_PNG = "\u052f"  # the end of Cyrillic


def reported(scene: Scene) -> Sequence[Entry]:
    return scene.history[scene.since + 1 :]


@kept
def map_svg(scene: Scene) -> str:
    """With the tiles laid and the routes run in the turns reported."""
    events = [event for entry in reported(scene)[-_TURNS_MARKED:] for event in entry["events"]]
    return board_svg(scene.state, events)


def track_svg(state: State, hexes: Sequence[str]) -> str:
    """New tiles in place among their neighbours."""
    return board_svg(
        state, [{"event": "TileLaid", "hex": hex_id} for hex_id in hexes], Window.around(hexes, _AROUND_A_TILE)
    )


def close_up(scene: Scene, name: str, hexes: Sequence[str]) -> str:
    """As many of these hexes, the operator's tokens and its best routes as a phone can show, the first first."""
    routes = income.best_run(scene.state, name, scene.search).routes
    homes = [hex_id for hex_id, _ in layout.tokens_of(scene.state, name)]
    shown: list[str] = []
    for hex_id in (*hexes[:1], *homes, *hexes, *(hex_id for route in routes for hex_id in route.hexes)):
        wider = Window.around([*shown, hex_id], _AROUND_A_RAILWAY)
        if max(wider.width, wider.height) <= _CLOSE_UP:
            shown.append(hex_id)
    window = Window.around(shown, _AROUND_A_RAILWAY).widened(_CLOSE_UP).within(WIDTH, MAP_HEIGHT)
    run = {"event": "TrainsRan", "operator": name, "routes": [route._asdict() for route in routes]}
    return board_svg(scene.state, [run], window)


def tile_pictures(state: State) -> list[tuple[str, int, str]]:
    """Each tile that is left: its name, how many, and its face at rotation 0."""
    names = sorted(TILES, key=lambda tile: (COLOURS.index(TILES[tile].colour), int(tile)))
    return [(tile, left, tile_svg(tile, 0)) for tile in names if (left := layout.tiles_left(state, tile))]


def charts(scene: Scene, for_png: bool = False) -> dict[str, str]:
    """By name: each player's worth over the game and, if it has been reviewed, their chances."""
    labels, phases = _labels(scene, for_png).items(), phase_starts(scene)
    worths = {label: [entry["worths"][seat] for entry in scene.history] for seat, label in labels}
    found = {"worth": chart_svg(worths, phases, "¥", say("Each player's worth, turn by turn"))}
    if scene.review:
        chances = {label: [round(100 * of[seat]) for of in scene.review["chances"]] for seat, label in labels}
        found["chances"] = chart_svg(chances, phases, "%", say("Each player's chance of winning, turn by turn"))
    return found


def last_charts(scene: Scene, for_png: bool = False) -> dict[str, str]:
    return {} if scene.state.waiting else charts(scene, for_png)


def _labels(scene: Scene, for_png: bool) -> dict[str, str]:
    """The PNG's font lacks Chinese and other scripts. Such a name gives way to its place in the standings."""
    labels = {seat: name(seat, scene.settings) for seat in scene.settings.players}
    for row, (_, seat, _) in enumerate(shares.ranking(scene.state), 1):
        if for_png and max(labels[seat]) > _LAST_LETTER_IN_PNG:
            labels[seat] = say("Place {number}", number=row)
    return labels


def phase_starts(scene: Scene) -> list[tuple[int, str]]:
    starts = {entry["phase"]: entry["turn"] for entry in reversed(scene.history)}
    return sorted((turn, phase) for phase, turn in starts.items() if turn)
