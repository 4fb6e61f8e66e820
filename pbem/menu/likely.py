"""The whole turns and the standing orders that a player is likely to want, for a mail's buttons."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from engine import Order, Search, State, TurnSoFar, auction, begin, founding, income, shares, upcoming
from engine.words import phrase, say, together
from pbem.menu import operating, stock
from pbem.menu.listing import USUAL, choices
from pbem.menu.offers import Offer, offer
from pbem.menu.wording import standing_words

ROUTINE, HELP = phrase("To be asked less often"), phrase("Not sure?")
STOPPED = "stopped"  # the group of Carry on, which stands first and has no heading
_RAISES = (0, 5, 10, 15, 25)
_LIMITS = (20, 50)
_NO_TRACK = phrase("with no new track, until a new phase or a stock round")
_FROM_THIS_TURN = phrase("from this turn on, with no new track, until a new phase or a stock round")


def turns(turn: TurnSoFar, most: int) -> list[Offer]:
    """For a turn with no order yet. Each is legal, and played whole."""
    assert turn.state.waiting
    kind = turn.state.waiting.kind
    if kind == "operate":
        offers = operating.turns(turn)
    elif kind == "stock":
        offers = stock.turns(turn)
    else:
        offers = filter(None, (offer("", turn, [order]) for order in _answers(turn)))
    return list(islice(offers, most))


def _answers(turn: TurnSoFar) -> Iterator[Order]:
    for one in choices(turn):
        if one.kind == "bid":
            yield from ({"bid": one.value + more} for more in _RAISES)
        elif one.kind != "found":
            yield one.order
        elif one.value["slot"] == 1:
            yield {"found": {key: value for key, value in one.value.items() if key != "slot"}}


def later(state: State, player: str, plan: Mapping[str, Any], search: Search) -> dict[str, Offer | None]:
    """The player's operators that are still to come in this round and have no orders, each with a turn to suggest."""
    planned = {*plan.get("next", ()), *plan.get("operate", ())}
    names = [] if state.stock_round or not state.waiting else upcoming.operators_of(state, player)
    return {
        name: operating.likeliest(begin(upcoming.on_turn(state, name), search)) for name in names if name not in planned
    }


def routines(state: State, player: str, plan: Mapping[str, Any]) -> list[Offer]:
    """Only what `plan`, the player's standing orders, does not cover."""
    new = [Offer(ROUTINE, together(standing_words(one), "\n"), note) for one, note in _routines(state, player, plan)]
    anew = together([*standing_words(None), *standing_words(plan)], "\n")
    change = Offer(ROUTINE, anew, say("opens them, to edit and send"), label=say("Change my standing orders"))
    return [*new, change] if plan else new


def _routines(state: State, player: str, plan: Mapping[str, Any]) -> Iterator[tuple[dict[str, Any], str]]:
    if (lot := state.auction) and player not in lot.out and "bid" not in plan and not state.owner_of("P6"):
        for limit in (auction.lowest_bid(lot) + more for more in _LIMITS):
            if limit <= state.players[player].cash:
                yield {"bid": {lot.lot: limit}}, say("the lowest bid each time, then pass")
    elif state.stock_round and "stock" not in plan:
        yield {"stock": ["pass"]}, say("unless there is news that concerns you")
        for name in islice(_unfloated(state, player), 1):
            yield {"stock": [{"buy": name, "until": "floats"}, "pass"]}, say("a share in each turn")
    elif state.stage == "play" and not state.stock_round:
        names = [name for name in _runners(state, player) if name not in plan.get("operate", {})]
        for name in names[:1]:
            note = say(_FROM_THIS_TURN if state.waiting and state.waiting.company == name else _NO_TRACK)
            yield {"operate": {name: list(USUAL)}}, note
            if names[1:]:
                yield {"operate_all": list(USUAL)}, note


def _unfloated(state: State, player: str) -> Iterator[str]:
    for name in state.operating_order():
        company = state.companies[name]
        short = not company.floated and not founding.would_float(state, name)
        if company.director == player and short and shares.on_sale(state, name):
            yield name


def _runners(state: State, player: str) -> Iterator[str]:
    """The player's companies that have a train, the one on turn first. An investor always has track to lay."""
    on_turn = state.waiting and state.waiting.company
    for name in sorted(state.operating_order(), key=lambda name: name != on_turn):
        if state.in_charge(name) == player and income.trains_of(state, name):
            yield name
