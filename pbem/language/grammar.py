"""A language's grammar, from the files in its folder. docs/grammar.md describes their notation."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from pbem.language.patterns import Choice, Class, Guard, Mark, Pattern, Repeat, Row, Rule, Word

_FOLDER = Path(__file__).with_name("grammars")
_DEFINITION = re.compile(r"^(@?)([\w-]+) =", re.MULTILINE)
_COMMENT = re.compile(r"^\s*#.*", re.MULTILINE)
_ACCENT = re.compile(r"[\u0300-\u036f]")
_NO_WORD = re.compile(r'"[^"\s]+"|<[^<>\s]+>|\{[^{}]*\}|\?\S+|\n@?[\w-]+ =')
_WORD = re.compile(r"[\w'’/]+")
_PIECE = re.compile(r'"[^"\s]+"|<[^<>\s]+>|\{[^{}]*\}|[][()|*+^$]|[^][()|*+^$\s<{"]+')


def languages() -> list[str]:
    return sorted(folder.name for folder in _FOLDER.iterdir())


@cache
def vocabulary(language: str) -> frozenset[str]:
    """Its own words, which are much quicker to load than its rules."""
    return _spellings(set(_WORD.findall(_NO_WORD.sub(" ", _source(language)))))


def _source(language: str) -> str:
    files = sorted((_FOLDER / language).glob("*.txt"))
    return _COMMENT.sub("", "\n".join(file.read_text(encoding="utf-8") for file in files))


def unaccented(word: str) -> str:
    return word if word.isascii() else _ACCENT.sub("", unicodedata.normalize("NFD", word.replace("œ", "oe")))


def plain(word: str) -> str:
    """As it is typed in haste, with no accent or apostrophe."""
    return unaccented(word).replace("'", "") or word


@cache
def _words(piece: str) -> list[frozenset[str]]:
    """The spellings of a word, or of each that its hyphens join."""
    return [frozenset([piece[1:-1]])] if piece[0] == '"' else [_spellings([word]) for word in piece.split("-")]


def _spellings(words: Iterable[str]) -> frozenset[str]:
    parts = (word.split("/") for word in words)
    forms = " ".join(stem + ending for stem, *endings in parts for ending in endings or [""])
    forms = forms.casefold().replace("’", "'")
    forms += " " + forms.replace("ä", "ae").replace("ö", "oe").replace("ü", "ue")
    return frozenset(f"{forms} {unaccented(forms)} {plain(forms)}".split())


class Grammar:
    def __init__(self, language: str) -> None:
        self.rules: dict[str, list[Pattern]] = {}
        self.words = vocabulary(language)
        parts = iter(_DEFINITION.split(_source(language))[1:])
        for is_intent, name, body in zip(parts, parts, parts, strict=True):
            pattern = self._choice(iter([*_PIECE.findall(body), ")"]))
            self.rules.setdefault(name, []).append(Row([Mark("@", name), pattern]) if is_intent else pattern)

    @cache  # noqa: B019 - a grammar lasts as long as the process
    def rule(self, name: str) -> Pattern:
        """All of its definitions, as alternatives. `en.name` is borrowed from that language."""
        lender, _, name = name.rpartition(".")
        return grammar(lender).rule(name) if lender else Choice(self.rules.get(name, []))

    def _choice(self, pieces: Iterator[str]) -> Pattern:
        """Up to the closing bracket."""
        rows: list[list[Pattern]] = [[]]
        while (piece := next(pieces)) not in ")]":
            if piece == "|":
                rows.append([])
            elif piece in "*+":
                repeat = Repeat([rows[-1].pop()])
                rows[-1].append(repeat if piece == "+" else Choice([Row([]), repeat]))
            else:
                rows[-1].append(self._pattern(piece, pieces))
        alternatives = [row[0] if len(row) == 1 else Row(row) for row in rows if row]
        return alternatives[0] if len(alternatives) == 1 else Choice(alternatives)

    def _pattern(self, piece: str, pieces: Iterator[str]) -> Pattern:
        match piece[0]:
            case "(":
                return self._choice(pieces)
            case "[":
                return Choice([self._choice(pieces), Row([])])
            case "?" | "^" | "$":
                return Guard(piece.removeprefix("?"))
            case "{":
                return _mark(piece[1:-1])
            case "<":
                name, _, slot = piece[1:-1].partition(":")
                return Class(name, slot) if name.isupper() else Rule(name, slot, self.rule)
        first, *others = map(Word, _words(piece))
        return Row([first, *others]) if others else first


def _mark(text: str) -> Mark:
    if text.startswith("@"):
        return Mark("@", text[1:])
    slot, has_value, typed = text.partition("=")
    value: Any = int(typed) if typed.isdigit() else typed
    return Mark(slot, value if has_value else True)


grammar = cache(Grammar)
