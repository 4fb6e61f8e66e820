"""Games of our own, written out as 18xx.games would: a pass at each open step, and nothing for a skipped one."""

import json
from collections import Counter, defaultdict

import pytest

from engine import events, flow, layout, new_game, operating, play, questions, shares, status, tokens, track, trains
from engine.game import Game
from engine.orders import split
from engine.refusal import allows
from engine.tables import TRAINS
from pbem.errors import Refused
from pbem.importing.translation import translate

PLAYERS = ["Ann", "Bob", "Cy", "Dee"]
PRIVATE_ACTIONS = {"claim": ("P0", "choose"), "d_permit": ("P5", "assign"), "rocket": ("P7", "assign")}


def export(players, documents, talkative=False):
    """A `talkative` site also asks for a pass in the stock turns that we skip."""
    site, state = _Site(players, talkative), new_game(players)
    for document in documents:
        outcome = play(state, document)
        site.write(state, outcome)
        state = outcome.state
    return {
        "id": 7,
        "title": "1880",
        "players": [{"id": site.ids[name], "name": name} for name in players],
        "settings": {"optional_rules": []},
        "status": "active" if state.waiting else "finished",
        "result": {} if state.waiting else {str(site.ids[name]): shares.worth(state, name) for name in players},
        "actions": site.actions,
    }


def encoded(data):
    return json.dumps(data).encode()


def imported(data, until=None):
    return translate(encoded(data), until)


def refusal(data, until=None):
    with pytest.raises(Refused) as refused:
        translate(data if isinstance(data, bytes) else encoded(data), until)
    return str(refused.value)


def played(players, documents):
    """The state after each document, the first before any. None may leave orders unplayed."""
    states = [new_game(players)]
    for document in documents:
        outcome = play(states[-1], document)
        assert not outcome.set_aside
        states.append(outcome.state)
    return states


def position(state):
    return status(state) | {"turn": None}


