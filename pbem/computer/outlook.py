"""A company's future, turn by turn and without the map: its trains, dividends and price until the game ends."""

from bisect import bisect_left
from functools import cache, lru_cache
from typing import NamedTuple

from engine import market
from engine.shares import COMMISSION, SHARES
from engine.tables import PHASES, RESTORED, TRAINS
from pbem.computer.earnings import STOP_WORTH, Earnings, Fleet
from pbem.computer.pace import LAST_STOCK_ROUND, PERMANENT, PHASE_NAMES, TAKEOVER, TYPES, Calendar
from pbem.computer.style import clamp

Space = tuple[int, int]

_PRICE = [TRAINS[train].price for train in TYPES]
_LIMIT = [phase.train_limit for phase in PHASES.values()]
RUSTS_IN = {phase.rusts: index for index, phase in enumerate(PHASES.values()) if phase.rusts}
_BONUS = {space: SHARES * market.bonus_at(*space) for space in market.PRICES}
_UPKEEP = 15  # terrain and tokens, a turn
_SOON = 1.3


def moved(space: Space, *steps: Space) -> Space:
    spaces = ((space[0] + down, space[1] + right) for down, right in steps)
    return next((there for there in spaces if there in market.PRICES), space)


_RIGHT = {space: moved(space, (0, 1), (-1, 0)) for space in market.PRICES}
_LEFT = {space: moved(space, (0, -1), (1, 0)) for space in market.PRICES}


class Money(NamedTuple):
    """Cash grows, by being put into shares, until there is no room for more."""

    growth: float
    until: float
    pocket: float

    def at(self, time: float) -> float:
        """What a yuan that comes at this time is worth at the end."""
        return float((1 + self.growth) ** max(0, self.until - time))


class Firm(NamedTuple):
    earnings: Earnings
    trains: Fleet
    cash: int
    space: Space
    permits: str
    next_turn: float
    may_buy_now: bool
    windfalls: tuple[tuple[float, int], ...]  # when, and how much: the second capital, an investor's cash


class Outlook(NamedTuple):
    """`held`, `left` and `burden` are in the money of the game's end; the others are plain yuan."""

    held: float  # a share that is kept to the end
    left: float  # a share that is sold in the best stock round to come
    burden: float  # what the director pays for trains
    dividends: float  # of a share
    price: float  # at the end
    pocket: float
    pocket_soon: float
    spare: float  # what the treasury never spends


class _Plan(NamedTuple):
    skips: int  # it buys a train when its newest is this many types behind
    saves: bool  # from the takeover on, it withholds until it has a train that never rusts


_USUAL, _THRIFTY = _Plan(2, False), (_Plan(2, True), _Plan(9, True))


class _Turn(NamedTuple):
    time: float
    chance: float  # that the game lasts so long
    phase: int
    on_sale: int
    weight: float
    closed: float  # the part of the way to a well-built railway that has been gone
    lift: float  # what the stops earn, where 1 is today
    upkeep: int
    can_sell: bool


@lru_cache(maxsize=1024)
def _turns(calendar: Calendar, money: Money, first: float, permits: str, grows: bool) -> list[_Turn]:
    now = bisect_left(calendar.starts, 0) - 1
    turns, time, closed, lift = [], first, 0.0, 1.0
    while chance := float(time <= calendar.end) if calendar.is_sure else clamp(calendar.end - time + 0.5, 0, 1):
        phase, on_sale = bisect_left(calendar.starts, time) - 1, bisect_left(calendar.gone, time)
        builds = PHASE_NAMES[phase][0] in permits
        if grows and time:
            closed += (1 - closed) * ((0.22 if phase < 2 else 0.35) if builds else 0.03)
            lift += (STOP_WORTH[phase] / STOP_WORTH[now] - lift) * (0.6 if builds else 0.25)
        can_sell = time < calendar.gone[LAST_STOCK_ROUND] - 0.5
        weight, upkeep = money.at(time + 0.5), _UPKEEP * builds
        turns.append(_Turn(time, chance, phase, on_sale, weight, closed, lift, upkeep, can_sell))
        time += 1
    return turns


