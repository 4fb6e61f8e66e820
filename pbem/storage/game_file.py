"""game.yaml on disk."""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

from engine import Illegal
from pbem import notation
from pbem.errors import Damaged, Fault, Misuse, Refused
from pbem.notation.limits import Unclear
from pbem.settings import BLANK, Rules, Settings, span
from pbem.storage import turns
from pbem.storage.store import Store

NAME = "game.yaml"
LAST_GOOD = "private/last-good-game.yaml"
_REFUSED = "private/refused-game.yaml"

_HEADING = "# The moderator edits this file. Players and options are fixed once the game has started."
# For the settings that most games come to have, if a new one leaves them as they are.
_EXAMPLES = {
    "git": "git: false",
    "push": "# push: true",
    "url": "# url: https://example.org/our-game/",
    "deadline": "# deadline: {turn: 48h, remind: 12h, grace: 24h, then: caretaker, timezone: Europe/Paris}",
}


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def write_new(store: Store, settings: Settings) -> None:
    blank = vars(BLANK)
    given = {key: _line(key, value) for key, value in vars(settings).items() if value != blank[key]}
    given["float_on"] = f"options: {{float_on: {settings.float_on}}}"
    lines = [given[key] for key in blank if key in given and key not in _EXAMPLES]
    lines += (given.get(key, example) for key, example in _EXAMPLES.items())
    store.write(NAME, "\n".join([_HEADING, *lines, ""]))


def _line(key: str, value: Any) -> str:
    if key == "deadline":
        return "\n  ".join(["deadline:", *(_line(*term) for term in value.items())])
    return f"{key}: {_quoted(value)}"


def read(store: Store, name: str = NAME) -> Settings:
    if (content := store.read(name)) is None:
        if not store.names("turns"):
            raise Damaged(f"{store.path} is not a game: it has no {NAME}. `pbem new` starts one.")
        raise Damaged(f"{store.path / name} is missing. Restore it from git or a backup.")
    from pbem.notation.settings import read_settings

    try:
        sheet = read_settings(notation.decode(content), "game")
        settings = Settings.from_data(sheet.data)
        is_open = settings.sign_up and not store.read(turns.file_name(0))
        start = settings if is_open else turns.read_start(store)
        settings = _with_seats_of(start, replace(settings, sign_up=is_open))
        if faults := _faults(settings, start, sheet):
            raise Refused(faults)
    except Refused as refusal:
        raise Damaged(refusal.in_file(store.path / name)) from None
    return settings


def read_or_last_good(store: Store) -> tuple[Settings, Damaged | None]:
    """For cron: after a wrong edit, the settings from before it, and what is wrong."""
    try:
        return read(store), None
    except Damaged as error:
        if store.read(NAME) is None or store.read(LAST_GOOD) in (None, store.read(NAME)):
            raise
        return read(store, LAST_GOOD), error


def is_refused(store: Store) -> bool:
    refused = store.read(_REFUSED)
    return refused is not None and refused == store.read(NAME)


def in_force(store: Store) -> Settings:
    """Once a pass has refused a wrong deadline and gone on with the old one, so does every command."""
    if is_refused(store):
        edited, good = (_but_deadline(store.read(name) or b"") for name in (NAME, LAST_GOOD))
        if edited and edited == good:
            return read(store, LAST_GOOD)
    return read(store)


def _but_deadline(content: bytes) -> object:
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    try:
        return YAML(typ="safe", pure=True).load(content) | {"deadline": None}
    except (YAMLError, TypeError, ValueError, RecursionError):
        return None


def remember(store: Store, is_good: bool) -> None:
    """Keep a copy, to fall back on or to know as refused."""
    if is_good:
        store.delete(_REFUSED)
    store.write(LAST_GOOD if is_good else _REFUSED, store.read(NAME) or b"")


def was_edited(store: Store) -> bool:
    return store.read(LAST_GOOD) not in (None, store.read(NAME))


def _with_seats_of(start: Settings, settings: Settings) -> Settings:
    """`ann` is Ann here as it is in an order file."""
    from pbem.notation import names

    def seat(typed: str, among: Settings = start) -> str:
        try:
            return names.seat(typed, among.spellings)
        except Unclear:
            return typed

    shown = {seat(typed): name for typed, name in settings.shown.items()}
    one_each = shown if len(shown) == len(settings.shown) else settings.shown
    settings = replace(settings, players=tuple(map(seat, settings.players)), shown=one_each)
    computers = tuple(dict.fromkeys(seat(name, settings) for name in settings.computers))
    levels = {seat(name, settings): level for name, level in settings.levels.items()}
    return replace(settings, computers=computers, levels=levels)


def _faults(settings: Settings, start: Settings, sheet: notation.Sheet) -> list[Fault]:
    faults = []
    if settings.players != start.players:
        text = f"The seats are fixed, as {_quoted(start.players)}. `pbem seat` hands one to someone else."
        faults.append(Fault(sheet.line("players"), text))
    if settings.float_on != start.float_on:
        faults.append(Fault(sheet.line("options"), f"The options are fixed, with float_on: {start.float_on}."))
    for seat, name in settings.shown.items():
        others = (other for player in start.players if player != seat for other in (player, settings.show(player)))
        if seat not in start.players:
            faults.append(Fault(sheet.line("shown", seat), f"{seat} is not one of the players."))
        elif name.casefold() in map(str.casefold, others):
            faults.append(Fault(sheet.line("shown", seat), f"Another player is called {name}."))
    for key, seats in (("computers", settings.computers), ("levels", settings.levels)):
        strangers = (seat for seat in seats if seat not in start.players)
        faults += (Fault(sheet.line(key), f"{seat} is not one of the players.") for seat in strangers)
    if settings.deadline:
        try:
            Rules.from_settings(settings.deadline)
        except Illegal as illegal:
            faults.append(Fault(sheet.line(*illegal.path), str(illegal)))
    return faults


def write_deadline(store: Store, term: str, value: str | None) -> None:
    """Set one term. No `turn` ends the deadline, and a new one drops a reminder that no longer fits."""
    if not (old := read(store).deadline or {}) and term != "turn":
        raise Misuse("This game has no deadline. Set that first, as in `deadline 48h`.")
    terms = {key: given for key, given in {**old, term: value}.items() if given}
    if "turn" not in terms:
        return edit(store, deadline=None)
    try:
        if term == "turn" and "remind" in terms and span(terms["remind"]) >= span(terms["turn"]):
            del terms["remind"]
        Rules.from_settings(terms)
    except Illegal as illegal:
        raise Misuse(str(illegal)) from None
    return edit(store, deadline=terms)


def edit(store: Store, **change: Any) -> None:
    """Set one key, by the smallest change that reads back as meant."""
    from pbem.notation.settings import edited

    [(key, value)], wanted = change.items(), replace(read(store), **change)
    text = notation.decode(store.read(NAME) or b"")
    for version in edited(text, key, value):
        trial = store.fork()
        trial.write(NAME, version)
        with suppress(Damaged):
            if read(trial) == wanted:
                return store.write(NAME, version)
    raise Misuse(f"{NAME} would not read back with `{key}: {_quoted(value)}`, so it is left as it was.")