class _Site:
    def __init__(self, players, talkative):
        self.ids = {name: 9000 + seat for seat, name in enumerate(players)}
        self.talkative, self.actions = talkative, []
        self.copies, self.tiles, self.trains = Counter(), {}, defaultdict(list)
        self.passed = set()

    def add(self, entity, kind, /, **fields):
        if entity in self.ids:
            who = {"entity": self.ids[entity], "entity_type": "player"}
        elif entity[1].isdigit():
            who = {"entity": entity.lstrip("A"), "entity_type": "minor" if entity[0] == "A" else "company"}
        else:
            who = {"entity": entity, "entity_type": "corporation"}
        self.actions.append({"type": kind, "id": len(self.actions) + 1, **who, **fields})

    def copy(self, name):
        self.copies[name] += 1
        return f"{name.removeprefix('train ')}-{self.copies[name] - 1}"

    def write(self, state, outcome):
        if state.waiting.kind == "operate":
            self.operate(state, outcome.played)
        else:
            for order in outcome.played:
                self.order(state, *split(order))
            kinds = {split(order)[0] for order in outcome.played}
            if state.waiting.kind == "stock" and not kinds & {"buy", "found", "pass"}:
                self.add(state.waiting.player, "pass")
            self.follow(outcome.events)

    def operate(self, state, orders):
        game = Game(state.copy(), holds_turn=True)
        state, name = game.state, state.current.operator
        for kind, value in map(split, orders):
            if kind in questions.MERGER and game.holds_turn:
                self.end(game, name)
            if kind in questions.QUESTIONS and state.waiting.kind == kind:
                self.order(state, kind, value)
                questions.answer(game, state.waiting, value)
            elif kind != "pass":
                self.step(game, name, kind, value)
            self.settle(game)
        if game.holds_turn and state.waiting.kind == "operate":
            self.end(game, name)

    def settle(self, game):
        flow.settle(game)
        self.follow(game.events)
        game.events.clear()

    def step(self, game, name, kind, value):
        state = game.state
        self.pass_up_to(state, operating.STEP_OF.get(kind, "track"))
        if kind == "rocket":
            self.add("P7", "purchase_train")
        elif kind == "dividend" and state.current.income:
            self.add(name, "dividend", kind="payout" if value == "pay" else value)
        elif kind != "dividend":
            self.order(state, kind, value)
        operating.give(game, kind, value)

    def pass_up_to(self, state, step):
        turn, name = state.current, state.current.operator
        is_open = {
            "track": turn.step == "track" and allows(track.Survey(state).check_builder),
            "token": name in state.companies and operating.is_open(turn, "token") and tokens.sites(state, name),
        }
        for earlier in list(is_open)[: {"track": 0, "token": 1}.get(step, 2)]:
            if is_open[earlier] and (key := (state.operating_rounds, name, earlier)) not in self.passed:
                self.passed.add(key)
                self.add(name, "pass")
        if step == "trains" and name in state.companies and turn.step == "dividend" and turn.income:
            self.add(name, "dividend", kind="payout")

    def end(self, game, name):
        self.pass_up_to(game.state, "trains")
        if name in game.state.companies:
            operating.skip_to(game, "trains")
        if name in game.state.companies and trains.purchases(game.state):
            self.add(name, "pass")
        operating.end_turn(game)
        if name in game.state.investors and not game.state.current.merging_into:
            self.add(name, "pass")
        self.settle(game)

    def order(self, state, kind, value):
        player, name = state.waiting.player, state.waiting.company
        match kind:
            case "pass":
                self.add("P0" if state.waiting.kind == "claim" else player, "pass")
            case "bid":
                self.add(player, "bid", company=state.auction.lot, price=value)
            case "investor":
                self.add(player, "bid", minor=value[1], price=0)
            case "found":
                self.found(player, value)
            case "buy":
                self.add(player, "buy_shares", shares=[f"{value}_1"], percent=10)
            case "sell":
                self.add(player, "sell_shares", shares=[f"{value['company']}_0"], percent=10 * value["shares"])
            case "repay":
                self.add(
                    player, "payoff_player_debt_partial", amount=state.players[player].debt if value == "all" else value
                )
            case "claim" | "d_permit" | "rocket":
                self.add(*PRIVATE_ACTIONS[kind], target=value)
            case "merge_cash":
                self.add(name, "choose", choice="¥1 to BCR treasury" if value == "company" else f"¥1 to {player}")
            case "merge_token":
                self.add(state.current.merging_into, "choose", choice=value.title())
            case _:
                self.company_order(state, name, kind, value)

    def found(self, player, terms):
        slot = {"slot": terms["slot"] - 1} if "slot" in terms else {}
        self.add(player, "par", corporation=terms["company"], share_price=f"{terms['price']},1,3", **slot)
        if terms["company"] != "BCR":
            self.add(player, "choose", choice=terms["certificate"])
        self.add(player, "choose", choice=terms["permits"])

    def company_order(self, state, name, kind, value):
        match kind:
            case "lay":
                self.tiles[value["hex"]] = tile = self.copy(str(value["tile"]))
                self.add(name, "lay_tile", hex=value["hex"], tile=tile, rotation=value["rotation"])
            case "token" | "home":
                site, _, number = value.partition(".")
                city = f"{self.tiles.get(site, site + '-0')}-{int(number or 1) - 1}"
                self.add(name, "place_token", city=city, slot=0, tokener=name)
            case "run" if value:
                self.add(name, "run_routes", routes=[self.route(state, route) for route in value])
            case "discard":
                self.add(name, "discard_train", train=self.trains[name, str(value)].pop())
            case "buy_train" if isinstance(value, dict):
                train = self.trains[value["from"], str(value["train"])].pop()
                self.trains[name, str(value["train"])].append(train)
                self.add(name, "buy_train", train=train, price=value["price"])
            case "buy_train":
                self.trains[name, str(value)].append(train := self.copy(f"train {value}"))
                self.add(name, "buy_train", train=train, price=TRAINS[str(value)].price)

    def route(self, state, route):
        legs = [[route["route"][0]]]
        for site in route["route"][1:]:
            legs[-1].append(site)
            if layout.tile_at(state, site).stops:
                legs.append([site])
        turned = [leg[::-1] if (len(self.actions) + place) % 3 else leg for place, leg in enumerate(legs[:-1])]
        return {"train": f"{route['train']}-0", "connections": turned}

    def follow(self, happenings):
        for event in happenings:
            match event:
                case events.RocketUsed(_, company, train):
                    self.trains[company, train].append(self.copy(f"train {train}"))
                case events.TrainRemoved(train):
                    self.copy(f"train {train}")
                case events.Merged():
                    self.add(event.investor, "destination_connection")
                case events.Passed(player, None, True) if self.talkative:
                    self.add(player, "pass")
                case events.ClaimPaid(_, 100):
                    self.add("P0", "choose", choice="")
