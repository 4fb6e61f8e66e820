"""turns/: the game itself. Everything else that is published follows from it."""

from collections.abc import Iterator
from typing import Any

from engine import Illegal, Outcome, State, new_game, play, saving
from pbem import notation
from pbem.errors import Damaged, Fault, Refused
from pbem.notation import Sheet
from pbem.settings import Settings
from pbem.storage import history, saves
from pbem.storage.store import Store

REPORT_ENDINGS = (".md", ".html", ".svg", "-worth.svg", "-chances.svg", "-review.json")
_REMEDY = "Restore it from git or a backup."


def file_name(turn: int) -> str:
    return f"turns/{turn:04}.yaml"


def numbers(store: Store, folder: str, ending: str) -> list[int]:
    stems = (name.removesuffix(ending) for name in store.names(folder) if name.endswith(ending))
    return sorted(int(stem) for stem in stems if len(stem) >= 4 and stem.isdecimal())


def last_turn(store: Store, at_least: int = 0) -> int:
    found = numbers(store, "turns", ".yaml")
    last = max([at_least, *found])
    if len(found) <= last:
        missing = next((turn for turn, there in enumerate(found) if turn != there), len(found))
        raise Damaged(f"{store.path / file_name(missing)} is missing. {_REMEDY}")
    return last


def count_undos(store: Store) -> int:
    # One that a kill or a full disk has kept from happening leaves its folder, empty.
    newest_first = sorted(filter(str.isdecimal, store.names("undone")), key=int, reverse=True)
    return next((int(name) for name in newest_first if store.names(f"undone/{name}")), 0)


def drop_reports(store: Store, after: int) -> None:
    for ending in REPORT_ENDINGS:
        for turn in numbers(store, "reports", ending):
            if turn > after:
                store.delete(f"reports/{turn:04}{ending}")


def records(store: Store, after: int) -> list[dict[str, Any]]:
    """The referee's notes in the later turns, and in all that were undone."""
    names = [file_name(turn) for turn in numbers(store, "turns", ".yaml") if turn > after]
    for undo in filter(str.isdecimal, store.names("undone")):
        names += (f"undone/{undo}/{name}" for name in store.names(f"undone/{undo}"))
    return [_record(store.read(name) or b"") for name in names]


def _record(content: bytes) -> dict[str, Any]:
    try:
        return dict(notation.read_clean(content.decode("utf-8-sig"), "order").data.get("record", {}))
    except (Refused, UnicodeDecodeError):
        return {}  # `verify` tells of it


def read(store: Store, turn: int) -> Sheet:
    name = file_name(turn)
    if (content := store.read(name)) is None:
        raise Damaged(f"{store.path / name} is missing. {_REMEDY}")
    try:
        # Not held to the limit on order files: a turn carries all the talk since the one before.
        return notation.read_clean(content.decode("utf-8-sig"), "order" if turn else "start")
    except (Refused, UnicodeDecodeError) as refusal:
        raise Damaged(f"{store.path / name} is damaged. {refusal} {_REMEDY}") from None


def write_start(store: Store, settings: Settings, state: State | None = None) -> None:
    """`state` is for a game that starts from a position."""
    data = {"name": settings.name, "players": list(settings.players), "options": {"float_on": settings.float_on}}
    store.write(file_name(0), notation.write_document(data | {"state": saving.to_json(state)} if state else data))


def read_start(store: Store) -> Settings:
    return Settings.from_data({key: value for key, value in read(store, 0).data.items() if key != "state"})


def given_state(store: Store) -> State | None:
    """The position that the game started from, unless that was the auction."""
    try:
        facts = read(store, 0).data.get("state")
        return None if facts is None else saves.state_of({"format": saves.FORMAT, "checksum": "", **facts})
    except ValueError as error:
        raise Damaged(f"{store.path / file_name(0)} is damaged. {error} {_REMEDY}") from None


def first_state(store: Store) -> State:
    start = read_start(store)
    return given_state(store) or new_game(start.players, start.float_on)


def replay(store: Store, state: State, last: int) -> Iterator[tuple[dict[str, Any], Outcome]]:
    """The turns after `state`, up to `last`."""
    for turn in range(state.turn + 1, last + 1):
        sheet = read(store, turn)
        try:
            if not sheet.data.keys() & {"orders", "ruling"}:
                raise Illegal("It has no orders.")
            outcome = play(state, sheet.data)
        except Illegal as illegal:
            fault = Fault(sheet.line(*illegal.path), str(illegal))
            raise Damaged(f"{store.path / file_name(turn)} does not replay. {fault} {_REMEDY}") from None
        state = outcome.state
        yield sheet.data, outcome


def up_to(store: Store, last: int, state: State | None = None) -> tuple[State, list[history.Entry]]:
    """The position after that turn, and the history. Both are played from the start, or from `state`."""
    state = state or first_state(store)
    entries = [history.opening(state)]
    for document, outcome in replay(store, state, last):
        state = outcome.state
        entries.append(history.entry(document, outcome))
    return state, entries
