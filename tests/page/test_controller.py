"""What the controller offers and says, at positions of whole games."""

import pytest

from pbem import computer
from pbem.page import rules
from tests.page import games
from tests.page.hands import Direct
from tests.records import EXAMPLE, WILD, needs_records


def at(turn, name=EXAMPLE, reader=None, **settings):
    return Direct(games.scene(name, turn, **settings), reader)


def played(turn, name=EXAMPLE):
    hand = at(turn, name)
    hand.enter(games.orders(name, turn))
    return hand


def test_the_treasury_counts_the_run_on_the_new_tile():
    hand = at(330)
    hand.enter([{"lay": {"hex": "M7", "tile": "455", "rotation": 0}}, {"dividend": "withhold"}])
    assert "NJR's treasury ¥0 → ¥310" in hand.text("purse")


def test_the_director_is_not_said_to_pay_when_the_run_does():
    hand = played(181)
    assert "Bob's cash ¥327 → ¥370" in hand.text("purse")
    hand.press("withhold")
    hand.type("price of CKR's 3+3-train", 200)
    assert "Bob's cash ¥327 → ¥352 NJR's treasury ¥110 → ¥0" in hand.text("purse")
    assert not hand.text("warned")


def test_the_director_is_warned_of_paying():
    assert "You borrow" in played(138, WILD).text("warned")


def test_a_train_may_cost_all_that_the_run_has_brought():
    assert played(220).told[-1] == "JHU buys a 3+3-train from BCR for ¥160."
    hand = at(220)
    hand.enter(games.orders(EXAMPLE, 220)[:-1])
    hand.type("price of BCR's 3+3-train", 161)
    assert "is left out" in hand.text("problem") and hand.orders[-1] == "withhold"


def test_certificates_are_counted_after_a_takeover():
    assert "Certificates 8/16 5/16 10/16 8/16" in played(193).text("players")


def test_the_rockets_train_takes_its_room():
    hand = at(181, WILD)
    hand.press("use the Rocket for JHA (Use the Rocket before the run)")
    legal = hand.controller.draft(hand.screen["place"]).turn.moves("buy_train")
    assert [move.order for move in legal] == [{"buy_train": "4"}]
    hand.press("buy a 4-train")
    assert "Trains 2-train → 4, 4" in hand.text("purse")


def test_taking_back_the_first_tile_keeps_the_second():
    hand = at(172)
    hand.press("map: build on L12")
    hand.press("map: build on G13")
    first, second = hand.orders
    hand.press(f"take back: {first}")
    assert hand.orders == [second]


def test_an_order_that_has_lost_its_ground_is_named():
    hand = played(172)
    orders = hand.orders
    hand.press(f"take back: {orders[0]}")
    assert "on M11 rotation 3” is left out. NJR has no token on M11 and no route to it." in hand.text("problem")


def test_the_last_8_is_announced_on_its_button():
    assert "last 8-train" in at(331).find('//*[@data-name="buy an 8-train"]')[0].text_content()


def test_merger_questions_name_the_company_and_the_city():
    assert "A4 merges with HKR: where does its ¥50 go?" in at(86).text("h3")
    assert "A4 merges with HKR: what becomes of its token in Qingdao (H14)?" in at(87).text("h3")


def test_cash_is_shown_under_its_owners_name():
    hand = at(50)
    assert hand.text("purse") == "Dee's cash ¥175"
    assert "Your cash" not in hand.text()


def test_the_bcr_is_founded_for_nothing():
    desk = at(50).text("desk")
    assert "Found the BCR" in desk and played(50).text("purse") == "Dee's cash ¥175"
    assert not any(words in desk for words in ("¥200", "P7", "costs"))


@pytest.mark.parametrize(
    ("name", "turn"), [*games.OWN_SAMPLES, *(pytest.param(*one, marks=needs_records) for one in games.SAMPLES)]
)
def test_each_kind_of_turn_is_played_and_explained(name, turn):
    hand = at(turn, name)
    explained = hand.find("//section/details[@class='rule']/@data-name")
    assert explained and set(explained) <= rules.HELP.keys()
    hand.enter(games.orders(name, turn))
    outcome = hand.controller.draft(hand.screen["place"]).ending
    assert games.essence(outcome.state) == games.essence(games.state(name, turn + 1))


