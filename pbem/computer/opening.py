"""The auction, the BCR's permits and the choice of an investor."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from engine import State, TurnSoFar, privates, split
from engine.board import hex_name
from engine.tables import COMPANIES, INVESTORS, PRIVATES
from engine.words import phrase, say
from pbem.computer import pace, track
from pbem.computer.founding import appeal, merger_chance
from pbem.computer.judge import Judge
from pbem.computer.option import Option, ranked, rough, rounds
from pbem.computer.prospects import gap

_STEP = 5
_WHIM, _OPENING_WHIM = 0.08, 0.24  # an investor settles the first company, and so how a game opens
_HOPED_FOR = 8  # rounds of income, for one who does not look so far ahead
_TO_FOUND = 200  # a 20% certificate at the highest price
_POWERS = {"P2": 5, "P3": 10, "P4": 15, "P5": 20}  # what they are worth beside the income


def _paying(judge: Judge) -> int:
    """For how many rounds the privates pay."""
    return round(judge.hasty.calendar.starts[pace.TAKEOVER]) if judge.style.foresight else _HOPED_FOR


def _worth(judge: Judge, lot: str) -> float:
    """Money that comes later counts for less, since cash now buys shares."""
    style, shrink = judge.style, 1 / (1 + judge.style.growth)
    if lot in ("P6", "P7"):
        return style.bcr if lot == "P6" else style.rocket
    if lot == "P0":
        return style.thrift * privates.CLAIMS["B2"] * shrink ** _paying(judge)
    income = PRIVATES[lot].income * sum(shrink**time for time in range(1, _paying(judge) + 1))
    return style.thrift * (_POWERS.get(lot, 0) + income)


def _directs_bcr(state: State, player: str) -> bool:
    return "BCR" in state.companies and state.companies["BCR"].director == player


def bids(turn: TurnSoFar, judge: Judge) -> list[Option]:
    auction, player = turn.state.auction, turn.state.players[turn.player]
    assert auction
    lot, lowest = auction.lot, min(move.cost for move in turn.moves() if move.order != "pass")
    if judge.style.careful:
        return [Option(("pass",), 0, lambda: [say("Pass: a stand-in spends none of the player's own cash.")])]
    worth = _worth(judge, lot) * (1 + 0.1 * judge.style.taste(turn.state, turn.player, lot))
    has_company = lot == "P6" or _directs_bcr(turn.state, turn.player)
    spare = player.cash - _TO_FOUND * (not has_company)
    # Each time that nobody bids, the owners of the other privates are paid.
    limit = min(worth, spare) + 2 * _STEP * auction.offered_again
    amount = max(lowest, int(min(0.75 * limit, player.cash)) // _STEP * _STEP)

    def why(is_bid: bool) -> Iterator[str]:
        if is_bid:
            yield say("Bid ¥{amount}.", amount=amount)
        elif spare < lowest <= worth:
            yield say("Pass: you need ¥{amount} to found a company.", amount=_TO_FOUND)
        else:
            yield say("Pass: ¥{amount} is too much.", amount=lowest)
        yield from _valuation(judge, lot, worth)
        if is_bid and auction.offered_again:
            yield say("The game stands still until somebody buys it.")

    bid = Option(({"bid": amount},), limit - amount, partial(why, True))
    return ranked([bid, Option(("pass",), 0, partial(why, False))])


def _valuation(judge: Judge, lot: str, worth: float) -> Iterator[str]:
    time = rounds(_paying(judge))
    if lot == "P0":
        yield say("P0 brings ¥{amount} in {rounds}.", amount=privates.CLAIMS["B2"], rounds=time)
    elif income := PRIVATES[lot].income:
        yield say("{private} brings ¥{income} a round for {rounds}.", private=lot, income=income, rounds=time)
    yield say("In all, {private} is worth about ¥{worth} today.", private=lot, worth=rough(worth))


def charters(turn: TurnSoFar, judge: Judge) -> list[Option]:
    """The BCR's."""
    reason = phrase("Take the permits {permits} and slot {slot}: the BCR can then build at once, and plays early.")

    def charter(terms: dict[str, Any]) -> Option:
        return Option(
            ({"found": terms},), 9 * ("A" in terms["permits"]) - terms["slot"], lambda: [say(reason, **terms)]
        )

    return ranked(charter(split(move.order)[1]) for move in turn.moves())


def investors(turn: TurnSoFar, judge: Judge) -> list[Option]:
    return ranked([_investor(turn.state, judge, split(move.order)[1]) for move in turn.moves()])


def _investor(state: State, judge: Judge, key: str) -> Option:
    """By the best company that it can reach and that no other investor is nearer to."""

    def promise(name: str) -> float:
        near = merger_chance(state, key, name)
        contested = name != "BCR" and any(merger_chance(state, other, name) > near for other in state.investors)
        return appeal(judge, name, key) - 0.1 * contested

    has_bcr = _directs_bcr(state, judge.player)
    name = "BCR" if has_bcr else max((name for name in COMPANIES if name != "BCR"), key=promise)

    def why() -> Iterator[str]:
        values = {"investor": key, "home": hex_name(INVESTORS[key].home), "company": name}
        yield say("Take {investor} in {home}, which goes well with {company}.", **values)
        yield track.distance(len(gap(state, key, name).hexes), key, name)

    taste = judge.style.taste(state, judge.player, key) * (_WHIM if has_bcr else _OPENING_WHIM)
    return Option(({"investor": key},), promise(name) + taste, why)
