"""Reading files as the next command will: before they replace good ones, and before git keeps them."""

from collections.abc import Collection
from contextlib import suppress

from engine import State, saving
from pbem.errors import Damaged, Unsound
from pbem.storage import game_file, history, private, saves, turns
from pbem.storage.store import Store

_CHECKSUMMED = b'{\n "format"'


def matters(name: str) -> bool:
    """Whether the game depends on this published file. The others are only for people to read."""
    return name in (game_file.NAME, private.COUNTS) or _is_record(name)


def _is_record(name: str) -> bool:
    return name in (saves.SAVE, saves.HISTORY) or name.startswith("turns/")


def check(store: Store, names: Collection[str]) -> None:
    """Raises Damaged unless these files can be read, and agree with the rest."""
    if game_file.NAME in names:
        game_file.read(store)
    if private.COUNTS in names:
        store.read_json(private.COUNTS, "")
    if any(map(_is_record, names)):
        verify(store)


def verify(store: Store) -> None:
    """Raises Damaged unless turns/ gives the save and the history."""
    replayed = _replayed(store)
    if saves.history_lines(replayed) != saves.read_history(store, len(replayed) - 1)[0]:
        raise Damaged(f"{store.path / saves.HISTORY} is not what turns/ gives. {saves.remedy(store)}")
    turns.up_to(store, turns.last_turn(store), saves.read_save(store))  # any that the save is yet to have


def commit(store: Store) -> None:
    """Put the store's change on disk, if it reads back."""
    written = store.pending
    try:
        for name in written:
            if name.startswith("private/") and (store.read(name) or b"").startswith(_CHECKSUMMED):
                private.read(store, name)
        check(store, [name for name in written if not _is_record(name)])
        if saves.SAVE in written and not _continues(store, written):
            _replayed(store)
    except Damaged as error:
        raise Unsound(f"pbem could not read back what it was about to write, so it wrote nothing: {error}") from None
    store.commit()


def _replayed(store: Store, start: State | None = None) -> list[history.Entry]:
    """The history up to the save, which the turns must give."""
    saved = saves.read_save(store)
    saves.read_history(store, saved.turn)
    state, entries = turns.up_to(store, saved.turn, start)
    ours, theirs = saving.to_json(state), saving.to_json(saved)
    if differing := ", ".join(key for key in ours if ours[key] != theirs[key]):
        text = f"{store.path / saves.SAVE} is not what turns/ gives: they differ in {differing}."
        raise Damaged(f"{text} If no turn was edited, {saves.remedy(store)}")
    return entries


def _continues(store: Store, written: Collection[str]) -> bool:
    """The quick way for most changes: whether new turns alone lead from the save on disk to the new one."""
    # Not held to the schema, which takes longer than all the rest: from a damaged save, they would not.
    with suppress(Exception):
        before = saving.from_json(saves.facts_of(Store(store.path).read_json(saves.SAVE, "")))
        if set(written).isdisjoint(map(turns.file_name, range(before.turn + 1))):
            return bool(_replayed(store, before))
    return False


def faults(store: Store, names: Collection[str]) -> dict[str, Damaged]:
    """Which of these files fail the check, and why. The turns, the save and the history stand or fall together."""
    found: dict[str, Damaged] = {}
    records = [name for name in names if _is_record(name)]
    for group in (records, *([name] for name in names if matters(name) and name not in records)):
        try:
            check(store, group)
        except Damaged as error:
            found |= dict.fromkeys(group, error)
    return found
