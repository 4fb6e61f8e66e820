"""A seeded player for every seat. It plays the example game and the games of the property tests."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from random import Random
from typing import Any

from engine import flow, founding, layout, market, moves, operating, phases, rocket, tokens, trains
from engine.board import HEXES, PRINTED, Tile, distance, opposite, turned
from engine.game import Game
from engine.orders import Order, split
from engine.refusal import allows
from engine.routes import Railway, Reach, Run, best_routes
from engine.state import State, Waiting, new_game
from engine.stock_round import saleable
from engine.tables import COMPANIES, PHASES, PRIVATES, RESTORED, TRAINS
from engine.turns import Outcome, begin, play

# Counted, not timed, so that a seed gives the same game on any machine.
_SEARCH_POLLS = 10
_USUAL_ANSWERS = {"claim": "pass", "merge_cash": {"merge_cash": "company"}, "merge_token": {"merge_token": "replace"}}
_CITIES = [key for key, site in HEXES.items() if site.site in ("city", "two-cities", "shanghai")]
_GOALS = dict.fromkeys(_CITIES, 20) | {key: 30 for key, tile in PRINTED.items() if tile.stops}


def play_game(
    players: Sequence[str], seed: int, float_on: str = "director", wild: bool = False
) -> Iterator[tuple[dict[str, Any], Outcome]]:
    """Each document of a whole game, with its outcome. Wild players often choose at random among the legal orders."""
    state, player = new_game(players, float_on), _Player(Random(seed), whim=0.3 if wild else 0)
    while waiting := state.waiting:
        heading = {"player": waiting.player} | ({"company": waiting.company} if waiting.company else {})
        document = heading | {"orders": player.orders(state, waiting)}
        outcome = play(state, document, quick_search)
        yield document, outcome
        state = outcome.state


def quick_search(railway: Railway, owned: tuple[str, ...]) -> Run:
    polls = count()
    return best_routes(railway, owned, lambda: next(polls) > _SEARCH_POLLS)


def _sales_to_limit(state: State) -> list[Order]:
    turn = begin(state)
    while not turn.moves("pass"):
        turn = turn.then({"sell": {"company": saleable(turn.state, turn.player)[0], "shares": 1}})
    return turn.orders


class _Player:
    def __init__(self, dice: Random, whim: float) -> None:
        self.dice, self.whim = dice, whim

    def on_a_whim(self) -> bool:
        return self.dice.random() < self.whim

    def orders(self, state: State, waiting: Waiting) -> list[Order]:
        if waiting.kind == "operate":
            return self.operate(state) or ["pass"]
        if waiting.kind == "stock" and (due := _sales_to_limit(state)):
            return due
        choices = [move.order for move in moves.moves(state)]
        if self.on_a_whim():
            kind = self.dice.choice(sorted({split(order)[0] for order in choices}))
            chosen = self.dice.choice([order for order in choices if split(order)[0] == kind])
        elif waiting.kind == "stock":
            chosen = max(choices, key=lambda order: _appeal(state, waiting.player, order) + self.dice.random())
        else:
            chosen = self.answer(state, waiting, choices)
        holder = state.players[waiting.player]
        return [{"repay": min(holder.cash, holder.debt)} if split(chosen)[0] == "repay" else chosen]

    def answer(self, state: State, waiting: Waiting, choices: list[Order]) -> Order:
        if waiting.kind == "bid" and state.auction:
            limit = PRIVATES[state.auction.lot].price + self.dice.choice((0, 10, 20, 30))
            amount = split(choices[0])[1]
            return (
                choices[0] if amount <= min(limit, state.players[waiting.player].cash - 140) else self.no_bid(choices)
            )
        if waiting.kind in ("found", "discard"):
            return choices[0]
        usual = _USUAL_ANSWERS.get(waiting.kind)
        return next((order for order in choices if order == usual), self.dice.choice(choices))

    def no_bid(self, choices: list[Order]) -> Order:
        """Now and then a bid all the same, or a lot that everyone finds dear would be offered for ever."""
        return choices[0] if self.dice.random() < 0.05 else "pass"

    def operate(self, state: State) -> list[Order]:
        """Each order is tried out on a copy, so that the next is chosen in the position that it leaves."""
        game = Game(state.copy(), quick_search, holds_turn=True)
        for order in self.steps(game):
            operating.give(game, *split(order))
            flow.settle(game)
            if not game.holds_turn or game.state.waiting != state.waiting:
                break
        return game.played

    def steps(self, game: Game) -> Iterator[Order]:
        state, turn = game.state, game.state.current
        name, player = turn.operator, state.in_charge(turn.operator)
        if state.phase >= "C3" or self.on_a_whim():
            yield from (move.order for move in moves.permits(state, player)[:1])
        while lay := self.tile(state):
            yield lay
        if name in state.companies and operating.is_open(turn, "token") and (city := self.city(state, name)):
            yield {"token": city}
        wants_rocket = self.dice.random() < 0.03 if self.whim else state.phase >= "B1"
        if wants_rocket and name in state.companies and allows(rocket.check_exchange, state, player, name):
            yield {"rocket": name}
        if operating.is_open(turn, "run"):
            yield {"run": "best"}
        if name in state.companies:
            if operating.is_open(turn, "dividend"):
                yield {"dividend": "withhold" if _must_save(state, name) != self.on_a_whim() else "pay"}
            while order := self.train(state, name):
                yield order

    def tile(self, state: State) -> Order | None:
        lays = list(moves.lays(state))
        if not lays:
            return None
        if self.on_a_whim():
            return self.dice.choice(lays).order
        reached = Reach(layout.railway(state, state.current.operator))
        goals = [key for key in _GOALS if not reached.stop((key, 0))]
        worths = [_use(state, reached, goals, split(lay.order)[1]) - lay.cost / 5 + self.dice.random() for lay in lays]
        return lays[worths.index(max(worths))].order if max(worths) > 1 else None

    def city(self, state: State, name: str) -> str | None:
        sites, spare = tokens.sites(state, name), state.companies[name].cash
        if trains.needs_train(state, name) and not self.on_a_whim():
            spare -= TRAINS[state.on_sale].price
        if not sites or spare < tokens.cost(state, name):
            return None
        return max(sites, key=lambda city: _value(layout.tile_at(state, city.partition(".")[0])) + self.dice.random())

    def train(self, state: State, name: str) -> Order | None:
        company, offers = state.companies[name], trains.purchases(state)
        due, affordable = trains.needs_train(state, name), company.cash >= TRAINS[state.on_sale].price
        if offers and self.on_a_whim():
            return {"buy_train": self.dice.choice(offers)}
        if not due:
            wanted = len(company.trains) < 2 or self.dice.random() < 0.3
            return {"buy_train": state.on_sale} if state.on_sale in offers and wanted else None
        if state.on_sale not in offers or (not affordable and allows(trains.check_duty, state)):
            return None
        if not affordable and (spare := [offer for offer in offers if _can_be_spared(state, offer)]):
            return {"buy_train": spare[0]}
        sales = [move.order for move in moves.sales_for_train(state)]
        return self.dice.choice(sales) if sales and not self.on_a_whim() else {"buy_train": state.on_sale}


def _can_be_spared(state: State, offer: trains.Purchase) -> bool:
    """Whether this is a sister's train, and the sister has another kind."""
    if isinstance(offer, str) or offer["train"] == RESTORED:
        return False
    return len(set(state.companies[offer["from"]].trains) - {RESTORED}) > 1


