"""A document as a tree. It means what YAML says if it is well-formed and fits its schema; else its rows are sorted.

Indentation is often lost or uneven, so it then decides only where the schema leaves a choice.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from engine.words import say
from pbem.notation import repair, validation
from pbem.notation.characters import fold, shadow
from pbem.notation.entries import fits, with_colon
from pbem.notation.limits import MAX_DEPTH, TOO_DEEP, refusal
from pbem.notation.nodes import Node, parse
from pbem.notation.repair import Row
from pbem.notation.shapes import Shape, shape_of
from pbem.notation.wrappers import Document

_NUMBER_AS_COMMENT = re.compile(r"(?m)^[ ]*+\w++: +#[0-9]++ *+$")  # `F10: #57` would fit, and take the tile away
_ANCHOR = re.compile(r"(?m)[:-] &\w++(?:$| [\[{])")  # whoever writes one knows YAML, and needs no repair
_UNFINISHED = ("-", ">", "→")  # the end of a route's line that a mail program has wrapped
_FULL_REASON = 45  # characters of a ruling's `why`, after which a mail program may have wrapped it
_UNKNOWN = Shape()


def exact(document: Document, schema_name: str) -> Node | None:
    root = parse(*document) if ":" in document.text and not _NUMBER_AS_COMMENT.search(document.text) else None
    if not root or root.bracket != "{":
        return None
    data = {"player": "?"} | root.data if schema_name == "order" else root.data
    return root if validation.validator(schema_name).is_valid(data) or _ANCHOR.search(document.text) else None


def tree(document: Document, schema_name: str) -> Node:
    if root := exact(document, schema_name):
        return root
    return arranged((row for row in repair.rows(*document) if not row.is_comment), shape_of(schema_name), document.line)


@dataclass
class _Block:
    """A key with nothing after it, and the rows that it has so far."""

    node: Node
    shape: Shape
    column: int
    first: Row | None = None

    def surrounds(self, row: Row) -> bool:
        """As YAML has it: a key's dashes need not be indented."""
        return row.indent > self.column or bool(row.indent == self.column and row.dashes and self.node.key)

    def is_level(self, row: Row) -> bool:
        return not self.first or (row.indent == self.first.indent and bool(row.dashes) == bool(self.first.dashes))

    def inner(self, key: str | None) -> Shape | None:
        """What `key` opens here, if it belongs here. An order may stand at the top."""
        if self.shape.names:
            return self.shape.others if key and fits(key, self.shape.names) else None
        return self.shape.under(key) or (shape_of("order", "order").under(key) if "orders" in self.shape.keys else None)

    def takes(self, row: Row) -> bool:
        node, item = row.node.spread()[0], self.shape.item
        if row.dashes > 1 or (node.key is None and node.bracket == "["):
            return bool(item and item.item)
        if row.dashes and fold(node.key or node.text) == "pass":
            return bool(item and "pass" in item.choices)
        return bool(self.inner(with_colon(node).key if row.dashes else node.key))

    def adopts(self, row: Row) -> bool:
        """Of a row that names nothing in the schema. It is read as a value here, or refused."""
        item, is_awaited = self.shape.item, self.node.empty and (self.shape.item or self.shape.keys)
        if self.surrounds(row) or is_awaited or (item and row.dashes and not item.keys):
            return True
        return bool(row.dashes if item else self.shape.others and row.node.key) and self.is_level(row)


def arranged(rows: Iterable[Row], shape: Shape, line: int) -> Node:
    joined = _unwrapped(rows)
    blocks = [_Block(Node(joined[0].node.line if joined else line), shape, -1)]
    for above, row in pairwise(joined[:1] + joined):
        if not (parent := _parent(blocks, row)):
            _check_standing(blocks, row, above)
        del blocks[parent + 1 :]
        _attach(blocks, row)
        if len(blocks) > MAX_DEPTH:
            raise refusal(row.node.line, say(TOO_DEEP))
    return blocks[0].node


def _unwrapped(rows: Iterable[Row]) -> list[Row]:
    """With the later lines of each wrapped value joined to its first."""
    joined: list[Row] = []
    for row in rows:
        if joined and _goes_on(joined[-1], row):
            above = joined[-1].node
            above.text += ("\n" * (row.node.line - joined[-1].end) or " ") + row.node.text
            above.typed += "\n" * (row.node.line - joined[-1].end + 1) + row.node.typed
            joined[-1] = joined[-1]._replace(end=row.end)
        else:
            joined.append(row)
    return joined


def _goes_on(above: Row, row: Row) -> bool:
    value = above.node
    if row.dashes or row.node.key or not row.node.text or not (value.key and value.text) or value.quoted:
        return False
    is_cut = shadow(value.text[-1]) in _UNFINISHED or (fold(value.key) == "why" and len(value.text) >= _FULL_REASON)
    return row.indent > above.column or (is_cut and row.node.line == above.end)


def _parent(blocks: list[_Block], row: Row) -> int:
    """Of the blocks that could take it, the innermost that it is not outdented from."""
    inward = range(len(blocks) - 1, -1, -1)
    if blocks[-1].shape is _UNKNOWN and blocks[-1].surrounds(row):
        return inward[0]
    if takers := [at for at in inward if blocks[at].takes(row)]:
        return next((at for at in takers if blocks[at].surrounds(row) or blocks[at].is_level(row)), takers[-1])
    return next(at for at in inward if blocks[at].adopts(row))


def _check_standing(blocks: list[_Block], row: Row, above: Row) -> None:
    """Of a row that goes to the top. An order must never slip out of `standing` and be played at once."""
    standing = next((block for block in blocks[1:2] if fold(block.node.key or "") == "standing"), None)
    if not standing or (blocks[0].shape.key(row.node.key) and not standing.surrounds(row)):
        return
    first = standing.first or row
    is_outdented = row.indent < first.indent and row.indent <= standing.column
    is_apart = row.node.line > above.end and first.node.line == standing.node.line + 1 and not row.node.key
    if row.dashes or not (is_outdented or is_apart):
        text = say(
            "This could be an order for now or a standing order. Put it under `orders:`, or indent it in `standing:`."
        )
        raise refusal(row.node.line, text)


def _attach(blocks: list[_Block], row: Row) -> None:
    block, node = blocks[-1], row.node
    block.first = block.first or row
    if row.dashes > 1 and block.shape.item and block.shape.item.item:
        block.node.entries.append(inner := Node(node.line, bracket="[", listed=True))
        blocks.append(block := _Block(inner, block.shape.item, row.indent, row))
    # `[bid: 5]` on a line of its own is a list, and `[sic]` at the top is a word.
    is_list = node.key is None and node.bracket == "[" and not row.dashes
    if is_list and (block.node.key or any(entry.key for entry in node.entries)):
        block.node.entries += node.entries
    else:
        block.node.entries += node.spread()
    if node.key and node.empty:
        blocks.append(_Block(node, block.inner(node.key) or block.shape.others or _UNKNOWN, row.column))
