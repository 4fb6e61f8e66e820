"""One way that the game may go on: the companies run, pay and buy trains by fitted habits, with a throw of dice.

A `Rollout` plays all companies under the rules of the marker, and so finds when each train comes and goes. A `Replay`
plays one director's companies again at that pace. So two choices meet the same future, and their difference is no luck.
"""

from math import log, sqrt
from operator import attrgetter
from random import Random
from typing import Final, NamedTuple

from engine.shares import HELD_BACK, SHARES
from engine.tables import TRAINS
from pbem.computer import habits
from pbem.computer.firm import Charter, Firm, Outlook
from pbem.computer.fleet import fleet_of
from pbem.computer.pace import CLOSING_ROUNDS, ERAS, GREEN, LIMITS, NEVER, PRICES, REOPENING, TAKEOVER, TYPES
from pbem.computer.prices import BONUS, LEFT, PRICE, RIGHT, UP
from pbem.computer.weights import WEIGHTS

_DICE: Final = 4099
_random = Random(1880).random
_EVEN: Final[list[float]] = [_random() for _ in range(_DICE)]
_ODDS: Final[list[float]] = [log(even / (1 - even)) for even in _EVEN]
_SUPPLY: Final = [TRAINS[train].supply or 99 for train in TYPES]
_SAVING: Final[list[float]] = WEIGHTS["saving"]
_BUYING: Final[list[float]] = WEIGHTS["buying"]
_FOUNDINGS: Final[list[float]] = WEIGHTS["foundings"]
_DEMAND: Final[list[float]] = WEIGHTS["demand"]
_INVESTORS_RUN: Final[list[float]] = WEIGHTS["investors_run"]
_SOON: Final = 1.3  # rounds
_MOMENT: Final = 1e-6
_NEWCOMER: Final = Charter(0, "", None, False, fleet_of(()), 470, PRICE.index(90), (1,) * len(TYPES), 0.0, 6, 470)


class Bank(NamedTuple):
    """Where the sale of trains stands."""

    now: float
    end: float
    phase: int
    on_sale: int
    left: int
    marker: int  # these two are numbers of charters, or -1
    buyer: int  # its turn was interrupted, and it may go on buying
    may_remove: bool
    is_removing: bool
    is_trading: bool  # a stock round is still to be played


class Start(NamedTuple):
    bank: Bank
    charters: tuple[Charter, ...]
    purse: int  # the players' cash
    founded: int  # in this stock round
    unfounded: int


def eagerness(purse: float) -> float:
    """How much is bought in a stock round with this cash on the table, where 1 is usual."""
    return min(1.5, sqrt(max(0.0, purse) / 1000))


