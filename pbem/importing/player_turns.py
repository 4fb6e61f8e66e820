"""The turns that players take in their own name: bids, the choice of investors, and stock turns."""

from typing import Any

from engine import auction, privates, stock_round
from engine.events import LotSold
from engine.game import Game, Order, split
from engine.moves import moves
from engine.refusal import allows, listed
from engine.tables import PERMITS
from pbem.importing.actions import Move
from pbem.importing.replay import OutOfMoves, Replay, blaming, forbidden
from pbem.notation.validation import quote

_STOCK_MOVES = ("sell", "repay", "buy", "found", "pass")
_AFTER_A_FREE_LOT = "A lot is opened by the player after the one who opened the last, also if that one went free."


def opening_turn(replay: Replay, move: Move) -> None:
    waiting, game = replay.waiting, replay.scratch()
    if move.player != waiting.player or move.kind not in (waiting.kind, "pass"):
        free = any(isinstance(event, LotSold) and not event.price for event in replay.events)
        raise replay.out_of_turn(move, _AFTER_A_FREE_LOT if free else "")
    value = replay.take(move)
    with blaming(move):
        if move.kind == "bid":
            lot, value = value
            if game.state.auction and lot != game.state.auction.lot:
                raise forbidden(move, f"The lot on sale is {game.state.auction.lot}, not {lot}.")
            auction.bid(game, waiting.player, value)
        elif move.kind == "found":
            value = _terms(replay, move)
            auction.found_bcr(game, waiting.player, value)
        elif move.kind == "investor":
            auction.take_investor(game, waiting.player, value)
    replay.commit(["pass" if move.kind == "pass" else {move.kind: value}])


def _terms(replay: Replay, par: Move) -> dict[str, Any]:
    """A `par`, with the certificate and the permits that are chosen after it."""
    size, choice = 20, _choice(replay, par)
    if choice.value in map(str, PERMITS):
        size, choice = int(choice.value), _choice(replay, par)
    if choice.value not in PERMITS[size]:
        raise forbidden(
            choice, f"A {size}% certificate's permits are {listed(PERMITS[size])}: not {quote(choice.value)}."
        )
    terms: dict[str, Any] = par.value | {"certificate": size, "permits": choice.value}
    return {key: terms[key] for key in ("company", "price", "certificate", "permits", "slot") if key in terms}


def _choice(replay: Replay, par: Move) -> Move:
    if not (move := replay.peek()):
        raise OutOfMoves
    if (move.player, move.kind) != (par.player, "terms"):
        raise forbidden(move, f"{par.player} has yet to choose the permits of {par.value['company']}.")
    replay.take(move)
    return move


def stock_turn(replay: Replay, move: Move) -> None:
    player, game = replay.waiting.player, replay.scratch()
    if move.player != player:
        _skipped(replay, move)
        return
    if move.kind not in _STOCK_MOVES:
        raise replay.out_of_turn(move)
    replay.stock_rounds = replay.state.stock_rounds
    orders: list[Order] = []
    while (now := replay.peek()) and now.player == player and now.kind in _STOCK_MOVES:
        if permit := replay.take_permit(player):
            with blaming(permit):
                privates.grant_permit(game, player, permit.value)
            orders.append({"d_permit": permit.value})
        orders.append(_stock_order(replay, game, now))
        if now.kind in ("buy", "found", "pass"):
            break
    if not now and any(split(other.order)[0] not in ("pass", "d_permit") for other in moves(game.state)):
        raise OutOfMoves
    replay.commit(orders)


def _stock_order(replay: Replay, game: Game, move: Move) -> Order:
    player, value = replay.waiting.player, replay.take(move)
    with blaming(move):
        match move.kind:
            case "pass":
                return "pass"
            case "sell":
                stock_round.sell(game, player, value)
            case "repay":
                debtor = game.state.players[player]
                value = value or min(debtor.debt, debtor.cash) or 1
                stock_round.repay(game, player, value)
            case "buy":
                stock_round.buy(game, player, value)
            case "found":
                value = _terms(replay, move)
                stock_round.found(game, player, value)
    return {move.kind: value}


def _skipped(replay: Replay, move: Move) -> None:
    """The site did not ask this player. That is a pass, unless the site held no stock round here at all."""
    state, player = replay.state, replay.waiting.player
    can_buy = any(allows(stock_round.check_purchase, state, player, name) for name in state.companies)
    if can_buy and not move.player and replay.stock_rounds < state.stock_rounds:
        removal = state.operating and state.operating.removed
        rule = f"{state.marker} holds the marker and bought no train, so those on sale are removed first."
        raise replay.out_of_turn(move, rule if removal else "")
    replay.commit(["pass"])
