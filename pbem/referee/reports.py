"""What everyone may see of a game, and the pages that show it."""

from dataclasses import replace
from functools import partial

from engine.words import worded
from pbem.referee.table import Table
from pbem.report.scene import Scene
from pbem.storage import reviews, turns
from pbem.storage.store import Store


def scene_of(table: Table, since: int | None = None) -> Scene:
    """By default, of the turns since the report before."""
    table.must_have_begun()
    store, state = table.store, table.state
    earlier = [turn for turn in turns.numbers(store, "reports", ".md") if turn < state.turn]
    return Scene(
        table.settings,
        state,
        table.history,
        max(earlier, default=0) if since is None else since,
        table.position,
        table.search,
        table.clock.stated and worded(table.clock.stated),
        reports=[*earlier, state.turn],
        turn_files=partial(_turn_files, store, state.turn),
        given_state=partial(turns.given_state, store),
        review=None if state.waiting else reviews.read(store, state.turn),
    )


def past_scene(table: Table, turn: int) -> Scene:
    """Of that turn alone."""
    then = Table(table.store, table.settings, *turns.up_to(table.store, turn))
    return replace(scene_of(then, max(0, turn - 1)), deadline=None)


def _turn_files(store: Store, last: int) -> list[bytes]:
    return [store.read(turns.file_name(turn)) or b"" for turn in range(1, last + 1)]


def write(table: Table) -> None:
    """In the language that is spoken."""
    from pbem.page.page import index_page
    from pbem.report import pages

    store, scene, turn = table.store, scene_of(table), table.state.turn
    store.write(f"reports/{turn:04}.md", pages.markdown(scene))
    store.write(f"reports/{turn:04}.html", pages.html(scene))
    for kind in ("md", "html"):
        if scene.reports[:-1] and (page := store.read(before := f"reports/{scene.reports[-2]:04}.{kind}")):
            store.write(before, pages.linked_onward(page.decode(errors="replace"), kind, turn))
    for name, picture in pages.pictures(scene).items():
        store.write(f"reports/{name}", picture)
    store.write("index.html", index_page(scene))
    table.clock.published = table.clock.stated
