"""Mail addresses and phone numbers in talk, told from the figures of the game."""

import re

from engine.board import TILES

_ADDRESS = (
    r"(?<![\w.+%'-])[\w.+%'-]++(?:[@＠]| ?[(\[](?:at|@)[)\]] ?| @ )(?:[\w-]++(?:[.．]| ?[(\[]dot[)\]] ?))+[^\W\d_]{2,}"
)
_DAY, _MONTH = r"(?:[0-2]?\d|3[01])", r"(?:0?\d|1[0-2])"
_DAY_AND_MONTH = rf"(?:{_DAY}[./]{_MONTH}|{_MONTH}/{_DAY})"
_DATE = (
    rf"(?:20\d\d[-./]{_MONTH}[-./]{_DAY}|{_DAY}[-./]{_DAY}[-./](?:20)?\d\d"
    rf"|{_DAY_AND_MONTH}\.? ?[-–] ?{_DAY_AND_MONTH}(?:[./]20\d\d)?)(?![-./]?\d)"
)
_GAP = r"(?:[\s()（）./‐-–－-]{1,2}| [-–/] )"
# A figure that touches a letter or a sign is a hex, a train, a sum or a time of day.
_FIGURES = (
    rf"(?<!\d){_DATE}|(?<![\d¥])(?<!\b[A-Qa-q])(?P<number>[+＋(（]{{0,2}}\d++(?:{_GAP}(?!{_DATE})\d++(?![%¥+]|:\d))*+)"
)
_SHORTEST = 7  # digits


def hidden(text: str) -> str:
    """The patterns are compiled only here, since most turns have no talk."""
    return re.sub(_FIGURES, _unless_of_the_game, re.sub(_ADDRESS, "[address]", text))


def _unless_of_the_game(found: re.Match[str]) -> str:
    typed = found["number"] or ""
    groups = re.findall(r"\d+", typed)
    is_phone = len("".join(groups)) >= _SHORTEST and (typed[0] in "+＋" or not all(map(_is_of_the_game, groups)))
    if not is_phone:
        return found[0]
    return "([phone]" if typed.count("(") > typed.count(")") else "[phone]"


def _is_of_the_game(digits: str) -> bool:
    """A tile, a count, a price, a round sum or a year. Few phone numbers are made of these alone."""
    if len(digits) > 4 or (len(digits) > 1 and int(digits[0]) == 0):
        return False
    number = int(digits)
    return digits in TILES or number <= 10 or number % (5 if number < 1000 else 10) == 0 or 2000 < number < 2100
