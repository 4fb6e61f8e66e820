"""The turns that players take in their own name: bids, the choice of investors, and stock turns."""

from typing import Any

from engine import TurnSoFar, begin, split
from engine.events import LotSold
from engine.tables import PERMITS
from engine.words import listed
from pbem.importing.actions import Move
from pbem.importing.replay import OutOfMoves, Replay, blaming, forbidden
from pbem.notation.validation import quote

_STOCK_MOVES = ("sell", "repay", "buy", "found", "pass")
_AFTER_A_FREE_LOT = "A lot is opened by the player after the one who opened the last, also if that one went free."


def opening_turn(replay: Replay, move: Move) -> None:
    waiting = replay.waiting
    if move.player != waiting.player or move.kind not in (waiting.kind, "pass"):
        free = any(isinstance(event, LotSold) and not event.price for event in replay.events)
        raise replay.out_of_turn(move, _AFTER_A_FREE_LOT if free else "")
    replay.commit(_then(replay, begin(replay.state), move).orders)


def _then(replay: Replay, turn: TurnSoFar, move: Move) -> TurnSoFar:
    value, offer, player = replay.take(move), turn.state.auction, turn.state.players[turn.player]
    if move.kind == "bid":
        lot, value = value
        if offer and lot != offer.lot:
            raise forbidden(move, f"The lot on sale is {offer.lot}, not {lot}.")
    elif move.kind == "found":
        value = _terms(replay, move)
    elif move.kind == "repay":
        value = value or min(player.debt, player.cash) or 1
    with blaming(move):
        return turn.then("pass" if move.kind == "pass" else {move.kind: value})


def _terms(replay: Replay, par: Move) -> dict[str, Any]:
    """A `par`, with the certificate and the permits that are chosen after it."""
    size, choice = 20, _choice(replay, par)
    if choice.value in map(str, PERMITS):
        size, choice = int(choice.value), _choice(replay, par)
    if choice.value not in PERMITS[size]:
        permits = listed(PERMITS[size])
        raise forbidden(choice, f"A {size}% certificate's permits are {permits}: not {quote(choice.value)}.")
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
    player, turn = replay.waiting.player, begin(replay.state)
    if move.player != player:
        _skipped(replay, move)
        return
    if move.kind not in _STOCK_MOVES:
        raise replay.out_of_turn(move)
    replay.stock_rounds = replay.state.stock_rounds
    while (now := replay.peek()) and now.player == player and now.kind in _STOCK_MOVES:
        if permit := replay.take_permit(player):
            with blaming(permit):
                turn = turn.then({"d_permit": permit.value})
        turn = _then(replay, turn, now)
        if now.kind in ("buy", "found", "pass"):
            break
    if not now and any(split(other.order)[0] not in ("pass", "d_permit") for other in turn.moves()):
        raise OutOfMoves
    replay.commit(turn.orders)


def _skipped(replay: Replay, move: Move) -> None:
    """The site did not ask this player. That is a pass, unless the site held no stock round here at all."""
    state = replay.state
    if not move.player and replay.stock_rounds < state.stock_rounds and begin(replay.state).moves("buy"):
        removal = state.operating and state.operating.removed
        rule = f"{state.marker} holds the marker and bought no train, so those on sale are removed first."
        raise replay.out_of_turn(move, rule if removal else "")
    replay.commit(["pass"])
