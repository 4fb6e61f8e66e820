"""Commits that are due. They are noted with the change itself, so that a kill loses none."""

import shutil
from contextlib import suppress

from pbem.errors import Damaged
from pbem.settings import Settings
from pbem.storage import git
from pbem.storage.remote import Remote
from pbem.storage.repository import GitTrouble
from pbem.storage.store import UNPUBLISHED, Store, is_sealed

DUE = "private/commits.json"
_IGNORE_LIST = ".gitignore"
_MOST_SUBJECTS = 200


def note(store: Store, subject: str) -> None:
    store.write_json(DUE, [*_subjects(store), subject][-_MOST_SUBJECTS:])


def message(store: Store) -> str:
    return "\n\n".join(reversed(_subjects(store))).replace("\0", " ")


def make(store: Store, settings: Settings, with_settings: bool = True) -> list[str]:
    """Commit, and push if the game asks for it. Returns what went wrong. Under an open game, turns/ stays as it is."""
    if store.read(DUE) is None or is_sealed(store.path):  # a sealed game is committed when the command ends
        return []
    step, troubles = "commit", []
    try:
        if settings.git:
            write_dotfiles(store)
            store.commit()
            damaged = git.commit(store.path, message(store) or "Catch up", store.written, with_settings)
            causes = dict.fromkeys(map(str, damaged.values()))
            troubles = [f"a damaged file is kept out of git: {cause}" for cause in causes]
        if settings.git and (settings.push or troubles):
            store.write_json(DUE, [])
            store.commit()
        if settings.git and settings.push:
            step = "push"
            Remote(store.path).push()
    except GitTrouble as trouble:
        troubles.append(f"git could not {step}, and will be tried again: {trouble}")
    if not troubles:
        store.delete(DUE)
        store.commit()
    return [f"{store.path}: the game is saved, but {trouble}" for trouble in troubles]


def pull(store: Store) -> list[str]:
    """Take in the remote's commits, turns too, so open the game anew after it. Returns what went wrong."""
    try:
        # Before the first commit, a repository around the folder may be one that the game will not use.
        if git.tracked(store.path, "turns", "game.yaml"):
            Remote(store.path).pull()
    except GitTrouble as trouble:
        return [f"{store.path}: git could not pull, and will be tried again: {trouble}"]
    store.look_again()
    return []


def write_dotfiles(store: Store) -> None:
    """A copy made with `*` lacks them. Without .nojekyll, GitHub Pages takes players' words for a template."""
    if missing := _not_ignored(store):
        lines = "".join(f"/{name}/\n" for name in missing).encode()
        store.write(_IGNORE_LIST, b"\n".join(filter(None, [store.read(_IGNORE_LIST), lines])))
    if store.read(".nojekyll") is None:
        store.write(".nojekyll", "")


def faults(store: Store, settings: Settings) -> list[str]:
    """For the doctor: how git could give secrets away or hide the game, and whether it is there at all."""
    found = []
    if missing := _not_ignored(store):
        lines = ", ".join(f"/{name}/" for name in missing)
        found.append(f"git does not ignore the secrets. Give {_IGNORE_LIST} a line for each of {lines}.")
    if not shutil.which("git"):
        return found + ["game.yaml asks for git, which is not installed."] * settings.git
    if secrets := git.tracked(store.path, *UNPUBLISHED):
        found.append(f"git keeps {secrets[0]}, which is secret. Untrack it, and if it was published replace all keys.")
    with suppress(GitTrouble):  # a pass says why it cannot push
        if (settings.push or is_sealed(store.path)) and (hidden := Remote(store.path).hidden_branch()):
            found.append(hidden)
    return found


def _not_ignored(store: Store) -> list[str]:
    lines = {line.strip().strip(b"/") for line in (store.read(_IGNORE_LIST) or b"").splitlines()}
    return [name for name in UNPUBLISHED if name.encode() not in lines]


def _subjects(store: Store) -> list[str]:
    """A note that cannot be read still means that a commit is due."""
    with suppress(Damaged):
        if isinstance(noted := store.read_json(DUE, ""), list):
            return list(map(str, noted))
    return []