class _Course:
    def __init__(self, bank: Bank, firms: list[Firm], luck: int) -> None:
        self.bank, self.firms, self.queue, self.luck = bank, firms, sorted(firms, key=attrgetter("time")), luck
        self.now, self.end, self.phase, self.on_sale = bank.now, bank.end, bank.phase, bank.on_sale
        self.era, self.marker, self.purse = min(bank.on_sale, ERAS - 1), -1, 0.0

    def deliver(self, firm: Firm) -> None:
        firm.fleet = firm.fleet.plus(TYPES[self.on_sale])
        if self.phase < self.on_sale:
            self.start_phase()

    def start_phase(self) -> None:
        self.phase = self.on_sale
        self.settle()

    def settle(self) -> None:
        for firm in self.queue:
            firm.fleet = firm.fleet.in_phase(self.phase)
            if firm.second_capital and firm.unsold <= HELD_BACK and self.phase >= GREEN:
                firm.cash += firm.second_capital
                firm.second_capital = 0

    def next_firm(self) -> Firm:
        firm = self.queue.pop(0)
        self.queue.append(firm)
        self.now = firm.time
        firm.time += 1
        return firm

    def die(self, firm: Firm, step: int) -> float:
        return _ODDS[(self.luck + 101 * firm.number + 7 * int(self.now) + step) % _DICE]

    def run(self, firm: Firm) -> None:
        self._collect(firm)
        firm.build(self.phase, PRICES[self.on_sale])
        firm.income = income = firm.revenue() + SHARES * BONUS[firm.space] if firm.fleet.size else 0.0
        a, b, c = habits.saving(self.on_sale, firm.fleet, firm.cash, income)
        is_frozen = TAKEOVER <= self.phase < REOPENING
        if not income or (
            self.now + 1 < self.end + _MOMENT and _SAVING[a] + _SAVING[b] + _SAVING[c] > self.die(firm, 0)
        ):
            firm.cash += income
            firm.space = firm.space if is_frozen else LEFT[firm.space]
            return
        firm.outlook.dividends[self.era] += firm.outlook.part * income / SHARES
        self.purse += income * (1 - firm.unsold / SHARES)
        firm.space = firm.space if is_frozen else RIGHT[firm.space]

    def _collect(self, firm: Firm) -> None:
        """Its investor's cash and the Rocket's train come just before the takeover."""
        if firm.merger:
            firm.investors_cash += _INVESTORS_RUN[self.phase]
            if self.phase >= TAKEOVER - 1:
                firm.cash, firm.merger = firm.cash + firm.merger * firm.investors_cash, 0.0
        if firm.has_rocket and self.on_sale >= TAKEOVER - 1 and firm.fleet.size < LIMITS[self.phase]:
            for other in self.firms:
                other.has_rocket = False
            self.deliver(firm)

    def buys(self, firm: Firm, has_marker: bool, step: int) -> bool:
        if firm.fleet.size >= LIMITS[self.phase]:
            return False
        if not self._wants(firm, has_marker, step):
            if not has_marker:
                firm.restore(self.phase)
            return False
        firm.cash -= PRICES[self.on_sale]
        self.marker = firm.number if self.end == NEVER else self.marker
        self.deliver(firm)
        return True

    def _wants(self, firm: Firm, has_marker: bool, step: int) -> bool:
        if firm.cash < PRICES[self.on_sale] or firm.fleet.newest < 0:
            return firm.cash >= PRICES[self.on_sale] or (firm.fleet.newest < 0 and self._is_paid_for(firm))
        a, b, c = habits.buying(self.on_sale, firm.fleet, firm.cash, has_marker)
        return step < 6 and _BUYING[a] + _BUYING[b] + _BUYING[c] > self.die(firm, step)

    def _is_paid_for(self, firm: Firm) -> bool:
        """By its sisters and its director, unless it takes a sister's train."""
        price = PRICES[self.on_sale]
        for sister in self.firms:
            if sister.director == firm.director and sister is not firm:
                if firm.takes_over(sister, self.on_sale, self.end - self.now):
                    return False
                firm.draw_on(sister, price)
        firm.outlook.pocket[self.era] += firm.outlook.part * (price - firm.cash)
        if self.now < self.bank.now + _SOON:
            firm.outlook.pocket_soon += firm.outlook.part * (price - firm.cash)
        firm.cash = float(price)
        return True

    def trade(self, eager: float) -> None:
        held_back = HELD_BACK if self.phase < GREEN else 0
        for firm in self.queue:
            luck = _EVEN[(self.luck + 101 * firm.number + 1009 * self.era) % _DICE]
            firm.unsold -= max(0, min(firm.unsold - held_back, int(_DEMAND[self.era] * eager * 2 * luck + 0.5)))
            if firm.unsold <= held_back and not TAKEOVER <= self.phase < REOPENING:
                firm.space = UP[firm.space]
        self.settle()


