"""The names of companies, places, trains and players, however they are spelt. What is no such name gives None."""

import re
from collections.abc import Mapping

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
# By kind: each code, with its other names.
_NAMES = {
    "company": _COMPANIES,
    "investor": _INVESTORS,
    "operator": _COMPANIES | _INVESTORS,
    "private": {code: _short_and_long(row.name) for code, row in PRIVATES.items()},
    "side": {code: [name] for code, name in _COMPASS.items()},
    "hex": {code: _place_names(site.name) for code, site in HEXES.items()},
}
SPELLINGS = {kind: {name: code for code in row for name in (code, *row[code])} for kind, row in _NAMES.items()}
_CODES = {kind: {fold(name): code for name, code in row.items()} for kind, row in SPELLINGS.items()}


def find(kind: str, text: str) -> str | None:
    """`JHA (Jingha)` must be one thing by both names. A hex's code is never folded, since `F1.2` is not `F12`."""
    if glossed := _GLOSSED.fullmatch(tidy(text)):
        first, second = (find(kind, part) for part in glossed.groups())
        return first if first == second else None
    if kind == "hex" and re.search(r"\d", text):
        return code[1].upper() + code[2] if (code := _HEX.fullmatch(tidy(text))) else None
    return _CODES[kind].get(fold(text))


def city(text: str) -> str | None:
    numbered = _CITY.fullmatch(tidy(text))
    hex_id = numbered and find("hex", numbered[1])
    return find("hex", text) or (f"{hex_id}.{numbered[2]}" if numbered and hex_id else None)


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
