"""What one future brings each player: from each company, and in all."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from engine import State, market, privates, shares
from engine.investors import PREMIUM
from pbem.computer import pace
from pbem.computer.firm import Outlook
from pbem.computer.future import foresee
from pbem.computer.rollout import Start
from pbem.computer.start import Sketcher
from pbem.computer.style import Style
from pbem.computer.wealth import NOTHING, Market, Purse
from pbem.computer.weights import WEIGHTS

_LOTS: dict[str, float] = WEIGHTS["lots"]
_RESERVED = 0.88  # an investor's share, which comes later if at all


class Stakes:
    def __init__(self, sketcher: Sketcher, start: Start, style: Style) -> None:
        self.sketcher, self.style = sketcher, style
        self.future = foresee(start, style.rollouts, style.horizon, style.seed)
        is_open = start.bank.is_trading and not sketcher.is_trading  # whoever trades now weighs real shares instead
        self.market = Market(self.future.lengths, min(start.bank.on_sale, pace.ERAS - 1), is_open, style)

    @cached_property
    def _usual_gain(self) -> float:
        """Of a share in one of the poorer companies, which are all that is left in the end."""
        state = self.sketcher.state
        outlooks = (it for director in state.seats for it in self.outlooks(state, director).items())
        gains = sorted(sum(it.dividends) + it.price - market.price(state.companies[name]) for name, it in outlooks)
        return gains[len(gains) // 3] if gains else 1e9

    def purses(self, state: State) -> dict[str, Purse]:
        stakes = self.in_companies(state, state.seats)
        return {player: self._without_shares(state, player).plus(stakes[player]) for player in state.seats}

    def outlooks(self, state: State, director: str) -> dict[str, Outlook]:
        """Of the companies that will float."""
        sisters = self.sketcher.sisters(state, director)
        return dict(zip(sisters, self.future.outlooks(tuple(sisters.values())), strict=True)) if sisters else {}

    def in_companies(self, state: State, directors: Sequence[str]) -> dict[str, Purse]:
        """Each player's stake in the companies of these directors."""
        stakes = dict.fromkeys(state.seats, NOTHING)
        for director in directors:
            outlooks = self.outlooks(state, director)
            for name in sorted(name for name, company in state.companies.items() if company.director == director):
                for player, stake in self._in_company(state, name, outlooks.get(name)):
                    stakes[player] = stakes[player].plus(stake)
        return stakes

    def _without_shares(self, state: State, name: str) -> Purse:
        player, income = state.players[name], privates.income(state, name)
        paid = [income * length if era < pace.TAKEOVER else 0.0 for era, length in enumerate(self.future.lengths)]
        if "P0" in player.privates:
            paid[max(pace.era(state), pace.TAKEOVER - 1)] += privates.CLAIMS["B2"]
        if any(it.owner == name and it.share for it in state.investors.values()) and pace.era(state) < pace.TAKEOVER:
            paid[pace.TAKEOVER - 1] += PREMIUM
        return Purse(player.cash - 1.5 * player.debt + _opening(state, name), shares.certificate_limit(state), paid, 0)

    def _in_company(self, state: State, name: str, ahead: Outlook | None) -> Iterator[tuple[str, Purse]]:
        company, trader = state.companies[name], self.sketcher.player if self.sketcher.is_trading else None
        price = ahead.price if ahead else market.price(company)
        dividends = ahead.dividends if ahead else NOTHING.income
        for player, count in self._holdings(state, name).items():
            yield player, Purse(0, -count, [count * paid for paid in dividends], count * price)
        yield company.director, self._directing(state, name, ahead)
        if ahead and trader and (left := self._left_to_rivals(state, name, ahead)):
            rivals = state.seats_after(trader)[:-1]
            yield from ((rival, NOTHING._replace(shares=left / len(rivals))) for rival in rivals)
        if ahead and trader and _heir(state, name) == trader:
            yield trader, self._inheriting(state, name, ahead)

    def _left_to_rivals(self, state: State, name: str, ahead: Outlook) -> float:
        """What the shares on sale would bring them beyond the usual."""
        price = market.price(state.companies[name])
        excess = sum(ahead.dividends) + ahead.price - price - self._usual_gain
        return self.style.denial * max(0, excess) * shares.on_sale(state, name)

    def _holdings(self, state: State, name: str) -> dict[str, float]:
        held: dict[str, float] = {key: it.shares[name] for key, it in state.players.items() if it.shares.get(name)}
        for investor in state.investors.values():
            if investor.share == name:
                held[investor.owner] = held.get(investor.owner, 0) + _RESERVED
        return held

    def _directing(self, state: State, name: str, ahead: Outlook | None) -> Purse:
        """The certificate takes the room of one share, and answers for the trains. A rival may be about to take it."""
        company = state.companies[name]
        if not ahead:
            return Purse(0, company.certificate - 1, NOTHING.income, 0)
        second, first = sorted(player.shares.get(name, 0) for player in state.players.values())[-2:]
        is_safe = first >= shares.HELD_BACK or first > second + 1 or not self.sketcher.is_trading
        hold = 1 if is_safe else 0.75 if first > second else 0.4
        pocket = [-self.style.pocket * amount for amount in ahead.pocket]
        return Purse(0, company.certificate - 1, pocket, self.style.control * hold)

    def _inheriting(self, state: State, name: str, ahead: Outlook) -> Purse:
        """A director can move trains and cash to a sister, and then leave the shell to the next largest holder."""
        director = state.companies[name].director
        has_sister = sum(company.director == director for company in state.companies.values()) > 1
        can_strip = has_sister and pace.era(state) < pace.ERAS - 1
        risk = self.style.suspicion / max(1, shares.held(state, director, name) - 3) if can_strip else 0
        return Purse(0, 0, [-self.style.wariness * amount for amount in ahead.pocket], -risk)


def _opening(state: State, player: str) -> float:
    """What the forecast does not show yet: a Rocket with no company to serve, and a bid that nobody will top."""
    has_company = any(company.director == player for company in state.companies.values())
    worth = _LOTS["P7"] if "P7" in state.players[player].privates and not has_company else 0
    if state.auction and state.auction.leader == player:
        return worth - max(0, state.auction.high_bid - _LOTS[state.auction.lot])
    return worth


def _heir(state: State, name: str) -> str | None:
    """To whom the director could leave the company."""
    company = state.companies[name]
    heir = max(state.seats_after(company.director)[:-1], key=lambda player: shares.held(state, player, name))
    return heir if shares.held(state, heir, name) >= company.certificate else None
