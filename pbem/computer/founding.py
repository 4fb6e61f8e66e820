"""Which company to found, at what price, in which slot and with which permits."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Any

from engine import State, market, shares
from engine.board import hex_name
from engine.founding import free_slots
from engine.state import Company
from engine.tables import COMPANIES, PERMITS
from engine.words import listed, phrase, plural, say
from pbem.computer import figures, pace, track
from pbem.computer.earnings import usual_stop
from pbem.computer.judge import Judge
from pbem.computer.prospects import gap
from pbem.computer.purchases import Purchase, gain_by, holding
from pbem.computer.style import clamp


def free_investor(state: State, player: str) -> str | None:
    """The player's investor, if the next company founded would be the one that it has to reach."""
    return next((key for key, it in state.investors.items() if it.owner == player and not it.share), None)


def merger_chance(state: State, investor: str, name: str) -> float:
    return clamp(1.15 - 0.11 * gap(state, investor, name).tiles, 0.05, 1)


def appeal(judge: Judge, name: str, investor: str | None) -> float:
    earnings = judge.earnings(name)
    built, taste = earnings.per_stop / usual_stop(judge.state), judge.style.taste(judge.state, judge.player, name)
    near = merger_chance(judge.state, investor, name) if investor and judge.style.foresight else 0
    return max(built, earnings.site) + 0.3 * built + 0.6 * near + 0.05 * taste


def founded(state: State, player: str, terms: dict[str, Any]) -> State:
    """The position as it would be with this company, unpaid."""
    after, name, par, size = state.copy(), terms["company"], terms["price"], terms["certificate"] // 10
    after.companies[name] = Company(player, par, terms["slot"], size, terms["permits"], *market.FOUNDING_SPACES[par])
    after.players[player].shares[name] = size
    if investor := free_investor(state, player):
        after.investors[investor].share = name
    return after


def _permits(judge: Judge, size: int) -> str:
    """Those that cover most of the rounds to come, the near ones above all, since early track serves longest."""
    starts = judge.calendar.starts

    def use(permits: str) -> float:
        times = (0.5 + turn for turn in range(round(judge.calendar.end)))
        return sum(0.75**time for time in times if pace.PHASE_NAMES[bisect_left(starts, time) - 1][0] in permits)

    return max(reversed(PERMITS[size]), key=use)


def _charters(state: State, judge: Judge) -> Iterator[dict[str, Any]]:
    """Each price, in its soonest slot, with each certificate."""
    now = state.place_in_order(state.operating.operator) if state.operating else (0, 0, 0)
    permits = {size: _permits(judge, size) for size in PERMITS}
    for par, size in product(market.FOUNDING_SPACES, PERMITS):
        if slots := free_slots(state, par):
            slot = next((slot for slot in slots if (1, -par, slot) > now), slots[0])
            yield {"price": par, "certificate": size, "permits": permits[size], "slot": slot}


def purchases(state: State, judge: Judge, means: int) -> Iterator[Purchase]:
    """In the best home: each charter with the shares that float it, and with all that count for its second capital."""
    to_float, player = state.rules.float_percent // 10, judge.player
    if means < to_float * min(market.FOUNDING_SPACES) or len(state.companies) == len(COMPANIES):
        return
    if not all(judge.will_float(state, name) for name, it in state.companies.items() if it.director == player):
        return
    investor = free_investor(state, player)
    name = max((name for name in COMPANIES if name not in state.companies), key=lambda n: appeal(judge, n, investor))
    for terms in ({"company": name} | terms for terms in _charters(state, judge)):
        par, size, start = terms["price"], terms["certificate"] // 10, founded(state, player, terms)
        least, most = max(size, to_float), min(shares.HELD_BACK - bool(investor), means // par)
        for count in sorted({least, max(least, most)}):
            if count * par <= means and count - size <= shares.on_sale(start, name):
                after = holding(start, player, name, count - size)
                gain = partial(gain_by, after, name, count * par + judge.style.caution)
                reasons = partial(_reasons, judge, after, terms, count - size)
                yield Purchase(name, {"found": terms}, size * par, count * par, 1 + count - size, gain, reasons)


def _reasons(judge: Judge, after: State, terms: dict[str, Any], more: int) -> Iterator[str]:
    name, par = terms["company"], terms["price"]
    capital = shares.capital(par) * (1 + (after.phase >= "B1" and shares.in_bank(after, name) <= shares.HELD_BACK))
    home, cost = hex_name(COMPANIES[name].home), par * terms["certificate"] // 10
    yield say("Found {company} in {home} at {price}, for ¥{cost}.", company=name, home=home, price=par, cost=cost)
    if more:
        yield plural("The plan is to buy {count} more share.", "The plan is to buy {count} more shares.", more)
    words = phrase("The company then starts with ¥{capital}, and may build in these phases: {permits}.")
    yield say(words, capital=capital, permits=listed(terms["permits"], "and"))
    if investor := free_investor(judge.state, judge.player):
        yield track.distance(len(gap(after, investor, name).hexes), investor, name)
    yield from figures.dividends(judge, after, name)
