"""The stock market as a forecast walks it. A space is a number here."""

from engine import market
from engine.state import Company

_SPACES = sorted(market.PRICES)


def _moves(*steps: tuple[int, int]) -> list[int]:
    def moved(row: int, column: int) -> tuple[int, int]:
        spaces = ((row + down, column + right) for down, right in steps)
        return next((there for there in spaces if there in market.PRICES), (row, column))

    return [_SPACES.index(moved(*space)) for space in _SPACES]


UP, RIGHT, LEFT = _moves((-1, 0)), _moves((0, 1), (-1, 0)), _moves((0, -1), (1, 0))
PRICE = [market.PRICES[space] for space in _SPACES]
BONUS = [market.bonus_at(*space) for space in _SPACES]
_NUMBERS = {space: number for number, space in enumerate(_SPACES)}


def space_of(company: Company) -> int:
    return _NUMBERS[company.row, company.column]
