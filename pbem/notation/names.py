"""The names of companies, places, trains and players, however they are spelt. What is no such name gives None."""

import re
from collections.abc import Iterable, Mapping

from engine.board import HEXES
from engine.tables import COMPANIES, INVESTORS, PRIVATES, TRAINS
from engine.words import say, together
from pbem.notation.amounts import ambiguity
from pbem.notation.characters import fold, tidy, visible
from pbem.notation.limits import Unclear
from pbem.notation.validation import quote, suggestion

_COUNTRIES = ("Russia", "Japan", "Belgium", "Germany", "Britain", "Portugal", "France")
_OLD_NAMES = {"Beijing": ["Peking"], "Guangzhou": ["Canton"], "Macau": ["Macao"], "French Indochina": ["Indochina"]}
_COMPASS = {"SW": "south-west", "W": "west", "NW": "north-west", "NE": "north-east", "E": "east", "SE": "south-east"}
_GLOSSED = re.compile(r"([^()]++)\(([^()]++)\)")
_HEX = re.compile(r"([A-Za-z])[- ]?0?([0-9]{1,2})")
_CITY = re.compile(r"(?i)(.{2,40}?)(?:[-.,/#:( ]{1,3}(?:city ?)?)([0-9])\)?")
_TRAIN = re.compile(r"(?i)(?:an? |train )?#?([0-9]{1,2})(?: ?(\+) ?([0-9])|[- ]?([er]))?(?:[- ]?(?:train|t))?")


class Names:
    """Things with a code and any number of other names."""

    def __init__(self, names: Mapping[str, Iterable[str]]) -> None:
        self._codes = {fold(name): code for code, others in names.items() for name in (code, *others)}
        self.suggested = [name for code, others in names.items() for name in (code, *others) if name not in HEXES]

    def find(self, text: str) -> str | None:
        """`JHA (Jingha)` must be one thing by both names."""
        glossed = _GLOSSED.fullmatch(tidy(text))
        codes = {self._one(part) for part in (glossed.groups() if glossed else [text])}
        return codes.pop() if len(codes) == 1 else None

    def _one(self, text: str) -> str | None:
        return self._codes.get(fold(text))


class _Places(Names):
    def _one(self, text: str) -> str | None:
        """A hex's code is never folded, since `F1.2` is not `F12`."""
        if code := _HEX.fullmatch(tidy(text)):
            return code[1].upper() + code[2]
        return None if re.search(r"\d", text) else super()._one(text)


def _short_and_long(name: str) -> list[str]:
    short = re.sub(r" (Railway|Company|Companies|City|of China)$", "", name)
    return [name, short, short.split()[0] if " " in short and len(short.split()[0]) > 3 else short]


def _place_names(name: str) -> list[str]:
    spellings = [name, *name.split(" & "), name.replace("&", "and"), name.removesuffix(" City")]
    return spellings + _OLD_NAMES.get(name, []) if name else []


_COMPANIES = {code: _short_and_long(charter.name) for code, charter in COMPANIES.items()}
_INVESTORS = {
    code: [charter.name, f"{charter.name} investor", f"the {charter.name}", country]
    for (code, charter), country in zip(INVESTORS.items(), _COUNTRIES, strict=True)
}
operator = Names(_COMPANIES | _INVESTORS)
place = _Places({code: _place_names(site.name) for code, site in HEXES.items()})
KINDS = {
    "company": Names(_COMPANIES),
    "investor": Names(_INVESTORS),
    "operator": operator,
    "private": Names({code: _short_and_long(row.name) for code, row in PRIVATES.items()}),
    "side": Names({code: [name] for code, name in _COMPASS.items()}),
    "hex": place,
    "city": place,
}


def city(text: str) -> str | None:
    numbered = _CITY.fullmatch(tidy(text))
    hex_id = numbered and place.find(numbered[1])
    return place.find(text) or (f"{hex_id}.{numbered[2]}" if numbered and hex_id else None)


def train(text: str) -> str | None:
    parts = _TRAIN.fullmatch(tidy(text))
    name = "".join(filter(None, parts.groups())).upper() if parts else ""
    return name if name in TRAINS else None


def tile(text: str) -> str:
    """`#057` as `57`. What is no tile is left for the schema to refuse."""
    return re.sub(r"(?i)^(?:tile)? ?#? ?0*(?=[0-9])|\.0$", "", tidy(text))


def permits(text: str) -> str:
    letters = re.sub(r"[ ,+/&]", "", tidy(text).upper())
    return {"A-C": "ABC", "B-D": "BCD"}.get(letters) or ("".join(sorted(letters)) if len(letters) < 5 else text)


def seat(text: str, players: Mapping[str, str]) -> str:
    """The closest kind of match wins: as typed, then in any case, then without accents, spaces or an address."""
    for loosen in (str, visible, lambda name: visible(name).casefold(), lambda name: fold(name.partition("<")[0])):
        matches = {name: players[name] for name in players if loosen(name) == loosen(text) != ""}
        if len(set(matches.values())) > 1:
            raise ambiguity(text, list(matches))
        if matches:
            return matches.popitem()[1]
    longer = [name for name in players if fold(text) in map(fold, name.split())]
    advice = suggestion(longer[0], longer) if longer else suggestion(text, players)
    raise Unclear(together([say("{text} is not a player in this game.", text=quote(text)), advice]))
