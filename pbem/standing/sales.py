"""What a sale for later brings, so that none is played on worse terms than its player has seen."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypedDict

from engine import Order, State, market, shares, split
from engine.words import say


class Terms(TypedDict):
    price: int
    hands_over: bool  # the directorship


def whole_turns(entry: Any) -> list[list[Order]]:
    """An entry's `once`, and its alternatives."""
    return [entry["once"], *entry.get("otherwise", ())] if "once" in entry else []


def terms(entries: Sequence[Any], state: State, player: str) -> dict[str, Terms]:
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


def losses(seen: Mapping[str, Terms], now: Mapping[str, Terms], state: State) -> Iterator[str]:
    """A sentence for each way in which the terms have got worse."""
    for name, new in now.items():
        old = seen.get(name) or Terms(price=state.companies[name].par, hands_over=False)
        if new["price"] < old["price"]:
            fall = {"company": name, "before": old["price"], "now": new["price"]}
            yield say("The price of {company}, which you would sell, has fallen from ¥{before} to ¥{now}.", **fall)
        if new["hands_over"] and not old["hands_over"]:
            yield say("Your sales of {company} would now lose you its directorship.", company=name)
