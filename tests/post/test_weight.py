"""A mail holds what matters now, once."""


def titles(mail):
    return [title for title in ("PLAYERS", "PRIVATES", "MARKET", "TRAINS LEFT", "TILES LEFT") if title in mail.text]


def has_page(mail):
    return any(part.get_filename() == "page.html" for part in mail.message.walk())


def test_a_turn_mail_has_the_tables_of_its_round_and_status_has_all(game):
    assert titles(game.last["Ann"]) == ["PLAYERS", "PRIVATES"]
    assert len(titles(game.answer("Ann", "status"))) == 5


def test_the_page_is_attached_only_on_request(game):
    assert [has_page(game.answer("Bob", f"page: {when}")) for when in ("once", "always")] == [True, True]
    game.answer("Ann", "bid 5")
    assert has_page(game.one("Bob"))
    game.answer("Bob", "page: never")
    assert not has_page(game.answer("Bob", "status"))


def test_an_acknowledgement_has_no_form_and_can_still_be_answered(game):
    answer = game.answer("Ann", "bid 5")
    assert (answer.form, answer.key) == ("", game.welcomes["Ann"].key)
    game.exchange("Ann", answer.reply("undo"))
    assert game.turn == 0


def test_standing_orders_are_listed_once(game):
    assert game.answer("Bob", "standing: {bid: {P4: 95}}").text.count("95 on P4") == 1


def test_several_settings_make_one_notice(game):
    game.exchange("Mo", game.welcomes["Mo"].reply("deadline 48h\nremind 12h\ngrace 24h\nthen caretaker"))
    words = game.one("Bob").words
    assert (words.count("A turn may take"), "24 hours of grace. Then the caretaker" in words) == (1, True)
