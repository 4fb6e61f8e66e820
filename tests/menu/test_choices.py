from functools import reduce

import pytest

from engine import Illegal, TurnSoFar, begin, events
from pbem import menu
from pbem.menu.listing import after_sales
from tests.report.games import first, game


def company_turn(**changes):
    """The first company's turn, changed so."""
    state = first("operate", lambda scene: scene.state.waiting.company in scene.state.companies).state.copy()
    vars(state.companies[state.waiting.company]).update(changes)
    return state


def chosen(state, words):
    return next(one for one in menu.choices(begin(state)) if one.words == words)


@pytest.mark.parametrize(
    ("orders", "words"),
    [
        ([], "pass"),
        ([{"sell": {"company": "JHA", "shares": 2}}, {"buy": "JHU"}], "sell 2 JHA, buy JHU"),
        ([{"run": "best"}, {"dividend": "withhold"}, {"buy_train": "8E"}], "run and withhold, buy an 8E-train"),
        ([{"run": []}, {"dividend": "pay"}], "run no trains, pay"),
        ([{"lay": {"hex": "F10", "tile": 57, "exits": ["W", "E"]}}], "lay tile 57 on F10 exits W-E"),
        ([{"buy_train": {"train": 3, "from": "SCR", "price": 40}}], "buy a 3-train from SCR for 40"),
    ],
)
def test_a_turn_in_words(orders, words):
    assert menu.turn_words(orders) == words


def test_standing_orders_in_words():
    standing = {"bid": {"P4": 90, "others": "pass"}, "next": {"JHA": [["pass"], [{"dividend": "pay"}]]}, "stock": None}
    assert menu.standing_words(standing | {"in_words": True}) == [
        "bid up to 90 on P4",
        "pass on all other lots",
        "JHA next turn: pass",
        "JHA next turn otherwise: pay",
        "cancel my standing stock orders",
    ]


def test_each_move_has_words_of_its_own():
    for scene in game()[:-1:23]:
        assert [one.order for one in menu.choices(scene.turn)] == [move.order for move in scene.turn.moves()]
        assert len({one.words for one in menu.choices(scene.turn)}) == len(scene.turn.moves())


def test_a_train_says_who_pays():
    state = company_turn(cash=30)
    state.players[state.waiting.player].cash = 50
    assert chosen(state, "buy a 2-train").note == (
        "costs ¥100. You pay ¥50 yourself. You borrow ¥20, and then owe ¥30."
    )
    state.players[state.waiting.player].cash = 0
    assert chosen(state, "buy a 2-train").warnings == ("You borrow ¥70, and then owe ¥105.",)


def test_the_last_train_of_a_type_and_its_removal_warn():
    state = company_turn(trains=("2",))
    state.bank_trains["2"], state.marker = 1, state.waiting.company
    assert chosen(state, "buy a 2-train").warnings == ("A stock round begins.",)
    assert chosen(state, "pass").warnings == ("The bank's 2-trains are removed.", "A stock round begins.")


def test_a_deal_that_takes_a_companys_last_train_warns():
    state = company_turn()
    name = next(name for name in state.companies if name != state.waiting.company)
    state.phase, state.companies[name].director, state.companies[name].trains = "B1", state.waiting.player, ("3",)
    assert chosen(state, f"buy a 3-train from {name} for 1").warnings == (f"{name} is left without a train.",)


def test_just_the_sales_that_lose_a_company_say_so():
    seen = set()
    for scene in (scene for scene in game()[:-1] if scene.state.waiting.kind == "stock"):
        for sale in menu.offered(scene.turn, "sell"):
            name = sale.value["company"]
            lost = scene.turn.then(sale.order).state.in_charge(name) != scene.state.in_charge(name)
            assert sale.warnings == (f"You lose the directorship of {name}.",) * lost
            seen.add(lost)
        if len(seen) == 2:
            return
    pytest.fail("no sale lost a company")


def test_another_players_merger_is_no_warning():
    merger = [events.Merged("A1", "JHA", "Bob", 50), events.DirectorChanged("JHA", "Bob")]
    assert menu.warnings(merger, "Ann") == ()
    assert menu.warnings(merger, "Bob") == ("A1 merges with JHA.", "You become director of JHA.")


def test_every_purchase_that_one_sale_allows_is_found():
    found = 0
    for scene in (scene for scene in game()[:-1:5] if scene.state.waiting.kind == "stock"):
        known = [one.order for one in (*menu.choices(scene.turn), *after_sales(scene.turn))]
        for sale in menu.offered(scene.turn, "sell"):
            for name in scene.state.companies:
                try:
                    reduce(TurnSoFar.then, [sale.order, {"buy": name}], scene.turn)
                except Illegal:
                    continue
                assert known.count({"buy": name}) == 1
                found += {"buy": name} not in [move.order for move in scene.turn.moves()]
    assert found
