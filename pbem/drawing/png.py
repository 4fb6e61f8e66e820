"""Pictures for programs that cannot show SVG."""

from functools import lru_cache
from io import BytesIO

from pbem.drawing.geometry import HEX_OUTLINE

_HEX = f'd="{HEX_OUTLINE}" fill="#'


@lru_cache(maxsize=4)
def to_png(svg: str, width: int = 1400, colours: int | None = None) -> bytes:
    """The same on every machine: the lettering comes from a dependency, never from the system's fonts.

    With a palette of so many `colours`, the file is about a quarter of the size.
    """
    import fontpkg_arimo  # type: ignore[import-untyped]
    import resvg_py

    if colours:
        svg = svg.replace(_HEX, f'shape-rendering="crispEdges" {_HEX}')  # smoothing them is a fifth of the work
    font = fontpkg_arimo.ROOT / "files" / "Arimo[wght].ttf"
    png = resvg_py.svg_to_bytes(svg_string=svg, width=width, skip_system_fonts=True, font_files=[str(font)])
    if not colours:
        return png
    from PIL import Image

    smaller = BytesIO()
    with Image.open(BytesIO(png), formats=["PNG"]) as picture:
        picture.convert("RGB").quantize(colours, Image.Quantize.FASTOCTREE).save(smaller, "PNG")
    return smaller.getvalue()
