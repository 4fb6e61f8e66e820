"""From a game's index.html to the referee, by clicks or keys alone."""

import json

from engine import play
from engine.game import split
from engine.moves import moves
from engine.selfplay import quick_search
from tests.commands.driving import pbem, send, start, whole_game
from tests.cron.club import Club


def of_kind(state, kind):
    return [value for key, value in (split(move.order) for move in moves(state, quick_search)) if key == kind]


def open_game_at(player, folder, test):
    """Play up to the first turn that passes the test. Returns the state before it, and its document."""
    documents, states = whole_game()
    turn = next(turn for turn in range(1, len(documents)) if test(states[turn - 1], documents[turn]))
    send(start(folder), *documents[:turn])
    player.open(folder / "index.html")
    return states[turn - 1], documents[turn]


def checked(player, folder):
    return json.loads(pbem("check", folder, "-", "--json", given=player.yaml).stdout)


def opens_a_hex_and_places_a_token(state, document):
    kinds, values = zip(*map(split, document["orders"]), strict=True)
    if kinds[:3] != ("lay", "lay", "token") or values[2] in of_kind(state, "token"):
        return False
    return values[1]["hex"] not in {lay["hex"] for lay in of_kind(state, "lay")}


def test_two_tiles_and_a_token_by_clicks(player, tmp_path):
    state, document = open_game_at(player, tmp_path / "game", opens_a_hex_and_places_a_token)
    first, second, token = (split(order)[1] for order in document["orders"][:3])
    for lay in (first, second):
        player.click_hex(lay["hex"])
        player.press(f"Tile {lay['tile']}")
        for _ in range(6):
            if f"hex: {lay['hex']}, tile: {lay['tile']}, rotation: {lay['rotation']}" not in player.yaml:
                player.click_hex(lay["hex"])
        assert player.page.locator(f'.overlay [href="#tile-{lay["tile"]}"]').last.is_visible()
    player.press(f"Token in {token}")
    if not player.may_copy:
        player.press(f"{state.on_sale}-train")
    status = checked(player, tmp_path / "game")
    for lay in (first, second):
        assert status["tiles"][lay["hex"]] == {"tile": str(lay["tile"]), "rotation": lay["rotation"]}
    assert token in status["companies"][state.waiting.company]["tokens"]


def sale_that_pays_for_a_founding(state, document=None):
    if state.waiting.kind != "stock" or of_kind(state, "found") or state.players[state.waiting.player].debt:
        return None
    for sale in of_kind(state, "sell"):
        after = play(state, {"player": state.waiting.player, "orders": [{"sell": sale}]}, quick_search).state
        if after.players[state.waiting.player].cash >= 300:
            return sale
    return None


def test_a_sale_and_the_founding_that_it_pays_for_by_clicks(player, tmp_path):
    state, _ = open_game_at(player, tmp_path / "game", sale_that_pays_for_a_founding)
    sale, seller = sale_that_pays_for_a_founding(state), state.waiting.player
    name = next(name for name in ("WNR", "QSR", "NJR", "HKR") if name not in state.companies)
    assert player.button(f"Found {name}").count() == 0
    player.press(f"Sell {sale['shares']} {sale['company']}", f"Found {name}")
    player.press("Price 90", "Certificate 30", "Permits BC", "Slot 4")
    assert "price: 90" in player.yaml and "slot: 4" in player.yaml
    status = checked(player, tmp_path / "game")
    left = 10 * (state.players[seller].shares[sale["company"]] - sale["shares"])
    assert status["players"][seller]["shares"].get(sale["company"], 0) == left
    assert status["players"][seller]["shares"][name] == 30
    assert (status["companies"][name]["price"], status["companies"][name]["permits"]) == (90, "BC")


def tab_to(page, selector):
    for _ in range(120):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {selector}")


def test_a_turn_by_keyboard_ends_on_the_clipboard(player, tmp_path):
    def is_ordinary(state, document):
        return state.waiting.kind == "operate" and state.waiting.company == "BCR" and state.companies["BCR"].trains

    state, _ = open_game_at(player, tmp_path / "game", is_ordinary)
    page = player.page
    for control in (".hexes button", ".tile", '[data-name="Turn clockwise"]', '[data-name="Withhold"]'):
        tab_to(page, control)
        page.keyboard.press("Enter")
        assert page.evaluate("document.activeElement.closest('#steps') !== null")
    tab_to(page, "#copy")
    page.keyboard.press("Space")
    page.get_by_text("Copied.").wait_for()
    composed = player.yaml
    page.locator("#message").focus()
    page.keyboard.press("Control+V")
    pasted = page.locator("#message").input_value()
    assert pasted == composed and "dividend: withhold" in pasted
    status = json.loads(pbem("check", tmp_path / "game", "-", "--json", given=pasted).stdout)
    assert len(status["tiles"]) == len(state.tiles) + 1


def test_orders_pasted_above_the_quoted_form_are_played(player, tmp_path):
    game = Club(tmp_path).start()
    player.open(game.path / "index.html")
    player.press("Bid", "5 more", "5 more")
    game.answer("Ann", player.yaml)
    assert (game.state.auction.leader, game.state.auction.high_bid) == ("Ann", 15)
    assert game.welcomes["Ann"].key not in (game.path / "index.html").read_text(encoding="utf-8")
