"""Rows put into a tree. Indentation is often lost or uneven, so it decides only where the schema leaves a choice."""

from dataclasses import dataclass

from pbem.notation import names
from pbem.notation.characters import fold, shadow
from pbem.notation.limits import MAX_DEPTH, MAX_MESSAGE, TOO_DEEP, TOO_LONG, Faults, refusal
from pbem.notation.rows import Row
from pbem.notation.shapes import Shape, shape_of
from pbem.notation.syntax import Node

_LIST = "["
_UNFINISHED = ("-", ">", "→")  # the end of a route's line that a mail program has wrapped
_FULL_REASON = 45  # characters of a ruling's `why`, after which a mail program may have wrapped it
_UNKNOWN = Shape("?")
_NOW_OR_STANDING = (
    "This could be an order for now or a standing order. Put it under `orders:`, or indent it in `standing:`."
)


@dataclass(slots=True)
class _Frame:
    """A node that later rows may still belong to."""

    node: Node
    shape: Shape
    column: int
    block: bool  # nothing followed its key or dash on its own line
    first: int | None = None  # the indentation of its rows
    last: int | None = None

    @property
    def is_item(self) -> bool:
        return self.node.key is None and self.column >= 0

    def has(self, word: str) -> bool:
        if self.shape.item:
            return False
        heading = self.node.text and word == next(iter(self.shape.keys), None)
        return bool(heading) or any(fold(entry.key or "") == word for entry in self.node.entries[:20])

    def awaits_value(self, row: Row) -> bool:
        """Whether a dashed row lists the value of this key, as `- A` does under `permits:`."""
        listed = self.shape.kind == "order.found.permits" or self.surrounds(row)
        return bool(self.block and self.node.key and row.dashes and row.node.key is None and listed)

    def surrounds(self, row: Row) -> bool:
        """As YAML has it: a key's dashes need not be indented."""
        return row.indent > self.column or bool(row.indent == self.column and row.dashes and self.node.key)


def inner_shape(shape: Shape, word: str) -> Shape | None:
    """What `word` opens in `shape`, if it belongs there."""
    if word == _LIST:
        return shape.item if shape.item and shape.item.item else None
    if shape.item:
        return None if shape.item.item else inner_shape(shape.item, word)
    if shape.kind == "$order" and word in names.verbs():
        return shape.keys.get(fold(names.verbs()[word]), ("", Shape("")))[1]
    if shape.kind == "standing.stock[]" and word == "pass":
        return Shape("")
    if shape.names and (names.place if shape.names.kind == "$hex" else names.operator).find(word):
        return shape.others
    return shape.keys[word][1] if word in shape.keys else None


