"""Each legal move with its words, its price and its warnings."""

from functools import reduce
from typing import Any, NamedTuple

from engine import Move, Order, State, TurnSoFar, split, track
from engine.board import HEXES, hex_name, sides_text, turned
from engine.prospects import Earning
from engine.tables import INVESTORS
from engine.words import say
from pbem.menu.memory import earnings, kept
from pbem.menu.warning import in_a_row, stripped, warnings, with_warnings
from pbem.menu.wording import words

# What an operating turn does unless it is told otherwise.
USUAL: tuple[Order, ...] = ({"run": "best"}, {"dividend": "pay"})
_NO_RUN = Earning(0, True)


class Choice(NamedTuple):
    order: Order
    words: str
    cost: int  # below zero for a sale or a claim
    warnings: tuple[str, ...]
    about: str
    earning: Earning  # the best run after a tile or a token
    towards: str | None = None  # the hex that a ranked tile joins or heads for

    @property
    def kind(self) -> str:
        return split(self.order)[0]

    @property
    def value(self) -> Any:
        return split(self.order)[1]

    @property
    def note(self) -> str:
        """Such as "costs ¥180. Phase B1 begins.", or "W-E; runs ¥60"."""
        return with_warnings(in_a_row([self.about, price(self.cost), runs(self.earning)]), self.warnings)


def price(cost: int) -> str:
    if cost > 0:
        return say("costs ¥{amount}", amount=cost)
    return say("brings ¥{amount}", amount=-cost) if cost else ""


def runs(earning: Earning) -> str:
    if not earning.proven:
        return say("runs ¥{amount} or more (unproven)", amount=earning.revenue)
    # Translators: what the trains would earn after a tile or a token. Keep it short.
    return say("runs ¥{amount}", amount=earning.revenue) if earning.revenue else ""


def about(state: State, order: Order) -> str:
    """What tells an order from the others of its kind, beside its price."""
    kind, value = split(order)
    match kind:
        case "lay":
            return track.track_text(value["tile"], value["rotation"])
        case "token":
            return say(HEXES[value.partition(".")[0]].name)
        case "investor":
            return f"{say(INVESTORS[value].name)}, {hex_name(INVESTORS[value].home)}"
        case "buy" if (income := state.companies[value].last_income) is not None:
            return say("last earned ¥{amount}", amount=income)
        case "home":
            hex_id, _, number = value.partition(".")
            exits = turned(*state.tiles[hex_id]).stops[int(number) - 1].exits
            # Translators: the sides of a hex, such as W-NE.
            return say("track to the {sides}", sides=sides_text(exits)) if exits else say("no track yet")
    return ""


def _choice(turn: TurnSoFar, move: Move, earning: Earning | None = None) -> Choice:
    """The engine's list leaves out who pays and who directs, so the moves that can touch those are tried."""
    kind, state, happened = split(move.order)[0], turn.state, list(move.sets_off)
    if kind in ("buy", "sell", "buy_train") or (kind == "pass" and state.stock_round):
        after = turn.then(move.order)
        state, happened = after.state, after.events[len(turn.events) :]
    warned = (*warnings(happened, turn.player), *stripped(state, happened))
    return Choice(move.order, words(move.order), move.cost, warned, about(turn.state, move.order), earning or _NO_RUN)


def _choices(turn: TurnSoFar) -> list[Choice]:
    """One for each of `turn.moves()`, in their order."""
    return [_choice(turn, move, run) for move, run in zip(turn.moves(), earnings(turn), strict=True)]


choices = kept(_choices, 32)  # on the page, a turn has them before each of its orders


def offered(turn: TurnSoFar, kind: str) -> list[Choice]:
    return [one for one in choices(turn) if one.kind == kind]


@kept
def after_sales(turn: TurnSoFar) -> list[Choice]:
    """Of a stock turn: the purchases that are not legal now, but are once shares are sold and any debt is repaid."""
    now = [one.value for one in offered(turn, "buy")]
    # Whoever sells a company cannot buy it in that round.
    funded = [(liquid(turn, name), {"buy": name}) for name in turn.state.operating_order() if name not in now]
    return [_choice(sold, move) for sold, order in funded for move in sold.moves("buy") if move.order == order]


def liquid(turn: TurnSoFar, keeping: str | None = None) -> TurnSoFar:
    """With everything sold that can be, and the debt repaid if that is enough."""
    largest = {one.value["company"]: one.order for one in offered(turn, "sell")}
    turn = reduce(TurnSoFar.then, (sale for company, sale in largest.items() if company != keeping), turn)
    player = turn.state.players[turn.player]
    return turn.then({"repay": "all"}) if 0 < player.debt <= player.cash else turn
