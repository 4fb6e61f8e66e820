"""`pbem doctor`: what is well, and what to mend."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from pbem import system
from pbem.errors import Busy, Damaged, Misuse, PbemError
from pbem.mail.checkup import CHECKS
from pbem.mail.config import Config, default_path, load_config
from pbem.post.clock import watchdog
from pbem.post.inbound import inbox
from pbem.referee import seal_key
from pbem.referee.table import Table
from pbem.storage import commits, private
from pbem.storage.store import Store, is_sealed


class Finding(NamedTuple):
    status: int  # 0 if all is well
    text: str


def examine(config_path: Path | None, folders: Sequence[Path]) -> list[Finding]:
    findings, config, names = list[Finding](), Config(), Counter[str]()
    if config_path is None and not default_path().exists():
        text = f"There is no mail configuration. `pbem setup` writes it in {default_path()}."
        findings.append(Finding(Misuse.status, text))
    with _noting_errors(findings):
        config = load_config(config_path)
        for check in CHECKS:
            with _noting_errors(findings):
                findings.append(Finding(0, check(config)))
    for folder in (folder for folder in folders if not folder.is_file()):
        with _noting_errors(findings):
            table = Table.verified(Store(folder))
            names[table.settings.name.casefold()] += 1
            findings += (faults := [Finding(status, f"{folder}: {text}") for status, text in _faults(table)])
            _try_key(table.store, config)
            if not faults:
                findings.append(Finding(0, f"{folder}: {table.state.turn} turns replay, and all have addresses."))
    same = (f"Several games are called {name}. Rename one in game.yaml." for name in names if names[name] > 1)
    return findings + [Finding(Misuse.status, text) for text in same]


@contextmanager
def _noting_errors(findings: list[Finding]) -> Iterator[None]:
    try:
        yield
    except PbemError as error:
        findings.append(Finding(error.status, str(error)))


def _try_key(store: Store, config: Config) -> None:
    """A pass stops at a sealed game that it has no key for, even where the game lies open."""
    if is_sealed(store.path):
        from pbem.storage import pieces, seal

        if not (key := seal_key.find(config)):
            raise seal.lacks_key(store)
        pieces.try_key(store, key)


def _faults(table: Table) -> Iterator[tuple[int, str]]:
    path, store, settings = table.store.path, table.store, table.settings
    missing = [settings.show(seat) for seat in settings.people if not table.roster.address(seat)]
    if not os.access(path, os.W_OK):
        yield Damaged.status, "this user cannot write here. Mend the folder's owner or permissions."
    if is_sealed(path) and not private.has_players(store):
        yield Misuse.status, "it is sealed, and no pass has opened it here. `pbem run` does."
    elif missing and not settings.sign_up:
        yield Misuse.status, f"no address for {', '.join(missing)}. Set it: pbem player {path} NAME --address ADDRESS"
    if system.is_open_to_others(path / "private"):
        yield Damaged.status, f"others can read the keys. Mend it: chmod 700 {path / 'private'}"
    if unread := [name for name in store.names("inbox") if not inbox.is_read(path / "inbox" / name)]:
        yield Misuse.status, f"inbox/ has {', '.join(unread)}, and only *.yaml and *.eml are read. Rename or remove."
    yield from ((Misuse.status, text) for text in commits.faults(store, settings))
    if store.read(commits.DUE) is not None:
        yield Busy.status, "a commit or push is overdue. `pbem run` tries it again, and says why it fails."
    yield from ((Busy.status, watchdog.in_words(one)) for one in watchdog.read(path).values())
