"""Turns in which one order changes what may follow."""

import pytest

from tests.engine.table import Table
from tests.index.player import renamed, scene_of


def sit(player, table):
    player.open(scene_of(table.state))


def test_taking_back_a_tile_takes_out_the_token_that_needed_it(player):
    sit(player, Table("B1").company("JHU", "3").operate("JHU"))
    player.click_hex("F10")
    player.press("Tile 57", "Withhold", "Token in F10")
    assert [next(iter(order)) for order in player.orders] == ["lay", "token", "dividend"]
    player.press("Remove the tile")
    assert player.orders == [{"dividend": "withhold"}] and "token: F10" in player.notices
    player.page.get_by_role("button", name="Take back").click()
    assert ("F10", 0) in player.send().state.companies["JHU"].tokens
    player.page.get_by_role("button", name="Start again").click()
    assert player.orders == ["pass"]


def test_an_upgrade_opens_a_space_for_a_token(player):
    table = Table("B1").company("JHU", "3").company("JHA", "3", "Bob", also=["F10"]).tianjin()
    sit(player, table.operate("JHU"))
    assert player.button("Token in F10").count() == 0
    player.press("Build on Tianjin (F10)", "Tile 14", "Token in F10")
    assert player.page.locator('.overlay [href="#m-JHA"], .overlay [href="#m-JHU"]').count() == 2
    assert ("F10", 0) in player.send().state.companies["JHU"].tokens


def test_the_first_tile_under_a_home_token_asks_for_its_city(player):
    sit(player, Table("B1").company("SCR", "3").operate("SCR"))
    player.click_hex("N12")
    player.press("Tile 235")
    assert not player.may_copy
    player.press("SCR's home City 1", "Withhold")
    outcome = player.send()
    assert outcome.state.companies["SCR"].tokens == (("N12", 0),) and not outcome.set_aside


def test_p5_opens_building_in_phase_d(player):
    sit(player, Table("D1", left=1, P5="Ann").company("JHU", "8", permits="ABC").operate("JHU"))
    assert player.page.locator(".hexes").count() == 0
    player.press("D permit for JHU", "Build on Tianjin (F10)", "Tile 57")
    assert "F10" in player.send().state.tiles


def test_the_rocket_runs_at_once_or_is_kept_until_after_a_purchase(player):
    sit(player, Table("B1", P7="Ann").company("JHU").tianjin().operate("JHU"))
    player.press("Use the Rocket", "Withhold")
    assert player.send().state.companies["JHU"].cash == 540
    player.page.get_by_role("button", name="Start again").click()
    player.press("3-train", "Second Use the Rocket")
    company = player.send().state.companies["JHU"]
    assert (company.trains, company.cash) == (("3", "3"), 320)


def test_a_2r_and_a_sisters_train(player):
    table = Table("C2").company("JHU").company("JHA", "4 4+4")
    sit(player, table.operate("JHU"))
    assert not player.may_copy
    player.press("2R-train", "Second 4+4-train of JHA")
    player.page.get_by_label("Price").fill("251")
    assert not player.may_copy and "from ¥1 to ¥250" in player.notices
    player.page.get_by_label("Price").fill("123")
    company = player.send().state.companies["JHU"]
    assert (company.trains, company.cash) == (("4+4", "2R"), 127)


def test_withholding_can_pay_for_a_train(player):
    sit(player, Table().company("JHU", "2", cash=70).tianjin().operate("JHU"))
    assert player.button("2-train").count() == 0
    player.press("Withhold", "2-train")
    assert player.send().state.companies["JHU"].cash == 10


def test_sales_for_a_train_stop_when_they_are_enough(player):
    table = Table("B2", cash=0).company("JHU", cash=100).company("JHA", "3", "Bob", holdings={"Ann": 4, "Bob": 5})
    sit(player, table.operate("JHU"))
    assert (player.button("Sell 3 JHA").count(), player.button("Sell 4 JHA").count()) == (1, 0)
    player.press("3+3-train", "Sell 2 JHA")
    assert "You borrow ¥10 " in player.notices
    assert player.send().state.players["Ann"].debt == 15


def test_a_discard_is_answered_in_advance_unless_another_company_is_asked_first(player):
    table = Table("B1", left=0).company("JHU", "2 2 3")
    sit(player, table.operate("JHU"))
    player.press("3+3-train", "Discard 2-train")
    assert player.send().state.companies["JHU"].trains == ("2", "3", "3+3")
    sit(player, table.company("JHA", "2 2 3 3"))
    player.press("3+3-train")
    assert player.button("Discard 2-train").count() == 0


def test_the_markers_company_is_warned_until_it_buys(player):
    sit(player, Table().company("JHU", "2").operate("JHU", marker="JHU"))
    assert "removes the bank's 2-trains" in player.notices
    player.press("2-train")
    assert "removes" not in player.notices


def test_a_sale_repays_a_debt_and_then_buys(player):
    table = Table("B1", cash=0).company("JHU", "3", holdings={"Ann": 6}).company("JHA", "3", "Bob")
    table.players["Ann"].debt = 150
    sit(player, table.stock())
    player.press("Sell 3 JHU")
    assert player.button("Buy JHA").count() == 0
    player.press("Repay", "Buy JHA")
    assert player.button("Buy JHU").count() == 0
    ann = player.send().state.players["Ann"]
    assert (ann.debt, ann.cash, ann.shares) == (0, 35, {"JHU": 3, "JHA": 1})


@pytest.mark.parametrize("name", ["</script><script>alert(1)</script><!--", '{{7*7}} "a": #b', "Zoë 李明"])
def test_names_and_messages_stay_text(player, name):
    scene = renamed(scene_of(Table().company("JHU", "2").operate("JHU").state), name)
    player.open(scene)
    message = f"{name}\n# END ORDERS\n" + "“long”  words \\ 🚂 " * 9 + "x" * 70
    player.page.get_by_label("A message").fill(message)
    assert name in player.page.locator("h1").text_content()
    assert max(map(len, player.yaml.splitlines())) <= 60
    assert player.document == {
        "game": name,
        "turn": 1,
        "position": "3fa9c1",
        "player": "Ann",
        "company": "JHU",
        "orders": ["pass"],
        "message": message,
    }


def test_on_a_phone_only_the_map_scrolls_sideways_and_it_shows_the_company(player):
    player.page.set_viewport_size({"width": 360, "height": 740})
    sit(player, Table("B1").company("HKR", "3").operate("HKR"))
    frame, home = (player.page.locator(part).bounding_box() for part in ("#viewport", '[data-hex="K15"]'))
    assert home["width"] > 60
    assert frame["x"] <= home["x"] <= frame["x"] + frame["width"] - home["width"]
    assert frame["y"] <= home["y"] <= frame["y"] + frame["height"] - home["height"]
    player.click_hex("K15")
    assert player.page.evaluate("document.documentElement.scrollWidth") == 360
    player.page.get_by_label("Zoom out").click()
    assert player.page.locator('[data-hex="K15"]').bounding_box()["width"] < home["width"]