class Outline:
    def __init__(self, shape: Shape, faults: Faults) -> None:
        self._root = _Frame(Node(0), shape, -1, block=True)
        self._stack = [self._root]
        self._faults = faults
        self._order = shape_of("order", "order") if "orders" in shape.keys else None
        self._previous: Row | None = None

    def of(self, rows: list[Row]) -> Node:
        self._root.node.line = rows[0].node.line
        for row in rows:
            word = self._word(row)
            if self._continues(row, word):
                continue
            parent = self._parent(row, word)
            if parent is self._root and self._interrupts(row, word):
                parent.node.entries.append(row.node)
            else:
                self._attach(row, word, parent)
            self._previous = row
        return self._root.node

    def _word(self, row: Row) -> str:
        """What a row is about: its key, the first key in its braces, or the order that it spells out."""
        node = row.node
        if len(row.dashes) > 1 or (node.key is None and node.mark == _LIST):
            return _LIST
        if node.key is None and node.entries:
            node = node.entries[0]
        word = fold(node.key or "")
        if not self._order or word in names.verbs() or word in self._root.shape.keys:
            return word
        said = names.sentence(node.key or node.text)
        return fold(said[0]) if said else word

    def _continues(self, row: Row, word: str) -> bool:
        """Join the second line of a wrapped value to the first."""
        above = self._previous
        loose = not (word or row.dashes or row.node.mark or row.node.key is not None)
        if not (loose and above and above.node.key and above.node.text and not above.node.mark):
            return False
        is_cut = shadow(above.node.text).endswith(_UNFINISHED)
        is_cut |= fold(above.node.key) == "why" and len(above.node.text) >= _FULL_REASON
        if row.indent <= above.column and not is_cut:
            return False
        above.node.text += " " + row.node.text
        if len(above.node.text) > MAX_MESSAGE:
            raise refusal(above.node.line, TOO_LONG)
        return True

    def _parent(self, row: Row, word: str) -> _Frame:
        top = self._stack[-1]
        bare_value = row.node.key is None and not row.dashes
        if top.node.empty and (top is self._root or (bare_value and top.surrounds(row))):
            return top
        takers = [frame for frame in reversed(self._stack) if self._takes(frame, row, word)]
        if self._is_order(word) or word == "orders":
            takers = self._for_an_order(row, word, takers)
        if not takers:
            return self._by_indentation(row, word)
        return next((frame for frame in takers if self._holds(frame, row, word)), takers[-1])

    def _is_order(self, word: str) -> bool:
        return self._order is not None and word in names.verbs()

    def _takes(self, frame: _Frame, row: Row, word: str) -> bool:
        if frame.shape is _UNKNOWN or (frame.shape.others and not frame.shape.names):
            return frame.surrounds(row) and row.indent >= (frame.first or 0)
        if row.dashes and frame.is_item and not (frame.shape.item and (frame.node.mark or frame.surrounds(row))):
            return False
        return inner_shape(frame.shape, word) is not None and (frame.block or not frame.has(word))

    def _holds(self, frame: _Frame, row: Row, word: str) -> bool:
        """Whether a frame keeps a row that one further out could also take."""
        if frame.surrounds(row):
            return True
        level = frame.last in (None, row.indent) or row.indent > (self._root.first or 0)
        return frame.block and level and not frame.has(word)

    def _standing(self) -> _Frame | None:
        return next((frame for frame in self._stack if frame.shape.kind == "standing" and frame.block), None)

    def _interrupts(self, row: Row, word: str) -> bool:
        """Whether a heading, such as `message`, is typed among the standing orders, which then go on below it."""
        standing = self._standing()
        heading = word in self._root.shape.keys and word != "orders" and row.node.key and not row.node.empty
        return bool(standing and heading and standing.surrounds(row))

    def _for_an_order(self, row: Row, word: str, takers: list[_Frame]) -> list[_Frame]:
        """An order may stand at the top level, but must never slip out of `standing` and be played at once."""
        inner = [frame for frame in takers if frame is not self._root]
        standing = self._standing()
        if not standing:
            return inner or [self._root]
        if any(self._holds(frame, row, word) for frame in inner):
            return inner
        outside = row.indent < (standing.first or 0) or (word == "orders" and row.indent <= standing.column)
        if outside and not (inner and row.dashes):
            return [self._root]
        if outside or not standing.surrounds(row):
            self._faults.add(row.node.line, _NOW_OR_STANDING)
            return [self._root]
        return inner

    def _by_indentation(self, row: Row, word: str) -> _Frame:
        inward = self._stack[::-1]
        if not word and not row.node.empty and inward[0].awaits_value(row):
            return inward[0]
        lists = [frame for frame in inward if frame.shape.item and frame.block]
        if lists and word in ("", _LIST) and not row.node.empty:
            return lists[0]
        if inward[0].node.empty and (inward[0].shape.item or inward[0].shape.others):
            return inward[0]
        open_frames = (frame for frame in inward if not row.dashes or frame.block)
        return next((frame for frame in open_frames if frame.surrounds(row) or frame.last == row.indent), self._root)

    def _attach(self, row: Row, word: str, parent: _Frame) -> None:
        while self._stack[-1] is not parent:
            self._stack.pop()
        parent.first = row.indent if parent.first is None else parent.first
        parent.last = row.indent
        node = row.node
        if node.key is None and not row.dashes and node.mark in ("[", "{") and parent.node.empty:
            parent.node.entries, parent.node.mark, parent.block = node.entries, node.mark, False
            return
        if row.dashes and parent.is_item and parent.shape.item:
            parent.node.mark = _LIST
        for count, column in enumerate(row.dashes, 1):
            last = count == len(row.dashes)
            if not last or node.key is not None or node.empty:
                self._open_item(node.line, column, word, "" if last else _LIST)
        if not node.empty or node.key is not None:
            self._open(node, row.column)

    def _open_item(self, line: int, column: int, word: str, mark: str) -> None:
        parent = self._stack[-1]
        shape = parent.shape.item or (self._order if parent is self._root and self._is_order(word) else parent.shape)
        self._push(_Frame(Node(line, mark=mark), shape or _UNKNOWN, column, block=True))

    def _open(self, node: Node, column: int) -> None:
        parent = self._stack[-1]
        word = fold(node.key or "")
        shape = inner_shape(parent.shape, word) or parent.shape.others
        if not shape and self._order:
            shape = inner_shape(self._order, word)
        if node.key is not None and (node.empty or (shape and shape.keys)):
            self._push(_Frame(node, shape or _UNKNOWN, column, block=node.empty))
        else:
            parent.node.entries.append(node)

    def _push(self, frame: _Frame) -> None:
        self._stack[-1].node.entries.append(frame.node)
        self._stack.append(frame)
        if len(self._stack) > MAX_DEPTH + 1:
            raise refusal(frame.node.line, TOO_DEEP)
