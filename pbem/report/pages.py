"""The turn report, in Markdown and in HTML."""

from pbem.report.form import order_form
from pbem.report.pictures import chart_svg, map_svg
from pbem.report.rendering import render
from pbem.report.view import fitted, view
from pbem.scene import Scene

__all__ = ["chart_svg", "html", "map_svg", "markdown", "pictures"]

LIMIT = 150_000


def pictures(scene: Scene) -> dict[str, str]:
    """The files that the Markdown shows, by name: the map and, once the game is over, the chart."""
    return {name: draw(scene) for name, draw in zip(_file_names(scene), (map_svg, chart_svg), strict=False)}


def _file_names(scene: Scene) -> list[str]:
    return [f"{scene.state.turn:04}{suffix}.svg" for suffix in ([""] if scene.state.waiting else ["", "-worth"])]


def markdown(scene: Scene) -> str:
    return _page(scene, "report.md.j2", _file_names(scene))


def html(scene: Scene) -> str:
    return _page(scene, "report.html.j2", list(pictures(scene).values()))


def _page(scene: Scene, template: str, images: list[str]) -> str:
    values = {"view": view(scene), "form": order_form(scene) if scene.state.waiting else "", "images": images}
    return fitted(scene, lambda story: render(template, story=story, **values), LIMIT)
