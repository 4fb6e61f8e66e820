"""A text that is not good YAML as rows: a node for each line, with its value mended so that ruamel.yaml can read it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from engine.words import say
from pbem.notation.characters import BLANK, DOUBLE, HIDDEN, SINGLE, fold, shadow, trim
from pbem.notation.limits import MAX_DEPTH, TOO_DEEP, refusal
from pbem.notation.nodes import Node, parse

_FREE_TEXT = ("message", "tomoderator", "why", "name", "game", "player")
_FULL_REASON = 45  # characters of a ruling's `why`, after which a mail program may have wrapped it
_QUOTES = f"\"'{DOUBLE}{SINGLE}"
_DASH = rf"--?(?![0-9])|·|[*+](?=[{BLANK}])|[0-9]{{1,2}}[.)](?=[{BLANK}]++[^\W\d])"
_HEAD = re.compile(
    rf"(?P<indent>[{BLANK}]*+(?P<outer>[-·] +(?=[-·] \w))?(?:(?P<dash>{_DASH})[{BLANK}]*+)?+)"
    rf"(?:(?:[{_QUOTES}](?P<quoted>[^\n\"{DOUBLE}]{{1,80}}?)[{_QUOTES}][{BLANK}]*+"
    rf'|(?P<key>[^\n:,#\[\]{{}}{_QUOTES}][^\n:,#\[\]{{}}"{DOUBLE}]{{0,80}}+)):(?!//)[{BLANK}]*+)?'
)
_STRAIGHT = r""""(?:[^"\\]++|\\[\s\S])*+"|'(?:[^']++|'')*+'"""
_CURLY = rf"""["{DOUBLE}][^"{DOUBLE}\n]*+["{DOUBLE}]|['{SINGLE}](?:[^'{SINGLE}\n]++|['{SINGLE}](?=\w))*+['{SINGLE}]"""
_END = re.compile(rf"[{BLANK},.`]*+(?:#[^\n]*+)?(?=\n)")
_QUOTED = re.compile(rf"(?P<value>(?P<straight>{_STRAIGHT})|{_CURLY}){_END.pattern}")
_BLOCK = rf"[|>][-+1-9]{{0,2}}[ \t]*+(?:#.*+)?(?:\n[{BLANK}]*+(?=\n)|\n[{BLANK}]{{%d}}.*+)*+(?=\n)"
# `#57` is a tile, and in free text `#winning` and `# 1` are words.
_COMMENT = re.compile(rf"(?:^|[{BLANK}])#(?![0-9])|^//")
_COMMENT_IN_TEXT = re.compile(rf"(?:^|[{BLANK}])#(?: (?![0-9])|$)")
_IN_BRACKETS = re.compile(
    rf"(?<![\w{_QUOTES}])(?:(?P<straight>{_STRAIGHT})|(?P<curly>{_CURLY}))(?=[{BLANK}]*+[\n,:#\]}}])"
    rf"|(?<!\S)(?:#(?![0-9]++[{BLANK}]*+[\n,#\]}}])|//)[^\n]*+|#"  # a comment, or the sign of a number
    rf"|(?P<new_item>\n[{BLANK}]*+[-·] )|(?P<thousands>: ?¥?[0-9]{{1,3}},[0-9]{{3}}\b)"
    rf"|(?P<colon>(?<=[^\s:]):(?![:/\\])|(?<= ):(?= ))|(?P<mark>[\[\]{{}},{BLANK}])"
)


def rows(text: str, first_line: int) -> list[Node]:
    """With the later lines of a wrapped value joined to its first, and a row for each key in braces."""
    found: list[Node] = []
    for row in _Repair(text + "\n").rows(first_line):
        if found and _goes_on(above := found[-1], row):
            breaks = row.line - above.line - above.typed.count("\n")
            above.text = (above.text + ("\n" * (breaks - 1) or " ") + row.text).lstrip()
            above.typed += "\n" * breaks + row.typed
        else:
            found += row.spread()
    return found


def is_comment(row: Node) -> bool:
    return row.key is None and row.empty and bool(row.typed)


