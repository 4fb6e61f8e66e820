"""The lines of a text that is not good YAML, each with its value mended so that ruamel.yaml can read it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from engine.words import say
from pbem.notation.characters import BLANK, DOUBLE, HIDDEN, SINGLE, fold, shadow, trim
from pbem.notation.limits import MAX_DEPTH, MAX_VALUES, TOO_DEEP, TOO_WIDE, refusal
from pbem.notation.nodes import Node, parse

_FREE_TEXT = ("message", "tomoderator", "why", "name", "game", "player")
_QUOTES = f"\"'{DOUBLE}{SINGLE}"
_DASH = re.compile(rf"(?:--?(?![0-9])|·|[*+](?=[{BLANK}])|[0-9]{{1,2}}[.)](?=[{BLANK}]++[^\W\d]))[{BLANK}]*+")
_HEAD = re.compile(
    rf"(?P<indent>[{BLANK}]*+)(?P<dashes>(?:{_DASH.pattern}){{0,2}}+)"
    rf"(?:(?:[{_QUOTES}](?P<quoted>[^\n\"{DOUBLE}]{{1,80}}?)[{_QUOTES}][{BLANK}]*+"
    rf'|(?P<key>[^\n:,#\[\]{{}}{_QUOTES}][^\n:,#\[\]{{}}"{DOUBLE}]{{0,80}}+)):(?!//)[{BLANK}]*+)?'
)
_STRAIGHT = r""""(?:[^"\\]++|\\[\s\S])*+"|'(?:[^']++|'')*+'"""
_CURLY = rf"""["{DOUBLE}][^"{DOUBLE}\n]*+["{DOUBLE}]|['{SINGLE}](?:[^'{SINGLE}\n]++|['{SINGLE}](?=\w))*+['{SINGLE}]"""
_END = re.compile(rf"[{BLANK},.`]*+(?:#[^\n]*+)?(?=\n)")
_QUOTED = re.compile(rf"(?P<value>(?P<straight>{_STRAIGHT})|{_CURLY}){_END.pattern}")
_BLOCK = re.compile(r"[|>][-+1-9]{0,2}[ \t]*+(?:#[^\n]*+)?(?=\n)")
# `#57` is a tile, and in free text `#winning` and `# 1` are words.
_COMMENT = re.compile(rf"(?:^|[{BLANK}])#(?![0-9])|^//")
_COMMENT_IN_TEXT = re.compile(rf"(?:^|[{BLANK}])#(?: (?![0-9])|$)")
_IN_BRACKETS = re.compile(
    rf"(?<![\w{_QUOTES}])(?:(?P<straight>{_STRAIGHT})|(?P<curly>{_CURLY}))(?=[{BLANK}]*+[\n,:#\]}}])"
    rf"|(?<!\S)(?:#(?![0-9]++[{BLANK}]*+[\n,#\]}}])|//)[^\n]*+|#"  # a comment, or the sign of a number
    rf"|(?P<new_item>\n[{BLANK}]*+[-·] )|(?P<thousands>: ?¥?[0-9]{{1,3}},[0-9]{{3}}\b)"
    rf"|(?P<colon>(?<=[^\s:]):(?![:/\\])|(?<= ):(?= ))|(?P<mark>[\[\]{{}},{BLANK}])"
)


class Row(NamedTuple):
    """A line, with those that its value runs on to."""

    node: Node
    indent: int
    column: int  # after its dashes
    dashes: int
    end: int  # the number of the line after it

    @property
    def is_comment(self) -> bool:
        return self.node.key is None and not self.dashes and self.node.empty


def rows(text: str, first_line: int) -> list[Row]:
    found, values = [], 0
    for row in _Repair(text + "\n").rows(first_line):
        found.append(row)
        if (values := values + 1 + bool(row.node.key) + len(row.node.entries)) > MAX_VALUES:
            raise refusal(row.node.line, say(TOO_WIDE))
    return found


def without_comment(line: str, key: str | None = None) -> str:
    comment = (_COMMENT_IN_TEXT if fold(key or "") in _FREE_TEXT else _COMMENT).search(shadow(line))
    return line[: comment.start()] if comment else line


