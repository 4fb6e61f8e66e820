"""The weights that the computer plays by, and a choice that it has weighed."""

from typing import NamedTuple
from zlib import crc32

from engine import Order, State


class Style(NamedTuple):
    """`bench/tuning.py` tries other values by self-play."""

    growth: float = 0.15  # what cash gains in a round, while there is room for more shares
    rent: float = 25  # what the room for one certificate earns in a round, once the limit binds
    control: float = 18  # what directing a company is worth
    caution: float = 38  # what a new company must promise beyond its cost
    thrift: float = 1.1  # what is bid for each yuan of a lot's income
    bcr: float = 205  # what P6 is worth
    rocket: float = 110  # and P7
    swap: float = 30  # what an exchange of shares must gain, since the estimates are rough
    deal: float = 70  # the same, for a train that changes companies
    pocket: float = 1.1  # how much a yuan weighs that a director must pay for a train
    rivalry: float = 0.9  # how much the others' gain counts as a loss, when buying trains
    envy: float = 0.3  # the same, when trading shares
    catch_up: float = 0.5  # the part of a delay in selling trains that is made up later
    prospect: float = 0.27  # the part of what lies beyond a new exit that counts as revenue
    treasury: float = 1.0  # what a yuan spent on track or tokens must bring back
    patience: float = 190  # what an investor gains by each round that it stays apart from its company
    hoard: float = 5  # what an unplaced token is worth for each round to come; twice that for the last
    foresight: bool = True  # without it, only today's revenue counts
    careful: bool = False  # the player's own cash is spent only where the rules force it


class Option(NamedTuple):
    orders: tuple[Order, ...]  # none, to leave the step out
    score: float
    reasons: tuple[str, ...] = ()


def ranked(options: list[Option]) -> list[Option]:
    """Best first; equals keep their order."""
    return sorted(options, key=lambda option: -round(option.score, 6))


def taste(state: State, player: str, thing: str) -> float:
    """From -1 to 1, by the names at the table, so that not every game opens alike."""
    return crc32(repr((sorted(state.seats), player, thing)).encode()) % 201 / 100 - 1


def yuan(amount: float) -> str:
    """An estimate, no more exact than it deserves."""
    step = 10 if abs(amount) >= 100 else 5 if abs(amount) >= 20 else 1
    return f"¥{step * round(amount / step)}"


def rounds(time: float) -> str:
    return "about a round" if time < 1.5 else f"about {round(time)} rounds"


def a_train(train: str) -> str:
    return f"{'an' if train[0] == '8' else 'a'} {train}-train"


def clamp(value: float, low: float, high: float) -> float:
    return max(low, min(high, value))
