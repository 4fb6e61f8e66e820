"""What a turn does to a player's standing orders: some have had their day, and some must stop."""

from collections.abc import Callable, Iterator

from engine import Outcome, State, events, shares
from engine.refusal import listed
from pbem.standing.plan import BY_OPERATOR, Plan, cancel, has_left, in_charge, next_fits, watched

Show = Callable[[str], str]


def use_up(plan: Plan, player: str, before: State, outcome: Outcome, by_standing: bool) -> None:
    """A turn that is played, by anyone, is the one that `next` was for."""
    waiting, turn = before.waiting, before.operating
    plan.pop("turn_asked", None)
    if turn and waiting and waiting[:2] == (player, "operate") and not by_standing:
        plan.pop("rest", None)
        if next_fits(plan, turn):
            cancel(plan, "next", turn.operator)
    for event in outcome.events:
        if isinstance(event, events.DividendPaid | events.IncomeWithheld) and not by_standing:
            cancel(plan, "next", event.company)


def expire(plan: Plan, state: State) -> None:
    """Drop, with no notice, whatever can never apply again."""
    if state.stage != "auction":
        cancel(plan, "bid")
    if state.stage not in ("auction", "draft"):
        cancel(plan, "investor")
    # After an undo, the round that `stock` was for may lie further ahead than the next.
    if not state.stock_rounds + (not state.stock_round) <= plan.get("stock_round", 0) <= state.stock_rounds + 1:
        cancel(plan, "stock")
    turn = state.operating
    if not (turn and turn.interrupted_by and turn.operator in plan.get("rest", {})):
        plan.pop("rest", None)
    for key in BY_OPERATOR:
        for operator in [name for name in plan.get(key, {}) if has_left(state, name)]:
            cancel(plan, key, operator)


def give_up_lost(plan: Plan, player: str, state: State) -> list[str]:
    """Cancel the orders for operators that another player now runs, and name those."""
    keys = (*BY_OPERATOR, "rest")
    lost = sorted({name for key in keys for name in plan.get(key, {}) if in_charge(state, name) not in (None, player)})
    for name in lost:
        for key in keys:
            cancel(plan, key, name)
    return lost


def stop(plan: Plan, player: str, before: State, outcome: Outcome, show: Show) -> Iterator[str]:
    """Cancel what must stop, and say why."""
    for name in give_up_lost(plan, player, outcome.state):
        yield f"Your standing orders for {name} have stopped: {show(outcome.state.in_charge(name))} now runs it."
    if plan.get("always"):
        return
    if "stock" in plan and (news := list(_stock_news(player, before, outcome, show))):
        cancel(plan, "stock")
        yield f"Your standing stock orders have stopped: {listed(news, 'and')}."
    if news := list(_operating_news(outcome)):
        unplayed = [name for name, orders in plan.pop("rest", {}).items() if orders]
        if names := sorted({*plan.get("operate", {}), *watched(plan), *unplayed}):
            cancel(plan, "operate")
            for name in watched(plan):
                cancel(plan, "next", name)
            yield f"Your standing orders for {listed(names, 'and')} have stopped: {listed(news, 'and')}."


def _stock_news(player: str, before: State, outcome: Outcome, show: Show) -> Iterator[str]:
    for event in outcome.events:
        if isinstance(event, events.SharesSold) and event.player != player:
            yield f"{show(event.player)} sold {event.company}"
        # The BCR comes with P6: its founding tells nobody anything.
        elif isinstance(event, events.CompanyFounded) and event.player != player and event.cost:
            yield f"{show(event.player)} founded {event.company}"
        elif isinstance(event, events.ShareBought | events.Merged) and event.player != player:
            yield from _threat(player, event.player, event.company, before, outcome.state, show)


def _threat(player: str, rival: str, name: str, before: State, state: State, show: Show) -> Iterator[str]:
    lead = shares.held(state, player, name) - shares.held(state, rival, name)
    if in_charge(before, name) == player and lead <= 0:
        yield f"{show(rival)} {'has taken' if lead else 'is one share from taking'} {name}"


def _operating_news(outcome: Outcome) -> Iterator[str]:
    for event in outcome.events:
        if isinstance(event, events.PhaseStarted):
            yield f"phase {event.phase} has started"
        elif isinstance(event, events.StockRoundOpened):
            yield "a stock round has opened"
