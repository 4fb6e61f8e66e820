"""Which company to found, at what price, in which slot and with which permits."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import partial
from typing import Any

from engine import State, market, shares
from engine.board import hex_name
from engine.founding import free_slots
from engine.refusal import counted
from engine.state import Company
from engine.tables import COMPANIES, PERMITS
from pbem.computer import pace
from pbem.computer.judging import Judge, merger_chance
from pbem.computer.prospects import gap
from pbem.computer.purchases import Purchase, figures, holding
from pbem.computer.style import taste, yuan

_HOMES_TRIED = 2
_SHARED_CAPITAL = 0.3  # the part of a sister's need for a train that new capital can meet


def free_investor(state: State, player: str) -> str | None:
    """The player's investor, if the next company founded would be the one that it has to reach."""
    return next((key for key, it in state.investors.items() if it.owner == player and not it.share), None)


def appeal(judge: Judge, name: str, investor: str | None) -> float:
    earnings = judge.earnings(name)
    if not judge.style.foresight:
        return earnings.built + earnings.site / 100
    near = merger_chance(gap(judge.state, investor, name).tiles) if investor else 0
    return earnings.strength + 0.3 * earnings.built + 0.6 * near + 0.03 * taste(judge.state, judge.player, name)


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
    """The highest price, and the highest that the player's cash can float; at each, the slot that plays soonest."""
    now = state.place_in_order(state.operating.operator) if state.operating else (0, 0, 0)
    pars = [par for par in sorted(market.FOUNDING_SPACES, reverse=True) if free_slots(state, par)]
    for size in PERMITS:
        count, permits = max(size, state.rules.float_percent) // 10, _permits(judge, size)
        within = next((par for par in pars if par * count <= state.players[judge.player].cash), pars[-1])
        for par in dict.fromkeys((pars[0], within)):
            slots = free_slots(state, par)
            slot = next((slot for slot in slots if (1, -par, slot) > now), slots[0])
            yield {"price": par, "certificate": size, "permits": permits, "slot": slot}


def purchases(state: State, judge: Judge, means: int) -> Iterator[Purchase]:
    """Each with the shares that float it, and with those that bring its second capital."""
    to_float = state.rules.float_percent // 10
    if means < to_float * min(market.FOUNDING_SPACES) or len(state.companies) == len(COMPANIES):
        return
    player, investor = judge.player, free_investor(state, judge.player)
    names = sorted(
        (name for name in COMPANIES if name not in state.companies), key=lambda n: -appeal(judge, n, investor)
    )
    sisters = [name for name in state.operating_order() if state.companies[name].director == player]
    if not all(judge.will_float(state, name) for name in sisters):
        return
    need = sum(judge.outlook(state, name).burden for name in sisters)
    charters = list(_charters(state, judge))
    for name in names[:_HOMES_TRIED]:
        for terms in ({"company": name} | terms for terms in charters):
            par, size, start = terms["price"], terms["certificate"] // 10, founded(state, player, terms)
            least = max(size, to_float)
            for count in sorted({least, max(least, shares.HELD_BACK - bool(investor))}):
                if count * par > means or count - size > shares.on_sale(start, name):
                    continue
                after = holding(start, player, name, count - size)
                relief = _SHARED_CAPITAL * min(need, 5 * par * judge.cash_weight)
                gain = judge.part(after, name) + relief - (count * par + judge.style.caution) * judge.cash_weight
                # What the director must add to its first train has to be at hand too.
                cost = count * par + round(judge.outlook(after, name).pocket_soon)
                reasons = partial(_reasons, judge, after, terms, count - size, relief)
                yield Purchase(name, {"found": terms}, size * par, cost, 1 + count - size, gain, reasons)


def _reasons(judge: Judge, after: State, terms: dict[str, Any], more: int, relief: float) -> tuple[str, ...]:
    name, par, size = terms["company"], terms["price"], terms["certificate"]
    capital = 5 * par * (1 + (after.phase >= "B1" and shares.in_bank(after, name) <= shares.HELD_BACK))
    reasons = [
        f"Found {name} in {hex_name(COMPANIES[name].home)} at {par}, for ¥{par * size // 10}. "
        + figures(judge, after, name),
        (f"With {counted(more, 'more share')} it" if more else "It")
        + f" starts with ¥{capital}, and its permits let it build in {'phases' if size < 40 else 'phase'} "
        + f"{', '.join(terms['permits'])}.",
    ]
    if investor := free_investor(judge.state, judge.player):
        tiles = counted(len(gap(after, investor, name).hexes), "tile")
        reasons.append(f"Your investor {investor} is {tiles} away; joining them brings you a share and ¥50.")
    if (room := judge.today((size // 10 - 1) * judge.rent)) >= 20:
        limit = shares.certificate_limit(after)
        reasons.append(
            f"The {size}% certificate counts as one of the {limit} that you may hold, which gains {yuan(room)}."
        )
    if relief >= 20 * judge.cash_weight:
        reasons.append(f"By trading trains it can spare you {yuan(judge.today(relief))} for your other companies.")
    return tuple(reasons)
