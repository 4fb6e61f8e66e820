"""The orders that an intent may mean at one point of a turn, in tiers: the first that has a legal one counts."""

from collections.abc import Iterator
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


class Options:
    """A method for each kind of intent. With no turn so far, as for a player not on turn, the words stand alone."""

    def __init__(self, intent: Intent, occasion: Occasion, turn: TurnSoFar | None) -> None:
        self.kind, self.terms, self.occasion, self.turn = intent.kind, intent.terms, occasion, turn
        self.state, self.operator = turn.state if turn else occasion.state, occasion.operator
        self.count = self.terms["percent"] / 10 if "percent" in self.terms else self.terms.get("count")

    def tiers(self) -> Iterator[Tier]:
        if "order" in self.terms or self.kind == "pass":
            yield "", [self.terms.get("order", "pass")]
        else:
            yield from getattr(self, self.kind)()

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

    def bid(self) -> Iterator[Tier]:
        terms, auction, doubt = self.terms, self.state.auction, ""
        lowest, high = next((amount for amount, _ in self.listed("bid")), None), auction.high_bid if auction else 0
        if auction and self.differs("lot", auction.lot):
            doubt = say("{lot} is on offer, not {other}.", lot=auction.lot, other=terms["lot"])
        if "least" in terms and self.differs("amount", lowest):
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

    def investor(self) -> Iterator[Tier]:
        at_home = [name for name, charter in INVESTORS.items() if charter.home == self.terms.get("home")]
        named = dict.fromkeys([self.terms.get("investor"), *at_home, f"A{self.terms.get('number')}"])
        yield "", [{"investor": name} for name in named if name in INVESTORS]
        if "hint" not in self.terms:
            yield self.among("investor", say("Which investor do you take?"))

    def buy(self) -> Iterator[Tier]:
        terms, costs = self.terms, dict(self.listed("buy"))
        if owner := terms.get("owner", "own" in terms and self.occasion.player):
            own = [name for name in self.state.companies if self.state.in_charge(name) == owner]
            yield say(_WHICH_COMPANY) if own[1:] else "", [{"buy": name} for name in own]
        if not (name := terms.get("company")):
            yield self.among("buy", say(_WHICH_COMPANY))
            return
        if "permits" in terms:
            yield from self.found()
            return
        doubt = "" if self.count in (None, 1) else say("A turn buys one share at most.")
        if name in costs and self.differs("price", costs[name]):
            doubt = say("A share of {company} costs ¥{price}.", company=name, price=costs[name])
        if name not in self.state.companies:
            charters = self._charters({key: terms[key] for key in _CHARTER if key in terms})
            yield say("{company} is not founded yet. On which terms do you found it?", company=name), charters
        yield doubt, [{"buy": name}]

    def sell(self) -> Iterator[Tier]:
        terms = self.terms
        if not (name := terms.get("company")):
            sales = [sale for sale, _ in self.listed("sell") if self.count in (None, sale["shares"])]
            yield say(_WHICH_COMPANY), [{"sell": sale} for sale in sales]
            return
        held = self.occasion.state.players[self.occasion.player or ""].shares.get(name, 0)
        doubt, counts = self._counts(held)
        for sale, cost in self.listed("sell") if "price" in terms else ():
            each = -cost // sale["shares"]
            if sale == {"company": name, "shares": counts[0]} and terms["price"] not in (each, each + 5, -cost):
                doubt = say("A share of {company} fetches ¥{price}.", company=name, price=each)
        yield doubt, [{"sell": {"company": name, "shares": int(count)}} for count in counts if count in range(1, 11)]
        yield say(_INSTEAD), [{"sell": {"company": name, "shares": count}} for count in range(held, 0, -1)]

    def _counts(self, held: int) -> tuple[str, list[float]]:
        terms, count = self.terms, self.count
        if "keep" in terms:
            return "", [held - (terms["keep"] / 10 if terms["keep"] >= 10 else terms["keep"])]
        if count is not None:
            return say("How many shares do you sell?") if "all" in terms and count != held else "", [count]
        if held > 1 and "all" not in terms:
            return say("How many shares do you sell?"), sorted(range(1, held + 1), reverse="my" in terms)
        return "", [held or 1] if "all" in terms else [1]

    def _charters(self, terms: Terms) -> list[Order]:
        """The usual ones first: the smallest certificate, with a permit for the phase."""
        legal = (charter for charter, _ in self.listed("found"))
        keys = (*_CHARTER, "slot") if "slot" in terms else _CHARTER
        fitting = (one for one in legal if all(terms.get(key, one[key]) == one[key] for key in one))
        charters = list({tuple(map(one.get, keys)): {key: one[key] for key in keys} for one in fitting}.values())
        charters.sort(key=lambda charter: (charter["certificate"], self.state.phase[0] not in charter["permits"]))
        return [{"found": charter} for charter in charters]

    def found(self) -> Iterator[Tier]:
        terms = dict(self.terms)
        if self.occasion.asked == "found":
            terms = {"company": "BCR", "price": 100} | terms
        if "permits" in terms:
            terms["permits"] = "".join(sorted(terms["permits"].replace(" ", "")))
            terms.setdefault("certificate", _SIZES.get(terms["permits"], 20))
        if missing := [key for key in _CHARTER if key not in terms]:
            yield say(_ASKING.get(missing[0], _ASKING["permits"])), self._charters(terms)
        else:
            may_have_a = "article" in terms and "certificate" not in self.terms and f"A{terms['permits']}" in _SIZES
            charter = {key: terms[key] for key in (*_CHARTER, "slot") if key in terms}
            yield say(_ASKING["permits"]) if may_have_a else "", [{"found": charter}]
        if terms.get("company") in self.state.companies and self.occasion.asked != "found":
            yield say("{company} is founded already.", company=terms["company"]), [{"buy": terms["company"]}]
        for unsaid in (("slot",), ("price",), ("permits",), ("permits", "certificate")):
            yield say(_ASKING[unsaid[0]]), self._charters({key: terms[key] for key in terms if key not in unsaid})

    def repay(self) -> Iterator[Tier]:
        yield say("How much?") if "some" in self.terms else "", [{"repay": self.terms.get("amount", "all")}]
        yield say(_INSTEAD), [{"repay": self.state.players[self.occasion.player or ""].cash}]

    def claim(self) -> Iterator[Tier]:
        paid = [-cost for _, cost in self.listed("claim")]
        differs = paid and self.differs("amount", paid[0])
        yield say("P0 pays ¥{amount} now.", amount=paid[0]) if differs else "", [{"claim": "P0"}]

    def lay(self) -> Iterator[Tier]:
        return track.lays(self.terms, self.moves("lay"), self.state, self.operator)

    def token(self) -> Iterator[Tier]:
        laid = [value["hex"] for kind, value in map(split, self.turn.orders if self.turn else []) if kind == "lay"]
        return track.cities(self.kind, self.terms, self.moves("home") + self.moves("token"), self.state, laid)

    def run(self) -> Iterator[Tier]:
        terms, best = self.terms, {"run": "best"}
        company = self.state.companies.get(self.operator)
        owned = sorted(company.trains if company else [self.state.on_sale])
        if "none" in terms:
            yield "", [{"run": []}]
        elif "routes" in terms:
            yield "", [{"run": [{"train": train, "route": stops} for train, *stops in map(str.split, terms["routes"])]}]
            yield say(_INSTEAD), [best]
        elif sorted(map(str, terms.get("trains", owned))) != owned:
            yield say("This is the best run of all the trains. To run others, give their routes."), [best]
        else:
            yield self.wrong_revenue(10), [best]

    def dividend(self) -> Iterator[Tier]:
        if "choice" in self.terms:
            yield self.wrong_revenue(10, 1), [{self.kind: self.terms["choice"]}]
        else:
            both: list[Order] = [{"dividend": "pay"}, {"dividend": "withhold"}]
            yield say("1880 has no half pay. Do you pay all, or withhold all?"), both

    def buy_train(self) -> Iterator[Tier]:
        terms, on_sale = self.terms, self.state.on_sale
        train, price = terms.get("train"), terms.get("price")
        if terms.keys() & {"from", "sister"}:
            yield from self._deal()
        elif train and price not in (None, TRAINS[train].price, TRAINS[train].price * terms.get("count", 1)):
            doubt = say("The bank sells {train}-trains for ¥{price}.", train=train, price=TRAINS[train].price)
            yield doubt if train == on_sale else say(_WHICH_COMPANY), [*self._deals(price), {"buy_train": train}]
        elif train:
            yield say("Which train, and how many?") if "some" in terms else "", [{"buy_train": train}]
        elif terms.keys() & {"some", "price", "hint"} or ("bank" not in terms and len(self.listed("buy_train")) > 1):
            yield self.among("buy_train", say("Which train, and how many?"))
        else:
            yield "", [{"buy_train": on_sale}]
        if "hint" not in terms and "from" not in terms:
            yield say(_INSTEAD), [{"buy_train": on_sale}]

    def _deals(self, *prices: int) -> list[Order]:
        """Where the words name the train and its owner, it need not be legal now."""
        named = {key: self.terms[key] for key in ("train", "from") if key in self.terms}
        legal = (one for one, _ in self.listed("buy_train") if not isinstance(one, str))
        fitting = [named] if len(named) == 2 else [one for one in legal if named.items() <= one.items()]
        return [{"buy_train": one | {"price": price}} for price in dict.fromkeys(prices) for one in fitting]

    def _deal(self) -> Iterator[Tier]:
        terms, listed = self.terms, TRAINS[self.terms.get("train", self.state.on_sale)].price
        treasury = self._treasury() if self.operator in self.state.companies else None
        prices = {"face": listed if "train" in terms else None, "all": treasury}
        if (price := terms.get("price", prices.get(terms.get("deal", "")))) is not None:
            yield "", self._deals(price)
        yield say(_ASKING["price"]), self._deals(1, listed, treasury or 1)

    def _treasury(self) -> int | None:
        """When trains are bought."""
        turn = self.turn and engine.moves.at_trains(self.state, self.turn.search) if self.state.operating else None
        return turn.companies[self.operator].cash if turn else None

    def discard(self) -> Iterator[Tier]:
        if "train" in self.terms:
            yield "", [{"discard": self.terms["train"]}]
        others = [train for train, _ in self.listed("discard") if train != self.terms.get("kept")]
        yield "" if "kept" in self.terms else say("Which train goes?"), [{"discard": train} for train in others]

    def rocket(self) -> Iterator[Tier]:
        kind, terms, on_sale = self.kind, self.terms, self.state.on_sale
        is_other = self.differs("train", on_sale) and self.occasion.asked != kind
        if company := terms.get("company") or (self.occasion.asked == "operate" and self.operator):
            yield say("The Rocket's train is the {train} now.", train=on_sale) if is_other else "", [{kind: company}]
        if "company" not in terms:
            yield self.among(kind, say(_WHICH_COMPANY))

    # These kinds are settled in the same way.
    home, merge_cash, merge_token, d_permit = token, dividend, dividend, rocket


def _bids(*amounts: int) -> list[Order]:
    return [{"bid": amount} for amount in dict.fromkeys(amounts)]
