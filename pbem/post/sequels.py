"""Making the games that the moderator has asked for by mail, each as safely kept as the game that it was asked from."""

import shutil
from dataclasses import replace
from pathlib import Path

from pbem.errors import Busy, PbemError
from pbem.mail.config import Config
from pbem.referee import door, invitations, new_games, seal_key, sequels
from pbem.referee.books.ledger import Sequel
from pbem.referee.books.mailroom import Letter
from pbem.referee.table import Table
from pbem.settings import Settings
from pbem.storage import game_file
from pbem.storage.store import Store, is_sealed

_FOLDER = "It has a folder beside this game's, which `pbem run` must be given, as by `pbem run ~/games`."


def make_all(table: Table, config: Config) -> list[Busy]:
    """Only once the wish for them counts, and before the answer says so. Returns why any must be tried again."""
    troubles = []
    for sequel in list(table.ledger.agenda.sequels):
        try:
            _make(table, sequel, config)
            letter = _answer(table, sequel)
        except Busy as error:
            troubles.append(error)
            continue
        except PbemError as error:
            letter = Letter(to=None, kind="refusal", subject="Refused", notes=[f"No game was made. {error}"])
        table.ledger.agenda.sequels.remove(sequel)
        table.write_to(letter | {"answers": sequel["answers"] or ""})
    return troubles


def _make(table: Table, sequel: Sequel, config: Config) -> None:
    folder, key = sequels.folder_of(table, sequel["name"]), is_sealed(table.store.path) and seal_key.find(config)
    like = replace(table.settings.for_another_game(), name=sequel["name"], sign_up="computers" in sequel)
    settings = replace(like, players=tuple(sequel["addresses"]), computers=tuple(sequel.get("computers", ())))
    # A pass that was killed may have got this far, or further.
    if not _is_made(folder, settings):
        with new_games.new_table(folder, settings, sequel["addresses"]) as new:
            door.write(new)
    if key and not is_sealed(folder):
        _seal(folder, key)
    elif not key and (troubles := door.enter(folder, lambda _: ()).warnings):
        raise Busy(troubles[0])


def _is_made(folder: Path, settings: Settings) -> bool:
    return (folder / game_file.NAME).exists() and game_file.read(Store(folder)).players == settings.players


def _seal(folder: Path, key: str) -> None:
    """Its first commit has the seal, so no clone ever finds it without its books."""
    from pbem.storage.seal import Seal

    try:
        with door.held(folder) as (store, _):
            Seal(store, key).begin(key)
    except Busy:
        shutil.rmtree(folder)
        raise


def _answer(table: Table, sequel: Sequel) -> Letter:
    letter, name, like = Letter(to=None, kind="answer", subject="Done", notes=[]), sequel["name"], table.settings.name
    if "computers" in sequel:
        letter["notes"] = [f"The game {name} is open for sign-up, with the settings of {like}.", _FOLDER]
        return invitations.with_link(Table.open(Store(sequels.folder_of(table, name))), letter)
    seats = ", ".join(f"{seat} ({address or 'no address yet'})" for seat, address in sequel["addresses"].items())
    begun = f"The game {name} has begun, with the settings of {like} and the seats {seats}."
    return letter | {"notes": [f"{begun} The next pass mails them and you.", _FOLDER]}
