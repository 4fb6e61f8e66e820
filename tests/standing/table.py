"""A game and its book, driven as the referee drives them."""

import json
from functools import cache

from engine import new_game, play
from pbem.referee.searches import quick
from pbem.standing import caretaker
from pbem.standing.book import Book
from tools.selfplay import play_game

NAMES = ("Ann", "Bob", "Cai", "Dee", "Eva", "Fay", "Gus")
ROUTINE = [{"run": "best"}, {"dividend": "pay"}]


class Table:
    def __init__(self, state=None):
        self.state = state or new_game(NAMES[:3])
        self.book, self.notices, self.automatic = Book(), [], []

    def send(self, player, *orders, **standing):
        """One order file, and all that standing orders play after it."""
        before = self.state
        if orders:
            document = {"player": player, "orders": list(orders)}
            self._accept(document, play(before, document))
        if standing:
            self.book.give(self.state, player, standing, before)
        self.go_on()

    def go_on(self):
        for _ in range(2000):
            self.book = Book(json.loads(json.dumps(self.book.data)))
            played, notices = self.book.next_turn(self.state, quick)
            self.notices += notices
            if not played:
                return
            self.automatic.append(played)
            self._accept(*played)
        raise AssertionError("standing orders go round for ever")

    def stand_in(self):
        orders = caretaker.orders(self.state, quick)
        document = {"player": self.state.waiting.player, "orders": orders, "record": {"by": "caretaker"}}
        self._accept(document, play(self.state, document, quick))
        self.go_on()

    def stand_in_until(self, kind, company=None):
        while self.state.waiting[1:] != (kind, company):
            self.stand_in()
        return self

    def others_pass(self, player):
        for other in set(self.state.seats) - {player}:
            self.send(other, stock=["pass"], always=True)
        return self

    def rule(self, **ruling):
        document = {"ruling": {"why": "A slip", **ruling}}
        self._accept(document, play(self.state, document))
        self.go_on()

    def take_back(self, player, state):
        self.book.go_back(state.turn, {player})
        self.state, self.automatic = state, []
        self.go_on()

    def held(self, player):
        return self.book.in_force(self.state, player)

    def played(self, player):
        return [document["orders"] for document, _ in self.automatic if document["player"] == player]

    def told(self, player):
        return " ".join(notice.text for notice in self.notices if notice.player == player)

    def _accept(self, document, outcome):
        self.notices += self.book.observe(self.state, document, outcome)
        self.state = outcome.state


def founding(company, certificate=20):
    permits = {20: "ABC", 30: "AB"}[certificate]
    return {"found": {"company": company, "price": 70, "certificate": certificate, "permits": permits}}


def first_stock_round():
    """Ann is on turn, then Bob and Cai. Ann directs the BCR and owns A1; Bob owns A2 and the Rocket, Cai A3."""
    table = Table()
    for lot, price in enumerate((5, 10, 25, 45, 70, 100, 160, 50)):
        buyer = ("Cai", "Cai", "Bob", "Cai", "Bob", "Cai", "Ann", "Bob")[lot]
        while table.state.auction and table.state.auction.lot == f"P{lot}":
            player = table.state.waiting.player
            table.send(player, {"bid": price + 40 * (lot == 6) + 25 * (lot == 7)} if player == buyer else "pass")
        if lot == 6:
            table.stand_in()
    return table.stand_in_until("stock")


def second_operating_round():
    """A1 is on turn. Ann's BCR has a 2-train; so has Bob's JHA, which bought last and has the marker."""
    table = first_stock_round()
    table.send("Ann", "pass")
    table.send("Bob", founding("JHA"))
    table.stand_in_until("operate", "JHA").stand_in()
    return table


@cache
def positions(players, seed):
    """Every position of a self-played game in which someone is awaited."""
    return [outcome.state for _, outcome in play_game(NAMES[:players], seed, wild=seed % 2 == 1)][:-1]


def second_stock_round():
    """Ann is on turn, and all have ¥500. She holds 3 BCR and 2 JHA, Bob 2 JHA, and Cai 1 BCR."""
    table = second_operating_round().stand_in_until("stock")
    state = table.state
    state.stock_round.player, state.waiting = "Ann", state.waiting._replace(player="Ann")
    state.seats, state.stock_round.passes = NAMES[:3], 0
    for name, shares in {"Ann": {"BCR": 3, "JHA": 2}, "Bob": {"JHA": 2}, "Cai": {"BCR": 1}}.items():
        state.players[name].cash, state.players[name].shares = 500, shares
    for investor in state.investors.values():
        investor.share = None
    return table


def once(*orders):
    return {"once": list(orders)}


def sale(company, shares=1):
    return {"sell": {"company": company, "shares": shares}}