@cache
def _surviving(trains: Fleet, phase: int) -> tuple[Fleet, int]:
    """And the newest type among them, below zero if there is none."""
    left = tuple(train for train in trains if RUSTS_IN.get(train, 99) > phase)[-_LIMIT[phase] :]
    return left, max((TYPES.index(train) for train in left if train != RESTORED), default=-99)


@cache
def _with(trains: Fleet, bought: int, count: int) -> Fleet:
    return _surviving(tuple(sorted(trains + (TYPES[bought],) * count, key=list(TRAINS).index)), bought)[0]


def _follow(firm: Firm, turns: list[_Turn], plan: _Plan) -> Outlook:
    trains, cash, space, windfalls = firm.trains, float(firm.cash), firm.space, firm.windfalls
    price, revenues, prices = float(market.PRICES[space]), firm.earnings.now_and_built_up, market.PRICES
    paid = dividends = left = burden = pocket = soon = 0.0
    for time, chance, phase, on_sale, weight, closed, lift, upkeep, can_sell in turns:
        trains, newest = _surviving(trains, phase)
        cost = _PRICE[on_sale]
        while windfalls and windfalls[0][0] <= time:
            cash, windfalls = cash + windfalls[0][1], windfalls[1:]
        if time:
            cash -= upkeep if cash > upkeep else 0
            today, more = revenues(trains, time <= 2 or trains == firm.trains)
            income = (today + closed * more) * lift + _BONUS[space] if trains else 0
            saves = plan.saves and phase >= TAKEOVER and newest < PERMANENT and cash < max(cost, _PRICE[PERMANENT])
            if saves:
                cash += income
            else:
                dividends += chance * income
                paid += chance * weight * income / SHARES
            if not TAKEOVER <= phase < PERMANENT:
                before, space = space, (_RIGHT if income and not saves else _LEFT)[space]
                price += chance * (prices[space] - prices[before])
        if newest < 0 and cash < cost:
            short, cash = chance * (cost - cash), cost
            pocket, burden, soon = pocket + short, burden + short * weight, soon + short * (time < _SOON)
        if cash >= cost and (on_sale >= PERMANENT or on_sale - newest >= plan.skips) and len(trains) < _LIMIT[phase]:
            count = 2 if not (on_sale or trains) and cash >= 2 * cost else 1  # the first trains are bought in pairs
            trains, cash = _with(trains, on_sale, count), cash - cost * count
        if can_sell:
            left = max(left, paid + weight * (price - COMMISSION))
    return Outlook(paid + price, left, burden, dividends / SHARES, price, pocket, soon, cash)


@lru_cache(maxsize=2048)
def _courses(firm: Firm, calendar: Calendar, money: Money, foresight: bool) -> list[list[Outlook]]:
    """For each pace of the game, what each plan brings. Thrift is tried only if the director would have to pay."""
    first, found = 0 if firm.may_buy_now else firm.next_turn, []
    for pace in calendar.paces() if foresight else [calendar]:
        turns = _turns(pace, money, first, firm.permits, foresight)
        found.append([_follow(firm, turns, _USUAL)])
        if found[-1][0].pocket and foresight:
            found[-1] += [_follow(firm, turns, plan) for plan in _THRIFTY]
    return found


@lru_cache(maxsize=2048)
def outlook(firm: Firm, calendar: Calendar, money: Money, directors_shares: int, foresight: bool) -> Outlook:
    """The mean over the paces, each with the plan that suits the director best."""
    chosen = [
        max(courses, key=lambda course: directors_shares * course.held - money.pocket * course.burden)
        for courses in _courses(firm, calendar, money, foresight)
    ]
    return Outlook(*[(quick + slow) / 2 for quick, slow in zip(chosen[0], chosen[-1], strict=True)])
