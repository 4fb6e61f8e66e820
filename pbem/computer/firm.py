"""A company in a rollout: without the map, and with a fitted guess at how its revenue grows."""

from typing import Final, NamedTuple

from engine.tables import RESTORED, TRAINS
from pbem.computer.earnings import Earnings
from pbem.computer.fleet import FOR_GOOD, Fleet, fleet_of
from pbem.computer.pace import CLOSING_ROUNDS, ERAS, GREEN, PRICES, REOPENING, TYPES
from pbem.computer.weights import WEIGHTS

NEAR: Final = 3  # for so many turns, routes are searched
_KEEP: Final[list[list[float]]] = WEIGHTS["keep"]  # these two by whether it may build, and by phase
_ADD: Final[list[list[float]]] = WEIGHTS["add"]
_UPKEEP: Final[list[float]] = WEIGHTS["upkeep"]
_STOPS: Final = [fleet_of((train,)).stops for train in TYPES]
_RESTORED_PRICE: Final = TRAINS[RESTORED].price
_POOLED: Final = 0.5  # the part of a sister's spare cash that can be fetched by trading trains


class Charter(NamedTuple):
    """A company as a rollout finds it."""

    number: int  # it picks the company's dice, so that the same luck meets every choice
    director: str
    earnings: Earnings | None  # none for a company that nobody has founded yet
    is_searched: bool  # whether the routes of trains that it may buy are searched, or guessed
    fleet: Fleet
    cash: int
    space: int
    builds: tuple[int, ...]  # by phase
    time: float  # of its next turn
    unsold: int
    second_capital: int  # still to come
    investors_cash: int = 0
    merger: float = 0.0  # its chance
    has_rocket: bool = False


class Outlook:
    """One company's future, to which each of some rollouts adds its part. The lists go by era."""

    def __init__(self, rollouts: int = 1) -> None:
        self.part = 1 / rollouts
        self.dividends = [0.0] * ERAS  # of a share
        self.pocket = [0.0] * ERAS  # what its director pays for trains
        self.pocket_soon = 0.0
        self.price = 0.0  # at the end


class Firm:
    def __init__(self, charter: Charter, outlook: Outlook) -> None:
        self.outlook, self.number, self.director = outlook, charter.number, charter.director
        self.builds = charter.builds
        self.fleet, self.space, self.time = charter.fleet, charter.space, charter.time
        self.cash, self.unsold, self.second_capital = float(charter.cash), charter.unsold, charter.second_capital
        self.investors_cash, self.merger = float(charter.investors_cash), charter.merger
        self.has_rocket, self.income = charter.has_rocket, 0.0
        self._earnings = earnings = charter.earnings
        self._is_searched, self._first_fleet, self._turns = charter.is_searched, charter.fleet, 0
        self._kept = 1.0  # its revenue is this part of today's, and `_added` for each stop
        self._added = earnings.lack if earnings else 15.0
        self._site = earnings.site if earnings else 1.0
        self._per_stop = earnings.per_stop if earnings else 0.0

    def build(self, phase: int, price: int) -> None:
        """It never spends on track what it needs for the train on sale."""
        builds = self.builds[phase]
        keep = _KEEP[builds][phase]
        self._kept *= keep
        self._added = self._added * keep + _ADD[builds][phase] * self._site
        self._turns += 1
        self.cash -= min(self.cash - price if self.cash >= price else self.cash, _UPKEEP[phase] * builds)

    def revenue(self) -> float:
        fleet = self.fleet
        if self._turns <= NEAR and self._earnings and (self._is_searched or fleet is self._first_fleet):
            return self._kept * self._earnings.today(fleet) + self._added * fleet.stops
        return (self._kept * self._per_stop + self._added) * fleet.stops

    def restore(self, phase: int) -> None:
        """Once it has a train that lasts, spare cash buys a 2R."""
        fleet = self.fleet
        if phase >= REOPENING and fleet.gone_in == FOR_GOOD and not fleet.has_restored and self.cash >= _RESTORED_PRICE:
            self.cash -= _RESTORED_PRICE
            self.fleet = fleet.plus(RESTORED)

    def takes_over(self, sister: "Firm", on_sale: int, to_go: float) -> bool:
        """For want of a train and of cash: a sister's spare train, or near the end even its only one."""
        lack, trains = PRICES[on_sale] - self.cash, sister.fleet.trains
        is_spare = sister.fleet.size - sister.fleet.has_restored > 1
        loss = 0.6 * min(to_go, 2.0 * CLOSING_ROUNDS) * (sister.income + self._per_stop * _STOPS[on_sale])
        if on_sale < GREEN or sister.fleet.newest < 0 or lack <= (200 if is_spare else loss):
            return False
        self.fleet, sister.fleet = self.fleet.plus(trains[0]), fleet_of(trains[1:])
        if sister.fleet.gone_in < FOR_GOOD:
            sister.cash, self.cash = sister.cash + self.cash, 0.0
        return True

    def draw_on(self, sister: "Firm", price: int) -> None:
        if sister.fleet.gone_in == FOR_GOOD:
            fetched = min(price - self.cash, _POOLED * sister.cash)
            sister.cash -= fetched / _POOLED
            self.cash += fetched
