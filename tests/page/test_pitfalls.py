"""What could lead a player into a turn that they did not mean, at the controller."""

import random
from dataclasses import replace

import pytest

from engine import new_game
from engine.questions import QUESTIONS
from pbem import computer
from tests.engine.table import Table
from tests.page import games
from tests.page.hands import Direct
from tests.page.test_controller import at, played
from tests.page.test_guidance import scene_of
from tests.records import EXAMPLE, WILD

LINK = {"key": "secret", "to": "referee@example.org"}


def first(condition, name=EXAMPLE):
    return games.first(name, lambda state: state.waiting and condition(state))


def has_event(kind, name):
    history = games.scene(name, len(games.record(name)[1])).history
    return [(entry, event) for entry in history for event in entry["events"] if event["event"] == kind]


def test_choosing_other_routes_changes_nothing_until_one_is_taken():
    hand = at(181)
    told = hand.told
    for name in ("other routes", "route 3", "map: through H12", "map: through H14"):
        hand.press(name)
        assert (hand.orders, hand.told) == ([], told)
    hand.press("run this route")
    assert hand.orders == ["run the 3-train H12-H14"]
    hand.press("no routes")
    assert hand.orders == ["run no trains"]
    hand.press("best routes")
    assert (hand.orders, hand.told) == ([], told)


def test_a_page_that_is_behind_the_mail_sends_no_saved_draft():
    hand = at(172, reader=LINK | {"next": "180"})
    hand.screen = played(172).screen
    hand.click({})
    assert "this page is behind" in hand.text("desk") and hand.text("slip") == ""


def test_a_draft_that_was_sent_says_so_until_it_is_changed():
    hand = at(1, reader=LINK)
    hand.press("send")
    hand.click({})
    assert "Send again" in hand.text("slip") and "If you have sent that mail" in hand.text("slip")
    hand.enter([{"bid": 50}])
    assert "again" not in hand.text("slip")


@pytest.mark.parametrize(("cash", "offered"), [(150, "repay all"), (149, "repay 149")])
def test_only_what_can_be_paid_is_offered_as_a_repayment(cash, offered):
    table = Table().company("BCR").stock()
    player = table.state.players[table.state.waiting.player]
    player.cash, player.debt = cash, 150
    hand = Direct(scene_of(table))
    assert [name for name in hand.names if name.startswith("repay")] == [offered]
    hand.press(offered)
    assert hand.orders == [offered]


def test_a_sale_for_a_train_can_be_chosen_after_the_train():
    turn = next(entry["turn"] for entry, _ in has_event("SharesSold", WILD) if "TrainBought" in str(entry["events"]))
    hand = at(turn - 1, WILD)
    sales = [name for name in hand.names if name.startswith("sell")]
    hand.enter([{"buy_train": games.state(WILD, turn - 1).on_sale}])
    assert sales and [name for name in hand.names if name.startswith("sell")] == sales
    (purchase,) = hand.orders
    hand.press(sales[0])
    assert hand.orders == [sales[0], purchase]


def seller():
    """A stock turn in which three shares of one company can be sold, and that company."""
    for turn in range(193, len(games.record(EXAMPLE)[1])):
        if games.state(EXAMPLE, turn).waiting.kind == "stock":
            hand = at(turn)
            if sales := [name for name in hand.names if name.startswith("sell 3")]:
                return hand, sales[0].split()[-1]
    raise LookupError


def test_the_sales_of_a_company_are_one_order_and_keep_their_places():
    hand, company = seller()
    sales, companies = (
        [name for name in hand.names if name.startswith("sell")],
        hand.find("//*[@class='share']/p/b[1]/text()"),
    )
    for count in (1, 2, 3):
        hand.press(f"sell {count} {company}")
        assert hand.orders == [f"sell {count} {company}"]
        assert [name for name in hand.names if name.startswith("sell")] == sales
        assert hand.find("//*[@class='share']/p/b[1]/text()") == companies
    hand.press(f"sell 3 {company}")
    assert hand.orders == []


