"""The one way to change a game: lock, pull, apply, save, commit and push. Commands, mail and clicks all take it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pbem import languages
from pbem.errors import Busy, Refused
from pbem.mail.config import load_config
from pbem.referee import acts, clones, reports, restores, seal_key
from pbem.referee.receipts import Receipt
from pbem.referee.seal_key import Key
from pbem.referee.table import Table
from pbem.report import sentences
from pbem.requests import Act
from pbem.settings import Settings
from pbem.storage import checks, commits, game_file, private
from pbem.storage.lock import PATIENCE, locked
from pbem.storage.store import Store, is_sealed, must_exist

if TYPE_CHECKING:
    from pbem.storage.seal import Seal

# Each act is asked for once the one before has been applied, so that it can be read against the position then.
Acts = Callable[[Table], Iterable[Act | Refused]]


class Entered(NamedTuple):
    table: Table
    results: list[Receipt | Refused]
    warnings: list[str]


def enter(folder: Path, wanted: Acts, keep_going: bool = False) -> Entered:
    """Apply the acts, up to the first that is refused, and keep what they have changed."""
    with opened(folder) as door:
        results = list(acts.apply_each(door.table, wanted(door.table), keep_going))
        applied = [result.act for result in results if isinstance(result, Receipt) and not result.act.trial]
        if applied or door.table.fresh:  # a killed command may have left a save undone, or a commit
            door.save()
        else:
            door.commit()
        door.publish()
    warnings = [door.settings_warning, *door.git_troubles, *clones.warnings(door.table, applied)]
    return Entered(door.table, results, list(filter(None, warnings)))


@contextmanager
def opened(folder: Path, key: Key | None = None) -> Iterator["Door"]:
    """A pass gives its way to the `key`. It waits for no lock, and outlives a wrong edit of the settings."""
    with held(folder, key) as (store, seal):
        yield Door(store, seal, unattended=bool(key))


@contextmanager
def held(folder: Path, key: Key | None = None) -> Iterator[tuple[Store, "Seal | None"]]:
    """The game's files, locked. A sealed game is pulled and unsealed."""
    must_exist(folder)
    with locked(folder, 0 if key else PATIENCE) as store:
        yield store, _unsealed(store, key) if is_sealed(folder) else None


def _unsealed(store: Store, of_a_pass: Key | None) -> "Seal":
    """A command can do without the key where the game is open already. A pass cannot."""
    from pbem.storage.seal import Seal, lacks_key

    key = of_a_pass() if of_a_pass else seal_key.find(load_config(None))
    if of_a_pass and not key:
        raise lacks_key(store)
    seal = Seal(store, key)
    seal.open()
    store.look_again()
    return seal


class Door:
    """For the holder of the lock."""

    def __init__(self, store: Store, seal: "Seal | None", unattended: bool = False) -> None:
        self.seal = seal
        self.settings_warning: str | None = None
        self._unattended = unattended
        self._pull_troubles: list[str] = []
        self._push_troubles: list[str] = []
        settings = self._settings(store)
        if settings.git and settings.push and not seal:
            self._pull_troubles = commits.pull(store)
            if is_sealed(store.path):
                raise Busy(f"{store.path} has been sealed on another machine. From now on it needs the key.")
            settings = self._settings(store)
        self._open(store, settings)

    def _settings(self, store: Store) -> Settings:
        if not self._unattended:
            game_file.in_force(store)
        settings, fault = game_file.read_or_last_good(store)
        self.settings_warning = f"{fault}\nThe settings from before this edit stand." if fault else None
        return settings

    def _open(self, store: Store, settings: Settings) -> None:
        self.table = Table.open(store, settings)
        self.table.settings_are_current = not self.settings_warning
        restores.check(self.table)

    def start_over(self) -> None:
        """Forget all that has not been saved."""
        self._open(Store(self.table.store.path), self.table.settings)

    @property
    def git_troubles(self) -> list[str]:
        return self._push_troubles or self._pull_troubles

    def save(self, subject: str | None = None) -> None:
        if write(self.table, subject):
            self._push_troubles = []
        self.commit()

    def commit(self) -> None:
        """A pass saves often, and each try at a push that hangs costs minutes."""
        if not self._push_troubles and self.table.store.read(commits.DUE) is not None:
            self._push_troubles, self._pull_troubles = _commit(self.table), []  # a push pulls what it needs

    def publish(self, may_wait: bool = False) -> None:
        """The point at which a sealed game's work counts. Raises if it does not."""
        if self.seal:
            self.seal.publish(may_wait, self.table.store.written)


def save(table: Table, subject: str | None = None) -> list[str]:
    """For a game that is being made, and so has nothing to pull. Returns any trouble with git."""
    write(table, subject)
    return _commit(table)


def write(table: Table, subject: str | None = None) -> bool:
    """All that has changed, in one step. New turns, or a `subject` for the commit, bring reports; returns if so."""
    store = table.store
    subject, table.news = subject or table.news or _subject(table), None
    if subject and not table.settings.sign_up:
        with languages.spoken(table.settings.language):
            reports.write(table)
        table.write_position()
    if subject and table.settings.git:
        commits.note(store, subject)
    elif table.settings.git and private.COUNTS in store.pending:
        commits.note(store, "Count a change in private/")
    table.ledger.tally.turn, table.ledger.tally.undos = table.state.turn, table.undos
    table.ledger.write(store)
    private.write(store, private.STANDING, table.standing.data)
    game_file.remember(store, table.settings_are_current)
    checks.commit(store)
    return bool(subject)


def _commit(table: Table) -> list[str]:
    return commits.make(table.store, table.settings, table.settings_are_current)


def _subject(table: Table) -> str | None:
    if table.fresh:
        return sentences.subject(table.fresh, table.settings)
    return "Change the settings" if table.settings_are_current and game_file.was_edited(table.store) else None
