"""Shares on sale, and what buying them would gain."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from engine import Order, State, market, shares
from engine.words import say
from pbem.computer import figures
from pbem.computer.judge import Judge
from pbem.computer.option import Why


class Purchase(NamedTuple):
    """Shares of one company, bought over one or more turns. `order` is the first step."""

    name: str
    order: Order
    first_cost: int
    cost: int
    certificates: int
    gain: Callable[[Judge], float]
    why: Why
    frees: int = 0  # certificates, once some of the shares are swapped for the director's


def holding(state: State, player: str, name: str, more: int) -> State:
    """The position as it would be with more shares in the player's hand, unpaid."""
    after = state.copy()
    after.companies[name].director = shares.director_after(state, name, player, more)
    after.players[player].shares[name] = shares.held(state, player, name) + more
    return after


def purchases(state: State, judge: Judge, means: int) -> Iterator[Purchase]:
    """One share of each company, and as many as it takes to float it, bring its second capital or direct it."""
    player = judge.player
    for name in state.operating_order():
        price = market.price(state.companies[name])
        most = 0 if name in state.players[player].sold else min(4, shares.on_sale(state, name), means // price)
        for count in sorted({count for count in (1, *_thresholds(state, player, name)) if 1 <= count <= most}):
            after = holding(state, player, name, count)
            gain, reasons = partial(gain_by, after, name, count * price), partial(_reasons, judge, after, name, count)
            frees = shares.certificates(state, player) + count - shares.certificates(after, player)
            yield Purchase(name, {"buy": name}, price, count * price, count, gain, reasons, frees)


def gain_by(after: State, name: str, cost: float, judge: Judge) -> float:
    """Only a thorough judge can tell how a new company changes the pace of the trains."""
    is_thorough = judge.style.rollouts == judge.style.search > judge.style.glance
    return (judge.gain(after) if is_thorough else judge.gain_in(after, name)) - cost * judge.cash_weight


def _thresholds(state: State, player: str, name: str) -> Iterator[int]:
    company, held = state.companies[name], shares.held(state, player, name)
    if not company.floated:
        floating = shares.held_by_players(state, name) if state.float_on == "sold" else held
        yield state.rules.float_percent // 10 - floating
    if not company.second_capital and state.phase >= "A2":
        yield shares.in_bank(state, name) - shares.HELD_BACK
    to_direct = shares.held(state, company.director, name) - held + 1
    if company.director != player and (to_direct == 1 or not _can_parry(state, name)):
        yield to_direct


def _can_parry(state: State, name: str) -> bool:
    """Shares that were bought for a takeover which the director can outbuy would only be sold again."""
    director = state.players[state.companies[name].director]
    return name not in director.sold and director.cash >= market.price(state.companies[name])


def _reasons(judge: Judge, after: State, name: str, count: int) -> Iterator[str]:
    before, company = judge.state, after.companies[name]
    values = {"company": name, "price": market.price(company), "capital": shares.capital(company.par)}
    yield say("Buy {company} for ¥{price}.", **values)
    if count > 1:
        yield say("The plan is to buy {count} of its shares, one a turn.", count=count)
    if judge.will_float(after, name) and not judge.will_float(before, name):
        yield say("That floats {company}, which then gets ¥{capital} and starts to run.", **values)
    if not company.second_capital and shares.in_bank(after, name) == shares.HELD_BACK:
        yield say("That earns {company} its second capital of ¥{capital}, which is paid from phase B1 on.", **values)
    if company.director != before.companies[name].director:
        yield say("That makes you the director of {company}.", **values)
    yield from figures.dividends(judge, after, name)
