"""The turn report, in Markdown and in HTML."""

import re

from engine.words import say
from pbem.menu.memory import kept
from pbem.report.form import order_form
from pbem.report.pictures import last_charts, map_svg, tile_pictures
from pbem.report.rendering import render
from pbem.report.scene import Scene
from pbem.report.track_choices import more_track
from pbem.report.view import Story, fitted, view

LIMIT = 149_900  # with room for the link onward
# A report's row of links. Players' text is escaped, and so cannot look like it.
_MD_LINKS = re.compile(r"(?m)^\[[^]\n]+\]\(\.\./index\.html#turn=(\d+)\).*")
_HTML_END = re.compile(r'(?: <a [^>]*rel="next">[^<]*</a>)?</nav>')


def pictures(scene: Scene) -> dict[str, str]:
    """The files that the Markdown shows, by name: the map and, once the game is over, the charts."""
    charts = {f"{scene.state.turn:04}-{name}.svg": chart for name, chart in last_charts(scene).items()}
    return {f"{scene.state.turn:04}.svg": map_svg(scene)} | charts


def markdown(scene: Scene) -> str:
    return fitted(scene, lambda told: _page(scene, "report.md.j2", told, images=list(pictures(scene))), LIMIT)


def html(scene: Scene) -> str:
    drawn = {"images": list(pictures(scene).values()), "tiles": tile_pictures(scene.state)}
    return fitted(scene, lambda told: _page(scene, "report.html.j2", told, **drawn), LIMIT)


def _page(scene: Scene, template: str, told: Story, **more: object) -> str:
    earlier = max((turn for turn in scene.reports if turn < scene.state.turn), default=None)
    form, track = _choices(scene)
    turns = {"turn": scene.state.turn, "earlier": earlier}
    return render(template, view=view(scene), form=form, more_track=track, story=told, **turns, **more)


def linked_onward(page: str, kind: str, turn: int) -> str:
    """A stored report, `md` or `html`, with a link to that of `turn`, whose number it could not know."""
    label = say("Next report")
    if kind == "html":
        return _HTML_END.sub(f' <a href="{turn:04}.html" rel="next">{label}</a></nav>', page, count=1)

    def row(found: re.Match[str]) -> str:
        front, *others = found[0].split(" · ")
        earlier = [link for link in others if int(link.rpartition("(")[2].removesuffix(".md)")) < int(found[1])]
        return " · ".join([front, *earlier, f"[{label}]({turn:04}.md)"])

    return _MD_LINKS.sub(row, page, count=1)


@kept
def _choices(scene: Scene) -> tuple[str, list[str]]:
    return (order_form(scene), more_track(scene.turn)) if scene.state.waiting else ("", [])
