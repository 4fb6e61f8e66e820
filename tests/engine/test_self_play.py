"""What holds in every position of seeded games."""

from collections import Counter
from functools import cache
from itertools import islice
from random import Random

import pytest

from engine import Illegal, layout, moves, new_game, play, shares, stock_round, trains
from engine.board import HEXES, TILES
from engine.game import Game
from engine.orders import split
from engine.saving import to_json
from engine.tables import COMPANIES, INVESTORS, PERMITS, TOKENS, TRAINS
from pbem.notation import validation
from tests.engine.table import check_replay, reloaded
from tools.selfplay import play_game, quick_search

NAMES = ("Ann", "Bob", "Cy", "Dee", "Eli", "Fay", "Gus")
# The number of players, which is also the seed; the float rule; wild play.
GAMES = [(3, "director", True), (4, "sold", True), (5, "director", False), (6, "director", True), (7, "sold", True)]
each_game = pytest.mark.parametrize(
    "game", [pytest.param(game, id=f"{game[0]} players", marks=[pytest.mark.slow] * (game[0] > 5)) for game in GAMES]
)


@cache
def turns(game):
    """Each turn as the position before it, the document and the outcome."""
    count, float_on, wild = game
    played = list(islice(play_game(NAMES[:count], count, float_on, wild), 3000))
    states = [new_game(NAMES[:count], float_on), *(outcome.state for _, outcome in played)]
    return [(state, *turn) for state, turn in zip(states, played, strict=False)]


def attempt(state, orders):
    try:
        return play(state, {"player": state.waiting.player, "orders": orders}, quick_search)
    except Illegal as refusal:
        return refusal


def random_order(state, dice):
    """Valid by the schema, and aimed at things that are in play."""
    company = dice.choice([*state.companies, dice.choice(list(COMPANIES))])
    hex_id, train = dice.choice([*state.tiles, *dice.sample(list(HEXES), 20), "Q99"]), dice.choice(list(TRAINS))
    size = dice.choice(list(PERMITS))
    terms = {"price": dice.choice((70, 100)), "certificate": size, "permits": dice.choice(["ABC", "CD", "B"])}
    values = {
        "bid": dice.choice((0, 7, 5000)),
        "investor": dice.choice(list(INVESTORS)),
        "sell": {"company": company, "shares": dice.randint(1, 4)},
        "found": {"company": company, **terms, "slot": dice.randint(1, 4)},
        "lay": {"hex": hex_id, "tile": dice.choice(list(TILES)), "rotation": dice.randrange(6)},
        "token": hex_id + dice.choice(("", ".1", ".2", ".6")),
        "run": [{"train": train, "route": [hex_id, dice.choice(list(HEXES))]}],
        "repay": dice.choice((1, "all")),
        "dividend": "withhold",
        "buy_train": dice.choice((train, {"train": train, "from": company, "price": 1})),
        "claim": "P0",
        "home": dice.choice(("N12.1", "D12.2", hex_id)),
        "discard": train,
        "merge_cash": "owner",
        "merge_token": "discard",
    } | dict.fromkeys(("buy", "rocket", "d_permit"), company)
    kind = dice.choice([*values, "pass"])
    return kind if kind == "pass" else {kind: values[kind]}


def completed(state, order):
    """The outcome of an order, followed by whatever the turn's duty then asks for."""
    outcome = attempt(state, [order])
    if not isinstance(outcome, Illegal) or outcome.path != ("orders",):
        return outcome
    if state.waiting.kind == "operate":
        return attempt(state, [order, {"buy_train": state.on_sale}])
    return attempt(state, [order, *moves.sales_to_limit(after_stock_order(state, order), state.waiting.player)])


def after_stock_order(state, order):
    game, (kind, value) = Game(state.copy()), split(order)
    if kind == "sell":
        stock_round.sell(game, state.waiting.player, value)
    return game.state


@each_game
def test_the_game_ends_and_its_documents_pass_the_schema(game):
    assert turns(game)[-1][2].state.stage == "finished"
    assert [fault for _, document, _ in turns(game) for fault in validation.faults("order", document)] == []


def test_a_seed_gives_the_same_game():
    again = [document for document, _ in play_game(NAMES[:3], 3, wild=True)]
    assert again == [document for _, document, _ in turns(GAMES[0])]


@each_game
def test_shares_and_cash(game):
    for _, _, (state, *_) in turns(game):
        for name, company in state.companies.items():
            holdings = [shares.held(state, player, name) for player in state.seats]
            reserved = sum(investor.share == name for investor in state.investors.values())
            assert min(holdings) >= 0 and sum(holdings) + reserved <= (10 if state.phase >= "B1" else 5)
            assert shares.held(state, company.director, name) == max(holdings) >= company.certificate
        purses = [*state.players.values(), *state.companies.values(), *state.investors.values()]
        assert min(purse.cash for purse in purses) >= 0
        assert min(player.debt for player in state.players.values()) >= 0


