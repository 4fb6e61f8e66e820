"""What the engine's public functions do with input that no schema has checked."""

import json
from copy import deepcopy
from functools import cache
from random import Random

import pytest

from engine import Illegal, begin, events, new_game, play, saving, status
from engine.orders import checked
from engine.refusal import allows
from pbem.notation import validation
from pbem.storage import saves
from tools.selfplay import play_game, quick_search

SEATS = ["Ann", "Bob", "Cy"]
JUNK = [None, True, -1, 999, 2.5, float("nan"), "", "banana", [], [[]], {}, {"a": 1}]


@cache
def game():
    return [(document, outcome.state) for document, outcome in play_game(SEATS, 1, wild=True)]


def operating():
    return next(state for _, state in game() if state.waiting[1:] == ("operate", "BCR"))


def save_of(state):
    return json.loads(saves.save_text(state))


def spoiled(dice, value):
    """With one part replaced by junk, or left out."""
    if not (isinstance(value, dict | list) and value) or dice.random() < 0.1:
        return dice.choice(JUNK)
    value = deepcopy(value)
    key = dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if dice.random() < 0.1:
        del value[key]
    else:
        value[key] = spoiled(dice, value[key])
    return value


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ({"dividend": "banana"}, "`dividend` cannot be 'banana'"),
        ({"lay": {"hex": "F10", "tile": 999}}, "`tile` cannot be 999"),
        ({"lay": {"hex": "F10"}}, "`lay` cannot be"),
        ({"lay": {"hex": "F10", "tile": 57, "rotation": True}}, "`rotation` cannot be True"),
        ({"run": "worst"}, "`run` cannot be 'worst'"),
        ({"buy_train": 5}, "`buy_train` cannot be 5"),
        ({"run": "best", "dividend": "pay"}, "one key with its value"),
        ({"pass": True}, "no order 'pass'"),
        ("run", "one key with its value"),
    ],
)
def test_an_order_of_the_wrong_shape_is_illegal(order, words):
    state = operating()
    with pytest.raises(Illegal, match=words):
        begin(state).then(order)
    with pytest.raises(Illegal, match=words) as refusal:
        play(state, {"player": state.waiting.player, "orders": [{"run": "best"}, order]})
    assert refusal.value.path == ("orders", 1)


def test_a_spoiled_document_is_refused_or_passes_the_schema():
    dice, state, refused = Random(0), new_game(SEATS), 0
    for document, after in game():
        for bad in (spoiled(dice, document) for _ in range(4)):
            try:
                played = play(state, bad, quick_search).played
            except Illegal:
                refused += 1
            else:
                assert not validation.faults("order", {"player": "Ann", "orders": [*bad["orders"], *played]})
        state = after
    assert refused > 3 * len(game())


def test_an_order_is_copied_with_whole_numbers():
    order = {"sell": {"company": "JHA", "shares": 2.0}}
    assert json.dumps(checked(order)) == '{"sell": {"company": "JHA", "shares": 2}}'
    assert checked(order)["sell"] is not order["sell"]


@pytest.mark.parametrize(
    "arguments", [("Bob",), (["Ann", "Bob"],), (["Ann", "Bob", ""],), (["Ann", "Bob", 3],), (SEATS, "banana")]
)
def test_no_game_starts_with_impossible_seats_or_rules(arguments):
    with pytest.raises(ValueError, match=r"players|float_on"):
        new_game(*arguments)


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("players.Ann.cash", -5, "must be at least 0"),
        ("players.Ann.cash", "5", "must be a whole number"),
        ("players.Ann.shares.BCR", 10, "BCR has ten shares"),
        ("companies.BCR.director", "Zed", "'Zed'"),
        ("priority", "Zed", "Zed is not in the game"),
        ("companies.BCR.trains", ["5"], "cannot be `5`"),
        ("companies.BCR.trains", ["8E"], "has 2 8E-trains"),
        ("companies.BCR.tokens", ["F8.6"], "F8.6 has no room"),
        ("companies.BCR.column", 0, "not on the market"),
        ("tiles.F10", "999/0", "Tile 999 cannot lie on F10"),
        ("operating", None, "does not follow"),
        ("waiting", None, "does not follow"),
        ("waiting.kind", "stock", "does not follow"),
        ("players", 3, "players"),
    ],
)
def test_an_impossible_save_does_not_load(path, value, words):
    part = data = save_of(operating())
    *way, last = path.split(".")
    for key in way:
        part = part[key]
    part[last] = value
    with pytest.raises(ValueError, match=words):
        saves.state_of(data)


def test_a_spoiled_save_is_refused_or_plays_on():
    dice, refused = Random(0), 0
    for _, state in game():
        assert saving.from_json(saving.to_json(state)) == state
        try:
            loaded = saves.state_of(spoiled(dice, save_of(state)))
        except ValueError:
            refused += 1
            continue
        assert status(loaded)["turn"] == loaded.turn
        if loaded.waiting:
            turn = begin(loaded, quick_search)
            assert any(allows(turn.then, move.order) for move in turn.moves())
    assert refused > len(game()) / 2


def test_events_of_different_types_differ():
    opened, ended = events.StockRoundOpened(2), events.StockRoundEnded(2)
    assert opened != ended
    assert len({opened, ended, events.StockRoundOpened(2)}) == 2
    assert (opened != events.StockRoundOpened(2), opened == ended) == (False, False)
