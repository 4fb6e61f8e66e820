"""A stock turn: what to buy or found, and what to sell for it."""

from collections.abc import Iterable, Iterator
from math import isclose
from typing import NamedTuple

from engine import State, TurnSoFar, shares
from engine.refusal import allows
from engine.stock_round import check_sale
from engine.words import phrase, plural, say
from pbem.computer import figures, founding
from pbem.computer.judge import Judge
from pbem.computer.option import Option, ranked
from pbem.computer.purchases import Purchase, holding, purchases
from pbem.computer.start import can_float

_PAINFUL = 120  # a loss on one share that no purchase makes up for
_FALL = 7  # what a sale takes off the last price of each share that is kept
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
    """What each legal sale would cost the player. Harm to rivals' shares is no gain, or it would buy only to sell."""

    def __init__(self, turn: TurnSoFar, judge: Judge, in_need: bool) -> None:
        self.judge, self.by_company = judge, dict[str, list[_Sale]]()
        for name, held in sorted(turn.state.players[turn.player].shares.items()):
            company = turn.state.companies[name]
            if company.director == turn.player and can_float(turn.state, name) and not in_need:
                continue  # a founding is seen through
            each, before = shares.sale_price(company), 0.0
            certificates = shares.certificates(turn.state, turn.player)
            for count in range(1, held + 1):
                if not allows(check_sale, turn.state, turn.player, name, count):
                    break
                sold = holding(turn.state, turn.player, name, -count)
                fall = 0 if turn.state.takeover else _FALL * count * (held - count)
                after, left = judge.gain_in(sold, name) - fall, shares.certificates(sold, turn.player)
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

        orders = tuple({"sell": {"company": name, "shares": count}} for name, count in counts.items())
        return Option(orders, -sum(sale.loss for sale in sales), why)


class _Offer(NamedTuple):
    """A purchase together with the sales that it needs."""

    purchase: Purchase
    gain: float
    cost: int  # these two are what it takes beyond what the sales free
    certificates: int


class _Budget(NamedTuple):
    sales: _Sales
    cash: int
    room: int

    def offers(self, wanted: Iterable[Purchase], judge: Judge) -> list[_Offer]:
        """Those within reach, the best yield first."""
        found = []
        for it in wanted:
            needed = self.sales.cheapest(it.cost - self.cash, it.certificates - self.room, but=it.name)
            cost, certificates = it.cost - sum(sale.proceeds for sale in needed), it.certificates - _freed(needed)
            if cost <= self.cash and certificates <= self.room:
                losses = sum(max(0, sale.loss) + judge.style.swap * judge.cash_weight for sale in needed)
                found.append(_Offer(it, it.gain(judge) - losses, cost, certificates))
        return sorted(found, key=self.rank)

    def rank(self, offer: _Offer) -> float:
        """By the gain on what is scarce: cash, and at last the room for certificates."""
        is_rich = self.cash >= max(1, self.room) * _USUAL_SHARE
        return -round(offer.gain / (offer.purchase.certificates if is_rich else offer.purchase.cost), 6)

    def basket(self, offers: list[_Offer]) -> list[_Offer]:
        """What gains most together. Taken one by one, a share would be bought and then sold for something larger."""
        best = max((self.filled(first, offers) for first in offers if first.gain > 0), key=_total, default=[])
        return sorted(best, key=lambda offer: (not offer.purchase.frees, self.rank(offer)))

    def filled(self, first: _Offer, offers: list[_Offer]) -> list[_Offer]:
        basket, cash = {first.purchase.name: first}, self.cash - first.cost
        room = self.room - first.certificates + first.purchase.frees
        for offer in offers:
            it = offer.purchase
            if offer.gain > 0 and it.name not in basket and it.cost <= cash and it.certificates <= room:
                basket[it.name], cash, room = offer, cash - it.cost, room - it.certificates + it.frees
        return list(basket.values())

    def option(self, offer: _Offer, offers: list[_Offer]) -> Option:
        purchase = offer.purchase
        first = self.sales.cheapest(purchase.first_cost - self.cash, 1 - self.room, but=purchase.name)
        selling = self.sales.option(first, phrase("That makes way for a purchase which should bring more."))
        orders = (*selling.orders, purchase.order)
        return Option(orders, offer.gain, lambda: [*selling.why(), *purchase.why(), self._comparison(offer, offers)])

    def _comparison(self, offer: _Offer, offers: list[_Offer]) -> str:
        other = next((it for it in offers if it.purchase.name != offer.purchase.name and it.gain > 0), None)
        if not other:
            return say("Nothing else within reach should gain.")
        if isclose(self.rank(other), self.rank(offer), rel_tol=0.15):
            return say("{company} is about as good.", company=other.purchase.name)
        return say("The next best would be {company}.", company=other.purchase.name)


