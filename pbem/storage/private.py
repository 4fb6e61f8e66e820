"""private/: players' addresses and keys, standing orders, and the bookkeeping of mail and deadlines."""

from typing import Any

from pbem import languages
from pbem.errors import Damaged
from pbem.storage import saves
from pbem.storage.store import Store

PLAYERS = "private/players.json"
STANDING = "private/standing.json"
LEDGER = "private/ledger.json"
SERVERS = "private/servers.json"
TROUBLES = "private/troubles.json"
IDLE = "private/idle.json"
LEFT = "private/left.json"
HANDLED = "private/handled"
CORRESPONDENCE = "private/correspondence.json"
COUNTS = "books.json"  # published, to show when private/ is out of date


def has_players(store: Store) -> bool:
    """A clone has none."""
    return store.read(PLAYERS) is not None


def read(store: Store, name: str) -> Any:
    """The content of one of the files, or an empty mapping."""
    remedy = "Restore it from a backup, or delete it"
    remedy += " and give the addresses again with `pbem player`." if name == PLAYERS else "."
    data = store.read_json(name, remedy)
    if data is None:
        return {}
    if not isinstance(data, dict) or data.get("checksum") != saves.digest(data.get("content")):
        raise Damaged(f"{store.path / name} has been edited or damaged: its checksum is wrong. {remedy}")
    return languages.from_json(data["content"])


def write(store: Store, name: str, content: object) -> None:
    if content or store.read(name) is not None:
        content = languages.to_json(content)
        store.write_json(name, {"format": saves.FORMAT, "checksum": saves.digest(content), "content": content})
