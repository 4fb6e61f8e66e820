"""A document as a tree. It means what YAML says if it is well-formed and fits its schema; else its rows are arranged.

Indentation is often lost or uneven, so it then decides only where the schema leaves a choice.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from engine.words import phrase, say
from pbem.notation import repair, validation
from pbem.notation.characters import fold
from pbem.notation.entries import fits, with_colon
from pbem.notation.limits import MAX_DEPTH, TOO_DEEP, refusal
from pbem.notation.nodes import Node, parse
from pbem.notation.shapes import Shape, shape_of
from pbem.notation.sheet import Words

_NUMBER_AS_COMMENT = re.compile(r"(?m)^[ ]*+\w++: +#[0-9]++ *+$")  # `F10: #57` would fit, and take the tile away
_ANCHOR = re.compile(r"(?m)[:-] &\w++(?:$| [\[{])")  # whoever writes one knows YAML, and needs no repair
_NOW_OR_LATER = phrase(
    "This could be an order for now or a standing order. Put it under `orders:`, or indent it in `standing:`."
)
_UNKNOWN = Shape()


def exact(document: Words, schema_name: str) -> Node | None:
    root = None if _NUMBER_AS_COMMENT.search(document.text) else parse(*document)
    if not root or root.bracket != "{":
        return None
    data = {"player": "?"} | root.data if schema_name == "order" else root.data
    return root if validation.validator(schema_name).is_valid(data) or _ANCHOR.search(document.text) else None


def tree(document: Words, schema_name: str) -> Node:
    if root := exact(document, schema_name):
        return root
    return arranged([row for row in repair.rows(*document) if not repair.is_comment(row)], shape_of(schema_name))


@dataclass
class _Block:
    """A row, and those that it has so far. One that has its value on its line takes only details: `shares: 2`."""

    node: Node
    shape: Shape
    is_open: bool = True
    first: Node | None = None

    def surrounds(self, row: Node) -> bool:
        return row.indent > self.node.indent

    def is_level(self, row: Node) -> bool:
        return row.indent == self.first.indent if self.first else self.is_open

    def inner(self, key: str | None) -> Shape | None:
        """What `key` opens here, if it belongs here."""
        if self.shape.names:
            return self.shape.others if key and fits(key, self.shape.names) else None
        return self.shape.under(key)

    def takes(self, row: Node) -> bool:
        item = self.shape.item
        if not self.is_open:
            return not row.listed and bool(self.shape.key(row.key))
        if row.key is None and not row.text:  # a list in a list
            return bool(item and item.item)
        if row.listed and fold(row.key or row.text) == "pass":
            return "pass" in (item or self.shape).choices
        return bool(self.inner(with_colon(row).key if row.listed else row.key))

    def adopts(self, row: Node) -> bool:
        """Of a row that names nothing in the schema. It is read as a value here, or refused."""
        item = self.shape.item
        if self.surrounds(row) or (not self.first and (item or self.shape.keys)):
            return self.is_open
        return bool(row.listed if item else self.shape.others and row.key) and self.is_level(row)

    def add(self, row: Node) -> "_Block":
        self.first = self.first or row
        is_list = self.node.key and row.key is None and row.bracket == "[" and not row.listed  # on a line of its own
        self.node.entries += row.entries if is_list else [row]
        shape = (self.inner(row.key) or self.shape.others) if row.key else self.shape.item if row.empty else None
        return _Block(row, shape or _UNKNOWN, row.empty)


def arranged(rows: Sequence[Node], shape: Shape) -> Node:
    blocks = [_Block(Node(rows[0].line if rows else 1, indent=-1), shape)]
    for above, row in pairwise([*rows[:1], *rows]):
        if not (parent := _parent(blocks, row)):
            _check_standing(blocks, row, above)
        blocks[parent + 1 :] = [blocks[parent].add(row)]
        if len(blocks) > MAX_DEPTH:
            raise refusal(row.line, say(TOO_DEEP))
    return blocks[0].node


def _parent(blocks: list[_Block], row: Node) -> int:
    """Of the blocks that could take it, the innermost that it is not outdented from."""
    inward = range(len(blocks))[::-1]
    unknown = (at for at in inward if blocks[at].shape is _UNKNOWN and blocks[at].adopts(row))
    if takers := [*unknown] or [at for at in inward if blocks[at].takes(row)]:
        return next((at for at in takers if blocks[at].surrounds(row) or blocks[at].is_level(row)), takers[-1])
    return next(at for at in inward if blocks[at].adopts(row))


def _check_standing(blocks: list[_Block], row: Node, above: Node) -> None:
    """Of a row that goes to the top. An order must never slip out of `standing` and be played at once."""
    standing = next((block for block in blocks[1:2] if fold(block.node.key or "") == "standing"), None)
    if not (standing and standing.is_open) or (shape_of("order").key(row.key) and not standing.surrounds(row)):
        return
    first = standing.first or row
    is_outdented = row.indent < first.indent and not standing.surrounds(row)
    is_apart = first.touches(standing.node) and not (row.touches(above) or row.key)
    if row.listed or not (is_outdented or is_apart):
        raise refusal(row.line, say(_NOW_OR_LATER))
