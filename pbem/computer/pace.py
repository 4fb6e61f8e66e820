"""When the trains will sell out and the game will end. Times are in operating rounds from now."""

from typing import NamedTuple

from engine import State
from engine.tables import PHASES, RESTORED, SLOTS, TRAINS

PHASE_NAMES = tuple(PHASES)
TYPES = tuple(phase.train for phase in PHASES.values())  # a phase and its train have the same index
GREEN, TAKEOVER, PERMANENT, LAST_STOCK_ROUND = (TYPES.index(train) for train in ("3", "4", "6", "8"))
NEVER = 99.0
_LASTS = (2.3, 1.3, 0.8, 1.3, 1.0, 1.2, 0.9, 1.3, 0.8, 1.0, NEVER)  # how long each type is usually on sale
_PLACES = 4 * len(SLOTS)
_CLOSING_ROUNDS = 3
_WILL_BUY = 0.55  # the chance that a company buys a train that it has the cash and the room for


class Calendar(NamedTuple):
    starts: tuple[float, ...]  # of each phase; below zero if it has begun
    gone: tuple[float, ...]  # when each type is sold out
    end: float
    is_sure: bool = False  # of the end

    @property
    def next_stock_round(self) -> float:
        return min([time for time in self.gone[: LAST_STOCK_ROUND + 1] if time >= 0], default=self.end)

    def paces(self) -> list["Calendar"]:
        """A quick game and a slow one, since only the type on sale can be foreseen well."""
        known = self.next_stock_round
        if self.is_sure or known >= self.gone[LAST_STOCK_ROUND]:
            return [self]
        return [self._stretched(known, factor) for factor in (0.65, 1.3)]

    def _stretched(self, known: float, factor: float) -> "Calendar":
        starts, gone = (
            tuple(time if time <= known else known + (time - known) * factor for time in times)
            for times in (self.starts, self.gone)
        )
        return Calendar(starts, gone, gone[LAST_STOCK_ROUND] + _CLOSING_ROUNDS)


def _place(state: State, name: str) -> int:
    company = state.companies.get(name)
    return (100 - company.par) // 10 * len(SLOTS) + company.slot - 1 if company else -1


def _now(state: State) -> int:
    return _place(state, state.operating.operator) if state.operating else -1


def next_turn(state: State, name: str) -> float:
    """When a company's next turn comes; for the one on turn, the turn after this."""
    return ((_place(state, name) - _now(state) - 1) % _PLACES + 1) / _PLACES


def buyers(state: State) -> list[tuple[float, int]]:
    """For each company with room for a train: when its turn comes, and its cash, or no end of it if it must buy."""
    return sorted(
        (next_turn(state, name), company.cash if set(company.trains) - {RESTORED} else 9999)
        for name, company in state.companies.items()
        if len(company.trains) < state.rules.train_limit
    )


def foresee(state: State, demand: list[tuple[float, int]], catch_up: float) -> Calendar:
    on_sale, phase = TYPES.index(state.on_sale), PHASE_NAMES.index(state.phase)
    first, last = _selling(state, demand)
    starts, gone = [-1.0] * on_sale + [first if phase < on_sale else -1], [-1.0] * on_sale + [last]
    # A delay now is partly made up later, since the treasuries fill meanwhile.
    delay = last - 0.6 * _LASTS[on_sale] if state.last_round is None else 0
    for later, usual in enumerate(_LASTS[on_sale + 1 :], 1):
        lasts = max(0.2, usual - 0.5**later * catch_up * delay)
        starts.append(gone[-1] + min(1, lasts * 0.4))
        gone.append(gone[-1] + lasts)
    return _ended(state, Calendar(tuple(starts), tuple(gone), gone[LAST_STOCK_ROUND] + _CLOSING_ROUNDS))


def standing_still(state: State) -> Calendar:
    """For a player without foresight: no more trains will sell out or rust."""
    on_sale, phase = TYPES.index(state.on_sale), PHASE_NAMES.index(state.phase)
    starts = tuple(-1 if index <= phase else NEVER for index in range(len(TYPES)))
    return _ended(state, Calendar(starts, tuple(-1 if index < on_sale else NEVER for index in range(len(TYPES))), 4))


def _ended(state: State, calendar: Calendar) -> Calendar:
    if state.last_round is None or not state.marker:
        return calendar
    end = state.last_round - state.operating_rounds + (_place(state, state.marker) - _now(state)) / _PLACES
    return calendar._replace(end=end, is_sure=True)


def _selling(state: State, demand: list[tuple[float, int]]) -> tuple[float, float]:
    """When the first and the last of the type on sale will leave the bank."""
    train = TRAINS[state.on_sale]
    if not state.marker or not train.supply:
        return 0.5, _LASTS[TYPES.index(train.name)]
    removal, left = next_turn(state, state.marker), float(state.bank_trains[train.name])
    if state.last_round is not None:
        return removal, removal if left == train.supply else NEVER
    able = [(time, 1 if cash > 9000 else _WILL_BUY) for time, cash in demand if cash >= train.price]
    nobody, first, otherwise = 1.0, 0.0, removal + 0.5
    for time, chance in able:
        if time <= removal:
            first, nobody = first + nobody * chance * time, nobody * (1 - chance)
        if left > 0.3:
            left -= chance
            otherwise = time + (left > 0.3)
    return round(first + nobody * removal, 2), round(nobody * removal + (1 - nobody) * otherwise, 2)
