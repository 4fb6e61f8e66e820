"""A sealed game, whose repository holds all of it. Work counts once its commit is pushed, and is dropped if it is not.

HEAD moves only after the push, so dropping work never takes a commit back. The machine keeps a plain copy of what it
last sealed or opened, which tells what has changed since and what to go back to.
"""

import json
import tarfile
from collections.abc import Collection
from typing import NamedTuple

from pbem.errors import Busy, Misuse
from pbem.storage import belongings, commits, game_file, git, outbox, pieces, remote
from pbem.storage.pieces import Files
from pbem.storage.repository import GitTrouble
from pbem.storage.store import Store, is_sealed

_COPY = "private/last-sealed.tar"


class _Copy(NamedTuple):
    files: Files
    piece: str  # the last one, by digest
    recipient: str
    released: list[str]  # the mail in outbox/ then


def lacks_key(store: Store) -> Misuse:
    return Misuse(
        f"{store.path} is sealed, and there is no key to open it. Set PBEM_SEAL_KEY to the key that `pbem seal` "
        "printed, or give seal_key_command in the configuration."
    )


class Seal:
    """For the holder of the game's lock. A machine that has the game as it stands can do without the key."""

    def __init__(self, store: Store, key: str | None) -> None:
        self._path, self._key = store.path, key
        self._settings = store.read(game_file.NAME)
        self._read_back: Collection[str] = ()

    def open(self) -> None:
        """Pull, and make private/ what the repository says."""
        try:
            if self._pushes():
                remote.Remote(self._path).pull(make_way=self._drop)
            copy = self._copy()
            if not copy or copy.piece != pieces.last(Store(self._path)):
                git.discard(self._path)
                self._unseal(copy)
        except GitTrouble as trouble:
            raise Busy(f"{self._path}: git could not pull, so the sealed game waits: {trouble}") from None
        store = Store(self._path)
        if self._key:
            pieces.try_key(store, self._key)
        self._settings = store.read(game_file.NAME)

    def begin(self, key: str) -> None:
        """Seal all of it, with the first key or a new one."""
        store, copy = Store(self._path), self._copy()
        if not is_sealed(self._path):
            store.delete(_COPY)  # from an earlier time under seal
        files = belongings.gather(store, copy.released if copy else outbox.waiting(store))
        self._add(store, pieces.recipient(key), None, files)

    def publish(self, may_wait: bool = False, read_back: Collection[str] = ()) -> None:
        """Seal, commit and push any change. If that fails it is dropped, unless it `may_wait` for the next pass."""
        self._read_back = read_back
        if not is_sealed(self._path):
            return
        store, copy = Store(self._path), self._copy()
        if not copy or copy.piece != pieces.last(store):
            raise Busy(f"{self._path} was changed by another command meanwhile. Try again.")
        files = belongings.gather(store, copy.released)
        if belongings.differ(copy.files, files) or store.read(commits.DUE) is not None:
            self._add(store, copy.recipient, copy.files, files, may_wait)

    def _add(self, store: Store, recipient: str, before: Files | None, files: Files, may_wait: bool = False) -> None:
        commits.write_dotfiles(store)
        pieces.add(store, recipient, before, files)
        store.commit()
        try:
            git.commit_sealed(self._path, commits.message(store), self._read_back, self._pushes())
        except GitTrouble as trouble:
            raise self._give_up(trouble, may_wait) from None
        store.delete(commits.DUE)
        self._keep(store, files, recipient)

    def _give_up(self, trouble: GitTrouble, may_wait: bool) -> Busy:
        why = "another machine has pushed first" if "[rejected]" in str(trouble) else f"git failed: {trouble}"
        if may_wait:
            git.discard(self._path, only_sealed=True)
            return Busy(f"{self._path}: that mail has been sent is not yet pushed, so it may be sent again: {why}")
        self._drop()
        store = Store(self._path)
        store.write(game_file.NAME, self._settings or b"")
        store.commit()
        return Busy(f"{self._path}: nothing has changed, and any mail waits for the next pass, since {why}")

    def _drop(self) -> None:
        """Go back to the last commit."""
        git.discard(self._path)
        if copy := self._copy():
            store = Store(self._path)
            belongings.put_back(store, copy.files, copy.released)
            store.commit()
            belongings.sort_inbox(store)

    def _unseal(self, copy: _Copy | None) -> None:
        store = Store(self._path)
        if not is_sealed(self._path):
            return  # `pbem seal` was killed, or sealed/ has been taken out of git
        if copy and copy.piece == pieces.last(store):
            self._drop()
            return
        if not self._key:
            raise lacks_key(store)
        files = pieces.read(store, self._key)
        belongings.put_back(store, files, copy.released if copy else ())
        store.commit()
        if copy:
            belongings.sort_inbox(store)
        self._keep(store, files, pieces.recipient(self._key))

    def _pushes(self) -> bool:
        return remote.takes_pushes(self._path) or game_file.read_or_last_good(Store(self._path))[0].push

    def _keep(self, store: Store, files: Files, recipient: str) -> None:
        facts = json.dumps([pieces.last(store), recipient, outbox.waiting(store)])
        store.write(_COPY, pieces.pack({**files, "facts": facts.encode()}))
        store.commit()

    def _copy(self) -> _Copy | None:
        try:
            files = pieces.unpack(Store(self._path).read(_COPY) or b"")
            return _Copy(files, *json.loads(files.pop("facts")))
        except (tarfile.TarError, LookupError, ValueError, TypeError):
            return None
