"""The front page: the position, the history and the composer, in one file."""

from itertools import groupby, pairwise
from typing import NamedTuple

from markupsafe import Markup

from pbem import drawing
from pbem.index import composer
from pbem.report.headline import headline
from pbem.report.pictures import chart_svg, map_svg
from pbem.report.rendering import render, source
from pbem.report.scene import Scene
from pbem.report.view import view

# Run as one module, in this order.
_COMPOSER = ("draft", "yaml", "questions", "stock", "board", "track", "trains", "overlay", "panel", "composer")
_RECENT = 8
_TURNS_IN_A_HEADLINE = 12
_HEADLINE_LENGTH = 90


class Report(NamedTuple):
    first: int
    last: int

    @property
    def link(self) -> str:
        return f"reports/{self.last:04}.html"

    @property
    def turns(self) -> str:
        return f"{self.first}–{self.last}" if self.first < self.last else str(self.last)


def index_page(scene: Scene) -> str:
    waiting, url = scene.state.waiting, scene.settings.url or ""
    facts = composer.facts(scene, waiting) if waiting else {}
    scripts = ("dom", "viewport", *(_COMPOSER if waiting else ()))
    reports = [Report(before + 1, last) for before, last in pairwise([0, *scene.reports])]
    return render(
        "index/page.html.j2",
        view=view(scene),
        kind=waiting.kind if waiting else "over",
        url=url if url.lower().startswith(("https://", "http://")) else "",
        board=Markup(map_svg(scene)),
        chart=Markup(chart_svg(scene)),
        outline=drawing.HEX_OUTLINE,
        tile_defs=Markup(drawing.tile_defs(facts.get("marks", ()))),
        recent=[(report, _headline(scene, report)) for report in reports[: -_RECENT - 1 : -1]],
        earlier=_by_phase(scene, reports[:-_RECENT]),
        style=Markup(source("index/page.css") + source("index/composer.css")),
        facts=Markup(composer.as_script_data(facts)),
        script=Markup("\n".join(source(f"index/{name}.js") for name in scripts)),
    )


def _headline(scene: Scene, report: Report) -> str:
    entries = scene.history[min(report.first, report.last) : report.last + 1]
    return headline(entries[-_TURNS_IN_A_HEADLINE:], scene.settings, _HEADLINE_LENGTH)


def _by_phase(scene: Scene, reports: list[Report]) -> list[tuple[str, Markup]]:
    """The links are joined here, since a template takes milliseconds over hundreds."""
    phases = groupby(reports, key=lambda report: scene.history[report.last]["phase"])
    return [
        (phase, Markup("\n".join(f'<a href="{report.link}">{report.turns}</a>' for report in group)))
        for phase, group in phases
    ]