def _appeal(state: State, player: str, order: Order) -> float:
    kind, value = split(order)
    spare = state.players[player].cash - _reserve(state, player)
    if kind == "buy":
        company = state.companies[value]
        if not company.floated:
            return 20 if company.director == player else -1
        return (2 + (company.director == player) + (company.last_income or 0) / 100) * (spare >= market.price(company))
    if kind == "found":
        return _appeal_of_founding(state, player, value, spare)
    return {"repay": 30, "pass": 1}.get(kind, -1)


def _appeal_of_founding(state: State, player: str, terms: Mapping[str, Any], spare: int) -> float:
    directed = [company for company in state.companies.values() if company.director == player]
    to_float = max(founding.cost(terms), terms["price"] * state.rules.float_percent // 10)
    most = 1 if state.stock_rounds == 1 else len(COMPANIES) // len(state.seats)
    if to_float > spare or len(directed) >= most or not all(company.floated for company in directed):
        return -1
    useful = sum(letter >= state.phase[0] for letter in terms["permits"])
    return float(6 + useful + 3 * (state.phase[0] in terms["permits"]) + terms["price"] / 20 - terms["slot"])


def _lasts(state: State, train: str) -> bool:
    """Whether the train outlives the type on sale and the one after it."""
    coming = [rules.rusts for phase, rules in PHASES.items() if phase > state.phase]
    return train != RESTORED and train not in coming[:2]


def _lacks(state: State, name: str) -> int:
    """What the treasury lacks to replace trains that are about to rust."""
    company = state.companies[name]
    safe = not company.floated or any(_lasts(state, train) for train in company.trains)
    return 0 if safe else max(0, TRAINS[state.on_sale].price - company.cash)


def _must_save(state: State, name: str) -> bool:
    return _lacks(state, name) > 0 and phases.has_room(state, name)


def _reserve(state: State, player: str) -> int:
    return sum(_lacks(state, name) for name in state.companies if state.in_charge(name) == player) // 2


def _value(tile: Tile | None) -> int:
    return max((stop.values[0] for stop in tile.stops), default=0) if tile else 0


def _use(state: State, reached: Reach, goals: list[str], lay: Mapping[str, Any]) -> float:
    """A guess at what a tile is good for: richer stops, and new exits that lead somewhere."""
    hex_id, new = lay["hex"], turned(lay["tile"], lay["rotation"])
    old, own = layout.tile_at(state, hex_id), layout.has_token(state, state.current.operator, hex_id)
    entered = {side for side in new.exits if reached.side(hex_id, side)}
    lines = [*map(frozenset, new.track), *(stop.exits for stop in new.stops)]
    usable = {side for line in lines if own or line & entered for side in line}
    fresh = usable - entered - (old.exits if old else set())
    prospects = sorted((_prospect(state, goals, hex_id, side) for side in fresh), reverse=True)
    return 1.5 * (_value(new) - _value(old)) + sum(worth / place for place, worth in enumerate(prospects, 1))


def _prospect(state: State, goals: list[str], hex_id: str, side: int) -> float:
    beyond = HEXES[hex_id].neighbours[side]
    assert beyond
    if tile := layout.tile_at(state, beyond):
        return 30 if opposite(side) in tile.exits else _value(tile) / 10
    nearer = (goal for goal in goals if distance(beyond, goal) < distance(hex_id, goal))
    return max((_GOALS[goal] / (1 + distance(beyond, goal)) for goal in nearer), default=0) - HEXES[beyond].cost / 15
