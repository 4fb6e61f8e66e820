"""Orders in the plain words that a player could have typed. `language` reads each of them back."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from engine import Order, split
from engine.words import listed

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
_CANCELLED = {
    "bid": "bids",
    "investor": "investor choice",
    "stock": "stock orders",
    "operate": "operating orders",
    "next": "next turns",
}


def a_train(train: str) -> str:
    return f"{'an' if train[0] == '8' else 'a'} {train}-train"


def words(order: Order) -> str:
    """Such as "buy a 3-train". They mean the same in every position, so a late mail is never another move."""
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


def turn_words(orders: Sequence[Order]) -> str:
    """Such as "lay tile 57 on F10 rotation 1, run and pay, buy a 3-train"."""
    said = ""
    for before, order in zip([None, *orders], orders, strict=False):
        joined = before == {"run": "best"} and split(order)[0] == "dividend"
        said += (" and " if joined else ", " if said else "") + words(order)
    return said or "pass"


def standing_words(standing: Mapping[str, Any] | None) -> list[str]:
    """A line for each instruction."""
    if standing is None:
        return ["cancel my standing orders"]
    return [line for key in standing for line in _standing(key, standing)]


def _standing(key: str, standing: Mapping[str, Any]) -> Iterator[str]:
    value = standing[key]
    match key:
        case "always":
            yield "keep my standing orders going whatever happens" if value else "ask me when something happens"
        case "carry_on" if value:
            yield "carry on"
        case "operate_all":
            yield f"everything every turn: {turn_words(value)}"
        case _ if key in _CANCELLED and not value:
            yield f"cancel my standing {_CANCELLED[key]}"
        case "bid":
            yield from (_limit(lot, limit) for lot, limit in value.items())
        case "investor":
            yield f"take the first free investor of {listed(value, 'and')}"
        case "stock":
            for place, entry in enumerate(value):
                yield from _stock_entry(entry, follows=bool(place or standing.get("append")))
        case "operate":
            for operator, orders in value.items():
                yield f"{operator} every turn: {'cancel' if orders is None else turn_words(orders)}"
        case "next":
            for operator, turns in value.items():
                yield from _alternatives(f"{operator} next turn", turns) if turns else [f"{operator} next turn: cancel"]


def _limit(lot: str, limit: int | str) -> str:
    on = "on all other lots" if lot == "others" else f"on {lot}"
    return f"pass {on}" if limit == "pass" else f"bid up to {limit} {on}"


def _stock_entry(entry: Order, follows: bool) -> list[str]:
    then = "then " if follows else ""
    if isinstance(entry, str):
        return [f"{then}pass for the rest of the round"]
    if "once" in entry:
        heading = "then one stock turn" if follows else "next stock turn"
        return _alternatives(heading, [entry["once"], *entry.get("otherwise", ())])
    until = entry.get("until", 100)
    return [f"{then}buy {entry['buy']} until {'it floats' if until == 'floats' else f'{until}%'}"]


def _alternatives(heading: str, turns: Sequence[Sequence[Order]]) -> list[str]:
    first, *others = map(turn_words, turns)
    return [f"{heading}: {first}", *(f"{heading} otherwise: {other}" for other in others)]
