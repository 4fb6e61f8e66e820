"""The orders that an intent may mean at one point of a turn, in tiers: the first that has a legal one counts."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import engine
from engine import Illegal, Move, Order, TurnSoFar, split
from engine.routes import Railway, Run
from engine.tables import INVESTORS, PERMITS, TRAINS
from engine.words import phrase, say
from pbem.language import track
from pbem.language.intents import Intent, Terms
from pbem.language.occasion import Occasion
from pbem.language.track import Tier

_SIZES = {permits: size for size, choices in PERMITS.items() for permits in choices}
_CHARTER = ("company", "price", "certificate", "permits")
_RAISE = 5
_WHICH_COMPANY = phrase("Which company?")
_ASKING = {
    "company": _WHICH_COMPANY,
    "price": phrase("At which price?"),
    "permits": phrase("With which permits?"),
    "slot": phrase("In which slot?"),
}
_INSTEAD = phrase("Will this do instead?")


def no_run(railway: Railway, trains: tuple[str, ...]) -> Run:
    """In place of the route search, where no revenue bears on what is legal."""
    return Run(())


class Point:
    """An intent, and the turn so far. With no turn, as for a player who is not on turn, the words stand alone."""

    def __init__(self, intent: Intent, occasion: Occasion, turn: TurnSoFar | None) -> None:
        self.kind, self.terms, self.occasion, self.turn = intent.kind, intent.terms, occasion, turn
        self.state, self.operator = turn.state if turn else occasion.state, occasion.operator

    def moves(self, kind: str) -> list[Move]:
        if not self.turn or self.turn.over:
            return []
        building = kind in ("lay", "token", "home") and self.state.waiting
        return engine.begin(self.state, no_run).moves(kind) if building else self.turn.moves(kind)

    def listed(self, kind: str) -> list[tuple[Any, int]]:
        """The value and the cost of each legal move of one kind."""
        return [(split(move.order)[1], move.cost) for move in self.moves(kind)]

    def among(self, kind: str, doubt: str) -> Tier:
        return doubt, [move.order for move in self.moves(kind)]

    def differs(self, slot: str, *facts: Any) -> bool:
        """Whether the words give a figure that is none of these."""
        return slot in self.terms and self.terms[slot] not in facts

    def wrong_revenue(self, *shares: int) -> str:
        """It may be given for all ten shares, or for one."""
        if not (self.turn and self.state.operating and "revenue" in self.terms):
            return ""
        earned = self.state.current.income
        with suppress(Illegal):
            earned = self.turn.then({"run": "best"}).state.current.income
        is_right = earned in (self.terms["revenue"] * 10 // count for count in shares)
        return "" if is_right else say("The best run earns ¥{revenue}.", revenue=earned)


def tiers(intent: Intent, occasion: Occasion, turn: TurnSoFar | None) -> Iterator[Tier]:
    if "order" in intent.terms or intent.kind == "pass":
        return iter([("", [intent.terms.get("order", "pass")])])
    return _TIERS[intent.kind](Point(intent, occasion, turn))


def _bid(point: Point) -> Iterator[Tier]:
    terms, auction, doubt = point.terms, point.state.auction, ""
    lowest, high = next((amount for amount, _ in point.listed("bid")), None), auction.high_bid if auction else 0
    if auction and point.differs("lot", auction.lot):
        doubt = say("{lot} is on offer, not {other}.", lot=auction.lot, other=terms["lot"])
    if "least" in terms and point.differs("amount", lowest):
        doubt = say("The lowest bid is ¥{amount}.", amount=lowest)
    if "step" in terms:
        yield doubt if high else say("Nobody has bid yet."), _bids((high or lowest or 0) + terms["step"])
    elif "raise" in terms:
        yield doubt, _bids(terms["raise"], high + terms["raise"])
    elif (amount := terms.get("amount")) is not None:
        near = {"down": amount // _RAISE * _RAISE, "up": -(-amount // _RAISE) * _RAISE}
        yield doubt, _bids(near[terms["rounded"]] if "rounded" in terms else amount)
        if "hint" not in terms:
            yield say(_INSTEAD), _bids(round(amount / _RAISE) * _RAISE, near["up"], near["down"], amount // 10)
    elif "least" in terms and lowest:
        yield doubt, _bids(lowest)
    if lowest and "hint" not in terms:
        yield say("How much do you bid?"), _bids(lowest, lowest + _RAISE, lowest + 2 * _RAISE)


def _bids(*amounts: int) -> list[Order]:
    return [{"bid": amount} for amount in dict.fromkeys(amounts)]


def _investor(point: Point) -> Iterator[Tier]:
    terms = point.terms
    at_home = [name for name, charter in INVESTORS.items() if charter.home == terms.get("home")]
    named = dict.fromkeys([terms.get("investor"), *at_home, f"A{terms.get('number')}"])
    yield "", [{"investor": name} for name in named if name in INVESTORS]
    if "hint" not in terms:
        yield point.among("investor", say("Which investor do you take?"))


def _count(terms: Terms) -> float | None:
    count: float | None = terms["percent"] / 10 if "percent" in terms else terms.get("count")
    return count


def _buy(point: Point) -> Iterator[Tier]:
    terms, costs = point.terms, dict(point.listed("buy"))
    if owner := terms.get("owner", "own" in terms and point.occasion.player):
        own = [name for name in point.state.companies if point.state.in_charge(name) == owner]
        yield say(_WHICH_COMPANY) if own[1:] else "", [{"buy": name} for name in own]
    if not (name := terms.get("company")):
        yield point.among("buy", say(_WHICH_COMPANY))
        return
    if "permits" in terms:
        yield from _found(point)
        return
    doubt = "" if _count(terms) in (None, 1) else say("A turn buys one share at most.")
    if name in costs and point.differs("price", costs[name]):
        doubt = say("A share of {company} costs ¥{price}.", company=name, price=costs[name])
    if name not in point.state.companies:
        charters = _charters(point, {key: terms[key] for key in _CHARTER if key in terms})
        yield say("{company} is not founded yet. On which terms do you found it?", company=name), charters
    yield doubt, [{"buy": name}]


def _sell(point: Point) -> Iterator[Tier]:
    terms = point.terms
    if not (name := terms.get("company")):
        sales = [sale for sale, _ in point.listed("sell") if _count(terms) in (None, sale["shares"])]
        yield say(_WHICH_COMPANY), [{"sell": sale} for sale in sales]
        return
    held = point.occasion.holds(name)
    doubt, counts = _counts(terms, held)
    for sale, cost in point.listed("sell") if "price" in terms else ():
        each = -cost // sale["shares"]
        if sale == {"company": name, "shares": counts[0]} and terms["price"] not in (each, each + 5, -cost):
            doubt = say("A share of {company} fetches ¥{price}.", company=name, price=each)
    yield doubt, [{"sell": {"company": name, "shares": int(count)}} for count in counts if count in range(1, 11)]
    yield say(_INSTEAD), [{"sell": {"company": name, "shares": count}} for count in range(held, 0, -1)]


def _counts(terms: Terms, held: int) -> tuple[str, list[float]]:
    count = _count(terms)
    if "keep" in terms:
        return "", [held - (terms["keep"] / 10 if terms["keep"] >= 10 else terms["keep"])]
    if count is not None:
        return say("How many shares do you sell?") if "all" in terms and count != held else "", [count]
    if held > 1 and "all" not in terms:
        return say("How many shares do you sell?"), sorted(range(1, held + 1), reverse="my" in terms)
    return "", [held or 1] if "all" in terms else [1]


def _charters(point: Point, terms: Terms) -> list[Order]:
    """The usual ones first: the smallest certificate, with a permit for the phase."""
    legal = (charter for charter, _ in point.listed("found"))
    keys = (*_CHARTER, "slot") if "slot" in terms else _CHARTER
    fitting = (one for one in legal if all(terms.get(key, one[key]) == one[key] for key in one))
    charters = list({tuple(map(one.get, keys)): {key: one[key] for key in keys} for one in fitting}.values())
    charters.sort(key=lambda charter: (charter["certificate"], point.state.phase[0] not in charter["permits"]))
    return [{"found": charter} for charter in charters]


def _found(point: Point) -> Iterator[Tier]:
    terms = dict(point.terms)
    if point.occasion.asked == "found":
        terms = {"company": "BCR", "price": 100} | terms
    if "permits" in terms:
        terms["permits"] = "".join(sorted(terms["permits"].replace(" ", "")))
        terms.setdefault("certificate", _SIZES.get(terms["permits"], 20))
    if missing := [key for key in _CHARTER if key not in terms]:
        yield say(_ASKING.get(missing[0], _ASKING["permits"])), _charters(point, terms)
    else:
        may_have_a = "article" in terms and "certificate" not in point.terms and f"A{terms['permits']}" in _SIZES
        charter = {key: terms[key] for key in (*_CHARTER, "slot") if key in terms}
        yield say(_ASKING["permits"]) if may_have_a else "", [{"found": charter}]
    if terms.get("company") in point.state.companies and point.occasion.asked != "found":
        yield say("{company} is founded already.", company=terms["company"]), [{"buy": terms["company"]}]
    for unsaid in (("slot",), ("price",), ("permits",), ("permits", "certificate")):
        yield say(_ASKING[unsaid[0]]), _charters(point, {key: terms[key] for key in terms if key not in unsaid})


def _repay(point: Point) -> Iterator[Tier]:
    yield say("How much?") if "some" in point.terms else "", [{"repay": point.terms.get("amount", "all")}]
    yield say(_INSTEAD), [{"repay": point.state.players[point.occasion.player or ""].cash}]


def _claim(point: Point) -> Iterator[Tier]:
    paid = [-cost for _, cost in point.listed("claim")]
    differs = paid and point.differs("amount", paid[0])
    yield say("P0 pays ¥{amount} now.", amount=paid[0]) if differs else "", [{"claim": "P0"}]


def _lay(point: Point) -> Iterator[Tier]:
    return track.lays(point.terms, point.moves("lay"), point.state, point.operator)


def _city(point: Point) -> Iterator[Tier]:
    laid = [value["hex"] for kind, value in map(split, point.turn.orders if point.turn else []) if kind == "lay"]
    return track.cities(point.kind, point.terms, point.moves("home") + point.moves("token"), point.state, laid)


def _run(point: Point) -> Iterator[Tier]:
    terms, best = point.terms, {"run": "best"}
    company = point.state.companies.get(point.operator)
    owned = sorted(company.trains if company else [point.state.on_sale])
    if "none" in terms:
        yield "", [{"run": []}]
    elif "routes" in terms:
        yield "", [{"run": [{"train": train, "route": stops} for train, *stops in map(str.split, terms["routes"])]}]
        yield say(_INSTEAD), [best]
    elif sorted(map(str, terms.get("trains", owned))) != owned:
        yield say("This is the best run of all the trains. To run others, give their routes."), [best]
    else:
        yield point.wrong_revenue(10), [best]


def _choice(point: Point) -> Iterator[Tier]:
    if "choice" in point.terms:
        yield point.wrong_revenue(10, 1), [{point.kind: point.terms["choice"]}]
    else:
        both: list[Order] = [{"dividend": "pay"}, {"dividend": "withhold"}]
        yield say("1880 has no half pay. Do you pay all, or withhold all?"), both


def _buy_train(point: Point) -> Iterator[Tier]:
    terms, on_sale = point.terms, point.state.on_sale
    train, price = terms.get("train"), terms.get("price")
    if terms.keys() & {"from", "sister"}:
        yield from _deal(point)
    elif train and price not in (None, TRAINS[train].price, TRAINS[train].price * terms.get("count", 1)):
        doubt = say("The bank sells {train}-trains for ¥{price}.", train=train, price=TRAINS[train].price)
        yield doubt if train == on_sale else say(_WHICH_COMPANY), [*_deals(point, price), {"buy_train": train}]
    elif train:
        yield say("Which train, and how many?") if "some" in terms else "", [{"buy_train": train}]
    elif terms.keys() & {"some", "price", "hint"} or ("bank" not in terms and len(point.listed("buy_train")) > 1):
        yield point.among("buy_train", say("Which train, and how many?"))
    else:
        yield "", [{"buy_train": on_sale}]
    if "hint" not in terms and "from" not in terms:
        yield say(_INSTEAD), [{"buy_train": on_sale}]


def _deals(point: Point, *prices: int) -> list[Order]:
    """Where the words name the train and its owner, it need not be legal now."""
    named = {key: point.terms[key] for key in ("train", "from") if key in point.terms}
    legal = (one for one, _ in point.listed("buy_train") if not isinstance(one, str) and named.items() <= one.items())
    fitting = [named] if len(named) == 2 else list(legal)
    return [{"buy_train": one | {"price": price}} for price in dict.fromkeys(prices) for one in fitting]


def _deal(point: Point) -> Iterator[Tier]:
    terms, listed = point.terms, TRAINS[point.terms.get("train", point.state.on_sale)].price
    treasury = _treasury(point) if point.operator in point.state.companies else None
    prices = {"face": listed if "train" in terms else None, "all": treasury}
    if (price := terms.get("price", prices.get(terms.get("deal", "")))) is not None:
        yield "", _deals(point, price)
    yield say(_ASKING["price"]), _deals(point, 1, listed, treasury or 1)


def _treasury(point: Point) -> int | None:
    """When trains are bought."""
    turn = point.turn and engine.moves.at_trains(point.state, point.turn.search) if point.state.operating else None
    return turn.companies[point.operator].cash if turn else None


def _discard(point: Point) -> Iterator[Tier]:
    terms = point.terms
    if "train" in terms:
        yield "", [{"discard": terms["train"]}]
    others: list[Order] = [{"discard": train} for train, _ in point.listed("discard") if train != terms.get("kept")]
    yield "" if "kept" in terms else say("Which train goes?"), others


def _power(point: Point) -> Iterator[Tier]:
    kind, terms, on_sale = point.kind, point.terms, point.state.on_sale
    is_other = point.differs("train", on_sale) and point.occasion.asked != kind
    if company := terms.get("company") or (point.occasion.asked == "operate" and point.operator):
        yield say("The Rocket's train is the {train} now.", train=on_sale) if is_other else "", [{kind: company}]
    if "company" not in terms:
        yield point.among(kind, say(_WHICH_COMPANY))


_TIERS: dict[str, Callable[[Point], Iterator[Tier]]] = {
    "bid": _bid,
    "investor": _investor,
    "claim": _claim,
    "lay": _lay,
    "home": _city,
    "token": _city,
    "run": _run,
    "dividend": _choice,
    "sell": _sell,
    "repay": _repay,
    "buy": _buy,
    "found": _found,
    "buy_train": _buy_train,
    "merge_cash": _choice,
    "merge_token": _choice,
    "discard": _discard,
    "rocket": _power,
    "d_permit": _power,
}
