"""Standing orders for the auction and for the choice of investors."""

from dataclasses import dataclass, replace
from typing import Any, Self

from engine import Outcome, State, auction
from engine.words import say
from pbem.standing.instruction import STOPPED, Change, Instruction, Proxy, Stopped

_FIRST_LOT_AT_A_FIXED_PRICE = "P2"


def offer_in(state: State) -> list[Any] | None:
    """The lot, and how often it has been offered again."""
    return [state.auction.lot, state.auction.offered_again] if state.auction else None


@dataclass(frozen=True)
class Bids(Instruction):
    key = "bid"

    offer_seen: list[Any] | None = None
    lot_asked: str = ""  # they have stopped for this lot alone

    def covers(self, proxy: Proxy) -> bool:
        return super().covers(proxy) and self._most(proxy.state) is not None

    def play(self, proxy: Proxy) -> Outcome:
        lot, most, offer = proxy.state.auction, self._most(proxy.state) or 0, offer_in(proxy.state)
        assert lot
        if (lowest := auction.lowest_bid(lot)) <= most:
            return proxy.play([{"bid": lowest}])
        unseen = lot.offered_again and self.offer_seen != offer
        if unseen and most < lot.price and lot.lot >= _FIRST_LOT_AT_A_FIXED_PRICE:
            why = say("Nobody bid on {lot}, and it is offered again. Your orders go on with the next lot.", lot=lot.lot)
            raise Stopped(why, replace(self, offer_seen=offer, lot_asked=lot.lot))
        return proxy.play(["pass"])

    def _most(self, state: State) -> int | None:
        assert state.auction
        limit: int | str | None = self.value.get(state.auction.lot, self.value.get("others"))
        return 0 if isinstance(limit, str) else limit

    def after(self, change: Change) -> Self:
        lot = change.outcome.state.auction
        if self.lot_asked and not (lot and lot.lot == self.lot_asked):
            return replace(self, lot_asked="", halt="" if self.halt == STOPPED else self.halt)
        return self

    def is_over(self, state: State) -> bool:
        return state.stage != "auction" or not self.ahead(state)

    def ahead(self, state: State) -> dict[str, Any]:
        """Lots that are sold sort before the one on offer, and `others` after."""
        return {lot: limit for lot, limit in self.value.items() if not state.auction or lot >= state.auction.lot}


@dataclass(frozen=True)
class InvestorChoice(Instruction):
    key = "investor"

    def play(self, proxy: Proxy) -> Outcome:
        for name in self.value:
            if name not in proxy.state.investors:
                return proxy.play([{"investor": name}])
        raise Stopped(say("Each investor on your list is taken."), None)

    def is_over(self, state: State) -> bool:
        return state.stage not in ("auction", "draft")