def test_the_past_takes_no_orders_and_now_keeps_them():
    hand = played(97)
    orders = hand.orders
    hand.click({"turn": 60})
    assert (hand.screen["mode"], hand.text("slip")) == ("past", "")
    assert hand.text("tables") == at(60).text("tables")
    assert "reports/0060.html" in hand.find("//a/@href")
    hand.press("back to now")
    assert hand.orders == orders


def test_what_if_plays_every_seat_and_sends_nothing():
    hand = at(97, reader={"key": "secret", "to": "referee@example.org"})
    hand.click({"turn": 64})
    hand.press("what if")
    for turn in range(64, 70):
        hand.enter(games.orders(EXAMPLE, turn))
        assert hand.text("h1").startswith("What if: ")
        assert not hand.find("//@data-copy") and "send" not in hand.names
        hand.press("play")
    assert hand.text("tables") == at(70).text("tables")
    hand.press("undo the last turn")
    assert hand.orders == played(69).orders
    hand.press("leave what if")
    assert (hand.screen["mode"], hand.screen["turn"]) == ("past", 64)


def test_orders_for_a_position_that_is_gone_are_dropped():
    old, hand = played(64), at(65)
    hand.screen = old.screen
    hand.click({})
    assert old.orders and not hand.orders


def test_only_the_player_on_turn_can_send():
    link = {"key": "secret", "to": "referee@example.org"}
    assert "send" in at(0, reader=link | {"seat": games.state(EXAMPLE, 0).waiting.player}).names
    other = at(0, reader=link | {"seat": "Somebody"})
    assert "send" not in other.names and "This is Bob's turn" in other.text("desk").replace(
        games.state(EXAMPLE, 0).waiting.player, "Bob"
    )


def test_a_page_that_is_behind_the_mail_says_so():
    assert "this page is behind" in at(5, reader={"next": "7"}).text("problem")
    assert not at(5, reader={"next": "6"}).text("problem")


def test_advice_fills_in_the_orders_where_the_game_allows_it():
    assert "the computer's suggestion" not in at(60).names
    hand = Direct(games.scene(EXAMPLE, 60), explain=computer.explain)
    hand.press("the computer's suggestion")
    assert hand.screen["place"]["orders"] == computer.advise(games.state(EXAMPLE, 60))["orders"]


def test_names_stay_text():
    name = "<img src=x onerror=alert(1)>'\""
    hand = at(172, shown=dict.fromkeys(games.state(EXAMPLE, 0).seats, name))
    assert name in hand.text("h1") and not hand.find("//img")


def test_what_cannot_be_done_is_explained():
    assert "NJR has ¥130 and the 3+3-train costs ¥300" in at(172).text("desk")
    assert "has no permit C" in at(games.first(EXAMPLE, lacks_a_permit)).text("desk")
    assert "`" not in at(games.first(EXAMPLE, lacks_a_permit)).text("desk")


def lacks_a_permit(state):
    company = state.companies.get(state.waiting.company)
    return company and state.phase[0] == "C" and "C" not in company.permits and state.current.step == "track"


def test_a_question_that_would_cost_another_mail_is_pointed_out():
    hand = at(77)
    (lay,), (home,) = games.orders(EXAMPLE, 77), games.orders(EXAMPLE, 78)
    hand.enter([lay])
    assert "A question is still open" in hand.text("slip")
    assert "track to the" in hand.text("options") and "no track yet" in hand.text("options")
    hand.enter([home])
    assert "A question is still open" not in hand.text("slip")
    assert "Which city is" in hand.text("h3")


def test_routes_that_earn_less_than_the_best_are_pointed_out():
    hand = at(181)
    hand.enter([{"run": [{"train": "3", "route": ["H12", "H14"]}]}])
    assert "These routes earn ¥40 less than the best, ¥90." in hand.told