class Rollout(_Course):
    def __init__(self, start: Start, luck: int, horizon: float) -> None:
        self._unseen = Outlook()
        super().__init__(start.bank, [Firm(charter, self._unseen) for charter in start.charters], luck)
        self.marker, self.purse = start.bank.marker, float(start.purse)
        self._left, self._founded, self._unfounded = start.bank.left, start.founded, start.unfounded
        self.starts, self.gone, self.eagerness = [NEVER] * len(TYPES), [NEVER] * len(TYPES), [0.0] * ERAS
        self._resume()
        while self.queue and self.queue[0].time < min(self.end, start.bank.now + horizon) + _MOMENT:
            firm = self.next_firm()
            self.run(firm)
            self._shop(firm, firm.number == self.marker)
        self.last = min(self.end, start.bank.now + horizon)

    def _resume(self) -> None:
        if self.bank.is_removing:
            self._sell_out()
        elif self.bank.is_trading:
            self._stock_round()
        self.settle()
        for firm in self.firms:
            if firm.number == self.bank.buyer:
                self._shop(firm, self.bank.may_remove)

    def _shop(self, firm: Firm, has_marker: bool) -> None:
        step = 1
        if has_marker and not self.buys(firm, True, step) and self._can_remove():
            self.start_phase()
            self._sell_out()
        while self.buys(firm, False, step + has_marker):
            step += 1

    def _can_remove(self) -> bool:
        return self.on_sale < ERAS - 1 or (self.on_sale == ERAS - 1 and self._left == _SUPPLY[self.on_sale])

    def start_phase(self) -> None:
        self.starts[self.on_sale] = min(self.now, self.starts[self.on_sale])
        super().start_phase()

    def deliver(self, firm: Firm) -> None:
        super().deliver(firm)
        self._left -= 1
        if not self._left:
            self._sell_out()

    def _sell_out(self) -> None:
        self.gone[self.on_sale] = self.now
        self.on_sale += 1
        self._left = _SUPPLY[self.on_sale]
        if self.on_sale < ERAS:
            self.era = self.on_sale
            self._stock_round()
        if self.on_sale == ERAS - 1:
            self.end = self.now + CLOSING_ROUNDS

    def _stock_round(self) -> None:
        """Shares are bought and companies founded as is usual for so much cash."""
        eager = self.eagerness[self.era] = eagerness(self.purse)
        count = int(_FOUNDINGS[self.era] * eager + _EVEN[(self.luck + 53 * self.era) % _DICE]) - self._founded
        for index in range(min(self._unfounded, max(count, 0 if self.queue else 1))):
            firm = Firm(_NEWCOMER, self._unseen)
            firm.number = 20 + 5 * self.era + index
            firm.time = self.now + _EVEN[(self.luck + 11 * firm.number) % _DICE]
            self.queue.append(firm)
            self._unfounded -= 1
        self.queue.sort(key=attrgetter("time"))
        self.purse, self._founded = 0.0, 0
        self.trade(eager)


class Replay(_Course):
    def __init__(self, pace: Rollout, firms: list[Firm]) -> None:
        super().__init__(pace.bank, firms, pace.luck)
        self._pace = pace

    def play(self) -> None:
        if self.bank.is_trading and not self.bank.is_removing:
            self.trade(self._pace.eagerness[self.era])
        self.settle()
        self._advance(self.now + _MOMENT if self.bank.is_removing else 0.0)
        for firm in self.firms:
            if firm.number == self.bank.buyer:
                self._shop(firm)
        while self.queue[0].time < self._pace.last + _MOMENT:
            self._advance(self.queue[0].time - _MOMENT)
            firm = self.next_firm()
            self.run(firm)
            self._shop(firm)
        self._advance(self._pace.last)
        for firm in self.firms:
            firm.outlook.price += firm.outlook.part * PRICE[firm.space]

    def _shop(self, firm: Firm) -> None:
        """If the type sells out in this very turn, one is left at most."""
        step = 1
        if self._pace.gone[self.on_sale] < self.now + _MOMENT:
            self.buys(firm, True, step)
            self._advance(self.now + _MOMENT)
            step += 1
        while self.buys(firm, False, step):
            step += 1

    def _advance(self, time: float) -> None:
        while True:
            if self.phase < self.on_sale and self._pace.starts[self.on_sale] < time:
                self.start_phase()
            if self._pace.gone[self.on_sale] >= time:
                return
            self.on_sale += 1
            if self.on_sale < ERAS:
                self.era = self.on_sale
                self.end = self._pace.end if self.era == ERAS - 1 else self.end
                self.trade(self._pace.eagerness[self.era])
