"""Share prices and how they move."""

from engine.data import TABLES
from engine.events import PriceMoved
from engine.game import Game
from engine.state import Company

PRICES: dict[tuple[int, int], int] = {
    (row, column): price
    for row, prices in enumerate(TABLES["market"])
    for column, price in enumerate(prices)
    if price is not None
}
FOUNDING_SPACES: dict[int, tuple[int, int]] = {
    int(par): (row, column) for par, (row, column) in TABLES["founding_spaces"].items()
}
# The steps to try, in order. With no space for any of them the marker stays.
_MOVES = {"up": [(-1, 0)], "down": [(1, 0)], "right": [(0, 1), (-1, 0)], "left": [(0, -1), (1, 0)]}


def price(company: Company) -> int:
    return PRICES[company.row, company.column]


def bonus_at(row: int, column: int) -> int:
    """Per share."""
    return int(TABLES["price_bonus"].get(str(PRICES[row, column]), TABLES["column_bonus"][column]))


def moved(row: int, column: int, direction: str) -> tuple[int, int]:
    spaces = ((row + down, column + right) for down, right in _MOVES[direction])
    return next((space for space in spaces if space in PRICES), (row, column))


def move(game: Game, name: str, direction: str, times: int = 1) -> None:
    if game.state.takeover:
        return
    company = game.state.companies[name]
    before = price(company)
    for _ in range(times):
        company.row, company.column = moved(company.row, company.column, direction)
    if price(company) != before:
        game.tell(PriceMoved(name, before, price(company)))
