"""How often "pass for the rest of this round" stops against the computer.

One seat plays as the computer would, but says those words whenever it would pass in a stock round.
"""

from collections import Counter
from collections.abc import Iterator

from bench.records import Result
from engine import new_game, play
from pbem import computer
from pbem.standing.book import Book

NAMES = ("Ann", "Bob", "Cai", "Dee")


def uses_and_stops(person: str) -> tuple[int, Counter[int]]:
    """The stops are by stock round."""
    state, book, uses, stops = new_game(NAMES), Book(), 0, Counter[int]()
    while state.waiting:
        played, notices = book.next_turn(state)
        document = played[0] if played else computer.advise(state)
        outcome = play(state, document)
        stops[state.stock_rounds] += len(notices + book.observe(state, document, outcome))
        if not played and state.waiting[:2] == (person, "stock") and document["orders"] == ["pass"]:
            book.give(outcome.state, person, {"stock": ["pass"]}, state)
            uses += bool(outcome.state.stock_round)
        state = outcome.state
    return uses, stops


def results() -> Iterator[Result]:
    games = [uses_and_stops(person) for person in NAMES]
    uses, stops = sum(uses for uses, _ in games), [count for _, stops in games for count in stops.values()]
    measured = f"{sum(stops)} of {uses} uses; at most {max(stops)} in a round"
    yield Result("A standing pass stops, against three computers", measured, "", True)
