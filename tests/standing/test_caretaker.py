import pytest

from engine import new_game, play, shares
from pbem.referee.searches import quick
from pbem.standing import caretaker
from tests.standing.table import NAMES, ROUTINE, Table, first_stock_round, positions, second_operating_round


def to_the_end(state):
    for _ in range(1500):
        if not state.waiting:
            break
        state = play(state, {"player": state.waiting.player, "orders": caretaker.orders(state, quick)}, quick).state
    return state.stage


@pytest.mark.parametrize("players", range(3, 8))
def test_a_game_in_which_nobody_answers_ends(players):
    assert to_the_end(new_game(NAMES[:players])) == "finished"


@pytest.mark.slow
@pytest.mark.parametrize("players", range(3, 8))
def test_it_has_a_legal_turn_in_every_position_and_finishes_abandoned_games(players):
    states = positions(players, 0)
    for state in states:
        document = {"player": state.waiting.player, "orders": caretaker.orders(state, quick)}
        assert play(state, document, quick).state.turn == state.turn + 1
    assert {to_the_end(state) for state in states[60 :: len(states) // 3]} == {"finished"}


@pytest.mark.parametrize("cash", [20, 60, 500])
def test_a_game_with_only_the_rockets_train_ends(cash):
    table = first_stock_round().stand_in_until("operate", "BCR")
    table.state.players["Bob"].privates, table.state.players["Ann"].privates = (), ("P7",)
    table.send("Ann", {"lay": {"hex": "M3", "tile": 5, "rotation": 4}}, {"rocket": "BCR"})
    table.state.companies["BCR"].cash = cash
    assert to_the_end(table.state) == "finished"


def test_it_opens_a_lot_that_is_offered_again_but_never_raises():
    table = Table()
    while table.state.auction.lot < "P2" or not table.state.auction.offered_again:
        table.stand_in()
    assert caretaker.orders(table.state) == [{"bid": 25}]
    table.stand_in()
    assert caretaker.orders(table.state) == ["pass"]


def test_it_passes_runs_and_pays():
    assert caretaker.orders(first_stock_round().state) == ["pass"]
    assert caretaker.orders(second_operating_round().stand_in_until("operate", "BCR").state) == ROUTINE


def test_it_sells_down_to_the_certificate_limit_and_keeps_the_directorship(monkeypatch):
    monkeypatch.setattr("engine.shares.certificate_limit", lambda state: 2)
    table = second_operating_round().stand_in_until("stock")
    state, player = table.state, "Ann"
    state.stock_round.player, state.waiting = player, state.waiting._replace(player=player)
    state.players[player].shares = {"BCR": 4, "JHA": 2}
    orders = caretaker.orders(state)
    assert orders == [{"sell": {"company": "JHA", "shares": 2}}, {"sell": {"company": "BCR", "shares": 1}}]
    assert shares.certificates(play(state, {"player": player, "orders": orders}).state, player) == 2


DEAL = {"buy_train": {"train": "2", "from": "JHA", "price": 1}}
BANK = {"buy_train": "3"}


@pytest.mark.parametrize(
    ("treasury", "sister", "sister_cash", "rocket", "own_cash", "expected"),
    [
        (500, ("2", "3"), 0, False, 0, [DEAL]),
        (500, ("2", "2R"), 500, True, 0, [BANK]),
        (10, ("2",), 500, True, 0, [{"rocket": "BCR"}]),
        (10, ("2",), 500, False, 500, [DEAL]),
        (10, ("2",), 0, False, 500, [BANK]),
        (10, ("2",), 0, False, 100, [{"sell": {"company": "JHA", "shares": 2}}, BANK]),
    ],
)
def test_the_cheapest_way_to_a_train(treasury, sister, sister_cash, rocket, own_cash, expected):
    state = second_operating_round().stand_in_until("operate", "BCR").state
    state.phase, state.bank_trains["2"], state.bank_trains["2+2"] = "B1", 0, 0
    bcr, jha, ann = state.companies["BCR"], state.companies["JHA"], state.players["Ann"]
    bcr.trains, bcr.cash, jha.trains, jha.cash, jha.director = (), treasury, sister, sister_cash, "Ann"
    ann.cash, ann.privates, ann.shares["JHA"] = own_cash, ("P7",) * rocket, 5
    state.players["Bob"].privates = ()
    orders = caretaker.orders(state)
    assert orders == [*ROUTINE, *expected]
    after = play(state, {"player": "Ann", "orders": orders}).state
    assert after.companies["BCR"].trains and not after.players["Ann"].debt
