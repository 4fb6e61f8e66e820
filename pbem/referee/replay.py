"""Going back to turns/: to verify or repair the save, and to find a past position."""

from contextlib import suppress

from pbem.errors import Damaged
from pbem.referee.table import Table
from pbem.settings import Settings
from pbem.storage import checks, game_file, saves, turns
from pbem.storage.store import Store


def table_after(store: Store, settings: Settings, last: int) -> Table:
    return Table(store, settings, *turns.up_to(store, last))


def verify(store: Store) -> Table:
    if not (table := Table.open(store)).settings.sign_up:
        checks.verify(store)
    return table


def repaired(store: Store) -> Table:
    """Never a newer save, and never one that knows of more turns than turns/ has."""
    data, known = None, 0
    with suppress(Damaged):
        data = store.read_json(saves.SAVE, "")
        known = saves.read_save(store).turn
    saves.refuse_newer(store, data)
    try:
        last = turns.last_turn(store, known)
    except Damaged as error:
        raise Damaged(f"{error} To give up that turn and all after it, delete them and save.json.") from None
    turns.drop_reports(store, after=last)
    return table_after(store, game_file.read(store), last)
