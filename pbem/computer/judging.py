"""What a position is worth to one player, against the others, in the money of the game's end."""

from functools import lru_cache
from math import log

from engine import State, founding, market, privates, shares
from engine.state import Company
from pbem.computer import pace
from pbem.computer.earnings import Earnings
from pbem.computer.outlook import Firm, Money, Outlook, moved, outlook
from pbem.computer.prospects import gap
from pbem.computer.style import Style, clamp

_USUAL_SHARE = 115  # its price
_INVESTORS_RUN = 75
_POOLED = 0.6  # the part of one company's spare cash that can reach a sister later, by trading trains


class _Map:
    """A position as a key, by all that decides revenue."""

    def __init__(self, state: State) -> None:
        self.state = state
        tokens = sorted((name, c.tokens, c.director) for name, c in state.companies.items() if c.tokens)
        powers = state.owner_of("P2"), state.owner_of("P3")
        self._key = (frozenset(state.tiles.items()), *tokens, frozenset(state.investors), state.phase, powers)
        self._hash = hash(self._key)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Map) and self._key == other._key


@lru_cache(maxsize=64)
def _earnings(board: _Map, name: str | None) -> Earnings:
    return Earnings(board.state.copy(), name)


def merger_chance(tiles: float) -> float:
    return clamp(1.15 - 0.11 * tiles, 0.05, 1)


def coming_dividends(state: State, player: str) -> int:
    """What can be counted on before a train is due: half of a round's."""
    held = state.players[player].shares
    return sum(count * (state.companies[name].last_income or 0) for name, count in held.items()) // (2 * shares.SHARES)


