"""A document that is not clean YAML, sorted into headings, orders and words."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from engine.words import phrase, say
from pbem.notation import layout, names, repair
from pbem.notation.characters import fold, tidy
from pbem.notation.entries import with_colon
from pbem.notation.limits import MAX_FORM_BYTES, TOO_WORDY, refusal
from pbem.notation.nodes import Node
from pbem.notation.shapes import shape_of
from pbem.notation.sheet import Passage, Sheet, Words, Written
from pbem.notation.validation import nearest
from pbem.notation.values import Reader, given_twice, is_null, is_pass, is_unclosed

# The values that show these keys to be a form's.
_OF_A_FORM = {"turn": "[0-9]+", "position": "(?i)[0-9a-f]{6}", "key": r"\S+"}
_OF_A_FORM |= dict.fromkeys(("orders", "standing", "player"), ".*")
_LABELS = ("game", "turn", "position", "player", "key", "company")
_NEVER_WORDS = ("orders", "standing", "record", "player", "message", "to_moderator")
_NO_ORDERS = phrase("`orders` is empty. Take the `#` off the line that you want, or write `orders: pass`.")
_ANYONE = {"player": "?"}
_FILE, _ORDER = shape_of("order"), shape_of("order", "order")
_TOP = replace(_FILE, keys=_ORDER.keys | _FILE.keys, choices=["pass"])  # an order may stand without `orders:`


class Sorter:
    """In a form, what is plainly meant as YAML and is wrong is a fault. Elsewhere it may still be good words."""

    def __init__(self, document: Words, players: Mapping[str, str], mailed: bool) -> None:
        self.document, self.players, self.mailed = document, players, mailed
        rows = repair.rows(*document)
        self.is_form = any(map(_marks_a_form, rows))
        self.is_letter = mailed and not self.is_form  # in which a `#` is a word like any other
        self.nodes = list(self._at_the_top(layout.arranged(_with_whole_talk(self._opened(rows)), _TOP)))
        self.headings = set(filter(self._is_heading, self.nodes))
        self.steps = set(filter(self._is_step, self.nodes)) - self.headings

    def result(self, defaults: Mapping[str, Any]) -> Sheet | Passage | None:
        self._give_up_faults()
        self._check_repeats()
        reader, given = Reader("order", self.players), {_FILE.key(node.key): node for node in self.headings}
        words = [node for node in self.nodes if node not in self.headings and node not in self.steps]
        if words or (self.steps and not {"orders", "player"} & {*defaults, *given}):
            data = reader.sheet(self._tree(), _ANYONE).data
            written = map(Written, data.pop("orders", ()), sorted(step.line for step in self.steps))
            parts: list[Written | Words] = [*self._words(words), *written]
            parts.sort(key=lambda part: part.line)
            lines = {path: line for path, line in reader.lines.items() if "orders" in given or path != ("orders",)}
            return Passage({**defaults, **{key: data[key] for key in data if key in given}}, tuple(parts), lines)
        sheet = reader.sheet(self._tree(), defaults) if self.nodes else None
        if sheet and not self.steps and "orders" in given and not given["orders"].bracket:
            del sheet.data["orders"]
            if all(key in _LABELS or value is False for key, value in sheet.data.items()):
                raise refusal(given["orders"].line, say(_NO_ORDERS))
        return sheet

    def _opened(self, rows: list[Node]) -> Iterator[Node]:
        """What follows `orders:` on its line is the first row under it, and so is a key after `standing:`."""
        for row in rows:
            key = _FILE.key(row.key)
            if (key == "orders" and not is_null(row)) or (key == "standing" and ":" in row.text):
                yield Node(row.line, key, bracket=row.bracket, indent=row.indent)
                inner = (replace(one, listed=True, indent=row.indent + 2) for one in repair.rows(row.text, row.line))
                yield from row.entries or inner
            elif not repair.is_comment(row):
                yield row
            elif self.is_letter:
                yield replace(row, text=row.typed)

    def _at_the_top(self, root: Node) -> Iterator[Node]:
        """With the orders. In a mail `- bid 45` stays words, which can be asked about."""
        for node in root.entries:
            for one in [node, *node.entries] if _FILE.key(node.key) == "orders" else [node]:
                yield with_colon(one) if one.listed and not self.mailed else one

    def _is_heading(self, node: Node) -> bool:
        """A signature may say `Position: Buyer` or `Company: Acme`, and a mail program may have wrapped talk."""
        key = _FILE.key(node.key)
        if _is_open_talk(node):
            return not (node.entries or (self.mailed and node.text))
        if key in ("position", "company") and self.mailed and node.key != key:
            return self.is_form and bool(_marks_a_form(node) or names.find("operator", node.text))
        if key:
            return self.is_form or key not in ("game", "position", "company")
        return self._is_slip(node) and bool(nearest(str(node.key), _FILE.keys.keys() - {"to_moderator"}))

    def _is_step(self, node: Node) -> bool:
        """A `pass` with no dash may end a wrapped sentence."""
        if node.key is None:
            return self.is_form and node.listed and bool(is_pass(node) or node.bracket)
        return bool(_ORDER.key(node.key)) or is_pass(node) or (self._is_slip(node) and not self.mailed)

    def _is_slip(self, node: Node) -> bool:
        """Whether it is an unknown key of a form. `JHA: run and pay` and `tell Bob: hello` are words."""
        key = node.key or "pass"
        is_known = _TOP.key(key) or fold(key) == "pass" or names.find("operator", key)
        return self.is_form and " " not in key and not is_known

    def _tree(self) -> Node:
        """Of all that is YAML."""
        steps = [node for node in self.nodes if node in self.steps]
        keys = [node for node in self.nodes if node in self.headings]
        lists = [node for node in keys if _FILE.key(node.key) == "orders"]
        orders = [Node(node.line, "orders", entries=steps, bracket="[") for node in lists or steps[:1]]
        return Node(self.nodes[0].line, entries=[*(node for node in keys if node not in lists), *orders])

    def _give_up_faults(self) -> None:
        """A known key whose value is faulty may be words: `bid: 45 or 50`."""
        if doubtful := set(filter(self._may_be_words, self.headings | self.steps)):
            trial = Reader("order", self.players)
            trial.read(self._tree(), _ANYONE)
            faulty = {node for node in doubtful for _, fault in trial.faults if fault.line == node.line}
            self.headings, self.steps = self.headings - faulty, self.steps - faulty

    def _may_be_words(self, node: Node) -> bool:
        is_nested = node.bracket or any(one.key or one.bracket for one in node.entries)
        is_one_word = is_unclosed(node) or not re.search("[ ?]", tidy(node.text))
        is_meant_so = self.is_form and ":" in node.typed and is_one_word
        return not (is_nested or is_meant_so or _TOP.key(node.key) in (None, *_NEVER_WORDS))

    def _check_repeats(self) -> None:
        """With no dashes, YAML would keep only one of two sales."""
        lines: dict[str | None, int] = {}
        for step in (node for node in self.nodes if node in self.steps):
            if (verb := _ORDER.key(step.key)) in lines and verb and self.is_form and not step.listed:
                raise refusal(step.line, given_twice(verb, lines[verb]))
            lines[verb] = step.line

    def _words(self, nodes: list[Node]) -> Iterator[Words]:
        """Their lines, and those under them. In brackets a node has no line of its own."""
        if len(self.document.text) > MAX_FORM_BYTES:
            raise refusal(None, say(TOO_WORDY))
        for node in nodes:
            typed = (node.typed or ": ".join(filter(None, (node.key, node.text)))).split("\n")
            bare = (line if self.is_letter else repair.without_comment(line, node.key) for line in typed)
            yield from [Words(text, node.line)] if (text := "\n".join(bare)) else []
            yield from self._words([] if node.typed and node.bracket else node.entries)


def _marks_a_form(node: Node) -> bool:
    key = fold(node.key or "")
    return key in _OF_A_FORM and bool(re.fullmatch(_OF_A_FORM[key], tidy(node.text)))


def _is_open_talk(node: Node) -> bool:
    return _FILE.key(node.key) in ("message", "to_moderator") and not (node.quoted or node.bracket)


def _with_whole_talk(rows: Iterator[Node]) -> list[Node]:
    """With no quotes around it, it runs to the end of its paragraph or the next heading."""
    found: list[Node] = []
    for row in rows:
        talk = [found[-1], *found[-1].entries[-1:]] if found and _is_open_talk(found[-1]) else []
        (talk[0].entries if talk and row.touches(talk[-1]) and not _FILE.key(row.key) else found).append(row)
    return found
