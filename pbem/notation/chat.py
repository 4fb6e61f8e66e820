"""Telling orders from talk."""

import re
from functools import cache

from pbem.notation import names
from pbem.notation.characters import fold, tidy
from pbem.notation.shapes import shape_of

_BULLETS = "-·*+> "
_OPENING = re.compile(r'```|~~~|[\[{ ]++["«]?\w++["«]? ?:')
_KEYED = re.compile(r"([^:]{1,30}):(.*)")
# `Game: great!` and `Key: lost it` are talk, unless a line with more to it comes with them.
_LABELS = frozenset({"game", "key", "position", "turn", "company", "record"})
_SMALL_WORDS = frozenset({"a", "an", "the", "of", "in", "on", "at", "from", "one", "share", "shares", "tile", "hex"})
_VALUES = frozenset(
    {"best", "all", "none", "pay", "payout", "withhold", "hold", "owner", "replace", "discard", "train"}
)
POLITE = re.compile(r"(?i)(?:[ ,.!]*+(?:please|thanks|thank you|for now|for me|this turn|this time|again))*+")


def looks_like_orders(text: str) -> bool:
    """Whether a paragraph is meant as orders, even faulty ones: those must be refused, never passed over as talk."""
    lines = (tidy(line[:200]) for line in text.splitlines())
    return any(_OPENING.match(line) or is_order_line(line) for line in lines) or text.lstrip().startswith("```")


def is_order_line(line: str) -> bool:
    plain = re.sub(r"^[0-9]{1,2}[.)] ", "", tidy(line[:200]).lstrip(_BULLETS)).partition(" #")[0].strip("[]{} ")
    if keyed := _KEYED.match(plain):
        key = fold(keyed[1])
        if key in _keys() or _is_near(key, 0.8 if len(key) > 4 else 1):
            return True
        if _is_near(key, 0.6) and _is_of_the_game(keyed[2], len(keyed[2])):
            return True
    if said := names.sentence(plain):
        verb, rest = said
        if verb in names.BARE or not rest:
            return bool(POLITE.fullmatch(rest)) and verb in (*names.BARE, "run", "claim")
        return verb in names.verbs().values() and _is_of_the_game(rest, 1)
    first, _, rest = plain.partition(" ")
    if not rest:
        return fold(first) in ("pas", "passs", "psas", "withold")
    return _is_near(fold(first), 0.8) and _is_of_the_game(rest, len(rest))


@cache
def _keys() -> frozenset[str]:
    return frozenset(names.verbs().keys() | shape_of("order").keys.keys()) - _LABELS


def _is_near(word: str, cutoff: float) -> bool:
    from difflib import get_close_matches

    return any(sorted(word) == sorted(key) for key in _keys()) or bool(get_close_matches(word, _keys(), 1, cutoff))


def _is_of_the_game(text: str, count: int) -> bool:
    """Whether the first `count` words that matter are numbers, codes or names from the game."""
    words = [word for word in re.findall(r"[\w'´]+", text) if fold(word) not in _SMALL_WORDS][:count]
    return names.place.find(text) is not None or (bool(words) and all(map(_is_game_word, words)))


def _is_game_word(word: str) -> bool:
    code = re.search(r"[0-9]|^[A-Z]{3}$", word) or word.lower() in _VALUES or word.lower() in ("company", "price")
    return bool(code or names.operator.find(word) or names.place.find(word))
