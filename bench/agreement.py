"""How often the computer would have played what people did in the real games: `python -m bench.agreement`.

Each step is judged in the position that the person's own earlier orders left. A step with one legal choice is left out.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from bench.records import record
from engine import Order, State, TurnSoFar, begin, new_game, play, split
from engine.board import turned
from engine.operating import is_open
from pbem.computer import runs, tokens, track, trains
from pbem.computer.decision import DECISIONS
from pbem.computer.judge import Judge
from pbem.computer.option import Option
from pbem.computer.style import Style

Gist = Callable[[Sequence[Order]], object]  # what of some orders is compared
Verdict = tuple[str, int]  # the kind of decision, and the place of the person's choice among the computer's

_UNLISTED = 99


def _values(orders: Sequence[Order], *kinds: str) -> list[Any]:
    return [value for kind, value in map(split, orders) if kind in kinds]


def _place(options: list[Option], played: Sequence[Order], gist: Gist) -> int:
    choices = list(dict.fromkeys(repr(gist(option.orders)) for option in options))
    return choices.index(repr(gist(played))) + 1 if repr(gist(played)) in choices else _UNLISTED


def _company(orders: Sequence[Order]) -> object:
    """Which is bought or founded, on whatever terms; or else which are sold."""
    bought = _values(orders, "buy") + [terms["company"] for terms in _values(orders, "found")]
    return bought or ("sell", sorted({sale["company"] for sale in _values(orders, "sell")}))


def _hex(orders: Sequence[Order]) -> object:
    return [lay["hex"] for lay in _values(orders, "lay")[:1]]


def _tile(orders: Sequence[Order]) -> object:
    lays = _values(orders, "lay")[:1]
    return [(lay["hex"], lay["tile"], sorted(turned(lay["tile"], lay["rotation"]).exits)) for lay in lays]


def _trains(orders: Sequence[Order]) -> object:
    """At whatever price."""
    return sorted(it if isinstance(it, str) else it["from"] + it["train"] for it in _values(orders, "buy_train"))


def _withholds(orders: Sequence[Order]) -> object:
    return _values(orders, "dividend") == ["withhold"]


def _after(turn: TurnSoFar, orders: Sequence[Order], *kinds: str) -> TurnSoFar:
    for order in orders:
        turn = turn.then(order) if split(order)[0] in kinds else turn
    return turn


def _operating(turn: TurnSoFar, name: str, played: list[Order]) -> Iterator[Verdict]:
    waiting, judge = turn.state.waiting, Judge(turn.state, turn.player, Style()).hasty
    if turn.moves("lay"):
        plans = track.plans(turn, judge, name)
        yield "Where to lay a tile", _place(plans, played, _hex)
        yield "Where, which tile and which way", _place(plans, played, _tile)
    turn = _after(turn, played, "lay")
    if name not in turn.state.companies or turn.state.waiting != waiting:
        return
    if turn.moves("token"):
        kind = "Token placed" if _values(played, "token") else "No token"
        yield kind, _place(tokens.options(turn, judge, name), played, lambda orders: _values(orders, "token"))
    turn = _after(turn, played, "token")
    if _values(played, "rocket"):
        return
    if is_open(turn.state.current, "run"):
        turn = turn.then({"run": (_values(played, "run") or ["best"])[0]})
    weigh = partial(trains.options, judge=Judge(turn.state, turn.player, Style()), name=name)
    if turn.state.current.step == "dividend":
        if turn.state.current.income:
            yield "Withheld" if _withholds(played) else "Paid out", _place(weigh(turn), played, _withholds)
        turn = turn.then({"dividend": "withhold" if _withholds(played) else "pay"})
    if len(turn.moves("buy_train") + turn.moves("pass")) > 1:
        yield "Trains bought" if _trains(played) else "No train", _place(weigh(turn), played, _trains)


def _verdicts(state: State, played: list[Order]) -> Iterator[Verdict]:
    waiting, turn = state.waiting, begin(state, runs.search)
    assert waiting
    if waiting.kind == "operate":
        yield from _operating(turn, waiting.company or "", played)
    elif len(turn.moves()) > 1:
        options = DECISIONS[waiting.kind](turn, Judge(state, waiting.player, Style()))
        if waiting.kind == "stock":
            kind = "Share bought" if _values(played, "buy") else "Company founded" if _values(played, "found") else ""
            yield kind or "Stock turn without a purchase", _place(options, played, _company)
        elif waiting.kind == "bid":
            yield "Bid or pass", _place(options, played, lambda orders: bool(_values(orders, "bid")))
        else:
            kind = "Investor" if waiting.kind == "investor" else "Other questions"
            yield kind, _place(options, played, lambda orders: _values(orders, waiting.kind))


def main() -> None:
    places = defaultdict(list)
    for name in ("real-site", "real-rails"):
        players, documents = record(name)
        state = new_game(players)
        for document in documents:
            outcome = play(state, document)
            for kind, place in _verdicts(state, outcome.played):
                places[kind].append(place)
            state = outcome.state
    print("| The person's decision | Count | Its first choice | Among its first three |\n|---|---|---|---|")
    for kind, found in places.items():
        first, three = (sum(place <= most for place in found) / len(found) for most in (1, 3))
        print(f"| {kind} | {len(found)} | {first:.0%} | {three:.0%} |")


if __name__ == "__main__":
    main()
