"""Pictures for programs that cannot show SVG."""


def to_png(svg: str, width: int = 1400) -> bytes:
    """The same on every machine: the lettering comes from a dependency, never from the system's fonts."""
    import fontpkg_arimo  # type: ignore[import-untyped]
    import resvg_py

    font = fontpkg_arimo.ROOT / "files" / "Arimo[wght].ttf"
    return resvg_py.svg_to_bytes(svg_string=svg, width=width, skip_system_fonts=True, font_files=[str(font)])
