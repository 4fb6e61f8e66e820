"""The page's file: its first screen, the history, and what its script needs to go on from there."""

import json
import re
from base64 import b64encode
from dataclasses import replace
from hashlib import sha256
from itertools import groupby, pairwise
from typing import Any

from markupsafe import Markup

from engine.words import worded
from pbem import languages
from pbem.page import rules, runtime
from pbem.page.controller import Controller
from pbem.page.record import UPHEAVALS, Moment, Record, packs
from pbem.report.headline import headline
from pbem.report.pictures import charts
from pbem.report.rendering import render, source
from pbem.report.review import review_of
from pbem.report.rounds import rounds_of
from pbem.report.scene import Scene
from pbem.report.text import one_line
from pbem.report.verdict import verdict
from pbem.report.view import story

_RECENT = 8
_TURNS_IN_A_HEADLINE = 12
_HEADLINE_LENGTH = 90
_NEWS_TURNS, _NEWS_BYTES = 24, 9000


def record_of(scene: Scene) -> Record:
    """Its news go back to the last turn of whoever is awaited."""
    waiting = scene.state.waiting
    theirs = (entry["turn"] for entry in reversed(scene.history) if waiting and entry["player"] == waiting.player)
    last = next(theirs, 1)
    since = max(0, last - 1, scene.state.turn - _NEWS_TURNS)
    missed = scene.history[last + 1 :] if waiting else ()
    upheavals = [event for entry in missed for event in entry["events"] if event["event"] in UPHEAVALS]
    laid = [event for entry in scene.history[since + 1 :] for event in entry["events"] if event["event"] == "TileLaid"]
    runs = [event for event in scene.history[-1]["events"] if event["event"] == "TrainsRan"]
    now = Moment(scene.state, story(replace(scene, since=since), _NEWS_BYTES).passages, laid + runs + upheavals)
    turns = list(packs(scene.turn_files(), scene.history))
    deadline = scene.deadline and worded(scene.deadline)
    return Record(scene.settings, now, scene.position, turns, list(scene.reports), deadline, scene.given_state())


def index_page(scene: Scene) -> str:
    """index.html, to be published or attached. It brings its own engine."""
    settings = scene.settings
    url = (settings.runtime_url or runtime.DEFAULT_URL).removesuffix("/") + "/"
    code = {"worker": source("page/worker.js"), "source": runtime.source(settings.offers_advice, settings.language)}
    with languages.spoken(settings.language):
        record = record_of(scene)
        engine = {"url": url, "hashes": runtime.HASHES, **code, "record": record.to_json()}
        return page(scene, Controller(record, search=scene.search).click(), engine)


def page(scene: Scene, screen: dict[str, Any], engine: dict[str, Any] | None = None) -> str:
    """With no `engine`, it asks the server that it came from."""
    script = re.sub(r"(?m)^ *(?://.*\n)?", "", source("page/page.js"))  # without indents and comments
    return render(
        "page/page.html.j2",
        game=one_line(scene.settings.name),
        settings=scene.settings,
        engine=engine,
        screen=screen,
        overview=rules.HELP["game"],
        history=history(scene, served=not engine),
        style=source("page/page.css"),
        facts=_script_data({"game": scene.settings.name, "engine": engine, "first": screen | {"parts": {}}}),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def history(scene: Scene, served: bool = False) -> Markup:
    """The review of a finished game, the chart of worth, the rounds and the reports."""
    reports = [(min(before + 1, last), last) for before, last in pairwise([0, *scene.reports])]
    recent = [(first, last, _headline(scene, first, last)) for first, last in reports[: -_RECENT - 1 : -1]]
    phases = groupby(reports[:-_RECENT], key=lambda report: scene.history[report[1]]["phase"])
    # Each report's last turn, after that of the report before them.
    earlier = [(phase, [one[0] - 1, one[1], *(last for _, last in more)]) for phase, (one, *more) in phases]
    view, lists = {"verdict": verdict(scene), "review": review_of(scene)}, {"recent": recent, "earlier": earlier}
    figures = {"charts": charts(scene), "rounds": rounds_of(scene)}
    return Markup(render("page/history.html.j2", view=view, settings=scene.settings, served=served, **lists, **figures))


def _script_data(data: object) -> Markup:
    """JSON that cannot end its <script>."""
    return Markup(json.dumps(data, separators=(",", ":")).replace("<", "\\u003c").replace("#", "\\u0023"))


def _headline(scene: Scene, first: int, last: int) -> str:
    return headline(scene.history[first : last + 1][-_TURNS_IN_A_HEADLINE:], scene.settings, _HEADLINE_LENGTH)
