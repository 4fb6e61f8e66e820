"""`pbem seal`."""

from pathlib import Path

import click

from pbem.cli.common import store_to_read
from pbem.cli.terminal import show, warn
from pbem.errors import Busy, Damaged, Misuse
from pbem.mail.config import load_config
from pbem.referee import door, seal_key
from pbem.referee.table import Table
from pbem.storage import commits, game_file, pieces, private, remote
from pbem.storage.lock import locked
from pbem.storage.seal import Seal
from pbem.storage.store import Store, is_sealed


@click.option("--new-key", is_flag=True, help="Replace the key with a new one, and print that.")
def seal(folder: Path, config: Path | None, new_key: bool) -> None:
    """The key is PBEM_SEAL_KEY, or what seal_key_command prints. Given none, this prints a new one."""
    store_to_read(folder)
    given = seal_key.find(load_config(config), may_be_lost=True)
    with locked(folder):
        if not (was_sealed := is_sealed(folder)):
            _commit_all(folder)
        elif _opens(folder, given) and not new_key:
            warn(f"{folder} is sealed with this key already. --new-key replaces it.")
            return
        key = given if given and not new_key else pieces.new_key()
        if key != given:
            show(key)  # first, so that no kill can leave a game sealed with a key that nobody has seen
        Seal(Store(folder), key).begin(key)
    warn(f"{folder} is sealed" + (" anew. The old key opens only the commits so far." if was_sealed else "."))
    if key != given:
        warn("Keep this key safe. `pbem run` now needs it, in PBEM_SEAL_KEY or from seal_key_command.")


def _opens(folder: Path, key: str | None) -> bool:
    """Whether it is the game's key. A machine that has the game as it stands can replace one that is lost."""
    try:
        Seal(Store(folder), key).open()
    except Misuse as error:
        try:
            Seal(Store(folder), None).open()
        except Misuse:
            raise error from None
        return False
    return bool(key)


def _commit_all(folder: Path) -> None:
    """The game as it stands, in git and up to date, before its first seal."""
    store = Store(folder)
    settings = game_file.read(store)
    if not private.has_players(store):
        raise Damaged(f"{folder} has no private/ to seal. Run this on the machine that has the addresses and keys.")
    is_published = settings.push or remote.takes_pushes(folder)
    if settings.git and is_published and (troubles := commits.pull(store)):
        raise Busy(troubles[0])
    if not settings.git:
        game_file.edit(store, git=True)
    commits.note(store, "Keep the game in git")
    # A host's README can be merged only once there is a commit here.
    if troubles := door.save(Table.open(store)) or (commits.pull(store) if is_published else []):
        raise Busy(f"{troubles[0]}\nThe game is not sealed.")
