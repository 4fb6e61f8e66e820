"""The dividend and the trains, chosen together by the position that they leave."""

from collections.abc import Iterable, Iterator

from engine import Illegal, Order, State, TurnSoFar, phases, shares, split
from engine.tables import RESTORED, TRAINS
from engine.trains import Purchase, needs_train
from pbem.computer.judge import Judge
from pbem.computer.option import Option, ranked
from pbem.computer.train_reasons import Ending, reasons

_MOST_PURCHASES = 3
_MOST_TRIED = 4
_DOUBT = 100  # how far a glance may be off, with one round to go
_UNFINISHED = -1e9  # the score of a turn that may not end yet


class _Chooser:
    def __init__(self, turn: TurnSoFar, judge: Judge, name: str) -> None:
        self.start, self.judge, self.name = turn, judge.hasty, name
        self.endings: list[Ending] = []

    def explore(self, turn: TurnSoFar, score: float, depth: int) -> None:
        """After the bank's train anything may follow; after another purchase, only if it was the best and gained."""
        state = turn.state
        if not depth or turn.over or state.waiting != self.start.state.waiting or not phases.has_room(state, self.name):
            return
        if after := self._bought(turn, {"buy_train": state.on_sale}):
            self.explore(after, self.weigh(after), depth - 1)
        bought = (self._bought(turn, {"buy_train": purchase}) for purchase in self._others(state))
        scores = {after: self.weigh(after) for after in bought if after}
        best = max(scores, key=scores.__getitem__, default=None)
        if best and (scores[best] == _UNFINISHED or scores[best] > score):
            self.explore(best, scores[best], min(1, depth - 1))

    def _others(self, state: State) -> Iterator[Purchase]:
        """A 2R, and a sister's oldest and newest: for next to nothing, or for all that it can use or can be paid."""
        company, price = state.companies[self.name], TRAINS[state.on_sale].price
        # A sister that gives up its last train misses a run, and may then need its director's cash.
        has_choice = company.cash >= price or (self.judge.style.careful and not needs_train(state, self.name))
        if state.phase >= "C2" and company.cash >= TRAINS[RESTORED].price:
            yield RESTORED
        for seller in state.operating_order() if state.phase >= "B1" and company.cash else ():
            sister = state.companies[seller]
            if seller != self.name and sister.director == company.director:
                is_its_last = len(sister.trains) - sister.trains.count(RESTORED) == 1
                dear = price - sister.cash if 0 < price - sister.cash <= company.cash - price else company.cash
                for train in dict.fromkeys(sister.trains[:1] + sister.trains[-1:]):
                    if is_its_last and train != RESTORED and has_choice:
                        continue
                    yield from ({"train": train, "from": seller, "price": amount} for amount in sorted({1, dear}))

    def _bought(self, turn: TurnSoFar, order: Order) -> TurnSoFar | None:
        state = turn.state
        if split(order)[1] == state.on_sale and state.companies[self.name].cash < TRAINS[state.on_sale].price:
            if not needs_train(state, self.name):
                return None
            turn = self._raise_cash(turn)
        try:
            return turn.then(order)
        except Illegal:
            return None

    def _raise_cash(self, turn: TurnSoFar) -> TurnSoFar:
        """A loan costs half as much again, so shares are sold first, those that lose least for a yuan."""
        state, judge = turn.state, self.judge
        if state.companies[self.name].cash + state.players[turn.player].cash >= TRAINS[state.on_sale].price:
            return turn
        losses: list[tuple[float, int, int, TurnSoFar]] = []
        for move in turn.moves():
            kind, sale = split(move.order)
            if kind == "sell":
                after = turn.then(move.order)
                loss = judge.gain(state) - judge.gain(after.state) - move.cost * judge.cash_weight
                losses.append((loss / -move.cost, -sale["shares"], len(losses), after))
        cheapest = min(losses, default=None)
        return self._raise_cash(cheapest[3]) if cheapest and cheapest[0] < 2.5 * judge.cash_weight else turn

    def weigh(self, turn: TurnSoFar) -> float:
        state, happened = turn.state, turn.events
        if not turn.over and state.waiting == self.start.state.waiting:
            if phases.removal_due(state) and not state.current.sold:
                state, happened = turn.finish()[:2]
            elif needs_train(state, self.name):
                return _UNFINISHED
        orders = tuple(turn.orders[len(self.start.orders) :])
        self.endings.append(_weighed(Ending(orders, 0, 0, 0, state, happened[len(self.start.events) :]), self.judge))
        return self.endings[-1].score


def _weighed(ending: Ending, judge: Judge) -> Ending:
    own, others = judge.sides(ending.state)
    deals = judge.style.deal * judge.cash_weight * sum(bool(event.seller) for event in ending.bought)
    return ending._replace(score=own + others - deals, own=own, others=others)


def _best_first(endings: Iterable[Ending]) -> list[Ending]:
    return sorted(endings, key=lambda ending: -round(ending.score, 6))


def _sifted(endings: list[Ending], judge: Judge) -> list[Ending]:
    """Those that are close at a glance are weighed again, with all the rollouts."""
    doubt = _DOUBT * judge.hasty.calendar.end**0.5
    close = [ending for ending in endings[:_MOST_TRIED] if ending.score > endings[0].score - doubt]
    if len(close) < 2:
        return endings
    is_one_pace = len({judge.sketcher.start(ending.state).bank for ending in close}) == 1
    tried = _best_first(_weighed(ending, judge if is_one_pace else judge.thorough) for ending in close)
    shift = tried[-1].score - close[-1].score
    return [*tried, *(it._replace(score=it.score + shift, own=it.own + shift) for it in endings[len(close) :])]


def options(turn: TurnSoFar, judge: Judge, name: str) -> list[Option]:
    """`turn` has come to the dividend, or to the trains."""
    chooser, state = _Chooser(turn, judge, name), turn.state
    starts = [turn]
    if state.current.step == "dividend":
        may_save = state.current.income and shares.held(state, turn.player, name)
        starts = [turn.then({"dividend": choice}) for choice in ("pay", "withhold")[: 1 + bool(may_save)]]
    for start in starts:
        chooser.explore(start, chooser.weigh(start), _MOST_PURCHASES)
    endings = _best_first(chooser.endings)
    if judge.style.careful:
        endings = [ending for ending in endings if not any(one.from_director for one in ending.bought)] or endings
    endings = _sifted(endings, judge)
    best = Option(endings[0].orders, endings[0].score, lambda: reasons(judge.hasty, state, name, endings))
    return ranked([best, *(Option(ending.orders, ending.score) for ending in endings[1:])])
