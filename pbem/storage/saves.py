"""save.json and history.jsonl, both of which follow from turns/."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any

from engine import State, saving
from pbem.errors import Damaged
from pbem.notation import validation
from pbem.storage.history import Entry
from pbem.storage.store import Store

FORMAT = 2
SAVE = "save.json"
HISTORY = "history.jsonl"


def remedy(store: Store) -> str:
    return f"`pbem verify {store.path} --repair` writes it anew from turns/."


def digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def save_text(state: State) -> str:
    facts = saving.to_json(state)
    return json.dumps({"format": FORMAT, "checksum": digest(facts), **facts}, indent=1, ensure_ascii=False) + "\n"


def refuse_newer(store: Store, data: Any) -> None:
    version = data.get("format") if isinstance(data, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise Damaged(
            f"{store.path / SAVE} has format version {version}, and this pbem reads up to {FORMAT}. Upgrade pbem."
        )


def read_save(store: Store) -> State:
    data, path = store.read_json(SAVE, remedy(store)), store.path / SAVE
    if data is None:
        raise Damaged(f"{path} is missing. {remedy(store)}")
    refuse_newer(store, data)
    try:
        state = state_of(data)
    except ValueError as error:
        raise Damaged(f"{path} is damaged. {error} {remedy(store)}") from None
    if digest(facts_of(data)) != data["checksum"]:
        raise Damaged(f"{path} has been edited or damaged: its checksum is wrong. {remedy(store)}")
    return state


def state_of(save: Any) -> State:
    """Raises ValueError."""
    if faults := validation.faults("save", save):
        raise ValueError(faults[0][1])
    return saving.from_json(facts_of(save))


def facts_of(save: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in save.items() if key not in ("format", "checksum")}


def history_lines(entries: Sequence[Entry]) -> list[str]:
    texts = (json.dumps(entry, ensure_ascii=False, separators=(",", ":")) for entry in entries)
    return [f'["{_line_digest(text)}",{text}]\n' for text in texts]


def _line_digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]


def read_history(store: Store, last: int) -> tuple[list[str], list[Entry]]:
    """The lines up to turn `last`, and their entries. A line is a checksum and an entry."""
    lines = (store.read(HISTORY) or b"").decode(errors="replace").replace("\r\n", "\n").split("\n")[: last + 1]
    sound = len(lines) > last and all(line == f'["{_line_digest(line[12:-1])}",{line[12:-1]}]' for line in lines)
    entries = [entry for _, entry in json.loads(f"[{','.join(lines)}]")] if sound else []
    if [entry["turn"] for entry in entries] != list(range(last + 1)):
        raise Damaged(f"{store.path / HISTORY} is missing or damaged. {remedy(store)}")
    return [line + "\n" for line in lines], entries
