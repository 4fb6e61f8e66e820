"""What the map and the chart of a scene show."""

from collections.abc import Sequence

from engine import State, income, layout, shares
from engine.board import COLOURS, TILES
from engine.words import say
from pbem.drawing.board import MAP_HEIGHT, WIDTH, events_svg, state_svg
from pbem.drawing.chart import chance_chart_svg, worth_chart_svg
from pbem.drawing.geometry import Window
from pbem.drawing.tiles import tile_svg
from pbem.report.happenings import name
from pbem.report.scene import Scene, kept
from pbem.storage.history import Entry
from pbem.storage.reviews import Review

_AROUND_A_TILE, _AROUND_A_RAILWAY, _CLOSE_UP = 112, 140, 560  # in the map's measure: a hex is 104 wide
# Marks for more turns than these would cover the map.
_TURNS_MARKED = 40
_SMOOTHING = 3  # turns to either side
_LAST_LETTER_IN_PNG = "\u052f"  # the end of Cyrillic


def reported(scene: Scene) -> Sequence[Entry]:
    return scene.history[scene.since + 1 :]


@kept
def map_svg(scene: Scene) -> str:
    """With the tiles laid and the routes run in the turns reported."""
    events = [event for entry in reported(scene)[-_TURNS_MARKED:] for event in entry["events"]]
    return events_svg(scene.state, events)


def track_svg(state: State, hexes: Sequence[str]) -> str:
    """New tiles in place among their neighbours."""
    return state_svg(state, hexes, (), Window.around(hexes, _AROUND_A_TILE))


def close_up(scene: Scene, name: str, hexes: Sequence[str]) -> str:
    """As many of these hexes, the operator's tokens and its best routes as a phone can show, the first first."""
    state = scene.state
    routes = income.best_run(state, name, scene.search).routes
    homes = [hex_id for hex_id, _ in layout.tokens_of(state, name)]
    shown: list[str] = []
    for hex_id in (*hexes[:1], *homes, *hexes, *(hex_id for route in routes for hex_id in route.hexes)):
        wider = Window.around([*shown, hex_id], _AROUND_A_RAILWAY)
        if max(wider.width, wider.height) <= _CLOSE_UP:
            shown.append(hex_id)
    window = Window.around(shown, _AROUND_A_RAILWAY).widened(_CLOSE_UP).within(WIDTH, MAP_HEIGHT)
    return state_svg(state, (), [(name, route.hexes, route.stops) for route in routes], window)


def tile_pictures(state: State) -> list[tuple[str, int, str]]:
    """Each tile that is left: its name, how many, and its face at rotation 0."""
    names = sorted(TILES, key=lambda tile: (COLOURS.index(TILES[tile].colour), int(tile)))
    return [(tile, left, tile_svg(tile, 0)) for tile in names if (left := layout.tiles_left(state, tile))]


def chart_svg(scene: Scene, for_png: bool = False) -> str:
    """Each player's worth over the game."""
    labels = _labels(scene, for_png)
    series = {label: [entry["worths"][seat] for entry in scene.history] for seat, label in labels.items()}
    return worth_chart_svg(series, phase_starts(scene))


def last_charts(scene: Scene, for_png: bool = False) -> dict[str, str]:
    """Of a finished game, by name: the worths and, if it has been reviewed, the chances."""
    if scene.state.waiting:
        return {}
    chances = {"chances": _chances(scene, scene.review, _labels(scene, for_png))} if scene.review else {}
    return {"worth": chart_svg(scene, for_png)} | chances


def _labels(scene: Scene, for_png: bool) -> dict[str, str]:
    """The PNG's font lacks Chinese and other scripts. Such a name gives way to its place in the standings."""
    labels = {seat: name(seat, scene.settings) for seat in scene.settings.players}
    for row, (_, seat, _) in enumerate(shares.ranking(scene.state), 1):
        if for_png and max(labels[seat]) > _LAST_LETTER_IN_PNG:
            labels[seat] = say("Place {number}", number=row)
    return labels


def _chances(scene: Scene, review: Review, labels: dict[str, str]) -> str:
    series = {label: _smoothed([100 * turn[seat] for turn in review["chances"]]) for seat, label in labels.items()}
    dots = [(labels[moment["player"]], moment["turn"]) for moment in review["moments"]]
    return chance_chart_svg(series, phase_starts(scene), dots)


def _smoothed(values: list[float]) -> list[int]:
    """Each with its neighbours, since the estimates waver from turn to turn. The first and the last stay."""
    spans = (min(_SMOOTHING, turn, len(values) - 1 - turn) for turn in range(len(values)))
    return [round(sum(values[turn - span : turn + span + 1]) / (2 * span + 1)) for turn, span in enumerate(spans)]


def phase_starts(scene: Scene) -> list[tuple[int, str]]:
    starts = {entry["phase"]: entry["turn"] for entry in reversed(scene.history)}
    return sorted((turn, phase) for phase, turn in starts.items() if turn)
