"""Tiles off the map: one at a time, all on a sheet, or as parts for a page's script."""

from collections.abc import Iterable

from engine.board import COLOURS, TILES, turned
from pbem.drawing.colours import INK
from pbem.drawing.plan import plan_of
from pbem.drawing.svg import LETTERING, Mark, Symbols, document, moved, text
from pbem.drawing.tiles import label_marks, label_places, stop_marks, tile_art

_SHEET_COLUMNS = 10


def _marks(name: str, rotation: int) -> list[Mark]:
    tile = turned(name, rotation)
    return stop_marks(tile) + label_marks(tile, label_places(f"{name}/{rotation}"))


def tile_svg(name: str, rotation: int) -> str:
    """A fragment centred on 0,0, at the scale of the map. It needs no definitions."""
    marks = "".join(moved(markup, at) for (_, markup), at in _marks(name, rotation))
    return f'<g {LETTERING}><g transform="rotate({rotation * 60})">{tile_art(name)[1]}</g>{marks}</g>'


def stop_positions(name: str, rotation: int) -> list[tuple[int, int]]:
    """The middle of each stop, from the middle of the hex."""
    return [(round(spot.real), round(spot.imag)) for spot in plan_of(turned(name, rotation)).spots]


def tile_marks(names: Iterable[str] = TILES) -> dict[str, list[list[tuple[str, int, int]]]]:
    """By tile and rotation, the id, x and y of each upright part, to be put with <use> over the turned `#tile-NAME`."""
    return {
        name: [
            [(symbol[0].replace("m-", "t-"), round(at.real), round(at.imag)) for symbol, at in _marks(name, rotation)]
            for rotation in range(6)
        ]
        for name in names
    }


def tile_defs(names: Iterable[str] = TILES) -> str:
    """The <defs> that `tile_marks` refers to. They share no id with the map, so one page may hold both."""
    symbols = Symbols()
    for name in names:
        symbols.use((f"tile-{name}", tile_art(name)[1]))
        for (key, markup), _ in _marks(name, 0):
            symbols.use((key.replace("m-", "t-"), f"<g {LETTERING}>{markup}</g>" if "<text" in markup else markup))
    return symbols.defs()


def tile_sheet_svg() -> str:
    """Every tile at rotation 0, with how many the game has."""
    lines = []
    for place, tile in enumerate(sorted(TILES.values(), key=lambda tile: (COLOURS.index(tile.colour), int(tile.name)))):
        row, column = divmod(place, _SHEET_COLUMNS)
        caption = text(f"{tile.name} × {tile.count}", 73j, 12, INK)
        lines.append(moved(tile_svg(tile.name, 0) + caption, complex(68 + column * 116, 74 + row * 152)))
    rows = -(-len(lines) // _SHEET_COLUMNS)
    return document(20 + _SHEET_COLUMNS * 116, 16 + rows * 152, "The tiles of 1880: China", lines)
