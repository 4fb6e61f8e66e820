"""A stock turn: what to buy or found, and what to sell for it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine import Order, State, TurnSoFar, market, shares
from engine.refusal import allows
from engine.stock_round import check_sale
from engine.words import phrase, plural, say
from pbem.computer import figures, founding, prices
from pbem.computer.judge import Judge
from pbem.computer.option import Option, ranked
from pbem.computer.purchases import Purchase, holding, purchases

_PAINFUL = 120  # a loss on one share that no purchase makes up for
_CHARTERS_TRIED = 2
_USUAL_SHARE = 115  # its price


class _Sale(NamedTuple):
    """One more share sold."""

    name: str
    number: int  # with those before it
    proceeds: int
    loss: float  # beyond what the proceeds are worth
    frees: int  # certificates: none or fewer, if a director's certificate is swapped for ordinary shares


class _Sales:
    """What each legal sale would cost the player."""

    def __init__(self, turn: TurnSoFar, judge: Judge, in_need: bool) -> None:
        self.judge, self.by_company = judge, dict[str, list[_Sale]]()
        for name, held in sorted(turn.state.players[turn.player].shares.items()):
            each, before = shares.sale_price(turn.state.companies[name]), 0.0
            certificates = shares.certificates(turn.state, turn.player)
            for count in range(1, held + 1):
                if not allows(check_sale, turn.state, turn.player, name, count):
                    break
                sold = _sold(turn.state, turn.player, name, count)
                after, left = judge.gain_in(sold, name), shares.certificates(sold, turn.player)
                sale = _Sale(name, count, each, before - after - each * judge.cash_weight, certificates - left)
                self.by_company.setdefault(name, []).append(sale)
                before, certificates = after, left
                if sale.loss > _PAINFUL * judge.cash_weight and not in_need:
                    break

    def cheapest(self, cash: float, room: int, but: str = "") -> list[_Sale]:
        """The least painful sales that raise this cash and free this room, as far as there are any."""
        left = {name: sales[:] for name, sales in self.by_company.items() if name != but}
        chosen: list[_Sale] = []
        while (cash > 0 or _freed(chosen) < room) and (offers := [sales[0] for sales in left.values() if sales]):
            sale = min(offers, key=lambda sale: sale.loss / (sale.proceeds if cash > 0 else 1))
            chosen.append(left[sale.name].pop(0))
            cash -= sale.proceeds
        return chosen

    def option(self, sales: list[_Sale], purpose: str) -> Option:
        """`purpose` is a phrase."""
        counts = {sale.name: sale.number for sale in sales}

        def why() -> Iterator[str]:
            for name, count in counts.items():
                yield plural(
                    "Sell {count} share of {company} for ¥{proceeds}.",
                    "Sell {count} shares of {company} for ¥{proceeds}.",
                    count,
                    company=name,
                    proceeds=count * self.by_company[name][0].proceeds,
                )
                yield from figures.dividends(self.judge, self.judge.state, name)
            if counts:
                yield say(purpose)

        return Option(tuple(map(_order, counts, counts.values())), -sum(sale.loss for sale in sales), why)


class _Budget(NamedTuple):
    sales: _Sales
    cash: int
    room: int

    def _needed(self, purchase: Purchase) -> list[_Sale]:
        return self.sales.cheapest(purchase.cost - self.cash, purchase.certificates - self.room, but=purchase.name)

    def allows(self, purchase: Purchase) -> bool:
        needed = self._needed(purchase)
        has_cash = self.cash + sum(sale.proceeds for sale in needed) >= purchase.cost
        return has_cash and self.room + _freed(needed) >= purchase.certificates

    def score(self, purchase: Purchase, judge: Judge) -> float:
        """The gain on what is scarce: cash, and at last the room for certificates."""
        swap, cash, cost = judge.style.swap * judge.cash_weight, self.cash, purchase.cost
        gain = purchase.gain(judge) - sum(max(0, sale.loss) + swap for sale in self._needed(purchase))
        if cash >= max(1, self.room) * _USUAL_SHARE:
            return gain / purchase.certificates
        change = cash - cost if 0 <= cash - cost < min(market.FOUNDING_SPACES) else 0  # which would lie idle
        return gain * 100 / (cost + change)

    def sifted(self, charters: Iterable[Purchase]) -> list[Purchase]:
        hasty = self.sales.judge.hasty
        return sorted(filter(self.allows, charters), key=lambda it: -round(self.score(it, hasty), 6))[:_CHARTERS_TRIED]

    def option(self, offers: list[tuple[float, Purchase]]) -> Option:
        """The first of these."""
        score, purchase = offers[0]
        first = self.sales.cheapest(purchase.first_cost - self.cash, 1 - self.room, but=purchase.name)
        selling = self.sales.option(first, phrase("That makes way for a purchase which should bring more."))
        orders = (*selling.orders, purchase.order)
        return Option(orders, score, lambda: [*selling.why(), *purchase.why(), _comparison(offers)])


def _freed(sales: list[_Sale]) -> int:
    return sum(sale.frees for sale in sales)


def _sold(state: State, player: str, name: str, count: int) -> State:
    after = holding(state, player, name, -count)
    for _ in range(0 if state.takeover else count):
        prices.lower(after.companies[name])
    return after


def _order(name: str, count: int) -> Order:
    return {"sell": {"company": name, "shares": count}}


def options(turn: TurnSoFar, judge: Judge) -> list[Option]:
    state, player = turn.state, turn.state.players[turn.player]
    room = shares.certificate_limit(state) - shares.certificates(state, turn.player)
    sales = _Sales(turn, judge, in_need=room < 0 or player.debt > 0)
    if room < 0 and sales.by_company:
        return [
            sales.option(
                sales.cheapest(0, -room), phrase("That is the least loss in coming down to the certificate limit.")
            )
        ]
    if judge.style.careful:
        return [Option((), 0, lambda: [say("Pass: a stand-in spends none of the player's own cash.")])]
    if player.debt:
        return [_repayment(state, judge, sales)]
    reserve = _reserve(state, judge)
    means = player.cash + sum(sale.proceeds for each in sales.by_company.values() for sale in each[:2])
    budget = _Budget(sales, player.cash - reserve, room)
    wanted = [*purchases(state, judge, means), *budget.sifted(founding.purchases(state, judge, means))]
    gains = [(budget.score(purchase, judge), purchase) for purchase in wanted if budget.allows(purchase)]
    score, first = max(gains, key=lambda pair: round(pair[0], 6), default=(0, None))
    if first and score > 0 and first.name not in state.companies:
        gains = [(budget.score(first, judge.thorough), first), *(pair for pair in gains if pair[1].name != first.name)]
    best = {purchase.name: (gain, purchase) for gain, purchase in sorted(gains, key=lambda pair: round(pair[0], 6))}
    leading = sorted(best.values(), key=lambda pair: -round(pair[0], 6))
    found = [budget.option(leading[n:]) for n in range(len(leading[:3]))]
    passing = Option((), 0, lambda: [_why_pass(state, judge, wanted, reserve, room)])
    return ranked([passing, *found, *_leaving(state, judge, sales)])


def _reserve(state: State, judge: Judge) -> int:
    """What the player must soon pay for trains, beyond half a round's dividends."""
    directed = [name for name, company in state.companies.items() if company.director == judge.player]
    due = sum(ahead.pocket_soon for name in sorted(directed) if (ahead := judge.outlook(state, name)))
    held = state.players[judge.player].shares
    dividends = sum(count * (state.companies[name].last_income or 0) for name, count in held.items()) / shares.SHARES
    return max(0, round(due - dividends // 2))


def _comparison(offers: list[tuple[float, Purchase]]) -> str:
    """The first offer beside the next best."""
    if len(offers) < 2 or offers[1][0] <= 0:
        return say("Nothing else within reach should gain.")
    if offers[1][0] > 0.85 * offers[0][0]:
        return say("{company} is about as good.", company=offers[1][1].name)
    return say("The next best would be {company}.", company=offers[1][1].name)


def _leaving(state: State, judge: Judge, sales: _Sales) -> list[Option]:
    """Sales for their own sake."""
    found = []
    for name, each in sales.by_company.items():
        gains = [
            -sum(sale.loss + judge.style.swap * judge.cash_weight for sale in each[: last.number]) for last in each
        ]
        if max(gains) <= 0:
            continue
        count = gains.index(max(gains)) + 1
        heir = shares.director_after(state, name, judge.player, -count)
        purpose = phrase("The sale should bring more than keeping would.")
        if heir != state.companies[name].director:
            purpose = phrase("You leave the company, with its need for trains, to its next largest holder.")
        found.append(sales.option(each[:count], purpose)._replace(score=max(gains)))
    return found


def _repayment(state: State, judge: Judge, sales: _Sales) -> Option:
    player = state.players[judge.player]
    needed = sales.cheapest(player.debt - player.cash, 0)
    while needed and needed[-1].loss > needed[-1].proceeds * judge.cash_weight:
        needed.pop()
    selling = sales.option(needed, phrase("The proceeds go to the bank."))
    if not (amount := min(player.debt, player.cash + sum(sale.proceeds for sale in needed))):
        return Option((), 0, lambda: [say("Pass: you have no cash for your debt, and a sale would lose more.")])
    reason = phrase("Repay ¥{amount} of ¥{debt}: a debt grows by half in each stock round, and bars you from buying.")
    orders = (*selling.orders, {"repay": amount})
    return Option(orders, 0, lambda: [*selling.why(), say(reason, amount=amount, debt=player.debt)])


def _why_pass(state: State, judge: Judge, wanted: list[Purchase], reserve: int, room: int) -> str:
    cash, good = state.players[judge.player].cash, [purchase for purchase in wanted if purchase.gain(judge) > 0]
    if room <= 0:
        return say("Pass: you are at the certificate limit, and no exchange gains enough.")
    if not good:
        return say("Pass: nothing within reach should bring more than keeping your ¥{cash} would.", cash=cash)
    if reserve and min(purchase.cost for purchase in good) <= cash:
        return say("Pass, and keep your ¥{cash}: you may soon have to add to a company's train.", cash=cash)
    return say("Pass: you would have to sell for any purchase worth making, and that would not gain enough.")
