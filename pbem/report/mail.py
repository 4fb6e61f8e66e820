"""The report as the body of a mail."""

from collections.abc import Sequence
from typing import NamedTuple

import css_inline

from pbem import drawing
from pbem.report import pictures
from pbem.report.rendering import colour_rules, render, source
from pbem.report.scene import Scene
from pbem.report.sentences import passage_lines
from pbem.report.text import shown
from pbem.report.view import fitted, view

# Gmail clips a mail near 102 KB, and the transfer encoding adds to these bytes.
LIMIT = 78_000
_PICTURE_WIDTH = 1400


class Body(NamedTuple):
    text: str
    html: str
    images: dict[str, bytes]  # PNG, by the content id that the HTML names after `cid:`


def body(scene: Scene, form: str, notes: Sequence[str] = (), links: Sequence[tuple[str, str]] = ()) -> Body:
    """`notes` are paragraphs of plain text that come first. `links` are the labels and addresses of buttons."""
    # Some mail programs keep pictures by their id, so each position has its own.
    drawn = {"map": pictures.map_svg(scene)} | ({} if scene.state.waiting else {"worth": pictures.chart_for_png(scene)})
    images = {f"{name}.{scene.position}@pbem": drawing.to_png(svg, _PICTURE_WIDTH) for name, svg in drawn.items()}
    text, html = parts(scene, form, notes, links, list(images))
    return Body(text, html, images)


def parts(
    scene: Scene, form: str, notes: Sequence[str], links: Sequence[tuple[str, str]], images: Sequence[str]
) -> tuple[str, str]:
    """The text and the HTML, given the ids of the pictures."""
    values = {
        "view": view(scene),
        "form": form and form.rstrip("\n") + "\n",
        "notes": [shown(note) for note in notes],
        "links": links,
        "images": images,
    }
    return (
        fitted(scene, lambda story: render("mail.txt.j2", story=story, lines=passage_lines, **values), LIMIT),
        fitted(scene, lambda story: _styled(render("mail.html.j2", story=story, **values)), LIMIT),
    )


def letter(notes: Sequence[str], links: Sequence[tuple[str, str]], form: str) -> str:
    """The HTML of a short mail that has buttons."""
    return _styled(render("letter.html.j2", notes=[shown(note) for note in notes], links=links, form=form))


def _styled(page: str) -> str:
    """Many mail programs drop a style sheet."""
    return css_inline.inline(page, load_remote_stylesheets=False, extra_css=source("mail.css") + colour_rules())
