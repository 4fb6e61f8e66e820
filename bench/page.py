"""The page in Chromium, with Pyodide from a local server."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import Any

from bench.commands import longest
from bench.records import Result, under
from pbem import languages
from pbem.page.page import index_page
from pbem.referee import review
from pbem.referee.table import Table
from pbem.storage.store import Store
from tests.page import games, sites
from tests.page.hands import Visitor

GAME, LOADS = "real-rails", 5
TURNS = (0, 53, 74, 115, 140, 234, 246, 347, 393)
_FIRST_RELEASE_SCRIPT = 50_400
_PAINTED = "performance.getEntriesByName('first-contentful-paint')[0]?.startTime"
_PARSED = "performance.getEntriesByType('navigation')[0].domInteractive"
# As Pyodide's manual has it, in a worker, with nothing to do but answer.
_BARE_WORKER = """const { loadPyodide } = await import("%spyodide.mjs");
postMessage((await loadPyodide()).runPython("1"));"""
_BARE_PAGE = """<!doctype html><link rel="icon" href="data:,"><body><script>
new Worker("bare.js", { type: "module" }).onmessage = () => (document.body.dataset.ready = performance.now());
</script>"""
# From the press of a button until the frame after the one that shows its answer.
_STOPWATCH = """() => {
    window.took = [];
    let pressed;
    for (const kind of ["click", "submit"]) addEventListener(kind, () => (pressed = performance.now()), true);
    const stop = (start) => requestAnimationFrame(() => setTimeout(() => took.push(performance.now() - start)));
    new MutationObserver(() => document.body.ariaBusy === "false" && pressed && (stop(pressed), (pressed = null)))
        .observe(document.body, { attributeFilter: ["aria-busy"] });
}"""


def _clicks(hand: Visitor) -> list[float]:
    """Each turn is entered as "what if", which goes the same way on both back ends."""
    hand.page.evaluate(_STOPWATCH)
    for turn in TURNS:
        hand.slide_to(turn)
        hand.press("what if")
        hand.enter(games.orders(GAME, turn))
        hand.press("play")
        hand.press("leave what if")
    return [milliseconds / 1000 for milliseconds in hand.page.evaluate("took")]


def _answered(where: str, took: list[float]) -> Result:
    note = f" (slowest of {len(took)}: {max(took):.2f} s)"
    return under(f"A click is answered {where}, median", median(took), 0.2, "s", note)


def _start(browser: Any, url: str) -> tuple[float, float]:
    """Seconds until the page shows, and until its engine has answered, with nothing cached."""
    with browser.new_context(**sites.DESK) as context:
        page = context.new_page()
        page.goto(url)
        ready = page.wait_for_selector("body[data-ready]", state="attached", timeout=120_000).get_attribute(
            "data-ready"
        )
        return page.evaluate(f"Math.max({_PAINTED} ?? 0, {_PARSED})") / 1000, float(ready) / 1000


def speeds(scratch: Path) -> Iterator[Result]:
    turn = TURNS[-1] + 1
    with sites.chromium() as browser, sites.static(sites.RUNTIME) as runtime, sites.static(scratch) as site:
        page = index_page(games.scene(GAME, turn, runtime_url=runtime, advice=True))
        for name, text in {"index.html": page, "bare.html": _BARE_PAGE, "bare.js": _BARE_WORKER % runtime}.items():
            (scratch / name).write_text(text, encoding="utf-8")
        loads = [(*_start(browser, site), _start(browser, f"{site}bare.html")[1]) for _ in range(LOADS)]
        shown, ready, bare = map(median, zip(*loads, strict=True))
        yield under("The page shows the position", shown, 1, "s")
        yield under("Its engine is ready, with nothing cached", ready, 5, "s")
        yield under("The same, against a bare Pyodide's start", ready / bare, 1.4, "×", f" ({bare:.2f} s)")
        yield _answered("under Pyodide", _clicks(Visitor(browser.new_page(**sites.DESK)).open(site)))
        with sites.served(games.folder(scratch / "game", GAME, turn)) as server:
            yield _answered("by `pbem serve`", _clicks(Visitor(browser.new_page(**sites.DESK)).open(server.url)))


def sizes(scratch: Path) -> Iterator[Result]:
    """Of every twentieth turn, and of the end with its review."""
    name = longest()
    last = len(games.record(name)[1])
    reviewed = review.make(Table.open(Store(games.folder(scratch / "longest-page", name, last))))
    for language in languages.available():
        scenes = [games.scene(name, turn, advice=True, language=language) for turn in range(last, 0, -20)]
        largest = max(len(index_page(scene).encode()) for scene in (replace(scenes[0], review=reviewed), *scenes[1:]))
        yield under(f"Largest `index.html` of `{name}`, with the computer, in `{language}`", largest / 1000, 400, "KB")
    script = sum(path.stat().st_size for path in Path(__file__).parents[1].glob("templates/**/*.js"))
    yield under("All JavaScript", script / 1000, _FIRST_RELEASE_SCRIPT / 1000, "KB")


def measure(scratch: Path) -> Iterator[Result]:
    yield from speeds(scratch)
    yield from sizes(scratch)
