"""The stock market as a forecast walks it. A space is a number here."""

from engine import market
from engine.state import Company

_NUMBERS = {space: number for number, space in enumerate(sorted(market.PRICES))}
UP, RIGHT, LEFT = ([_NUMBERS[market.moved(*space, way)] for space in _NUMBERS] for way in ("up", "right", "left"))
PRICE = [market.PRICES[space] for space in _NUMBERS]
BONUS = [market.bonus_at(*space) for space in _NUMBERS]


def space_of(company: Company) -> int:
    return _NUMBERS[company.row, company.column]