@each_game
def test_every_company_has_ten_shares(game):
    """The bank's count, kept here from the events alone, and the holdings add up."""
    bank = Counter()
    for _, _, outcome in turns(game):
        for event in outcome.events:
            match type(event).__name__:
                case "CompanyFounded":
                    bank[event.company] = 10 - event.certificate // 10
                case "ShareBought" | "ShareReserved":
                    bank[event.company] -= 1
                case "SharesSold":
                    bank[event.company] += event.shares
        if outcome.state.waiting:
            assert dict(bank) == {name: shares.in_bank(outcome.state, name) for name in outcome.state.companies}


@each_game
def test_tiles_and_tokens_are_conserved(game):
    for _, _, (state, *_) in turns(game):
        assert all(count <= TILES[name].count for name, count in Counter(t for t, _ in state.tiles.values()).items())
        for (hex_id, city), count in layout.occupied(state).items():
            tile = layout.tile_at(state, hex_id)
            assert count <= (tile.stops[city].spaces if tile else 1)
        for company in state.companies.values():
            assert company.floated <= len({hex_id for hex_id, _ in company.tokens}) == len(company.tokens) <= TOKENS


@each_game
def test_trains_are_conserved(game):
    gone = Counter()
    for before, _, (state, events, *_) in turns(game):
        held = Counter(train for company in before.companies.values() for train in company.trains)
        for event in events:
            kind = type(event).__name__
            if kind in ("TrainRemoved", "TrainDiscarded") or (kind == "RocketUsed" and not event.company):
                gone[event.train] += 1
            elif kind == "TrainsRusted":
                gone[event.train] += held[event.train]
        held = Counter(train for company in state.companies.values() for train in company.trains)
        assert all(
            left + held[train] + gone[train] == TRAINS[train].supply for train, left in state.bank_trains.items()
        )


@each_game
def test_a_company_ends_its_turn_with_a_train_and_within_the_limit(game):
    for before, _, (state, *_) in turns(game):
        if state.waiting and state.waiting.kind == "operate":
            assert all(len(company.trains) <= state.rules.train_limit for company in state.companies.values())
            last = before.operating and before.operating.operator
            assert last not in state.companies or last == state.waiting.company or not trains.needs_train(state, last)


@each_game
def test_saving_loading_and_replaying_change_nothing(game):
    for before, document, outcome in turns(game):
        assert reloaded(outcome.state) == outcome.state
        check_replay(before, document, outcome)


@each_game
def test_every_listed_order_is_accepted(game):
    """All of them, but of tiles and foundings, which run to hundreds, a sample."""
    dice = Random(1)
    for state, _, _ in turns(game)[::3]:
        listed = [move.order for move in moves.moves(state, quick_search)]
        many = [order for order in listed if split(order)[0] in ("lay", "found")]
        assert listed
        for order in [order for order in listed if order not in many] + dice.sample(many, min(len(many), 4)):
            assert not isinstance(outcome := completed(state, order), Illegal), (state.turn, order, outcome)


@each_game
def test_orders_that_are_not_listed_are_refused(game):
    dice, refused = Random(2), 0
    for state, _, _ in turns(game)[::3]:
        listed = [move.order for move in moves.moves(state, quick_search)]
        near = [
            order | {"lay": order["lay"] | {"rotation": dice.randrange(6)}} for order in listed[:4] if "lay" in order
        ]
        for order in [*near, *(random_order(state, dice) for _ in range(25))]:
            kind, value = split(order)
            # These have other legal spellings or amounts than the listed ones, or may be sent in advance.
            if kind in ("run", "repay", "merge_cash", "merge_token") or order in listed:
                continue
            if kind == "token" and any(
                str(other).count(value.partition(".")[0]) for other in listed if "token" in other
            ):
                continue
            outcome = completed(state, order) if kind != "pass" else attempt(state, [order])
            assert isinstance(outcome, Illegal), (state.turn, order)
            refused += 1
    assert refused > 1000


@each_game
def test_any_document_is_played_or_refused_and_leaves_its_position_alone(game):
    dice, accepted = Random(3), 0
    for number, (state, document, _) in enumerate(turns(game)):
        saved = to_json(state)
        coming = [order for _, later, _ in turns(game)[number : number + 3] for order in later["orders"]]
        for _ in range(3):
            orders = coming[: dice.randint(0, len(document["orders"]) + 2)]
            for _ in range(dice.randrange(3)):
                orders.insert(dice.randint(0, len(orders)), dice.choice(("pass", random_order(state, dice))))
            if not isinstance(outcome := attempt(state, orders), Illegal):
                check_replay(state, {"player": document["player"]}, outcome)
                accepted += 1
        assert to_json(state) == saved
    assert accepted > 100
