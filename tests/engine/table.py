"""A small position to play on. Every accepted document is also saved, loaded and replayed."""

import json

import pytest
from ruamel.yaml import YAML

from engine import Illegal, flow, founding, market, new_game, play, status, tokens
from engine.board import SIDES, turned
from engine.game import Game
from engine.saving import from_json, to_json
from engine.state import Company, Investor, StockRound, Turn
from engine.tables import PHASE_OF_TRAIN, TRAINS
from pbem.notation import validation

PLAYERS = ("Ann", "Bob", "Cy")


def reloaded(state):
    return from_json(json.loads(json.dumps(to_json(state))))


def no_search(railway, trains):
    raise AssertionError("a replay searched for routes")


def check_replay(before, document, outcome):
    again = play(reloaded(before), document | {"orders": outcome.played}, no_search)
    assert (again.state, again.events, again.set_aside) == (outcome.state, outcome.events, [])


class Opening:
    """A new game. Orders are typed as the inside of a YAML list: "run: best, buy_train: 2"."""

    def __init__(self, players=PLAYERS, float_on="director"):
        self.state = new_game(players, float_on)
        self.players, self.companies = _Live(self, "players"), _Live(self, "companies")

    def document(self, orders, heading):
        document = {"player": (self.waiting and self.waiting.player) or "Ann"} | heading
        document["orders"] = YAML(typ="safe").load(f"[{orders}]")
        assert not validation.faults("order", document)
        return document

    def play(self, orders, **heading):
        document = self.document(orders, heading)
        outcome = play(self.state, document)
        check_replay(self.state, document, outcome)
        self.state = outcome.state
        return outcome

    def each(self, *documents):
        for orders in documents:
            self.play(orders)

    def refuses(self, orders, words, **heading):
        before = to_json(self.state)
        with pytest.raises(Illegal) as refusal:
            play(self.state, self.document(orders, heading))
        assert words in str(refusal.value)
        assert to_json(self.state) == before
        return refusal.value

    def pass_stock_round(self):
        assert self.state.stock_round
        while self.state.stock_round:
            self.play("pass")

    def price(self, company):
        return market.price(self.companies[company])

    @property
    def waiting(self):
        return self.state.waiting

    @property
    def status(self):
        return status(self.state)


class _Live:
    def __init__(self, table, part):
        self.table, self.part = table, part

    def __getitem__(self, name):
        return getattr(self.table.state, self.part)[name]


class Table(Opening):
    """A game under way, with `left` trains of the phase's type in the bank."""

    def __init__(self, phase="A1", left=4, cash=500, players=PLAYERS, float_on="director", **privates):
        super().__init__(players, float_on)
        state = self.state
        state.stage, state.auction, state.phase, state.stock_rounds, state.operating_rounds = "play", None, phase, 2, 1
        for train, starts in PHASE_OF_TRAIN.items():
            if starts <= phase and train in state.bank_trains:
                state.bank_trains[train] = min(left, state.bank_trains[train]) if starts == phase else 0
        for name, player in state.players.items():
            player.cash = cash
            player.privates = tuple(private for private, owner in privates.items() if owner == name)

    def company(self, name, trains="", director="Ann", par=100, holdings=None, also=(), **fields):
        """Floated, with its home token down and `also` tokens in these hexes, unless `fields` say otherwise."""
        state = self.state
        slot, space = founding.free_slots(state, par)[0], market.FOUNDING_SPACES[par]
        company = state.companies[name] = Company(director, par, slot, 2, "ABCD", *space, cash=500, floated=True)
        company.trains, company.second_capital = tuple(trains.split()), state.phase >= "B1"
        vars(company).update(fields)
        for train in set(company.trains) & state.bank_trains.keys():
            owned = sum(other.trains.count(train) for other in state.companies.values())
            state.bank_trains[train] = min(state.bank_trains[train], TRAINS[train].supply - owned)
        if company.floated:
            company.tokens = (tokens.home_city(state, name), *((hex_id, 0) for hex_id in also))
        for player, count in (holdings or {director: company.certificate}).items():
            state.players[player].shares[name] = count
        return self

    def investor(self, name, owner="Ann", **fields):
        self.state.investors[name] = Investor(owner, **fields)
        return self

    def tile(self, hex_id, name, exits):
        sides = set(map(SIDES.index, exits.split()))
        self.state.tiles[hex_id] = (
            str(name),
            next(turn for turn in range(6) if turned(str(name), turn).exits == sides),
        )
        return self

    def tianjin(self):
        """Gives JHU a route worth 40."""
        return self.tile("F10", 57, "W E")

    def operate(self, name, marker=None):
        self.state.operating, self.state.marker = Turn(name), marker
        flow.settle(Game(self.state))
        return self

    def stock(self):
        self.state.stock_round = StockRound(self.state.priority)
        flow.settle(Game(self.state))
        return self


def happened(outcome, *kinds):
    """The events of these kinds, in order, each as its name and its values."""
    return [(type(event).__name__, *event) for event in outcome.events if type(event).__name__ in kinds]
