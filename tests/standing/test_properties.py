"""Random orders for later, held against an account of what their words allow that is kept apart from the book."""

import random

import pytest

from engine import Illegal, begin, founding, market, play, split
from engine.events import SharesSold, TrainBought
from pbem.notation.validation import faults
from pbem.referee.searches import quick
from pbem.standing import caretaker
from pbem.standing.book import Book
from tests.standing.orders import random_standing
from tests.standing.table import positions


def legal(state, orders):
    try:
        return play(state, {"player": state.waiting.player, "orders": orders}, quick)
    except Illegal:
        return None


class Words:
    """What one player has said, and which of it has been played."""

    def __init__(self, standing, state, player):
        self.player, self.round = player, state.stock_rounds + (not state.stock_round)
        self.stock, self.next = list(standing.get("stock", ())), dict(standing.get("next", {}))
        self.standing = standing
        self.prices = {name: market.price(company) for name, company in state.companies.items()}

    def allowed(self, state):
        """The turns that may be played now, in order of preference. Playing uses up those that are for one turn."""
        kind, operator = state.waiting[1:]
        if kind == "operate":
            routine = self.standing.get("operate", {}).get(operator, self.standing.get("operate_all"))
            turns = self.next.pop(operator, None) or [routine] * bool(routine)
            return [[o for o in turn if operator in state.companies or "dividend" not in o] for turn in turns]
        wanted = [entry for entry in self.stock if self._is_wanted(entry, state)]
        if kind != "stock" or self.round != state.stock_rounds or not wanted:
            return []
        if "once" in wanted[0]:
            self.stock = wanted[1:]
            return [wanted[0]["once"], *wanted[0].get("otherwise", ())]
        return [[entry if entry == "pass" else {"buy": entry["buy"]}] for entry in wanted if "once" not in entry]

    def _is_wanted(self, entry, state):
        if "buy" not in entry or (name := entry["buy"]) not in state.companies:
            return True
        if entry["until"] == "floats":
            return not (state.companies[name].floated or founding.would_float(state, name))
        return 10 * state.players[self.player].shares.get(name, 0) < entry["until"]

    def check(self, state, outcome):
        outcomes = filter(None, (legal(state, orders or ["pass"]) for orders in self.allowed(state)))
        assert outcome.state == next(one for one in outcomes if not takes_own_money(one)).state
        for event in outcome.events:
            if isinstance(event, SharesSold):
                assert event.proceeds >= event.shares * (self.prices[event.company] - 5)
                self.prices[event.company] = market.price(outcome.state.companies[event.company])


def takes_own_money(outcome):
    return any(isinstance(event, TrainBought) and event.from_director for event in outcome.events)


def by_hand(state, rng):
    """Often a sale, so that there is news."""
    sales = begin(state).moves("sell") if state.waiting.kind == "stock" else []
    chosen = [rng.choice(sales).order] if sales and rng.random() < 0.3 else []
    return chosen if chosen and legal(state, chosen) else caretaker.orders(state, quick)


def starts(seed):
    states = positions(4, seed % 2)
    trading = [state for state in states if state.waiting.kind == "stock" and state.stock_rounds > 1]
    operating = [state for state in states if state.waiting.kind == "operate" and state.phase < "B3"]
    rng = random.Random(seed)
    return [*rng.sample(trading, 25), *rng.sample(operating, 8)]


@pytest.mark.parametrize("seed", range(4))
def test_a_turn_played_by_standing_orders_is_the_one_that_its_owners_words_ask_for(seed):
    rng, kinds = random.Random(seed), set()
    for state in starts(seed):
        book, said = Book(), {}
        for player in state.seats:
            standing = random_standing(rng, state, player)
            assert faults("order", {"player": player, "standing": standing}) == []
            book.give(state, player, standing)
            said[player] = Words(standing, state, player)
        for _ in range(12):
            if not state.waiting or (state.waiting.kind == "operate" and state.current.interrupted_by):
                break
            player, (played, _) = state.waiting.player, book.next_turn(state, quick)
            if played:
                said[player].check(state, played[1])
                kinds |= {split(order)[0] for order in played[0]["orders"]}
            else:
                said[player].allowed(state)
            orders = None if played else by_hand(state, rng)
            document, outcome = played or ({"player": player, "orders": orders}, legal(state, orders))
            book.observe(state, document, outcome)
            state = outcome.state
    assert kinds >= {"sell", "buy", "pass", "run", "lay"}
