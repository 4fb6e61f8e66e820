"""Text as tokens: words, figures and signs, and the names of the game and its players."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from itertools import accumulate, pairwise
from typing import Any

from engine.board import HEXES, TILES
from engine.tables import COMPANIES, INVESTORS, PRIVATES, TRAINS
from pbem.language.grammar import Grammar, plain, unaccented
from pbem.language.patterns import Token

LINE, PARAGRAPH = "↵", "¶"
ENDS = frozenset([".", "!", "?", LINE, PARAGRAPH])
_STOPS = ENDS | frozenset(",;:()-/…")
_WRAPPED = 55  # a line this long may have been broken by the mail program
_LETTERS = r"(?:[^\W\d_]|[\u0300-\u036f]){1,60}+"
_TOKEN = re.compile(
    rf"""(?P<link><https?://[^\s<>]*+>|(?<=\])\(https?://[^\s()]*+\))  # where a program says that a word leads
    | (?P<ADDRESS>(?<![\w.+-])[\w.+'-]{{1,64}}+@[\w-]{{1,64}}+(?:\.[\w-]{{1,64}}+)+)
    | (?P<DATE>\d{{1,4}}[-./]\d\d?[-./]\d{{4}}\b|\d{{4}}-\d\d?-\d\d?\b|\d\d?\.\d\d?\.(?!\d))
    | (?<![^\W_])[a-q]\d\d?(?:\.\d)?(?![^\W_])
    | (?P<plus>[234])\ ?\+\ ?(?P=plus)(?![\dr]|\ ?\+) | (?:[68]e|2r)(?=s?\b) | \b(?:{"|".join(COMPANIES)})(?=s\b)
    | (?P<NUMBER>[1-9](?:[,.\u202f]\d{{3}}|\ 0\d\d)\b|\d{{1,9}}+(?:[.,]00\b)?+(?![-.]\d)) | \d++(?:[-.]\d++)*
    | {_LETTERS}(?:['’´`]{_LETTERS}(?!\d))? | \n\s*\n | \n | \.{{2,}} | [-=]+> | \S""",
    re.VERBOSE | re.IGNORECASE,
)
# Marks of emphasis, quotes, brackets, a hyphen within a word, and what cannot be seen.
_UNSAID = re.compile(r"""["“”„‚«»‹›‘’'`*_<{}\[\]\ufe0f\u200b-\u200f\u2060\ufeff\xad]|(?<=\w)[-‐‑–](?=\w)""")
_DRAWN_OUT = re.compile(r"(.)\1{2,}")  # as in `yesss`
_BULLET = re.compile(r"(?m)^[ \t]*(?:[-–•·◦‣][ \t]+|-(?=[^\W\d]))+")
_NUMBERING = re.compile(r"(?m)^[ \t]*\d[.)][ \t]+")
# What no grammar can know. Each is the tokens from one on.
_REACHES = {
    "LABEL": re.compile(r"[^\n:=@]{1,80}?(?=[:=]|(?<![\w.+'-])[\w.+'-]+@)"),  # the words before a colon or an address
    "WORD": re.compile(r"[^\s,;:]{1,60}"),
    "REST": re.compile(r"[^\n,;:]{1,80}"),
    "PHONE": re.compile(r"(?:(?:\+|\(?0)\d(?:[ ./()-]{0,3}\d){7,13}|\(?\d{3}[).-] ?\d{3}[.-]\d{4})(?!\w)"),
    "POSTCODE": re.compile(r"(?:[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] \d[A-Z]\d|\d{5}(?:-\d{4})?)(?!\w)"),
}
_SIGNS = {"’": "'", "´": "'", "`": "'", "–": "-", "—": "-", "−": "-", "。": ".", "、": ",", "→": ">", "×": "x"}
_SAME_SIGNS = str.maketrans(_SIGNS)
# Things, hearts, flags and frank faces are punctuation. A wink, a frown of doubt, a hand or a road sign may be more.
_PICTURE = re.compile("[☺♀♂⚡✌✨❤⭐🇦-🇿🌀-🐿👋👑-📿🔁🔄🔥😀-😎😘😢😭😱🙈🙌🙏🚀-🚩🤑🤗🤞🤩🥐-🥰🥲🥳🥺🦀-🦮🧀-🧋🩰-🪿🛤]")

Names = Mapping[tuple[str, ...], Mapping[str, Any]]


def tokens(text: str, grammar: Grammar, people: Names) -> list[Token]:
    found = [part for token in _scan(text) for part in _as_known(token, grammar)]
    edges, paragraph_end = grammar.rule("edge").first, len(found)
    for at, token in reversed(list(enumerate(found))):
        paragraph_end = at if token.key == PARAGRAPH else paragraph_end
        token.classes |= _codes(token.key) | _named(found, at, _names()) | _named(found, at, people)
        token.weight = 1.5 if token.classes else 1
        if text[token.start].isupper() and "ADDRESS" not in token.classes:
            names = ["NAME"] if token.classes or token.key in grammar.words else ["NAME", "PROPER"]
            token.classes |= dict.fromkeys(names, (1, text[token.start : token.end]))
        ends = {"TEXT": paragraph_end} | {name: _reach(found, at, text, to) for name, to in _REACHES.items()}
        token.classes |= {name: (end - at, range(at, end)) for name, end in ends.items() if end > at}
        token.keys, token.is_edge = frozenset([token.key, *token.classes]), token.is_stop or token.key in edges
    _mark_padding(found, grammar)
    return found


def _mark_padding(found: list[Token], grammar: Grammar) -> None:
    """`a nice 3-train` is an order, and `nice pass` is not."""
    padding, epithets, determiners = (grammar.rule(name).first for name in ("padding", "epithet", "determiner"))
    for before, token in zip([Token("", 0, 0), *found], found, strict=False):
        token.is_padding = token.key in padding or (token.key in epithets and bool(before.keys & determiners))


def keys_of(name: str) -> tuple[str, ...]:
    return tuple(plain(token.key) for token in _scan(name))


def _scan(text: str) -> Iterator[Token]:
    line_start, opens_line = 0, False
    for found in _TOKEN.finditer(text := _without_lists(text.replace("\xa0", " "))):
        key = _key(found[0])
        if key in (LINE, PARAGRAPH):
            opens_line = key == LINE and found.start() - line_start >= _WRAPPED
            line_start = found.end()
            if opens_line:
                continue
        if found["link"] or (found.end() - found.start() == 1 and _UNSAID.match(text, found.start())):
            continue
        if key == "-" and text[found.end() : found.end() + 1].isdigit():
            key = "−"
        yield Token(key, *found.span(), opens_line, key in _STOPS, classes=_figures(found, key))
        opens_line = False


def _without_lists(text: str) -> str:
    """Each item of a list stands apart from the line above it."""
    is_numbered = [mark.strip()[0] for mark in _NUMBERING.findall(text)][:2] == ["1", "2"]
    for marks in (_BULLET, _NUMBERING) if is_numbered else (_BULLET,):
        text = marks.sub(lambda mark: ";".ljust(len(mark[0])), text)
    return text


def _key(typed: str) -> str:
    if typed[0] == "\n":
        return LINE if typed == "\n" else PARAGRAPH
    key = unicodedata.normalize("NFKC", typed.translate(_SAME_SIGNS)).casefold().replace(" ", "")
    return "…" if key.startswith("..") else ">" if key.endswith(">") else _PICTURE.sub(";", key)


def _figures(found: re.Match[str], key: str) -> dict[str, tuple[int, Any]]:
    if found["NUMBER"]:
        return {"NUMBER": (1, int(re.sub(r"[.,]00$|\D", "", key)))}
    return {name: (1, found[0]) for name in ("ADDRESS", "DATE") if found[name]}


def _as_known(token: Token, grammar: Grammar) -> list[Token]:
    """A word that the grammar lacks may be one that is drawn out or has other accents, or several written as one."""
    if token.key in grammar.words or not token.key[0].isalpha() or (plain(token.key),) in _names():
        return [token]
    if word := next((one for end in (r"\1", r"\1\1") if (one := _DRAWN_OUT.sub(end, token.key)) in grammar.words), ""):
        return [replace(token, key=word)]
    keys = _at_apostrophe(token.key, grammar) or _parts(token.key, grammar.rule("compound").first) or [token.key]
    cuts = [*accumulate(map(len, keys[:-1]), initial=token.start), token.end]
    keys = [unaccented(key) if key[3:] and key not in grammar.words else key for key in keys]  # `à` is not `a`
    first, *others = (Token(key, *span) for key, span in zip(keys, pairwise(cuts), strict=True))
    return [replace(token, key=first.key, end=first.end), *others]


def _at_apostrophe(key: str, grammar: Grammar) -> list[str]:
    before, apostrophe, after = key.partition("'")
    if not apostrophe or unaccented(key) in grammar.words:
        return []
    if f"'{after}" in grammar.words:
        return [before, f"'{after}"]
    return [f"{before}'", after] if f"{before}'" in grammar.words else []


def _parts(key: str, stems: frozenset[str]) -> list[str]:
    """None, unless it is wholly made of these."""
    if key in stems:
        return [key]
    ways = ([key[:cut], *_parts(key[cut:], stems)] for cut in range(len(key) - 1, 1, -1) if key[:cut] in stems)
    return next((way for way in ways if way[1:]), [])


def _codes(key: str) -> dict[str, tuple[int, Any]]:
    code = key.upper()
    tables: dict[str, Any] = {"TILE": TILES, "TRAIN": TRAINS, "PRIVATE": PRIVATES, "INVESTOR": INVESTORS}
    classes = [name for name, table in tables.items() if code in table]
    if code in HEXES or (re.fullmatch(r"[A-Q]\d\d?", code) and not classes):
        classes.append("HEX")
    if re.fullmatch(r"[A-Q]\d\d?\.\d", code):
        classes.append("CITY")
    if len(code) > 1 and code in "ABCD":
        classes.append("PERMITS")
    return dict.fromkeys(classes, (1, code))


def _named(found: list[Token], at: int, names: Names) -> dict[str, tuple[int, Any]]:
    row = tuple(plain(token.key) for token in found[at : at + 5])
    known = ((length, names.get(row[:length], {})) for length in range(1, len(row) + 1))
    return {name: (length, value) for length, classes in known for name, value in classes.items()}


def _reach(found: list[Token], at: int, text: str, to: re.Pattern[str]) -> int:
    """The first token that lies past a match which starts at this one."""
    matched = to.match(text, found[at].start)
    return bisect_left(found, matched.end(), at, key=lambda token: token.start) if matched else 0


@cache
def _names() -> Names:
    """Those that are the same in every language."""
    names: dict[tuple[str, ...], dict[str, str]] = {}
    spellings = [("COMPANY", code, name) for code, row in COMPANIES.items() for name in (code, row.name.split()[0])]
    spellings += [("PRIVATE", code, row.name) for code, row in PRIVATES.items()]
    for code, site in HEXES.items():
        spellings += [("HEX", code, name) for name in (site.name, *site.name.split(" & ")) if name]
    for kind, code, name in spellings:
        for spelling in (keys_of(name), ("".join(keys_of(name)),)):
            names.setdefault(spelling, {})[kind] = code
    return names


def respelt(token: Token, grammar: Grammar) -> Token:
    """For a guess: an unknown word may also stand for the one that it is a slip away from."""
    if token.key in grammar.words or token.weight > 1 or not token.key.isalpha() or len(token.key) < 3:
        return token
    alike = [word for word in _with_initial(grammar, token.key[0]) if abs(len(word) - len(token.key)) < 2]
    swapped = [word for word in alike if sorted(word) == sorted(token.key)]
    near = swapped or get_close_matches(token.key, alike, 1, 0.8 if len(token.key) > 4 else 0.85)
    classes = {name: (1, value) for word in near[:1] for name, value in _names().get((word,), {}).items()}
    keys = token.keys | {*near[:1], *classes}
    return replace(token, classes=token.classes | classes, keys=keys, is_respelt=bool(near))


@cache
def _with_initial(grammar: Grammar, letter: str) -> list[str]:
    return sorted(word for word in grammar.words | {name[0] for name in _names() if not name[1:]} if word[0] == letter)
