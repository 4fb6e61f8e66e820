"""The report as the body of a mail, which reads from the top: the decision, the choices, the news, the position."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import css_inline

from engine import State
from engine.words import say, together
from pbem.drawing import png
from pbem.report import pictures
from pbem.report.offering import Button, Panel
from pbem.report.rendering import colour_rules, render, source
from pbem.report.scene import Scene
from pbem.report.sentences import passage_lines, subject
from pbem.report.text import shown
from pbem.report.view import View, fitted, view

# Gmail clips a mail near 102 KB, and the transfer encoding adds to these bytes.
LIMIT = 78_000
_MAP_WIDTH = 908  # its smallest letters are then 8 pixels high
_COLOURS = 96
_GIST = 150  # letters, which make four lines on a phone
_LEFT_OUT = {
    "auction": ("market", "trains", "tiles"),
    "draft": ("market", "trains", "tiles"),
    "stock": ("privates", "tiles"),
    "play": (),
    "finished": ("market", "privates", "trains", "tiles"),
}
_COMMENT = re.compile(r"(?m)^ +#.*\n|^# (?!BEGIN|END).*\n")


class Body(NamedTuple):
    text: str
    html: str
    images: dict[str, bytes]  # PNG, by the content id that the HTML names after `cid:`


def body(scene: Scene, form: str, notes: Sequence[str], links: Sequence[tuple[str, str]], panel: Panel) -> Body:
    """`notes` are paragraphs of plain text that come first. `links` are the labels and addresses of buttons."""
    values = {
        "view": view(scene) if panel.is_whole else _for_this_round(view(scene), scene.state),
        "gist": _gist(scene),
        "notes": [shown(note) for note in notes],
        "links": [Button(*link) for link in links],
        "panel": panel,
        "form": form,
    }
    for_page = values | {
        "form": _COMMENT.sub("", form),
        "front": scene.settings.url if (scene.settings.url or "").lower().startswith(("https://", "http://")) else "",
        "first": _before_the_map(scene.state),
        "cid": lambda name: _id(scene, name),
    }
    text = fitted(scene, lambda story: render("mail.txt.j2", story=story, lines=passage_lines, **values), LIMIT)
    html = fitted(scene, lambda story: _styled(render("mail.html.j2", story=story, **for_page)), LIMIT)
    return Body(text, html, _images(scene, panel))


def _images(scene: Scene, panel: Panel) -> dict[str, bytes]:
    # Drawing takes most of a pass, so all who are not awaited get one map, which marks the last turn alone.
    mapped = replace(scene, since=scene.state.turn - 1) if not panel.headline and scene.state.turn else scene
    wide = {"map": pictures.map_svg(mapped)} | pictures.last_charts(scene, for_png=True)
    images = {_id(scene, name): png.to_png(svg, _MAP_WIDTH, _COLOURS) for name, svg in wide.items()}
    return images | {_id(scene, one.name): png.to_png(one.svg, one.width, _COLOURS) for one in panel.pictures}


def _id(scene: Scene, name: str) -> str:
    """Some mail programs keep pictures by their id, so each position has its own."""
    return f"{name}.{scene.position}@pbem"


def _gist(scene: Scene) -> str:
    """For the first screen, since the whole story stands below the choices."""
    entries = pictures.reported(scene)
    talked = any(entry.get("message") or entry.get("talk") for entry in entries)
    news = subject(entries, scene.settings, _GIST) + "." if entries else ""
    return together([news, say("There is table talk below.") if talked else ""])


def _for_this_round(whole: View, state: State) -> View:
    left_out = _LEFT_OUT["stock" if state.stock_round and state.waiting else state.stage]
    return whole._replace(tables=[table for table in whole.tables if table.key not in left_out])


def _before_the_map(state: State) -> tuple[str, ...]:
    """The tables that this round's decisions turn on."""
    return ("players", "privates") if state.auction else ("players", "companies") if state.stock_round else ()


def letter(notes: Sequence[str], buttons: Sequence[Button], form: str) -> str:
    """The HTML of a short mail that has buttons."""
    return _styled(render("letter.html.j2", notes=[shown(note) for note in notes], buttons=buttons, form=form))


def _styled(page: str) -> str:
    """Many mail programs drop a style sheet. The classes have then done their work."""
    styled = css_inline.inline(page, load_remote_stylesheets=False, extra_css=source("mail.css") + colour_rules())
    return re.sub(r'(<\w+) class="[\w ]*"', r"\1", styled)
