"""Orders in the plain words that a player could have typed. `reading` reads each of them back."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from engine import Order, State, split
from engine.refusal import listed

_WORDS = {
    "pass": "pass",
    "bid": "bid {}",
    "investor": "take investor {}",
    "sell": "sell {0[shares]} {0[company]}",
    "repay": "repay {}",
    "buy": "buy {}",
    "token": "place a token on {}",
    "dividend": "{}",
    "rocket": "use the Rocket for {}",
    "d_permit": "give {} the D permit",
    "claim": "claim {}",
    "home": "place the home token on {}",
    "merge_token": "{} the investor's token",
}
_MERGER_CASH = {"company": "give the investor's cash to the company", "owner": "take 20% of the investor's cash"}
_CANCELLED = {"bid": "bids", "investor": "investor choice", "stock": "stock orders", "operate": "operating orders"}


def a_train(train: str) -> str:
    return f"{'an' if train[0] == '8' else 'a'} {train}-train"


def words(order: Order, state: State | None = None) -> str:
    """Such as "buy a 3-train". They mean the same in every `state`, so a late mail is never another move."""
    kind, value = split(order)
    match kind:
        case "found":
            slot = f" in slot {value['slot']}" if "slot" in value else ""
            return "found {company} at {price} with {certificate}% and permits {permits}".format_map(value) + slot
        case "lay":
            return f"lay tile {value['tile']} on {value['hex']}{_facing(value)}"
        case "run":
            return "run" if value == "best" else f"run {' and '.join(map(_route, value)) or 'no trains'}"
        case "buy_train" if isinstance(value, Mapping):
            return f"buy {a_train(str(value['train']))} from {value['from']} for {value['price']}"
        case "buy_train":
            return f"buy {a_train(str(value))}"
        case "discard":
            return f"discard {a_train(str(value))}"
        case "merge_cash":
            return _MERGER_CASH[value]
    return _WORDS[kind].format(value)


def _facing(lay: Mapping[str, Any]) -> str:
    turned = f" rotation {lay['rotation']}" if "rotation" in lay else ""
    return turned + (f" exits {'-'.join(lay['exits'])}" if "exits" in lay else "")


def _route(run: Mapping[str, Any]) -> str:
    return f"the {run['train']}-train {'-'.join(run['route'])}"


def turn_words(orders: Sequence[Order], state: State | None = None) -> str:
    """Such as "lay tile 57 on F10 rotation 1, run and pay, buy a 3-train"."""
    said = ""
    for before, order in zip([None, *orders], orders, strict=False):
        joined = before == {"run": "best"} and split(order)[0] == "dividend"
        said += (" and " if joined else ", " if said else "") + words(order, state)
    return said or "pass"


def standing_words(standing: Mapping[str, Any] | None) -> list[str]:
    """A line for each instruction."""
    if standing is None:
        return ["cancel my standing orders"]
    return [line for key, value in standing.items() if key != "in_words" for line in _standing(key, value)]


def _standing(key: str, value: Any) -> Iterator[str]:
    if key == "always":
        yield "keep my standing orders going whatever happens" if value else "ask me when something happens"
    elif not value:
        yield f"cancel my standing {_CANCELLED.get(key, 'next turns')}"
    elif key == "bid":
        for lot, limit in value.items():
            on = "on all other lots" if lot == "others" else f"on {lot}"
            yield f"pass {on}" if limit == "pass" else f"bid up to {limit} {on}"
    elif key == "investor":
        yield f"take the first free investor of {listed(value, 'and')}"
    elif key == "stock":
        yield ", then ".join(map(_each_stock_turn, value))
    else:
        for operator, given in value.items():
            yield from _operating(f"{operator} {'next' if key == 'next' else 'every'} turn", key, given)


def _each_stock_turn(entry: Order) -> str:
    if isinstance(entry, str):
        return "pass for the rest of the round"
    return f"buy {entry['buy']} until {entry.get('until', 100)}%"


def _operating(heading: str, key: str, given: Sequence[Any] | None) -> Iterator[str]:
    if given is None:
        yield f"{heading}: cancel"
        return
    for number, orders in enumerate(given if key == "next" else [given]):
        yield f"{heading}{' otherwise' * bool(number)}: {turn_words(orders)}"