def next_turn_of(player, after, name):
    return first(lambda state: state.turn >= after and state.waiting.player == player, name)


def test_a_discard_that_the_player_chose_is_no_news_to_them():
    turn = first(lambda state: state.waiting.kind == "discard", WILD)
    player = games.state(WILD, turn).waiting.player
    assert "discards" in at(turn + 1, WILD).text("news")
    assert "discards" not in at(next_turn_of(player, turn + 1, WILD), WILD).text("pinned")


def test_a_lost_directorship_is_pinned():
    for entry, event in has_event("DirectorChanged", WILD):
        loser = games.state(WILD, entry["turn"] - 1).companies[event["company"]].director
        if loser != entry["player"]:
            pinned = at(next_turn_of(loser, entry["turn"], WILD), WILD).text("pinned")
            assert event["company"] in pinned and event["player"] in pinned and "direct" in pinned
            return
    raise LookupError


def suggested(name, turn):
    hand = Direct(games.scene(name, turn), explain=computer.explain)
    hand.press("the computer's suggestion")
    return hand


def test_a_suggestion_keeps_its_reasons_while_the_turn_is_put_together():
    hand = suggested(EXAMPLE, 1)
    advice = hand.text("advice")
    for click in ({}, {"message": "Hello"}, {"orders": [{"bid": 50}]}):
        hand.click(click)
        assert advice and hand.text("advice") == advice
    hand.press("what if")
    assert not hand.text("advice")


@pytest.mark.parametrize("turn", [77, 85])
def test_a_suggestion_answers_the_questions_that_it_brings(turn):
    state = games.state(EXAMPLE, turn)
    alone = Direct(games.scene(EXAMPLE, turn))
    alone.click({"orders": computer.advise(state)["orders"]})
    assert "A question is still open" in alone.text("slip")
    hand = suggested(EXAMPLE, turn)
    after = hand.controller.draft(hand.screen["place"]).ending.state
    assert "still open" not in hand.text("slip") and not hand.text("problem")
    assert after.waiting.kind not in QUESTIONS


def test_a_waiting_player_is_told_to_do_nothing():
    table = Table().company("JHU").tianjin().operate("JHU")
    assert "must end its turn with a train" in Direct(scene_of(table), LINK).text("slip")
    waiting = Direct(scene_of(table), LINK | {"seat": table.state.seats[-1]})
    assert waiting.text("slip") == "" and not waiting.find("//*[@id='desk' or @id='map']//@data-click")
    waiting.press("what if")
    assert "buy a 2-train" in waiting.names


@pytest.mark.parametrize(("name", "turn"), games.OWN_SAMPLES[::2])
def test_no_message_has_the_syntax_of_an_order_file(name, turn):
    """Orders from other turns, which are mostly refused."""
    hand, rng = at(turn, name), random.Random(turn)
    assert "`" not in hand.text()
    others = [order for one in rng.sample(games.record(name)[1], 60) for order in one["order"]["orders"]]
    problems = [problem for order in others for problem in hand.controller.draft({"orders": [order]}).left_out]
    assert problems and [problem for problem in problems if "`" in problem or "{" in problem] == []


@pytest.mark.parametrize(("seats", "rows"), [(4, []), (7, ["Ann", "Bob", "Cy", "Dee", "Eve", "Fay", "Gus"])])
def test_many_players_have_a_row_each(seats, rows):
    names = ["Ann", "Bob", "Cy", "Dee", "Eve", "Fay", "Gus"][:seats]
    scene = games.scene(EXAMPLE, 0, players=tuple(names))
    first_cells = Direct(replace(scene, state=new_game(names))).find("//div[contains(@class, 'players')]//td[1]/text()")
    assert [cell for cell in first_cells if cell in names] == rows
