"""A document that is not clean YAML, sorted into headings, orders and words."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from engine.words import say
from pbem.notation import layout, names, repair
from pbem.notation.characters import fold, tidy
from pbem.notation.entries import steps, with_colon
from pbem.notation.limits import MAX_FORM_BYTES, TOO_WORDY, refusal
from pbem.notation.nodes import Node
from pbem.notation.repair import Row
from pbem.notation.shapes import shape_of
from pbem.notation.sheet import Passage, Sheet, Words, Written
from pbem.notation.validation import nearest
from pbem.notation.values import Reader, given_twice, is_null, is_pass, is_unclosed
from pbem.notation.wrappers import Document

# The values that show these keys to be a form's.
_OF_A_FORM = {"turn": "[0-9]+", "position": "(?i)[0-9a-f]{6}", "key": r"\S+"}
_OF_A_FORM |= dict.fromkeys(("orders", "standing", "player"), ".*")
_LABELS = ("game", "turn", "position", "player", "key", "company")
_NEVER_WORDS = ("standing", "record", "player", "message", "to_moderator")
_ANYONE = {"player": "?"}
_MOST_TRIALS = 150  # more than a document may have of keys and orders


def is_open_talk(node: Node) -> bool:
    """With no quotes around it. A mail program may have wrapped it, so only the reader of words can tell its end."""
    return fold(node.key or "") in ("message", "tomoderator") and not (node.quoted or node.bracket)


class Sorter:
    """In a form, what is plainly meant as YAML and is wrong is a fault. Elsewhere it may still be good words."""

    def __init__(self, document: Document, players: Mapping[str, str], mailed: bool) -> None:
        self.document, self.players, self.mailed = document, players, mailed
        self.file, self.order = shape_of("order"), shape_of("order", "order")
        self.rows = repair.rows(*document)
        self.is_form = any(_marks_a_form(node) for row in self.rows for node in row.node.spread())
        self.headings: list[Node] = []
        self.steps: list[Node] = []
        self.words: list[Node] = []
        self.verbs: dict[str | None, int] = {}  # each with its line
        self.trials = count()

    def result(self, defaults: Mapping[str, Any]) -> Sheet | Passage | None:
        root = layout.arranged(self._talk_as_words(_opened(self._uncommented())), self.file, self.document.line)
        self._sort(root)
        reader, listed = Reader("order", self.players), [one for one in self.headings if self._is_list(one)]
        orders = Node(listed[0].line if listed else root.line, "orders", entries=self.steps, bracket="[")
        keys = [*(one for one in self.headings if one not in listed[:1]), *([orders] if self.steps or listed else [])]
        has_player = "player" in defaults or any(self.file.key(one.key) == "player" for one in keys)
        if self.words or (self.steps and not listed and not has_player):
            data = reader.sheet(replace(root, entries=keys), _ANYONE).data
            return self._passage(data, reader, defaults, bool(listed))
        sheet = reader.sheet(replace(root, entries=keys), defaults) if root.entries else None
        if sheet and listed and not self.steps and not listed[0].bracket:
            del sheet.data["orders"]
            if all(key in _LABELS or value is False for key, value in sheet.data.items()):
                text = say("`orders` is empty. Take the `#` off the line that you want, or write `orders: pass`.")
                raise refusal(listed[0].line, text)
        return sheet

    def _passage(self, data: dict[str, Any], reader: Reader, defaults: Mapping[str, Any], is_listed: bool) -> Passage:
        if len(self.document.text) > MAX_FORM_BYTES:
            raise refusal(None, say(TOO_WORDY))
        written = (Written(order, node.line) for order, node in zip(data.pop("orders", ()), self.steps, strict=True))
        lines = {path: line for path, line in reader.lines.items() if is_listed or path != ("orders",)}
        parts: list[Written | Words] = [*_paragraphs(self.words), *written]
        typed = {key: value for key, value in data.items() if (key,) in lines}
        return Passage({**defaults, **typed}, tuple(sorted(parts, key=lambda part: part.line)), lines)

    def _uncommented(self) -> Iterator[Row]:
        """In a letter, a line that starts with `#` is words like any other."""
        for row in self.rows:
            node = row.node
            if self.mailed and not self.is_form:
                node.text = node.typed if row.is_comment else node.text
            else:
                node.typed = "\n".join(repair.without_comment(line, node.key) for line in node.typed.split("\n"))
            if not row.is_comment:
                yield row

    def _talk_as_words(self, rows: Iterator[Row]) -> Iterator[Row]:
        """Up to the end of its paragraph or the next heading. In a file, talk that goes on indented is YAML."""
        groups: list[list[Row]] = []
        for row in rows:
            talk = groups[-1] if groups and is_open_talk(groups[-1][0].node) and not self.file.key(row.node.key) else []
            if talk and (row.node.line == talk[-1].end or _is_indented(talk[0], row)):
                talk.append(row)
            else:
                groups.append([row])
        for first, *rest in groups:
            is_yaml = not self.mailed and all(_is_indented(first, row) for row in rest)
            if is_yaml or not is_open_talk(first.node) or (first.node.empty and not rest):
                yield from (first, *rest)
            else:
                text = "\n".join(row.node.typed for row in (first, *rest))
                yield Row(Node(first.node.line, text=text, typed=text), 0, 0, 0, [first, *rest][-1].end)

    def _sort(self, root: Node) -> None:
        for node in steps(root.entries):
            if self._is_list(node):
                self.headings.append(node)
                for step in steps(node.entries):
                    self._add_step(step, is_listed=True)
            elif self._is_heading(node) and not self._is_given_up(node, node):
                self.headings.append(node)
            else:
                self._add_step(node, is_listed=False)

    def _add_step(self, node: Node, is_listed: bool) -> None:
        """A `pass` with no dash may end a wrapped sentence. In a mail `- bid 45` is words, which can be asked about."""
        verb = self.order.key((with_colon(node) if is_listed and node.listed and not self.mailed else node).key)
        is_order = verb or (is_pass(node) and (node.key or (self.is_form and node.listed)))
        is_step = is_order or (is_listed and (node.bracket or self._is_slip(node)))
        if not is_step or self._is_given_up(node, Node(node.line, "orders", entries=[node])):
            self.words.append(node)
            return
        if verb and verb in self.verbs and self.is_form and not node.listed:  # YAML would keep only one of them
            raise refusal(node.line, given_twice(verb, self.verbs[verb]))
        self.verbs[verb] = node.line
        self.steps.append(replace(node, listed=True))

    def _is_list(self, node: Node) -> bool:
        return self.file.key(node.key) == "orders"

    def _is_heading(self, node: Node) -> bool:
        """A signature may say `Position: Buyer` or `Company: Acme`."""
        key = self.file.key(node.key)
        if key in ("position", "company") and self.mailed and node.key != key:
            return self.is_form and bool(_marks_a_form(node) or names.operator.find(node.text))
        return self.is_form if key in ("game", "position", "company") else bool(key) or self._is_slip(node)

    def _is_slip(self, node: Node) -> bool:
        """Whether an unknown key is a fault. `JHA: run and pay` and `tell Bob: hello` are words."""
        key = node.key or ""
        if not (self.is_form and key) or " " in key or self.order.key(key) or fold(key) == "pass":
            return False
        is_near = nearest(key, self.file.keys.keys() - {"to_moderator"})
        return not names.operator.find(key) and bool(is_near or node.entries or not self.mailed)

    def _is_given_up(self, node: Node, alone: Node) -> bool:
        """Whether it is faulty as YAML, and may be words. `alone` is it as a document's only key."""
        is_nested = node.bracket or any(one.key or one.bracket for one in node.entries)
        is_one_word = self.is_form and node.key and (is_unclosed(node) or not re.search("[ ?]", tidy(node.text)))
        is_known = self.file.key(alone.key) not in (None, *_NEVER_WORDS)
        if is_nested or is_one_word or not is_known or next(self.trials) > _MOST_TRIALS:
            return False
        reader = Reader("order", self.players)
        reader.read(Node(node.line, entries=[alone]), _ANYONE)
        return bool(reader.faults)


