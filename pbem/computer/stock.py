"""A stock turn: what to buy or found, and what to sell for it."""

from typing import NamedTuple

from engine import Order, State, TurnSoFar, market, shares
from engine.refusal import allows, counted, listed
from engine.stock_round import check_sale
from pbem.computer import founding
from pbem.computer.judging import Judge, coming_dividends
from pbem.computer.outlook import moved
from pbem.computer.purchases import Purchase, figures, holding, purchases
from pbem.computer.style import Option, ranked, yuan

_PAINFUL = 120  # a loss on one share that no purchase makes up for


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
            each, before = shares.sale_price(turn.state.companies[name]), judge.part(turn.state, name)
            certificates = shares.certificates(turn.state, turn.player)
            for count in range(1, held + 1):
                if not allows(check_sale, turn.state, turn.player, name, count):
                    break
                sold = _sold(turn.state, turn.player, name, count)
                after, left = judge.part(sold, name), shares.certificates(sold, turn.player)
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

    def worded(self, sales: list[_Sale], purpose: str) -> Option:
        counts = {sale.name: sale.number for sale in sales}
        reasons = (
            f"Sell {counted(count, 'share')} of {name} for ¥{count * self.by_company[name][0].proceeds} {purpose}. "
            + figures(self.judge, self.judge.state, name)
            for name, count in counts.items()
        )
        return Option(tuple(map(_order, counts, counts.values())), -sum(sale.loss for sale in sales), tuple(reasons))


def _freed(sales: list[_Sale]) -> int:
    return sum(sale.frees for sale in sales)


def _sold(state: State, player: str, name: str, count: int) -> State:
    after = holding(state, player, name, -count)
    company = after.companies[name]
    for _ in range(0 if state.takeover else count):
        company.row, company.column = moved((company.row, company.column), (1, 0))
    return after


def _order(name: str, count: int) -> Order:
    return {"sell": {"company": name, "shares": count}}


def options(turn: TurnSoFar, judge: Judge) -> list[Option]:
    state, player = turn.state, turn.state.players[turn.player]
    room = shares.certificate_limit(state) - shares.certificates(state, turn.player)
    sales = _Sales(turn, judge, in_need=room < 0 or player.debt > 0)
    if room < 0 and sales.by_company:
        return [sales.worded(sales.cheapest(0, -room), "to come down to the certificate limit, as the least loss")]
    if judge.style.careful:
        return [Option((), 0, ("Pass: a stand-in does not trade with the player's own cash and shares.",))]
    if player.debt:
        return [_repayment(state, judge, sales)]
    reserve = _reserve(state, judge)
    means = player.cash + sum(sale.proceeds for each in sales.by_company.values() for sale in each[:2])
    wanted = [*purchases(state, judge, means), *founding.purchases(state, judge, means)]
    cash = player.cash - reserve
    gains = [(gain, purchase) for purchase in wanted if (gain := _gain(purchase, sales, cash, room)) is not None]
    best = {purchase.name: (gain, purchase) for gain, purchase in sorted(gains, key=lambda pair: round(pair[0], 6))}
    leading = sorted(best.values(), key=lambda pair: -round(pair[0], 6))
    found = [
        _buying(purchase, gain, sales, cash, room, _comparison(judge, leading[place:]))
        for place, (gain, purchase) in enumerate(leading[:3])
    ]
    return ranked(
        [Option((), 0, (_why_pass(state, judge, wanted, reserve, room),)), *found, *_leaving(state, judge, sales)]
    )


def _reserve(state: State, judge: Judge) -> int:
    """What the player must soon pay for trains, beyond the dividends that come first."""
    directed = [name for name, company in state.companies.items() if company.director == judge.player]
    due = sum(judge.outlook(state, name).pocket_soon for name in sorted(directed) if judge.will_float(state, name))
    return max(0, round(due - coming_dividends(state, judge.player)))


