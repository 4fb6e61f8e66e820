"""Commits that are due. They are noted with the change itself, so that a kill loses none."""

from pbem.folder.store import Store
from pbem.settings import Settings

DUE = "private/commits.json"
_MOST_SUBJECTS = 200


def note(store: Store, subject: str) -> None:
    store.write_json(DUE, [*_subjects(store), subject][-_MOST_SUBJECTS:])


def make(store: Store, settings: Settings, with_settings: bool = True) -> list[str]:
    """Commit, and push if the game asks for it. Returns what went wrong."""
    if store.read(DUE) is None:
        return []
    from pbem.folder import git

    step = "commit"
    try:
        if settings.git and (subjects := _subjects(store)):
            git.commit(store.path, "\n\n".join(reversed(subjects)), with_settings)
        if settings.git and settings.push:
            step = "push"
            store.write_json(DUE, [])
            store.commit()
            git.push(store.path)
    except git.GitTrouble as trouble:
        return [f"{store.path}: the game is saved, but git could not {step}, and will be tried again: {trouble}"]
    store.delete(DUE)
    store.commit()
    return []


def _subjects(store: Store) -> list[str]:
    return list(store.read_json(DUE, "Delete it.") or [])
