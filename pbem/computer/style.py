"""The weights that the computer plays by at each level."""

from typing import NamedTuple
from zlib import crc32

from engine import State


class Style(NamedTuple):
    """`bench/tuning.py` tries other values by self-play."""

    growth: float = 0.15  # what cash gains in a round, as the auction reckons it
    thrift: float = 1.1  # what is bid for each yuan of a lot's income
    bcr: float = 170  # what P6 is worth
    rocket: float = 60  # and P7
    hope: float = 0.78  # what one more certificate brings, where 1 is the mean of those that were bought
    control: float = 70  # what directing a company is worth
    caution: float = 35  # what a new company must promise beyond its cost
    swap: float = 40  # what an exchange of shares must gain, since the estimates are rough
    deal: float = 30  # the same, for a train that changes companies
    pocket: float = 1.15  # how much a yuan weighs that a director must pay for a train
    overdraft: float = 1.2  # and one that a player does not have
    wariness: float = 0.3  # the chance that a director leaves a company in need to the next largest holder
    suspicion: float = 60  # what it costs to be that holder, if the director has a sister to strip it for
    rivalry: float = 0.9  # how much the others' gain counts as a loss
    envy: float = 0.6  # the same, when trading shares
    prospect: float = 0.27  # the part of what lies beyond a new exit that counts as revenue
    treasury: float = 1.0  # what a yuan spent on track or tokens must bring back
    patience: float = 250  # what an investor gains by each round that it stays apart from its company
    hoard: float = 6  # what an unplaced token is worth for each round to come; twice that for the last
    blocking: float = 0.5  # how much it counts that a token cuts others' routes
    denial: float = 0.8  # the chance that a rival gets a good share which is left on sale
    rollouts: int = 32
    glance: int = 8  # rollouts, to sift the choices
    search: int = 96  # rollouts, for choices that change the pace of the trains, where luck counts most
    horizon: float = 30  # how many rounds it looks ahead
    foresight: bool = True  # without it, track and tokens serve only today's run
    careful: bool = False  # the player's own cash is spent only where the rules force it
    seed: int = 0

    def taste(self, state: State, player: str, thing: str) -> float:
        """From -1 to 1, by the seed and the names at the table, so that not every game opens alike."""
        return crc32(repr((self.seed, sorted(state.seats), player, thing)).encode()) % 201 / 100 - 1


# It pays the usual prices in the auction, seldom trades, and minds only its own worth.
_SELFISH = Style(rivalry=0, envy=0, denial=0, blocking=0, control=0, wariness=0.1, suspicion=0)
_CLUB = _SELFISH._replace(rollouts=6, search=6, bcr=205, rocket=105, swap=70, deal=120, patience=220)
# A beginner overbids, builds for today, does not see the rust coming, and parts with no share or train.
_EASY = _CLUB._replace(horizon=3, foresight=False, thrift=1.6, bcr=260, rocket=160, wariness=0, swap=999, deal=999)
LEVELS = {"easy": _EASY, "club": _CLUB, "strong": Style()}
ONLOOKER = Style(rollouts=12, control=0)  # for the chances and the figures, which decide nothing


def clamp(value: float, low: float, high: float) -> float:
    return max(low, min(high, value))