def _gain(purchase: Purchase, sales: _Sales, cash: int, room: int) -> float | None:
    """Scored by the gain on what is scarce: cash, and at last the room for certificates."""
    judge = sales.judge
    needed = sales.cheapest(purchase.cost - cash, purchase.certificates - room, but=purchase.name)
    if cash + sum(sale.proceeds for sale in needed) < purchase.cost or room + _freed(needed) < purchase.certificates:
        return None
    gain = purchase.gain - sum(max(0, sale.loss) + judge.style.swap * judge.cash_weight for sale in needed)
    tied_up = cash / (cash // purchase.cost) if cash >= purchase.cost else purchase.cost  # with the change left over
    return gain / (tied_up / 100 if judge.money.until else purchase.certificates)


def _comparison(judge: Judge, offers: list[tuple[float, Purchase]]) -> str:
    """The first offer's score in words, beside the next best."""
    unit = "¥100 spent" if judge.money.until else "certificate"
    best = yuan(judge.today(offers[0][0]))
    text = f"All told, each {unit} here should bring {best} more than passing"
    if len(offers) < 2 or offers[1][0] <= 0:
        return text + "; nothing else within reach would gain."
    name, second = offers[1][1].name, yuan(judge.today(offers[1][0]))
    return text + (f"; {name} is about as good." if second == best else f"; for the next best, {name}, it is {second}.")


def _buying(purchase: Purchase, gain: float, sales: _Sales, cash: int, room: int, comparison: str) -> Option:
    first = sales.cheapest(purchase.first_cost - cash, 1 - room, but=purchase.name)
    selling = sales.worded(first, f"to make way for {purchase.name}, which should bring more")
    return Option((*selling.orders, purchase.order), gain, (*selling.reasons, *purchase.reasons(), comparison))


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
        purpose = "while that is more than keeping would bring"
        if heir != state.companies[name].director:
            purpose = "and leave the company, with its need for trains, to its next largest holder"
        found.append(sales.worded(each[:count], purpose)._replace(score=max(gains)))
    return found


def _repayment(state: State, judge: Judge, sales: _Sales) -> Option:
    player = state.players[judge.player]
    needed = sales.cheapest(player.debt - player.cash, 0)
    while needed and needed[-1].loss > needed[-1].proceeds * judge.cash_weight:
        needed.pop()
    selling = sales.worded(needed, "to repay the bank")
    if not (amount := min(player.debt, player.cash + sum(sale.proceeds for sale in needed))):
        return Option(
            (), 0, (f"Pass: you owe ¥{player.debt}, have no cash, and a sale would lose more than it saves.",)
        )
    reason = f"Repay ¥{amount} of ¥{player.debt}: a debt grows by half in each stock round, and bars you from buying."
    return Option((*selling.orders, {"repay": amount}), 0, (*selling.reasons, reason))


def _why_pass(state: State, judge: Judge, wanted: list[Purchase], reserve: int, room: int) -> str:
    cash, good = state.players[judge.player].cash, [purchase for purchase in wanted if purchase.gain > 0]
    if room <= 0:
        return (
            f"Pass: you hold the limit of {shares.certificate_limit(state)} certificates, and no exchange gains enough."
        )
    if not good:
        offered = [
            f"{name} at ¥{market.price(state.companies[name])}"
            for name in dict.fromkeys(p.name for p in wanted)
            if name in state.companies
        ]
        dear = f" That goes for {listed(offered, 'and')}." if offered else ""
        return f"Pass: nothing on sale should bring more than keeping your ¥{cash} would.{dear}"
    cheapest = min(good, key=lambda purchase: purchase.cost)
    if cheapest.cost <= cash and reserve:
        return f"Pass, and keep your ¥{cash}: you may soon have to pay about {yuan(reserve)} for a company's train."
    lack = f"you have ¥{cash}" if cheapest.cost > cash else f"room for {counted(cheapest.certificates, 'certificate')}"
    return (
        f"Pass: the cheapest purchase worth making, {cheapest.name}, takes ¥{cheapest.cost} and {lack}. "
        "Selling for it would not gain enough."
    )
