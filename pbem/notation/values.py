"""A tree of nodes turned into the data that a schema describes. The schema then says what is wrong with it."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from engine.auction import BCR_TERMS
from engine.tables import PERMITS
from engine.words import say
from pbem.errors import Fault
from pbem.notation import amounts, entries, names, spellings, validation
from pbem.notation.characters import fold, tidy, visible
from pbem.notation.limits import MAX_FAULTS, MAX_MESSAGE, TOO_LONG, Unclear, refusal_of
from pbem.notation.nodes import Node
from pbem.notation.shapes import Shape, shape_of
from pbem.notation.sheet import Path, Sheet
from pbem.notation.validation import key_of, quote

_UNCLOSED = re.compile(r"\{[^}]*|\[[^]]*")
_NOTHING = ("none", "cancel", "nothing", "[]")
_CERTIFICATES = {permits: size for size, choices in PERMITS.items() for permits in choices}


class Reader:
    """Reads one document. `players` gives the seat for each spelling of a name."""

    def __init__(self, schema_name: str, players: Mapping[str, str] | None = None) -> None:
        self._name, self._players = schema_name, players or {}
        self.lines: dict[Path, int] = {}
        self.faults: list[tuple[Path, Fault]] = []

    def sheet(self, root: Node, defaults: Mapping[str, Any] | None = None) -> Sheet:
        data = self.read(root, defaults)
        if self.faults:
            raise refusal_of(fault for _, fault in self.faults)
        return Sheet(data, self.lines)

    def read(self, root: Node, defaults: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """All that can be read of it. What is wrong is then in `faults`."""
        self.lines[()] = root.line
        for stray in (entry for entry in root.entries if entry.key is None and (entry.text or entry.entries)):
            self._note((), stray.line, say("This is not a `key: value` line."))
        keyed = [entry for entry in root.entries if entry.key is not None]
        data = {**(defaults or {}), **self._mapping(keyed, shape_of(self._name), ())}
        failed = {path for path, _ in self.faults}
        for path, text in validation.faults(self._name, data, names.SPELLINGS):
            if not any(path[:length] in failed for length in range(1, len(path) + 1)):
                self._note(path, Sheet(data, self.lines).line(*path), text)
        return data

    def _note(self, path: Path, line: int, text: str) -> None:
        self.faults.append((path, Fault(line, text)))
        if len(self.faults) >= MAX_FAULTS:
            raise refusal_of(fault for _, fault in self.faults)

    def _value(self, node: Node, shape: Shape, path: Path) -> Any:
        self.lines[path] = node.line
        try:
            if len(node.text) > MAX_MESSAGE:
                raise Unclear(say(TOO_LONG))
            if "string" not in shape.types and is_unclosed(node):
                opener, closer = "{}" if node.text[0] == "{" else "[]"
                raise Unclear(say("A `{opener}` is not closed. Add its `{closer}`.", opener=opener, closer=closer))
            return self._by_shape(node, shape, path)
        except Unclear as error:
            self._note(path, node.line, error.args[0])
            return None

    def _by_shape(self, node: Node, shape: Shape, path: Path) -> Any:
        word = tidy(_alone(node).text).lower()
        is_forgotten = self._name == "ruling" and node.empty and node.typed  # a program writes null as a blank
        if "null" in shape.types and (word in _NOTHING or is_null(node)) and not (node.quoted or is_forgotten):
            return None
        if isinstance(path[-1], str) and is_null(node):
            raise Unclear(say("{key} has no value. Give it one, or take it out.", key=key_of(path)))
        if shape.format == "order":
            return self._order(node, shape, path)
        if (shape.item or shape.keys) and shape.choices and word.isalpha() and word not in _NOTHING:
            return word  # `best` or `pass`
        if word == "pass" and "others" in shape.keys:
            return {"others": word}
        if shape.format in ("permits", "days"):  # in a row or in a list
            text = entries.as_typed(node)
            return amounts.weekdays(text) if shape.item else names.permits(text)
        if shape.item:
            # `run: none` is no train's run, while no orders at all would be the usual turn.
            is_empty = word in _NOTHING and (shape.choices or self._name != "order")
            items = [] if is_empty else entries.items(node, shape.item)
            return [self._value(item, shape.item, (*path, at)) for at, item in enumerate(items)]
        if "object" in shape.types:
            pairs = entries.pairs(node, shape)
            return entries.as_typed(node) if pairs is None else self._mapping(pairs, shape, path)
        return self._scalar(_alone(node, shape.format), shape, path)

    def _scalar(self, node: Node, shape: Shape, path: Path) -> Any:
        if node.entries or node.bracket:
            raise Unclear(say("{key} takes one value, not a list or a group.", key=key_of(path)))
        if shape.format not in ("seat", "on_turn"):
            return spellings.value(node, shape)
        may_be_operator = shape.format == "on_turn" and node.text not in self._players
        return (may_be_operator and names.find("operator", node.text)) or names.seat(node.text, self._players)

    def _mapping(self, pairs: list[Node], shape: Shape, path: Path) -> dict[str, Any]:
        data: dict[str, Any] = {}
        for entry in pairs:
            key = shape.key(entry.key) or visible(entry.key or "")
            key = (shape.names and self._value(Node(entry.line, text=key), shape.names, (*path, ""))) or key
            inner, place = shape.keys.get(key, shape.others), (*path, key)
            if key in data:
                self._note(place, entry.line, given_twice(key, self.lines[place]))
            elif not inner:
                data[key], self.lines[place] = None, entry.line
            elif not (is_null(entry) and self._may_be_blank(key, inner, shape)):
                data[key] = self._value(entry, inner, place)
        return _in_schema_order(data, shape)

    def _may_be_blank(self, key: str, inner: Shape, outer: Shape) -> bool:
        """It is then left out, unless that would do more than was meant."""
        is_needed = outer.format == "order" or key in ("check", "until") or inner.format == "shares"
        return not (is_needed or "null" in inner.types or self._name == "ruling" or outer.others)

    def _order(self, node: Node, shape: Shape, path: Path) -> Any:
        if is_pass(node):
            return "pass"
        if (node := entries.with_colon(node)).key is None:
            return node.data if node.bracket else entries.as_typed(node)
        order = self._mapping([node], shape, path)
        [(verb, terms)] = order.items()
        return {verb: _completed(verb, terms, shape.keys[verb])} if isinstance(terms, dict) else order


def _completed(verb: str, terms: dict[str, Any], shape: Shape) -> Any:
    """With what goes without saying."""
    if verb == "sell":
        terms.setdefault("shares", 1)
    if verb == "found" and terms.get("company") == "BCR":
        terms.setdefault("price", BCR_TERMS["price"])
    if verb == "found" and terms.get("permits") in _CERTIFICATES:
        terms.setdefault("certificate", _CERTIFICATES[terms["permits"]])
    if verb == "buy_train" and fold(terms.get("from") or "") == "bank":
        del terms["from"]
    return terms["train"] if terms.keys() == {"train"} and verb == "buy_train" else _in_schema_order(terms, shape)


def _in_schema_order(data: dict[str, Any], shape: Shape) -> dict[str, Any]:
    """The clean form is the same in whatever order its keys were typed."""
    return {key: data[key] for key in shape.keys if key in data} | data


def _alone(node: Node, key: str = "") -> Node:
    """Its one value, which may be on the next line, alone in a list, or under `key`: `buy: {company: JHA}`."""
    while not node.text and len(node.entries) == 1 and fold(node.entries[0].key or "") in ("", key):
        node = node.entries[0]
    return replace(node, text="") if node.entries else node


def is_null(node: Node) -> bool:
    return not (node.quoted or node.bracket or node.entries) and node.text.lower() in ("", "null", "~")


def is_pass(node: Node) -> bool:
    """`pass`, or `pass: true`."""
    key, text = (tidy(visible(typed)).lower() for typed in (node.key or "", node.text))
    return not node.entries and ((key, text) == ("", "pass") or (key == "pass" and text in ("", "true", "yes")))


def is_unclosed(node: Node) -> bool:
    return not node.quoted and bool(_UNCLOSED.fullmatch(node.text))


def given_twice(key: str, first_line: int) -> str:
    return say("{key} is given twice, here and on line {line}. Keep one.", key=quote(key), line=first_line)