def _width(seen: str) -> int:
    return len(seen.replace(HIDDEN, "").expandtabs(4))


class _Repair:
    """Syntax is looked for in the text's shadow, and values are cut from the text."""

    def __init__(self, text: str) -> None:
        self.sent, self.text = text, re.sub("[\v\x85\u2028\u2029]", "\n", text)  # a word processor's line breaks
        self.seen = shadow(self.text)

    def rows(self, line: int) -> Iterator[Row]:
        start = 0
        while start < len(self.text) and (head := _HEAD.match(self.seen, start)):
            key = trim(self.text[slice(*head.span("key" if head["key"] else "quoted"))]) or None
            column = _width(head["indent"] + head["dashes"])
            node, end = self._value(Node(line, key), head.end(), column)
            node = replace(node, line=line, key=key, listed=bool(head["dashes"]), typed=self.text[start:end])
            line += self.sent.count("\n", start, end + 1)
            if self.seen[start:end].strip(BLANK):
                yield Row(node, _width(head["indent"]), column, len(_DASH.findall(head["dashes"])), line)
            start = end + 1

    def _value(self, node: Node, at: int, column: int) -> tuple[Node, int]:
        """The value that starts at `at`, and the end of its last line."""
        if node.key and _BLOCK.match(self.seen, at):
            return self._block(node, at, column)
        if node.key and (quoted := _QUOTED.match(self.seen, at)):
            typed = self.text[at : quoted.end("value")]
            exact = parse(typed, node.line) if quoted["straight"] and typed[0] in "\"'" else None
            return exact or Node(node.line, text=trim(typed[1:-1])), quoted.end()
        if self.seen[at] in "[{" and fold(node.key or "") not in _FREE_TEXT and (found := self._bracketed(node, at)):
            return found
        end = self.seen.index("\n", at)
        node.text = trim(without_comment(self.text[at:end], node.key)).removesuffix("```")
        is_tagged = node.key and re.match("!![a-z]", node.text)
        return (is_tagged and parse(node.text, node.line)) or node, end

    def _block(self, node: Node, at: int, column: int) -> tuple[Node, int]:
        end = self.seen.index("\n", at)
        header, lines = self.text[at:end], []
        while (following := self.seen.find("\n", end + 1)) > 0:
            rest = self.seen[end + 1 : following].lstrip(BLANK)
            indent = _width(self.seen[end + 1 : following - len(rest)])
            if rest and indent <= column:
                break
            lines.append(" " * (indent - column) + self.text[following - len(rest) : following])
            end = following
        block = parse("\n".join([f"- {header}", *lines, ""]), node.line)
        return block.entries[0] if block else Node(node.line, text="\n".join(map(trim, lines)), quoted=True), end

    def _bracketed(self, node: Node, at: int) -> tuple[Node, int] | None:
        """From a bracket to its partner, with plain punctuation and a space after each colon."""
        pieces, depth = [], 0
        for token in _IN_BRACKETS.finditer(self.seen, at):
            pieces += [self.text[at : token.start()], self._mended(token)]
            depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
            at = token.end()
            if token["new_item"] or not 0 < depth <= MAX_DEPTH + 1:
                break
        if depth > MAX_DEPTH:
            raise refusal(node.line, say(TOO_DEEP))
        end = _END.match(self.seen, at) if depth == 0 else None
        parsed = parse("".join(pieces), node.line) if end else None
        return (parsed, end.end()) if parsed and end else None

    def _mended(self, token: re.Match[str]) -> str:
        typed = self.text[token.start() : token.end()]
        if token["straight"] and typed[0] in "\"'":
            return typed
        if token["straight"] or token["curly"]:
            return "'" + trim(typed[1:-1]).replace("'", "''") + "'"
        if token["colon"] or token["thousands"]:
            return ": " + token[0][1:].replace(",", "")
        return (token["mark"] or "").replace(HIDDEN, "").replace("\t", " ")