def _marks_a_form(node: Node) -> bool:
    key = fold(node.key or "")
    return key in _OF_A_FORM and bool(re.fullmatch(_OF_A_FORM[key], tidy(node.text)))


def _is_indented(first: Row, row: Row) -> bool:
    return row.indent > first.column and not (row.dashes or row.node.key)


def _opened(rows: Iterator[Row]) -> Iterator[Row]:
    """What follows `orders:` on its line is the first row under it, and so is a key after `standing:`."""
    for row in rows:
        node, key = row.node, fold(row.node.key or "")
        if (key == "orders" and node.text and not is_null(node)) or (key == "standing" and ":" in node.text):
            yield row._replace(node=Node(node.line, node.key))
            for inner in repair.rows(node.text, node.line):
                inner.node.listed = True
                yield inner._replace(indent=row.column + 1, column=row.column + 2, dashes=1)
        else:
            yield row


def _paragraphs(nodes: list[Node]) -> list[Words]:
    found: list[Words] = []
    for words in (words for node in nodes for words in _typed(node)):
        if found and words.line == found[-1].line + found[-1].text.count("\n") + 1:
            found[-1] = Words(f"{found[-1].text}\n{words.text}", found[-1].line)
        else:
            found.append(words)
    return found


def _typed(node: Node) -> Iterator[Words]:
    """Its lines, and those under it. In brackets it has no line of its own."""
    yield Words(node.typed or ": ".join(filter(None, (node.key, node.text))), node.line)
    if not (node.typed and node.bracket):
        yield from (words for entry in node.entries for words in _typed(entry) if words.text)
