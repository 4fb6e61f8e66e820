"""Orders in the plain words that a player could have typed. Each language's grammar reads its own back."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from typing import Any

from engine import Order, split
from engine.words import Message, listed, phrase, say, together

# Translators: every message of this file is sent back as a move, so the language's grammar must read it.
_WORDS = {
    "pass": phrase("pass"),
    "bid": phrase("bid {value}"),
    "investor": phrase("take investor {value}"),
    "sell": phrase("sell {shares} {company}"),
    "repay": phrase("repay {value}"),
    "buy": phrase("buy {value}"),
    "token": phrase("place a token on {value}"),
    "rocket": phrase("use the Rocket for {value}"),
    "d_permit": phrase("give {value} the D permit"),
    "claim": phrase("claim {value}"),
    "home": phrase("place the home token on {value}"),
}
_FIXED = {
    ("repay", "all"): phrase("repay all"),
    ("run", "best"): phrase("run"),
    ("dividend", "pay"): phrase("pay"),
    ("dividend", "withhold"): phrase("withhold"),
    ("merge_cash", "company"): phrase("give the investor's cash to the company"),
    ("merge_cash", "owner"): phrase("take 20% of the investor's cash"),
    ("merge_token", "replace"): phrase("replace the investor's token"),
    ("merge_token", "discard"): phrase("discard the investor's token"),
}
# By whether the rotation is given, and the exits.
_LAYS = {
    (False, False): phrase("lay tile {tile} on {hex}"),
    (True, False): phrase("lay tile {tile} on {hex} rotation {rotation}"),
    # Translators: {exits} is such as W-E, always in English letters.
    (False, True): phrase("lay tile {tile} on {hex} exits {exits}"),
    (True, True): phrase("lay tile {tile} on {hex} rotation {rotation} exits {exits}"),
}
_RUN_AND = {"pay": phrase("run and pay"), "withhold": phrase("run and withhold")}
_CANCELLED = {
    "bid": phrase("cancel my standing bids"),
    "investor": phrase("cancel my standing investor choice"),
    "stock": phrase("cancel my standing stock orders"),
    "operate": phrase("cancel my standing operating orders"),
    "next": phrase("cancel my standing next turns"),
}
# The first choice, and the others.
_NEXT_TURN = phrase("{operator} next turn: {turn}"), phrase("{operator} next turn otherwise: {turn}")
_STOCK_TURN = phrase("next stock turn: {turn}"), phrase("next stock turn otherwise: {turn}")
_LATER_STOCK_TURN = phrase("then one stock turn: {turn}"), phrase("then one stock turn otherwise: {turn}")


def words(order: Order) -> Message:
    """Such as "buy a 3-train". They mean the same in every position, so a late mail is never another move."""
    kind, value = split(order)
    match kind:
        case _ if isinstance(value, str) and (kind, value) in _FIXED:
            return say(_FIXED[kind, value])
        case "found" if "slot" in value:
            return say("found {company} at {price} with {certificate}% and permits {permits} in slot {slot}", **value)
        case "found":
            return say("found {company} at {price} with {certificate}% and permits {permits}", **value)
        case "lay":
            exits = "-".join(value.get("exits", ()))
            return say(_LAYS["rotation" in value, bool(exits)], **{**value, "exits": exits})
        case "run":
            return _run(value)
        case "buy_train" if isinstance(value, Mapping):
            terms = {"train": value["train"], "seller": value["from"], "price": value["price"]}
            return say("buy a {train}-train from {seller} for {price}", **terms)
        case "buy_train":
            return say("buy a {train}-train", train=value)
        case "discard":
            return say("discard a {train}-train", train=value)
    return say(_WORDS[kind], **(value if isinstance(value, Mapping) else {"value": value}))


def _run(runs: Sequence[Mapping[str, Any]]) -> Message:
    if not runs:
        return say("run no trains")
    routes = (say("the {train}-train {hexes}", train=run["train"], hexes="-".join(run["route"])) for run in runs)
    return say("run {routes}", routes=reduce(lambda most, last: listed([most, last], "and"), routes))


def turn_words(orders: Sequence[Order]) -> Message:
    """Such as "lay tile 57 on F10 rotation 1, run and pay, buy a 3-train"."""
    said: list[Message] = []
    for before, order in zip([None, *orders], orders, strict=False):
        kind, value = split(order)
        if before == {"run": "best"} and kind == "dividend":
            said[-1] = say(_RUN_AND[value])
        else:
            said.append(words(order))
    return together(said, ", ") or words("pass")


def standing_words(standing: Mapping[str, Any] | None) -> list[str]:
    """A line for each instruction."""
    if standing is None:
        return [say("cancel my standing orders")]
    return [line for key in standing for line in _standing(key, standing)]


def _standing(key: str, standing: Mapping[str, Any]) -> Iterator[str]:
    value = standing[key]
    match key:
        case "always" if value:
            yield say("keep my standing orders going whatever happens")
        case "always":
            yield say("ask me when something happens")
        case "carry_on" if value:
            yield say("carry on")
        case "operate_all":
            yield say("everything every turn: {turn}", turn=turn_words(value))
        case _ if key in _CANCELLED and not value:
            yield say(_CANCELLED[key])
        case "bid":
            yield from (_limit(lot, limit) for lot, limit in value.items())
        case "investor":
            yield say("take the first free investor of {investors}", investors=listed(value, "and"))
        case "stock":
            for place, entry in enumerate(value):
                yield from _stock_entry(entry, follows=bool(place or standing.get("append")))
        case "operate":
            for operator, orders in value.items():
                turn = say("cancel") if orders is None else turn_words(orders)
                yield say("{operator} every turn: {turn}", operator=operator, turn=turn)
        case "next":
            for operator, turns in value.items():
                yield from _alternatives(_NEXT_TURN, turns, operator=operator)


def _limit(lot: str, limit: int | str) -> Message:
    if lot == "others" and limit == "pass":
        return say("pass on all other lots")
    if lot == "others":
        return say("bid up to {limit} on all other lots", limit=limit)
    return say("pass on {lot}", lot=lot) if limit == "pass" else say("bid up to {limit} on {lot}", limit=limit, lot=lot)


def _stock_entry(entry: Order, follows: bool) -> list[str]:
    if isinstance(entry, str):
        said = say("pass for the rest of the round")
    elif "once" in entry:
        texts = _LATER_STOCK_TURN if follows else _STOCK_TURN
        return _alternatives(texts, [entry["once"], *entry.get("otherwise", ())])
    elif entry.get("until") == "floats":
        said = say("buy {company} until it floats", company=entry["buy"])
    else:
        said = say("buy {company} until {percent}%", company=entry["buy"], percent=entry.get("until", 100))
    # Translators: {order} is a whole standing order, such as "buy JHA until it floats".
    return [say("then {order}", order=said) if follows else said]


def _alternatives(texts: tuple[str, str], turns: Sequence[Sequence[Order]] | None, **values: str) -> list[str]:
    first, *others = map(turn_words, turns) if turns else [say("cancel")]
    return [say(texts[0], turn=first, **values), *(say(texts[1], turn=other, **values) for other in others)]
