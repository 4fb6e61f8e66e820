"""Sentences made from a grammar, each with the marks that it was made with."""

from pbem.language import patterns

_CLASSES = {
    "NUMBER": {"1": 1, "2": 2, "3": 3, "70": 70},
    "COMPANY": {"JHA": "JHA", "Hukun": "HKR"},
    "INVESTOR": {"A6": "A6"},
    "PRIVATE": {"P1": "P1"},
    "HEX": {"F10": "F10", "Hefei": "J12"},
    "CITY": {"F8.2": "F8.2"},
    "TILE": {"57": "57", "8852": "8852"},
    "TRAIN": {"4": "4", "3+3": "3+3"},
    "PERMITS": {"ABC": "ABC"},
    "ME": {"Ann": "Ann"},
    "OTHER": {"Bob": "Bob"},
    "PLAYER": {"Bob": "Bob"},
    "DATE": {"2027-01-04": "2027-01-04"},
    "ADDRESS": {"dee@example.org": "dee@example.org"},
}


class DeadEnd(Exception):
    pass


def made(pattern, flags, dice):
    """Words and marks. Raises DeadEnd at a guard that does not hold."""
    match pattern:
        case patterns.Word():
            spelt = sorted(word for word in pattern.first if "'" in word) or sorted(pattern.first)
            return [dice.choice(spelt).replace("↵", "\n")], ()
        case patterns.Class() if pattern.name in _CLASSES:
            typed, value = dice.choice(list(_CLASSES[pattern.name].items()))
            return [typed], ((pattern.slot, value),)
        case patterns.Mark():
            return [], ((pattern.slot, pattern.value),)
        case patterns.Guard() if pattern.matches(patterns.Scan([], flags), 0):
            return [], ()
        case patterns.Row() | patterns.Repeat():
            parts = pattern.parts if isinstance(pattern, patterns.Row) else pattern.parts * dice.choice((1, 1, 1, 2))
            pieces = [made(part, flags, dice) for part in parts]
            return [word for words, _ in pieces for word in words], sum((marks for _, marks in pieces), ())
        case patterns.Choice() if pattern.parts:
            return made(dice.choice(pattern.parts), flags, dice)
        case patterns.Rule():
            words, marks = made(pattern.rule, flags, dice)
            return words, pattern.captured(marks) if pattern.slot else marks
    raise DeadEnd
