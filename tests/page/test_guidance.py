"""What the page tells a player who does not know the game."""

import lxml.html
import pytest

from engine import events
from pbem.page.page import index_page
from pbem.report.scene import Scene
from pbem.settings import Settings
from pbem.storage import history
from tests.engine.table import PLAYERS, Table
from tests.page import games
from tests.page.hands import Direct
from tests.page.test_controller import at
from tests.records import EXAMPLE


def scene_of(table):
    return Scene(Settings("Test", PLAYERS), table.state, [history.opening(table.state)], 0, "f00000")


def label(hand, name):
    return " ".join(hand.find(f'//*[@data-name="{name}"]')[0].itertext())


def leads_to(hand):
    """The title of the section that the bar points to."""
    return hand.find("//section[@data-step=//*[@id='slip']//@data-show]/h3/text()")


def test_without_its_engine_the_page_names_serve_and_asks_for_orders_only_if_any_are_due():
    table = Table().company("JHU", "2").operate("JHU")
    assert "write your orders" in index_page(scene_of(table))
    table.state.waiting, table.state.operating, table.state.stage = None, None, "finished"
    page = index_page(scene_of(table))
    assert "pbem serve" in page and "write your orders" not in page


def test_why_no_tile_can_be_laid_takes_the_place_of_the_help():
    desk = at(94).text("desk")
    assert "A2's track has no open end. Upgrades to green come with the first 3-train" in desk
    assert "Choose a marked hex" not in desk
    poor = Table().company("WNR", "2", cash=10).operate("WNR")
    assert "WNR has ¥10, and the terrain ahead costs ¥20" in Direct(scene_of(poor)).text("desk")


def test_a_train_says_when_it_rusts():
    hand = Direct(scene_of(Table().company("JHU").tianjin().operate("JHU")))
    assert "JHU has no train, so it runs for ¥0" in hand.text("pinned") and leads_to(hand) == ["Trains"]
    assert "first 4-train" in label(hand, "buy a 2-train")
    hand.press("buy a 2-train")
    assert "Trains no train → 2-train" in hand.text("purse") and not leads_to(hand)


def test_a_new_phase_and_the_loss_of_trains_stand_above_the_decision():
    hand = at(216)
    assert hand.text("pinned").startswith("Phase B3 begins") and "The 2-trains of BCR" in hand.text("pinned")
    assert "No price moves" in hand.text("desk") and "the price rises" not in hand.text("desk")
    assert "Phase B3" not in at(239).text("pinned")


def test_the_bar_leads_to_an_open_question():
    hand = at(77)
    hand.enter(games.orders(EXAMPLE, 77)[:1])
    (title,) = leads_to(hand)
    assert title.startswith("Which city is")


def test_founding_shows_the_treasury_and_useless_permits():
    table = Table().investor("A6").stock()
    hand = Direct(scene_of(table))
    hand.press("found SCR")
    assert hand.find("//button[small='no track in phase A']/@data-name") == ["permits BCD"]
    table.play("found: {company: SCR, price: 80, certificate: 20, permits: ABC}")
    happened = [event for _ in PLAYERS if table.state.stock_round for event in table.play("pass").events]
    (floated,) = (event for event in happened if isinstance(event, events.Floated))
    assert f"treasury ¥{floated.capital}" in label(hand, "price 80")


def test_a_turn_that_goes_on_says_so():
    assert "goes on where it stopped" in at(110).text("pinned")
    assert "goes on where it stopped" not in at(97).text("pinned")


def test_declining_p0_has_one_name():
    hand = at(125)
    assert label(hand, "pass").startswith("Pass") and hand.copied.startswith("pass")


@pytest.mark.parametrize(("number", "sells"), [(1, False), (2, True)])
def test_selling_is_not_offered_in_the_first_stock_round(number, sells):
    table = Table().company("BCR").stock()
    table.state.stock_rounds = number
    assert ("Sell any shares" in Direct(scene_of(table)).text("desk")) == sells


def test_each_space_of_a_city_has_a_ring():
    table = Table("B1").company("JHU", "2").company("JHA", also=["F10"]).tile("F10", 15, "W NW NE E")
    hand = Direct(scene_of(table.operate("JHU")))
    assert hand.find('//*[@data-name="map: place a token on F10"]/circle/@cx') == ["-14", "14"]


def test_the_overview_explains_the_games_words():
    overview = lxml.html.fromstring(index_page(games.scene(EXAMPLE, 0))).find_class("overview")[0].text_content()
    assert all(word in overview for word in ("A phase", "permits", "floats", "certificate"))