def _total(basket: list[_Offer]) -> float:
    return round(sum(offer.gain for offer in basket), 6)


def _freed(sales: list[_Sale]) -> int:
    return sum(sale.frees for sale in sales)


def options(turn: TurnSoFar, judge: Judge) -> list[Option]:
    state, player = turn.state, turn.state.players[turn.player]
    room = shares.certificate_limit(state) - shares.certificates(state, turn.player)
    sales = _Sales(turn, judge, in_need=room < 0 or player.debt > 0)
    if room < 0 and sales.by_company:
        purpose = phrase("That is the least loss in coming down to the certificate limit.")
        return [sales.option(sales.cheapest(0, -room), purpose)]
    if judge.style.careful:
        return [Option((), 0, lambda: [say("Pass: a stand-in spends none of the player's own cash.")])]
    if player.debt:
        return [_repayment(state, judge, sales)]
    reserve = _reserve(state, judge)
    means = player.cash + sum(sale.proceeds for each in sales.by_company.values() for sale in each[:2])
    budget = _Budget(sales, player.cash - reserve, room)
    wanted = list(purchases(state, judge, means))
    offers = budget.offers(wanted, judge)
    charters = budget.offers(founding.purchases(state, judge, means), judge.hasty)
    charters.sort(key=lambda charter: -_total(budget.filled(charter, offers)))
    tried = [charter.purchase for charter in charters[:_CHARTERS_TRIED]]
    offers = sorted(offers + budget.offers(tried, judge), key=budget.rank)
    basket = budget.basket(offers)
    if basket and (first := basket[0].purchase).name not in state.companies:
        others = [offer for offer in offers if offer.purchase.name != first.name]
        basket = budget.basket(sorted([*budget.offers([first], judge.thorough), *others], key=budget.rank))
    passing = Option((), 0, lambda: [_why_pass(state, judge, wanted + tried, reserve, room)])
    leaving = _leaving(state, judge, sales, but=[offer.purchase.name for offer in basket])
    chosen = ranked([passing, *(budget.option(offer, offers) for offer in basket[:1]), *leaving])
    return [*chosen, *(budget.option(offer, offers) for offer in offers)]


def _reserve(state: State, judge: Judge) -> int:
    """What the player must soon pay for trains, beyond half a round's dividends."""
    directed = [name for name, company in state.companies.items() if company.director == judge.player]
    due = sum(ahead.pocket_soon for name in sorted(directed) if (ahead := judge.outlook(state, name)))
    held = state.players[judge.player].shares
    dividends = sum(count * (state.companies[name].last_income or 0) for name, count in held.items()) / shares.SHARES
    return max(0, round(due - dividends // 2))


def _leaving(state: State, judge: Judge, sales: _Sales, but: list[str]) -> list[Option]:
    """Sales for their own sake, but not of what it means to buy."""
    found = []
    for name, each in sales.by_company.items():
        gains = [
            -sum(sale.loss + judge.style.swap * judge.cash_weight for sale in each[: last.number]) for last in each
        ]
        if max(gains) <= 0 or name in but:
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
