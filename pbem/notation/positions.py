"""Positions as people type them, and as we write them."""

from collections.abc import Iterator, Mapping
from typing import Any

from pbem.errors import Fault
from pbem.notation import validation
from pbem.notation.characters import fold, visible
from pbem.notation.clean import block_lines
from pbem.notation.limits import refusal
from pbem.notation.settings import only_tree
from pbem.notation.sheet import Path, Sheet
from pbem.notation.values import Reader

_BLOCKS = {"players": 2, "companies": 2, "investors": 1, "tiles": 1}  # how many levels get lines of their own


def read_position(text: str) -> tuple[Sheet, list[Fault], set[Path]]:
    """All that can be read, the faults of the rest, and where those are, so that the rules can still judge it."""
    root = only_tree(text, "position")
    if root.empty:
        raise refusal(None, "There is no position here. `pbem position` prints one of any game, to start from.")
    players = (one for part in root.entries if fold(part.key or "") == "players" for one in part.entries)
    reader = Reader("position", {visible(one.key): visible(one.key) for one in players if one.key})
    data = reader.read(root)
    left_out = set(_leave_out_faults(data, [path for path, _ in reader.faults if path]))
    return Sheet(data, reader.lines), [fault for _, fault in reader.faults], left_out


def _leave_out_faults(data: dict[str, Any], paths: list[Path]) -> Iterator[Path]:
    """A list goes as a whole, and a group goes too if it then lacks a needed key."""
    while paths or (paths := [path for path, _ in validation.faults("position", data)]):
        path, inner = paths.pop(), data
        path = path[: next((at for at, step in enumerate(path) if isinstance(step, int)), len(path))]
        for step in path[:-1]:
            inner = inner.get(str(step)) or {}
        inner.pop(str(path[-1]), None)
        yield path


def write_position(position: Mapping[str, Any]) -> str:
    return "".join(f"{line}\n" for key in position for line in block_lines(key, position[key], _BLOCKS.get(key, 0)))
