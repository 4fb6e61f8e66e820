"""The game's pictures, as SVG: the map, the tiles and the chart of worth. Each part is loaded when first asked for."""

from importlib import import_module
from typing import TYPE_CHECKING

from pbem.drawing.colours import COLOURS

if TYPE_CHECKING:
    from pbem.drawing.board import board_svg
    from pbem.drawing.chart import worth_chart_svg
    from pbem.drawing.geometry import HEX_OUTLINE, centre
    from pbem.drawing.png import to_png
    from pbem.drawing.tileset import stop_positions, tile_defs, tile_marks, tile_sheet_svg, tile_svg
else:
    _MODULES = {
        "board_svg": "board",
        "worth_chart_svg": "chart",
        "to_png": "png",
        **dict.fromkeys(("HEX_OUTLINE", "centre"), "geometry"),
        **dict.fromkeys(("stop_positions", "tile_defs", "tile_marks", "tile_sheet_svg", "tile_svg"), "tileset"),
    }

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


__all__ = [
    "COLOURS",
    "HEX_OUTLINE",
    "board_svg",
    "centre",
    "stop_positions",
    "tile_defs",
    "tile_marks",
    "tile_sheet_svg",
    "tile_svg",
    "to_png",
    "worth_chart_svg",
]