def without_comment(line: str, key: str | None = None) -> str:
    comment = (_COMMENT_IN_TEXT if fold(key or "") in _FREE_TEXT else _COMMENT).search(shadow(line))
    return line[: comment.start()] if comment else line


def _goes_on(above: Node, row: Node) -> bool:
    key = fold(above.key or "")
    if row.listed or row.key or not row.text or above.quoted or not (key in _FREE_TEXT or (key and above.text)):
        return False
    is_cut = shadow(above.text[-1:]) in ("-", ">", "→") or (key == "why" and len(above.text) >= _FULL_REASON)
    return row.indent > above.indent or (is_cut and row.touches(above))


class _Repair:
    """Syntax is looked for in the text's shadow, and values are cut from the text."""

    def __init__(self, text: str) -> None:
        self.sent, self.text = text, re.sub("[\v\x85\u2028\u2029]", "\n", text)  # a word processor's line breaks
        self.seen = shadow(self.text)

    def rows(self, line: int) -> Iterator[Node]:
        start = 0
        while start < len(self.text) and (head := _HEAD.match(self.seen, start)):
            key = trim(self.text[slice(*head.span("key" if head["key"] else "quoted"))]) or None
            indent = len(head["indent"].replace(HIDDEN, "").expandtabs(4))
            node, end = self._value(Node(line, key), head)
            if head["outer"]:  # `- - pass` opens a list in a list
                yield Node(line, listed=True, indent=indent - len(head["outer"]))
            if self.seen[start:end].strip(BLANK):
                typed = self.text[start:end]
                yield replace(node, line=line, key=key, listed=bool(head["dash"]), indent=indent, typed=typed)
            line += self.sent.count("\n", start, end + 1)
            start = end + 1

    def _value(self, node: Node, head: re.Match[str]) -> tuple[Node, int]:
        """The value after `head`, and the end of its last line."""
        at = head.end()
        if node.key and (block := re.compile(_BLOCK % (len(head["indent"]) + 1)).match(self.seen, at)):
            typed = re.sub(r"(?m)^[^\S\n]+", lambda blanks: " " * len(blanks[0]), self.text[at : block.end()])
            uneven = "\n".join(map(trim, typed.split("\n")[1:]))
            return parse(typed + "\n", node.line) or replace(node, text=uneven, quoted=True), block.end()
        if node.key and (quoted := _QUOTED.match(self.seen, at)):
            typed = self.text[at : quoted.end("value")]
            exact = parse(typed, node.line) if quoted["straight"] and typed[0] in "\"'" else None
            return exact or replace(node, text=trim(typed[1:-1])), quoted.end()
        if self.seen[at] in "[{" and fold(node.key or "") not in _FREE_TEXT and (found := self._bracketed(node, at)):
            return found
        end = self.seen.index("\n", at)
        return replace(node, text=trim(without_comment(self.text[at:end], node.key)).removesuffix("```")), end

    def _bracketed(self, node: Node, at: int) -> tuple[Node, int] | None:
        """From a bracket to its partner, with plain punctuation and a space after each colon."""
        pieces, depth = [], 0
        for token in _IN_BRACKETS.finditer(self.seen, at):
            pieces += [self.text[at : token.start()], self._mended(token)]
            depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
            at = token.end()
            if depth > MAX_DEPTH:
                raise refusal(node.line, say(TOO_DEEP))
            if token["new_item"] or not depth:
                break
        end = None if depth else _END.match(self.seen, at)
        return (parsed, end.end()) if end and (parsed := parse("".join(pieces), node.line)) else None

    def _mended(self, token: re.Match[str]) -> str:
        typed = self.text[token.start() : token.end()]
        if token["straight"] and typed[0] in "\"'":
            return typed
        if token["straight"] or token["curly"]:
            return "'" + trim(typed[1:-1]).replace("'", "''") + "'"
        if token["colon"] or token["thousands"]:
            return ": " + token[0][1:].replace(",", "")
        return (token["mark"] or "").replace(HIDDEN, "").replace("\t", " ")