class Judge:
    """Weighs the positions that one decision can lead to. The map, and what money is worth, stay as they are now."""

    def __init__(self, state: State, player: str, style: Style) -> None:
        self.state, self.player, self.style = state, player, style
        self._map, self._demand = _Map(state), pace.buyers(state)
        self._is_trading = not (state.waiting and state.waiting.kind in ("operate", "discard", "rocket"))
        self._calendars: dict[object, pace.Calendar] = {}
        self._earnings: dict[str, Earnings] = {}
        self._known: dict[object, tuple[dict[str, float], Outlook]] = {}
        self._gaps: dict[tuple[str, str], float] = {}
        self.calendar = self.calendar_of(state)
        self.money = Money(style.growth, self._room_until() if style.foresight else 0, style.pocket)
        self.rent = style.rent * (self.calendar.end - self.money.until) * min(1, self.money.until)
        self.cash_weight = self.money.at(self.calendar.next_stock_round)
        self._regard = self._regard_for_each(style.envy if self._is_trading else style.rivalry)

    def _room_until(self) -> float:
        """When the player will have had the cash to reach the certificate limit."""
        state, player = self.state, self.state.players[self.player]
        free = shares.certificate_limit(state) - shares.certificates(state, self.player)
        lacking = max(0, free * _USUAL_SHARE - player.cash + player.debt)
        income = max(50, 0.16 * (shares.worth(state, self.player) - player.cash))
        time = log(1 + 0.3 * lacking / income) / log(1.3)
        return round(2 * clamp(time, 0, max(0, self.calendar.gone[pace.LAST_STOCK_ROUND]))) / 2

    def _regard_for_each(self, rivalry: float) -> dict[str, float]:
        """The richer a rival is, the more their gain counts as a loss."""
        others = [name for name in self.state.seats if name != self.player]
        threats = {name: max(100, shares.worth(self.state, name)) ** 3 for name in others}
        return {self.player: 1} | {name: -rivalry * threat / sum(threats.values()) for name, threat in threats.items()}

    def calendar_of(self, state: State) -> pace.Calendar:
        key = state.phase, state.on_sale, state.bank_trains.get(state.on_sale), state.marker
        if key not in self._calendars:
            style = self.style
            self._calendars[key] = (
                pace.foresee(state, self._demand, style.catch_up) if style.foresight else pace.standing_still(state)
            )
        return self._calendars[key]

    def earnings(self, name: str) -> Earnings:
        """While trains are chosen, the routes of companies that the player has no part in are not searched."""
        if name not in self._earnings:
            matters = self._is_trading or shares.held(self.state, self.player, name) > 1
            self._earnings[name] = _earnings(self._map, name if matters else None)
        return self._earnings[name]

    def outlook(self, state: State, name: str) -> Outlook:
        company, calendar, turn = state.companies[name], self.calendar_of(state), state.operating
        space = company.row, company.column
        if self._is_trading and state.stock_round and not state.takeover and not shares.on_sale(state, name):
            space = moved(space, (-1, 0))
        firm = Firm(
            self.earnings(name),
            company.trains,
            company.cash + 5 * company.par * (not company.floated),
            space,
            company.permits,
            pace.next_turn(state, name),
            bool(turn and turn.operator == name and turn.interrupted_by),
            self._windfalls(state, name, calendar),
        )
        return outlook(firm, calendar, self.money, shares.held(state, company.director, name), self.style.foresight)

    def _windfalls(self, state: State, name: str, calendar: pace.Calendar) -> tuple[tuple[float, int], ...]:
        company, found = state.companies[name], []
        if not company.second_capital:
            unsold = shares.in_bank(state, name) - shares.HELD_BACK
            time = max(calendar.starts[pace.GREEN], calendar.next_stock_round + 0.5 * unsold if unsold > 0 else 0)
            if unsold <= 0 or (self.style.foresight and time <= calendar.gone[pace.LAST_STOCK_ROUND]):
                found.append((time, 5 * company.par))
        for key, investor in state.investors.items():
            if investor.share == name:
                time = clamp(calendar.starts[pace.TAKEOVER], 0, calendar.end)
                cash = (investor.cash + _INVESTORS_RUN * time) * self._merges(state, key, name)
                found.append((max(1, time), round(cash)))
        return tuple(sorted(found))

    def _merges(self, state: State, investor: str, name: str) -> float:
        if not self.style.foresight:
            return 0
        if state.in_charge(investor) != self.player or not self._is_trading:
            return 0.7
        if (investor, name) not in self._gaps:
            self._gaps[investor, name] = gap(state, investor, name).tiles
        return merger_chance(self._gaps[investor, name])

    def will_float(self, state: State, name: str) -> bool:
        """Another director is trusted to buy what is missing, if they have the cash."""
        company = state.companies[name]
        if company.floated or founding.would_float(state, name):
            return True
        missing = state.rules.float_percent // 10 - shares.held(state, company.director, name)
        can_pay = state.players[company.director].cash >= missing * market.price(company)
        return company.director != self.player and can_pay and bool(state.stock_round)

    def stakes(self, state: State, name: str) -> dict[str, float]:
        """What each player's part in a company is worth."""
        company = state.companies[name]
        held = {player: state.players[player].shares.get(name, 0) for player in state.seats}
        if not self.will_float(state, name):
            each = 0.8 * self.cash_weight * shares.sale_price(company)
            return {player: count * each for player, count in held.items()}
        ahead = self.outlook(state, name)
        kept = ahead.held - self.rent
        stakes = {player: count * max(kept, ahead.left) for player, count in held.items()}
        stakes[company.director] += self._directing(company, held, ahead)
        heir = max(state.seats_after(company.director)[:-1], key=held.__getitem__)
        if held[heir] >= company.certificate:
            stakes[heir] -= 0.15 * ahead.burden  # the director can leave it to them
        for key, investor in state.investors.items():
            if investor.share == name:
                stakes[investor.owner] += 0.8 * self._merges(state, key, name) * kept
        return stakes

    def _directing(self, company: Company, held: dict[str, int], ahead: Outlook) -> float:
        """A certificate takes the room of one share, cannot be sold, and answers for the trains."""
        is_safe = sorted(held.values())[-2] < held[company.director]
        control = self.style.control * self.cash_weight * (1 if is_safe else 0.5)
        bound = company.certificate * max(0, ahead.left - ahead.held + self.rent)
        return control + (company.certificate - 1) * self.rent - bound - self.style.pocket * ahead.burden

    def part(self, state: State, name: str) -> float:
        """One company's part of the player's lead."""
        return sum(self._regard[player] * stake for player, stake in self.stakes(state, name).items())

    def sides(self, state: State) -> tuple[float, float]:
        """The player's own prospects, and what the others' take away from them."""
        calendar = self.calendar_of(state)
        weight = self.money.at(0 if state.stock_round else calendar.next_stock_round)
        paying = clamp(calendar.starts[pace.TAKEOVER], 0, calendar.end)
        worths = {
            name: weight * (player.cash - 1.4 * player.debt) + privates.income(state, name) * paying * self.money.at(2)
            for name, player in state.players.items()
        }
        pools = {player: [0.0, 0.0, 0.0] for player in state.seats}
        for name in sorted(state.companies):
            stakes, ahead = self._remembered(state, name, calendar)
            for player, stake in stakes.items():
                worths[player] += stake
            pool = pools[state.companies[name].director]
            pool[:] = pool[0] + ahead.pocket_soon, pool[1] + ahead.pocket - ahead.pocket_soon, pool[2] + ahead.spare
        for player, (soon, later, spare) in pools.items():
            loan = max(0, soon - state.players[player].cash - coming_dividends(state, player))
            worths[player] += _POOLED * min(later, spare) - 0.5 * weight * loan
        return worths[self.player], sum(
            self._regard[name] * worths[name] for name in state.seats if name != self.player
        )

    def _remembered(self, state: State, name: str, calendar: pace.Calendar) -> tuple[dict[str, float], Outlook]:
        """Most endings of a turn leave most companies as they were."""
        is_on_turn = name == state.current.operator and state.current.interrupted_by
        held = shares.held(state, self.player, name)
        key = name, *vars(state.companies[name]).values(), id(calendar), held, is_on_turn
        if key not in self._known:
            self._known[key] = self.stakes(state, name), self.outlook(state, name)
        return self._known[key]

    def today(self, amount: float) -> float:
        """An amount of the game's end, in today's yuan."""
        return amount / self.cash_weight
