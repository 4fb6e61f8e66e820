"""The front page."""

from pbem.report.pictures import map_svg
from pbem.report.rendering import render
from pbem.report.view import view
from pbem.scene import Scene


def index_page(scene: Scene) -> str:
    return render("index/page.html.j2", view=view(scene), board=map_svg(scene), reports=scene.reports)
