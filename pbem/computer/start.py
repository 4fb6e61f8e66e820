"""A position as the rollouts take it up."""

from engine import State, founding, market, shares
from engine.tables import COMPANIES
from pbem.computer import pace, prices
from pbem.computer.earnings import earnings_in
from pbem.computer.firm import Charter
from pbem.computer.fleet import fleet_of
from pbem.computer.rollout import Bank, Start

NUMBERS = {name: number for number, name in enumerate(COMPANIES)}
_MERGER = 0.9  # the chance that an investor reaches its company in time


class Sketcher:
    """For the positions that one decision can lead to. The map stays as it is now."""

    def __init__(self, state: State, player: str) -> None:
        """With no `player`, it is an onlooker's."""
        self.state, self.player, self.earnings = state, player, earnings_in(state)
        self.is_trading = bool(player and state.stock_round)
        self._starts: dict[tuple[Bank, int], Start] = {}
        if self.is_trading:
            self.start(state)

    def will_float(self, state: State, name: str) -> bool:
        """Another director is trusted to buy what is missing, if they have the cash."""
        company = state.companies[name]
        if company.floated or founding.would_float(state, name):
            return True
        return company.director != self.player and can_float(state, name) and bool(state.stock_round)

    def start(self, state: State) -> Start:
        """Choices that leave the bank and the number of companies alike share the first one's, and so its rollouts."""
        bank = self._bank(state)
        if (key := (bank, len(state.companies))) not in self._starts:
            charters = filter(None, (self.charter(state, name) for name in COMPANIES if name in state.companies))
            plain = tuple(map(_plain, charters))
            purse = sum(player.cash for player in self.state.players.values()) // 400 * 400
            founded = len(plain) - sum(company.floated for company in state.companies.values())
            self._starts[key] = Start(bank, plain, purse, founded, len(COMPANIES) - len(state.companies))
        return self._starts[key]

    def _bank(self, state: State) -> Bank:
        turn, on_sale = state.operating, state.on_sale
        return Bank(
            now=pace.now(self.state),
            end=pace.end(state) if state.waiting else 0.0,
            phase=pace.PHASE_NAMES.index(state.phase),
            on_sale=pace.TYPES.index(on_sale),
            left=state.bank_trains.get(on_sale, 99),
            marker=NUMBERS.get(state.marker or "", -1),
            buyer=NUMBERS.get(turn.operator, -1) if turn and turn.step == "trains" and turn.interrupted_by else -1,
            may_remove=bool(turn and turn.operator == state.marker and not (turn.bought or turn.removed)),
            is_removing=state.removing == on_sale,
            is_trading=bool(state.stock_round or state.stock_round_due or not turn),
        )

    def sisters(self, state: State, director: str) -> dict[str, Charter]:
        own = sorted(name for name, company in state.companies.items() if company.director == director)
        return {name: charter for name in own if (charter := self.charter(state, name))}

    def _unsold(self, state: State, name: str) -> int:
        """Trading seldom changes what a company does, unless it brings the second capital or decides a sell-out."""
        before = self.state if self.is_trading and name in self.state.companies else state
        is_funded = not state.companies[name].second_capital and shares.in_bank(state, name) <= shares.HELD_BACK
        stays_on_sale = shares.on_sale(before, name) and shares.on_sale(state, name)
        return shares.in_bank(before if stays_on_sale and not is_funded else state, name)

    def _merging(self, state: State, name: str) -> int:
        """An onlooker expects the investor's cash to go to the company."""
        turn = state.operating
        return state.investors[turn.operator].cash if turn and turn.merging_into == name and not self.player else 0

    def charter(self, state: State, name: str) -> Charter | None:
        if not self.will_float(state, name):
            return None
        company, turn = state.companies[name], state.operating
        capital = shares.capital(company.par)
        investor = next((key for key, it in state.investors.items() if it.share == name), None)
        is_to_run = bool(turn and turn.operator == name and turn.step in ("track", "token", "run"))
        return Charter(
            number=NUMBERS[name],
            director=company.director,
            earnings=self.earnings(name),
            is_searched=company.director == self.player and not self.is_trading,
            fleet=fleet_of(company.trains),
            cash=company.cash + capital * (not company.floated) + self._merging(state, name),
            space=prices.space_of(company),
            builds=tuple([phase[0] in company.permits for phase in pace.PHASE_NAMES]),
            time=pace.next_turn(state, name) - is_to_run,
            unsold=self._unsold(state, name),
            second_capital=0 if company.second_capital else capital,
            investors_cash=state.investors[investor].cash if investor else 0,
            merger=_MERGER if investor else 0.0,
            has_rocket=state.served_by("P7", name),
        )


def can_float(state: State, name: str) -> bool:
    """Whether it has yet to, and its director has the cash for the shares that are missing."""
    company = state.companies[name]
    missing = state.rules.float_percent // 10 - shares.held(state, company.director, name)
    return not company.floated and state.players[company.director].cash >= missing * market.price(company)


def _plain(charter: Charter) -> Charter:
    """Without what hardly moves the pace, so that it stays the same from one stock turn to the next."""
    unsold = charter.unsold if charter.second_capital else 2
    return charter._replace(is_searched=False, unsold=unsold)
