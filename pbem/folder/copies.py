"""private/sent/: for each seat, by its number, the words of its latest mails and the endings of its own."""

import json
import zlib
from typing import Any

from pbem.folder.store import Store

KEPT = 40
ENDINGS = "endings"


def _folder(seat_number: int) -> str:
    return f"private/sent/{seat_number}"


def serials(store: Store, seat_number: int) -> list[int]:
    return sorted(int(name) for name in store.names(_folder(seat_number)) if name.isdecimal())


def read(store: Store, seat_number: int, name: int | str) -> Any:
    """None if it is gone or damaged: a reply can be read without it."""
    try:
        return json.loads(zlib.decompress(store.read(f"{_folder(seat_number)}/{name}") or b""))
    except (zlib.error, ValueError):
        return None


def write(store: Store, seat_number: int, name: int | str, content: object) -> None:
    store.write(f"{_folder(seat_number)}/{name}", zlib.compress(json.dumps(content).encode()))
    for serial in serials(store, seat_number)[:-KEPT]:
        store.delete(f"{_folder(seat_number)}/{serial}")


def forget(store: Store, seat_number: int) -> None:
    for name in store.names(_folder(seat_number)):
        store.delete(f"{_folder(seat_number)}/{name}")
