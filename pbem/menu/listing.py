"""Each legal move with its words, its price and its warnings."""

from collections.abc import Iterable
from functools import reduce
from typing import Any, NamedTuple

from engine import Move, Order, TurnSoFar, split
from engine.words import say
from pbem.menu.warning import stripped, warnings, with_warnings
from pbem.menu.wording import words

# What an operating turn does unless it is told otherwise.
USUAL: tuple[Order, ...] = ({"run": "best"}, {"dividend": "pay"})


class Choice(NamedTuple):
    order: Order
    words: str
    cost: int  # below zero for a sale or a claim
    warnings: tuple[str, ...]

    @property
    def kind(self) -> str:
        return split(self.order)[0]

    @property
    def value(self) -> Any:
        return split(self.order)[1]

    @property
    def note(self) -> str:
        """Such as "costs ¥180. Phase B1 begins.". Empty for a free move that sets nothing off."""
        return with_warnings(price(self.cost), self.warnings)


def price(cost: int) -> str:
    if cost > 0:
        return say("costs ¥{amount}", amount=cost)
    return say("brings ¥{amount}", amount=-cost) if cost else ""


def revenue_text(revenue: int, proven: bool) -> str:
    # Translators: what the trains would earn after a tile or a token. Keep it short.
    return say("runs ¥{amount}", amount=revenue) if proven else say("runs ¥{amount} or more (unproven)", amount=revenue)


def choices(turn: TurnSoFar) -> list[Choice]:
    """One for each of `turn.moves()`, in their order."""
    return [_foreseen(move, turn) for move in turn.moves()]


def choice(move: Move, player: str) -> Choice:
    """With the warnings that the move itself carries."""
    return Choice(move.order, words(move.order), move.cost, warnings(move.sets_off, player))


def _foreseen(move: Move, turn: TurnSoFar) -> Choice:
    """The engine's list leaves out who pays and who directs, so the moves that can touch those are tried."""
    kind, listed = split(move.order)[0], choice(move, turn.player)
    if kind not in ("buy", "sell", "buy_train") and not (kind == "pass" and turn.state.stock_round):
        return listed
    after = turn.then(move.order)
    happened = after.events[len(turn.events) :]
    return listed._replace(warnings=(*warnings(happened, turn.player), *stripped(after.state, happened)))


def of_kind(listed: Iterable[Choice], kind: str) -> list[Choice]:
    return [one for one in listed if one.kind == kind]


def after_sales(turn: TurnSoFar) -> list[Choice]:
    """The purchases and foundings that are not legal now, but are once shares are sold and any debt is repaid."""
    if not (turn.state.stock_round and (turn.moves("sell") or turn.moves("repay"))):
        return []
    # Whoever sells a company cannot buy it in that round.
    funded = [(_liquid(turn, company), {"buy": company}) for company in turn.state.operating_order()]
    later = [_foreseen(move, sold) for sold, order in funded for move in sold.moves("buy") if move.order == order]
    later += (choice(move, turn.player) for move in _liquid(turn).moves("found"))
    now = {words(move.order) for move in turn.moves()}
    return [one for one in later if one.words not in now]


def _liquid(turn: TurnSoFar, keeping: str | None = None) -> TurnSoFar:
    """With everything sold that can be, and the debt repaid if that is enough."""
    largest = {split(move.order)[1]["company"]: move.order for move in turn.moves("sell")}
    turn = reduce(TurnSoFar.then, (sale for company, sale in largest.items() if company != keeping), turn)
    player = turn.state.players[turn.player]
    return turn.then({"repay": "all"}) if 0 < player.debt <= player.cash else turn
