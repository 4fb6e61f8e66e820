"""Making a game folder."""

import random
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import engine
from engine import Illegal, Impossible, State, positions
from pbem import notation
from pbem.errors import Fault, Misuse
from pbem.notation.limits import refusal_of
from pbem.notation.positions import read_position
from pbem.referee import acts, door, names, play
from pbem.referee.books.roster import Seat
from pbem.referee.table import Table
from pbem.settings import BLANK, Settings
from pbem.storage import commits, game_file, saves, turns
from pbem.storage.lock import locked
from pbem.storage.store import UNPUBLISHED, named_errors

Names = Sequence[str]

_OWN_FILES = (game_file.NAME, saves.SAVE, saves.HISTORY, "index.html", "private/players.json")


def start(
    path: Path, players: Names, computers: Names = (), keep_order: bool = False, seed: int | None = None, **terms: Any
) -> tuple[Table, list[str]]:
    """A new game, saved and unlocked, and any trouble with git. A player is `Ann <ann@example.org>` or `Bob`."""
    given = list(addresses := names.read_players(players, computers))
    seats = given if keep_order else random.Random(seed).sample(given, len(given))
    with new_table(path, _settings(path, seats, given[len(players) :], **terms), addresses) as table:
        acts.apply(table, acts.PLAY_ON)
        return table, door.save(table)


def open_for_sign_up(path: Path, seats: int, computers: Names, **terms: Any) -> list[str]:
    """Returns any trouble with git."""
    given = list(names.open_seats(seats, computers))
    settings = _settings(path, given, given[seats - len(computers) :], **terms)
    with new_table(path, replace(settings, sign_up=True), {}) as table:
        return door.save(table)


def start_from(path: Path, state: State, players: Names, computers: Names, **terms: Any) -> tuple[Table, list[str]]:
    """As `start`, from a position. That has the seats, so `players` only gives addresses."""
    seated = Settings("", tuple(state.seats))
    addresses = {names.seat(seated, who): address for who, address in map(names.read_player, players)}
    played = {names.seat(seated, names.read_computer(who)) for who in computers}
    if len(addresses.keys() | played) < len(players) + len(computers):
        raise Misuse("A player is named twice. Give --player or --computer at most once for each.")
    settings = _settings(path, state.seats, [seat for seat in state.seats if seat in played], **terms)
    with new_table(path, replace(settings, float_on=state.float_on), addresses, state) as table:
        # The position as given has a report of its own, whose map is to be compared with the table.
        troubles = door.save(table, f"New game from a position: {', '.join(state.seats)}")
        acts.apply(table, acts.PLAY_ON)
        return table, door.save(table) if table.fresh else troubles


def _settings(
    path: Path,
    seats: Names,
    computers: Names,
    name: str | None = None,
    like: Settings = BLANK,
    level: str | None = None,
) -> Settings:
    settings = replace(like, name=names.game_name(path, name), players=tuple(seats), computers=tuple(computers))
    if level and not computers:
        raise Misuse("--level is for the computer's seats, and there are none. --computer NAME gives it one.")
    return replace(settings, levels=dict.fromkeys(settings.computers, level)) if level else settings


@contextmanager
def new_table(
    path: Path, settings: Settings, addresses: Mapping[str, str | None], state: State | None = None
) -> Iterator[Table]:
    """A game before its first turn, for the caller to save. If that fails, a folder made here is taken away."""
    made = not path.exists()
    if not made and not path.is_dir():
        raise Misuse(f"{path} is a file. Name a folder for the game.")
    with named_errors(path):
        path.mkdir(parents=True, exist_ok=True)
    with locked(path) as store:
        if store.names("turns") or store.names("reports") or any(store.read(name) is not None for name in _OWN_FILES):
            raise Misuse(f"{path} already holds a game, or files with the same names as a game's. Name a new folder.")
        try:
            game_file.write_new(store, settings)
            commits.write_dotfiles(store)
            for name in UNPUBLISHED:
                store.make_folder(name)
            table = Table.at_start(store, settings, state)
            if settings.sign_up:
                table.invitation.open()
            else:
                turns.write_start(store, settings, state)
            table.roster.seats = {name: Seat(address=addresses.get(name)) for name in settings.players}
            table.news = "Open a game for sign-up" if settings.sign_up else f"New game: {', '.join(settings.players)}"
            yield table
        except BaseException:
            if made and not any((path / name).exists() for name in (turns.file_name(0), game_file.NAME)):
                shutil.rmtree(path, ignore_errors=True)
            raise


def copy_turns(table: Table, documents: Iterable[Mapping[str, Any]]) -> None:
    """Into a game that is being made: turns that were played elsewhere, and are news to nobody."""
    for document in documents:
        table.ledger.agenda.talk += document.get("record", {}).get("talk", [])
        play.record(table, document, engine.play(table.state, document, table.search))
    table.mailroom.note_told(table.settings.players, table.state.turn)


def read_start(content: bytes, float_on: str | None = None) -> positions.Start:
    """Of a position file. Raises Refused with every mistake. `float_on` is for a file that does not say."""
    sheet, faults, left_out = read_position(notation.decode(content))
    data: dict[str, Any] = {"float_on": float_on or "director"} | sheet.data
    if float_on not in (None, data["float_on"]):
        faults.append(Fault(sheet.line("float_on"), f"This says {data['float_on']}, and --float-on {float_on}."))
    try:
        names.read_players(list(map(names.clean_name, data.get("players", ()))))
    except Misuse as error:
        if 3 <= len(data.get("players", ())) <= 7:
            faults.append(Fault(sheet.line("players"), str(error)))
    try:
        start = positions.to_state(data)
    except Illegal as illegal:
        for mistake in illegal.mistakes if isinstance(illegal, Impossible) else [illegal]:
            if not any(tuple(mistake.path[: len(path)]) == path for path in left_out):
                faults.append(Fault(sheet.line(*mistake.path), str(mistake)))
    if faults:
        raise refusal_of(faults)
    return start
