"""Standing orders for a stock round: purchases that repeat, whole turns that are played once, and a last pass."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any, Self, TypedDict

from engine import Illegal, Order, Outcome, State, founding, market, shares, split
from engine.events import SharesSold
from engine.words import say, together
from pbem.standing.instruction import Change, Instruction, Proxy, Stopped, first_legal


class Terms(TypedDict):
    """Of a sale for later, which is not played on worse ones than its player has seen."""

    price: int
    hands_over: bool  # the directorship


def whole_turns(entry: Any) -> list[list[Order]]:
    """An entry's `once`, and its alternatives."""
    return [entry["once"], *entry.get("otherwise", ())] if "once" in entry else []


def round_ahead(state: State) -> int:
    """This stock round or, between rounds, the next."""
    return state.stock_rounds + (not state.stock_round)


@dataclass(frozen=True)
class StockOrders(Instruction):
    key = "stock"

    round: int = 0
    seen: dict[str, Terms] = field(default_factory=dict)

    def covers(self, proxy: Proxy) -> bool:
        return super().covers(proxy) and self.round == proxy.state.stock_rounds

    def play(self, proxy: Proxy) -> Outcome:
        state, player = proxy.state, proxy.waiting.player
        if not (left := self.left(state, player)):
            raise Stopped(together(dict.fromkeys(_reached(entry, state, player) for entry in self.value)), None)
        if any(_losses(self.seen, sale_terms(left[:1], state, player), state)):
            raise self.stopped_by([], state, player)
        try:
            return first_legal(whole_turns(left[0]) or _repeating(left), proxy.play)
        except Illegal as refusal:
            raise self.stopped_by([refusal.text], state, player) from None

    def left(self, state: State, player: str) -> list[Any]:
        """Without the purchases that have reached their aim."""
        return [entry for entry in self.value if not _reached(entry, state, player)]

    def stopped_by(self, reasons: Sequence[str], state: State, player: str) -> Stopped:
        """Any loss is named too, so that `carry on` can accept it."""
        now = sale_terms(self.value, state, player)
        why = together([*reasons, *_losses(self.seen, now, state)])
        return Stopped(why, replace(self, seen=now))

    def after(self, change: Change) -> Self:
        """A stock turn of the player's, whoever plays it, is the one that the first whole turn was for."""
        if not change.is_own("stock") or self.round != change.before.stock_rounds:
            return self
        left = self.left(change.before, change.owner)
        entries = left[1:] if left and whole_turns(left[0]) else self.value
        unsold = sale_terms(entries, change.outcome.state, change.owner)
        rest = replace(self, value=entries, seen={name: terms for name, terms in self.seen.items() if name in unsold})
        # Whoever orders two sales knows that the first lowers the price.
        sold = {event.company for event in change.outcome.events if isinstance(event, SharesSold)}
        return rest.having_seen({name: market.price(change.outcome.state.companies[name]) for name in sold})

    def having_seen(self, prices: Mapping[str, int]) -> Self:
        seen = {name: terms | {"price": prices.get(name, terms["price"])} for name, terms in self.seen.items()}
        return replace(self, seen=seen)

    def is_over(self, state: State) -> bool:
        # After an undo, the round may lie further ahead than the next.
        return not self.value or not round_ahead(state) <= self.round <= state.stock_rounds + 1

    def names(self, company: str) -> bool:
        turns = (orders for entry in self.value for orders in whole_turns(entry) or _repeating([entry]))
        values = (split(order)[1] for orders in turns for order in orders)
        return any(company == (value["company"] if isinstance(value, dict) else value) for value in values)


def _repeating(entries: Sequence[Any]) -> list[list[Order]]:
    """A whole turn waits until the purchases before it have reached their aim."""
    ahead = takewhile(lambda entry: not whole_turns(entry), entries)
    return [["pass" if entry == "pass" else {"buy": entry["buy"]}] for entry in ahead]


def _reached(entry: Any, state: State, player: str) -> str:
    """Why a purchase is no longer wanted, if so."""
    if "buy" not in entry or (name := entry["buy"]) not in state.companies:
        return ""
    percent, until = 10 * shares.held(state, player, name), entry.get("until", 100)
    if until != "floats":
        return say("You hold {percent}% of {company}.", percent=percent, company=name) if percent >= until else ""
    if state.companies[name].floated:
        return say("{company} has floated.", company=name)
    return say("{company} will float when the round ends.", company=name) if founding.would_float(state, name) else ""


def sale_terms(entries: Sequence[Any], state: State, player: str) -> dict[str, Terms]:
    """Of each founded company that these entries may sell."""
    sold = sum(map(_most_sold, entries), Counter[str]())
    return {name: _terms(state, player, name, count) for name, count in sold.items() if name in state.companies}


def _most_sold(entry: Any) -> Counter[str]:
    most = Counter[str]()
    for orders in whole_turns(entry):
        sales = (sale for kind, sale in map(split, orders) if kind == "sell")
        most |= Counter(sale["company"] for sale in sales for _ in range(sale["shares"]))
    return most


def _terms(state: State, player: str, name: str, count: int) -> Terms:
    company = state.companies[name]
    hands_over = company.director == player != shares.director_after(state, name, player, -count)
    return Terms(price=market.price(company), hands_over=hands_over)


def _losses(seen: Mapping[str, Terms], now: Mapping[str, Terms], state: State) -> Iterator[str]:
    """A sentence for each way in which the terms have got worse."""
    for name, new in now.items():
        old = seen.get(name) or Terms(price=state.companies[name].par, hands_over=False)
        if new["price"] < old["price"]:
            fall = {"company": name, "before": old["price"], "now": new["price"]}
            yield say("The price of {company}, which you would sell, has fallen from ¥{before} to ¥{now}.", **fall)
        if new["hands_over"] and not old["hands_over"]:
            yield say("Your sales of {company} would now lose you its directorship.", company=name)
