"""The opening: the auction of the privates, the BCR, and the choice of investors."""

from collections.abc import Mapping
from typing import Any

from engine import founding, privates
from engine.events import BidMade, InvestorTaken, LotOfferedAgain, LotSold, Passed, SeatsChanged
from engine.game import Game
from engine.refusal import refused
from engine.state import Auction, Investor, State, Waiting
from engine.tables import INVESTORS, PRIVATES
from engine.words import listed, phrase

STEP = 5
BCR_TERMS: dict[str, Any] = {"company": "BCR", "price": 100, "certificate": 20}
_MARKED_DOWN = ("P0", "P1")


def give(game: Game, player: str, kind: str, value: Any) -> None:
    """The one order of a turn in the opening."""
    match kind:
        case "pass":
            drop_out(game, player)
        case "bid":
            bid(game, player, value)
        case "found":
            found_bcr(game, player, value)
        case "investor":
            take_investor(game, player, value)
    game.played.append(kind if kind == "pass" else {kind: value})


def lowest_bid(auction: Auction) -> int:
    return auction.high_bid + STEP if auction.leader else auction.price


def bid(game: Game, player: str, amount: int) -> None:
    auction, cash = _auction(game.state), game.state.players[player].cash
    lowest = lowest_bid(auction)
    if amount < lowest:
        text = phrase("The lowest bid on {lot} is now ¥{lowest}. Bid that or more, or pass.")
        raise refused(text, lot=auction.lot, lowest=lowest)
    if amount > cash:
        text = phrase("{player} has ¥{cash}, and cannot bid ¥{amount}. The lowest bid is ¥{lowest}.")
        raise refused(text, player=player, cash=cash, amount=amount, lowest=lowest)
    if over := amount % STEP:
        near = [other for other in (amount - over, amount - over + STEP) if other <= cash]
        raise refused("A bid is a multiple of {step}, such as {amounts}.", step=STEP, amounts=listed(near))
    auction.leader, auction.high_bid = player, amount
    auction.bidder = game.state.seats_after(player)[0]
    game.tell(BidMade(player, auction.lot, amount))


def drop_out(game: Game, player: str, forced: bool = False) -> None:
    auction = _auction(game.state)
    auction.out += (player,)
    game.tell(Passed(player, auction.lot, forced))


def advance(game: Game) -> Waiting | None:
    """The next question of the auction; or one step that needs no answer, and None."""
    state = game.state
    if winner := state.owner_of("P6"):
        return Waiting(winner, "found", "BCR")
    auction = _auction(state)
    if all(player in auction.out or player == auction.leader for player in state.seats):
        _close_lot(game, auction)
    elif auction.bidder in auction.out:
        auction.bidder = state.seats_after(auction.bidder)[0]
    elif state.players[auction.bidder].cash < lowest_bid(auction):
        drop_out(game, auction.bidder, forced=True)
    else:
        return Waiting(auction.bidder, "bid")
    return None


def _auction(state: State) -> Auction:
    assert state.auction
    return state.auction


def _close_lot(game: Game, auction: Auction) -> None:
    if auction.leader:
        _sell_lot(game, auction, auction.leader, auction.high_bid)
        return
    price = auction.price - STEP * (auction.lot in _MARKED_DOWN)
    if not price:
        _sell_lot(game, auction, auction.opener, 0)
        return
    if auction.lot not in _MARKED_DOWN:
        privates.pay_income(game)
    again = auction.offered_again + 1
    game.state.auction = Auction(auction.lot, price, auction.opener, auction.opener, offered_again=again)
    game.tell(LotOfferedAgain(auction.lot, price))


def _sell_lot(game: Game, auction: Auction, buyer: str, price: int) -> None:
    state = game.state
    state.players[buyer].cash -= price
    state.players[buyer].privates += (auction.lot,)
    game.tell(LotSold(buyer, auction.lot, price))
    if lot := next((lot for lot in PRIVATES if lot > auction.lot), None):
        opener = state.seats_after(auction.opener)[0]
        state.auction = Auction(lot, PRIVATES[lot].price, opener, opener)
        return
    state.seats = tuple(sorted(state.seats, key=lambda name: state.players[name].cash))
    state.auction, state.stage, state.priority = None, "draft", state.seats[0]
    game.tell(SeatsChanged(list(state.seats)))


def found_bcr(game: Game, player: str, terms: Mapping[str, Any]) -> None:
    if any(terms[key] != value for key, value in BCR_TERMS.items()):
        raise refused("P6 founds the BCR at 100 with a 20% certificate; only the permits and the slot are a choice.")
    founding.found(game, player, terms, payment=0)
    privates.close(game.state, "P6")


def free_investors(state: State) -> list[str]:
    return [name for name in INVESTORS if name not in state.investors]


def take_investor(game: Game, player: str, name: str) -> None:
    state = game.state
    if name in state.investors:
        owner, free = state.investors[name].owner, listed(free_investors(state), "and")
        raise refused("{investor} belongs to {player}. Still free: {free}.", investor=name, player=owner, free=free)
    state.investors[name] = Investor(player)
    game.tell(InvestorTaken(player, name))
    if state.companies["BCR"].director == player:
        founding.reserve_share(game, player, "BCR")
    if len(state.investors) == len(state.seats):
        state.stage, state.stock_round_due = "play", True
