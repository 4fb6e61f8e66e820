"""Positions and rulings as people type them, and a position as we write it."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from pbem.errors import Unreadable
from pbem.notation import amounts, forms, names, rows, validation
from pbem.notation.characters import fold, tidy, visible
from pbem.notation.clean import flow_text
from pbem.notation.documents import rows_of, tree_of
from pbem.notation.limits import Faults, Unclear, refusal
from pbem.notation.meaning import ABSENT, Reader, checked, is_cancelled, items, only_value
from pbem.notation.shapes import Shape, shape_of
from pbem.notation.sheet import Sheet
from pbem.notation.syntax import Node
from pbem.notation.validation import Path, quote

_UNITS = {"$money": "¥", "shares.*": "%", "companies.*.par": "¥", "companies.*.certificate": "%"}
_BLOCKS = {"players": 2, "companies": 2, "investors": 1, "tiles": 1}  # how many levels get lines of their own
_LAID = re.compile(r"(?i)(?:tile )?#?([0-9]+)(?:(?:/|,? rot(?:ation)? |,? )([0-9]))?")
_NO_PLAYER = "A ruling is the moderator's, so it has no `player` and no `orders`. Put `---` between it and a turn."


def is_ruling(passage: rows.Passage) -> bool:
    nodes = (node for row in passage.rows for node in ([row.node] if row.node.key else row.node.entries))
    return any(fold(node.key or "") == "ruling" for node in nodes) or (
        bool(passage.faults) and bool(re.search(r"(?im)^\W*ruling\W?:", passage.text))
    )


def read_ruling(passage: rows.Passage, players: Mapping[str, str]) -> Sheet:
    """`players` gives the seat for each spelling of a name."""
    reader = _RulingReader(passage.faults, players)
    return reader.sheet(reader.value(tree_of(passage.rows, "ruling", passage.faults), shape_of("ruling"), ()))


def read_position(text: str) -> tuple[Sheet, Faults, set[Path]]:
    """All that can be read, the faults of the rest, and where those are, so that the rules can still judge it."""
    documents = list(rows_of(forms.with_plain_line_ends(text), 1))
    if not documents:
        raise refusal(None, "There is no position here. `pbem position` prints one of any game, to start from.")
    document, faults = documents[0]
    for extra, its_faults in documents[1:]:
        faults.add(extra[0].node.line if extra else its_faults[0].line or 1, "Take out the `---` above this line.")
    root = tree_of(document, "position", faults)
    seats = [_name(one.key) for part in _keyed(root) if fold(part.key or "") == "players" for one in _keyed(part)]
    reader = _Reader(faults, dict(zip(seats, seats, strict=True)))
    data = reader.value(root, shape_of("position"), ())
    try:
        return reader.sheet(data), faults, set()
    except Unreadable:
        left_out = set(_leave_out_faults(data, reader.failed))
        return Sheet(data, reader.lines), faults, left_out


def _keyed(node: Node) -> Iterator[Node]:
    for entry in node.entries:
        yield from [entry] if entry.key is not None else _keyed(entry)


def _name(typed: str | None) -> str:
    return visible(typed or "")


def _leave_out_faults(data: dict[str, Any], failed: set[Path]) -> Iterator[Path]:
    """A list goes as a whole, and a group goes too if it then lacks a needed key."""
    paths = list(failed)
    while paths or (paths := [path for path, _ in validation.faults("position", data)]):
        path, inner = paths.pop(), data
        path = path[: next((at for at, step in enumerate(path) if isinstance(step, int)), len(path))]
        for step in path[:-1]:
            inner = inner.get(str(step)) or {}
        inner.pop(str(path[-1]), None)
        yield path


def _tile(text: str) -> str:
    return re.sub(r"(?i)^(?:tile)? ?#? ?0*(?=[0-9])|\.0$", "", tidy(text))


def _permits(text: str) -> str:
    return "".join(sorted(re.sub(r"[ ,+/&]", "", tidy(text).upper())))


class _Reader(Reader):
    schema_name = "position"

    def __init__(self, faults: Faults, players: Mapping[str, str]) -> None:
        super().__init__(faults)
        self._players = players
        self.words: Mapping[str, Callable[[str], Any]] = {
            "$seat": self._seat,
            "turn_of": self._on_turn,
            "$company": names.company,
            "$company_or_none": names.company,
            "$investor": names.investor,
            "$operator": names.operator,
            "$train": names.train,
            "$hex": names.place,
            "$city": names.city,
            "privates[]": names.private,
            "tiles.*.tile": _tile,
            "tiles.*.exits[]": names.side,
        }
        self.special |= dict.fromkeys(("$trains", "$tokens", "$privates", "$sold"), self._list)
        self.special |= {"$permits": self._permits, "$shares": self._shares, "tiles.*": self._laid}

    def _seat(self, text: str) -> str:
        return names.seat(text, self._players)

    def _on_turn(self, text: str) -> str:
        return self._seat(text) if text in self._players else names.operator.find(text) or self._seat(text)

    def key(self, typed: str, shape: Shape, path: Path) -> tuple[str, Shape]:
        if shape.kind.endswith("players") and shape.others:
            return checked(self._seat(_name(typed))), shape.others
        return super().key(typed, shape, path)

    def number(self, text: str, shape: Shape) -> int:
        return amounts.number(text, _UNITS.get(shape.kind, ""))

    def _list(self, node: Node, shape: Shape, path: Path) -> Any:
        return [] if node.text and is_cancelled(node) else self.by_type(node, shape, path)

    def _permits(self, node: Node, shape: Shape, path: Path) -> Any:
        return ABSENT if node.empty else _permits("".join(only_value(item, path).text for item in items(node)))

    def _shares(self, node: Node, shape: Shape, path: Path) -> Any:
        """Also `JHA 30%, BCR 20%`."""
        text = re.sub(r"(?<=[A-Za-z]) +(?=[0-9])", ": ", node.text)
        return self.by_type(replace(node, text=text), shape, path)

    def _laid(self, node: Node, shape: Shape, path: Path) -> Any:
        """Also `57`, and with a rotation `57/1`."""
        if found := _LAID.fullmatch(tidy(node.text)):
            parts = zip(("tile", "rotation"), found.groups(), strict=True)
            node = Node(
                node.line, entries=[*(Node(node.line, key, text) for key, text in parts if text), *node.entries]
            )
        return self.by_type(node, shape, path)


class _RulingReader(_Reader):
    schema_name = "ruling"

    def __init__(self, faults: Faults, players: Mapping[str, str]) -> None:
        super().__init__(faults, players)
        self.special["ruling.why"] = self._why

    def key(self, typed: str, shape: Shape, path: Path) -> tuple[str, Shape]:
        if not path and fold(typed) in ("player", "orders"):
            raise Unclear(_NO_PLAYER)
        return super().key(typed, shape, path)

    def value(self, node: Node, shape: Shape, path: Path) -> Any:
        if node.empty and node.key:
            self.failed.add(path)
            self.faults.add(node.line, f"{quote(node.key)} has no value. Give it one, or take the line out.")
            return None
        return super().value(node, shape, path)

    def _why(self, node: Node, shape: Shape, path: Path) -> Any:
        return " ".join(checked(visible(only_value(node, path).text)).split())


def write_position(position: Mapping[str, Any]) -> str:
    return "".join(f"{line}\n" for key, value in position.items() for line in _lines(key, value, _BLOCKS.get(key, 0)))


def _lines(key: str, value: Any, levels: int) -> list[str]:
    if not (levels and value):
        return [flow_text({key: value})[1:-1]]
    inner = (line for name, one in value.items() for line in _lines(name, one, levels - 1))
    return [f"{flow_text(key)}:", *(f"  {line}" for line in inner)]
