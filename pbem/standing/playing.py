"""The turn that a player's standing orders play now."""

from collections.abc import Sequence
from typing import Any

from engine import Illegal, Order, Outcome, Search, State, auction, play, shares, split
from engine.events import TrainBought, TrainRemoved
from engine.questions import MERGER
from pbem.standing.plan import Plan, cancel, next_fits, to_finish, watched

# Until a train is bought from the bank none is removed, so `operate` alone could go round for ever.
ROUNDS_WITHOUT_A_MARKER = 3
_FIRST_LOT_AT_A_FIXED_PRICE = "P2"


class Stopped(Exception):
    """The player must be asked, and is told this. The plan has been changed so that they are told once."""


class Proxy:
    """Stands in for the awaited player."""

    def __init__(self, plan: Plan, state: State, search: Search) -> None:
        assert state.waiting
        self.plan, self.state, self.search = plan, state, search
        self.player, self.kind, self.operator = state.waiting.player, state.waiting.kind, state.waiting.company or ""

    def turn(self) -> Outcome | None:
        """None if the orders do not cover this wait."""
        if self.kind == "operate":
            return self._operate()
        if self.kind in MERGER:
            return self._merger()
        if self.kind not in self.plan:
            return None
        return {"bid": self._bid, "investor": self._investor, "stock": self._stock}[self.kind]()

    def document(self, orders: Sequence[Order]) -> dict[str, Any]:
        company = {"company": self.operator} if self.operator else {}
        return {"player": self.player, **company, "orders": list(orders), "record": {"by": "standing"}}

    def _play(self, *orders: Order) -> Outcome:
        return play(self.state, self.document(orders), self.search)

    def _bid(self) -> Outcome | None:
        offer, limits = self.state.auction, self.plan["bid"]
        assert offer
        limit = limits.get(offer.lot, limits.get("others"))
        if limit is None or self.plan.get("lot_asked") == offer.lot:
            return None
        most = 0 if limit == "pass" else limit
        if (lowest := auction.lowest_bid(offer)) <= most:
            return self._play({"bid": lowest})
        unseen = offer.offered_again and self.plan.get("offer_seen") != [offer.lot, offer.offered_again]
        if unseen and most < offer.price and offer.lot >= _FIRST_LOT_AT_A_FIXED_PRICE:
            self.plan["lot_asked"] = offer.lot
            raise Stopped(f"Your standing pass on {offer.lot} has stopped: nobody bid, and it is offered again.")
        return self._play("pass")

    def _investor(self) -> Outcome:
        for name in self.plan["investor"]:
            if name not in self.state.investors:
                return self._play({"investor": name})
        cancel(self.plan, "investor")
        raise Stopped("Your standing order for an investor has stopped: each one on your list is taken.")

    def _stock(self) -> Outcome | None:
        if self.plan["stock_round"] != self.state.stock_rounds:
            return None
        reasons = []
        for entry in self.plan["stock"]:
            try:
                return self._play(self._stock_order(entry))
            except Illegal as refusal:
                reasons.append(str(refusal))
        cancel(self.plan, "stock")
        raise Stopped(f"Your standing stock orders have stopped: none applies. {' '.join(dict.fromkeys(reasons))}")

    def _stock_order(self, entry: Any) -> Order:
        if entry == "pass":
            return "pass"
        if (percent := 10 * shares.held(self.state, self.player, entry["buy"])) >= entry.get("until", 100):
            raise Illegal(f"You hold {percent}% of {entry['buy']}.")
        return {"buy": entry["buy"]}

    def _merger(self) -> Outcome | None:
        """From B3 on an investor has no turn that could carry the answers."""
        orders = self.plan.get("operate", {}).get(self.operator, [])
        answers = [order for order in orders if split(order)[0] == self.kind]
        return self._play(answers[0]) if answers else None

    def _operate(self) -> Outcome | None:
        plan, turn, name = self.plan, self.state.current, self.operator
        if plan.get("turn_asked") == self.state.turn:
            return None
        if name in plan.get("rest", {}):
            return self._routine(plan.pop("rest")[name])
        if next_fits(plan, turn):
            return self._next()
        orders = plan.get("operate", {}).get(name)
        # A player who began the turn may well want to buy more when it resumes.
        if orders is None or (turn.interrupted_by and not plan.get("always")):
            return None
        return self._routine(to_finish(turn, orders))

    def _routine(self, orders: Sequence[Order]) -> Outcome:
        try:
            outcome = self._within_means(orders)
            self._check_routine(outcome)
        except Illegal as refusal:
            cancel(self.plan, "operate", self.operator)
            raise Stopped(f"Your standing orders for {self.operator} have stopped. {refusal}") from None
        return self._keep_rest(outcome)

    def _check_routine(self, outcome: Outcome) -> None:
        state = self.state
        self._check_removal(outcome)
        rounds = state.operating_rounds - self.plan.get("operate_since", state.operating_rounds)
        if outcome.state.marker is None and rounds > ROUNDS_WITHOUT_A_MARKER:
            raise Illegal("No company has bought a train from the bank, and until one does the game cannot move on.")

    def _check_removal(self, outcome: Outcome) -> None:
        if any(isinstance(event, TrainRemoved) for event in outcome.events) and not self.plan.get("always"):
            raise Illegal(f"It has the train marker, so this turn would remove the bank's {self.state.on_sale}-trains.")

    def _next(self) -> Outcome:
        try:
            return self._keep_rest(self.first_legal())
        except Illegal as refusal:
            self.plan["turn_asked"] = self.state.turn
            raise Stopped(f"None of your `next` orders for {self.operator} can be played. {refusal}") from None
        finally:
            cancel(self.plan, "next", self.operator)

    def first_legal(self) -> Outcome:
        """Of the operator's `next`; else Illegal, with each one's reason. The plan is left as it was."""
        reasons, alternatives = [], self.plan["next"][self.operator]
        in_words = self.operator in watched(self.plan)
        for number, orders in enumerate(alternatives, 1):
            try:
                outcome = self._within_means(orders)
                if in_words:
                    self._check_removal(outcome)
                return outcome
            except Illegal as refusal:
                reasons.append(str(refusal) if in_words and len(alternatives) == 1 else f"({number}) {refusal}")
        raise Illegal(" ".join(reasons))

    def _within_means(self, orders: Sequence[Order]) -> Outcome:
        outcome = self._play(*orders or ["pass"])
        for event in outcome.events:
            if isinstance(event, TrainBought) and event.from_director:
                raise Illegal(f"The {event.train}-train would take ¥{event.from_director} of your own money.")
        return outcome

    def _keep_rest(self, outcome: Outcome) -> Outcome:
        """Orders that an interruption left unplayed are still secret, so the report must not list them."""
        self.plan["rest"] = {self.operator: outcome.set_aside}
        return outcome._replace(set_aside=[])
