"""A signature is asked about once at most, and words that may change an order are never taken for one."""

import pytest

CARDS = [
    "{}\n\nAnn Example\nann@work.example.org\n(555) 010-0199",
    "{}\n\nKind regards,\nMargaret Oakes\nThe Old Forge, 7 Church Street, Ludlow SY8 1AP\nm: 07700 900412",
    "{}\n\nYours in steam,\nAnn",
    "{}\n\nFull steam ahead,\nAnn Whitlock\n23 Orchard Bank, Hexham NE46 2JD\nTel: 01632 960481",
]
SIGNED = [
    "{}\nAnn Example\n12 Station Road\nLeeds LS1 4AB\n75010\nFrance",
    "{}\n\nAcme Rail Ltd | 12 rue de la Gare\nPosition: Buyer\nCompany: Acme",
    "{}\n\nTyped on a very small telegraph",
    "CAUTION: This mail comes from outside the firm.\n\n{}",
    "{}\n\nAnn | Track Buyer\nThis mail is confidential. If it is not for you, do not pass it on, and delete it.",
    "{}\n\nThis mail is confidential, and only for those whom it names. If it is not for you, do not pass it on,\n"
    "make no claim on us, and discard it.",
    "{}\n\n李明\n北京市朝阳区建国路 88 号",
]


def write(game, name, typed):
    """The first words of the answer, which is kept as the sender's last mail."""
    game.read(name)
    game.send(game.last[name].reply(typed))
    game.club.run()
    return game.read(name)[0].words


def round_of_bids(game, start):
    for step, name in enumerate(list(game.state.players)[1:]):
        assert write(game, name, f"bid {start + 5 * step}").startswith("Accepted")


@pytest.mark.parametrize("signed", CARDS)
def test_a_name_with_ways_to_reach_it_is_not_asked_about(game, signed):
    assert "Ann bids ¥5 " in write(game, "Ann", signed.format("bid 5"))


@pytest.mark.parametrize("remark", ["Just kidding!", "Bad idea.", "only joking"])
def test_a_remark_that_comes_again_under_another_order_is_no_signature(game, remark):
    write(game, "Ann", f"bid 5\n\n{remark}")
    write(game, "Ann", f"bid 10\n\n{remark}")
    assert game.turn == 0


def test_a_remark_that_is_understood_is_played_beside_and_offered_to_the_table(game):
    answer = game.answer("Ann", "Bid 5. Wish me luck!")
    assert (game.turn, "“Wish me luck!” was not passed on" in answer.words) == (1, True)
    assert "luck" not in game.turn_file(1)
    assert "Wish me luck!" in game.exchange("Ann", answer.tap("Tell the table “Wish me luck!”")).words


@pytest.mark.parametrize("signed", SIGNED)
def test_a_yes_with_the_same_signature_works_and_so_does_the_next_order(game, signed):
    assert not write(game, "Ann", signed.format("bid 5")).startswith("Accepted")
    assert write(game, "Ann", signed.format("yes")).startswith("Accepted")
    round_of_bids(game, 10)
    assert "Ann bids ¥50" in write(game, "Ann", signed.format("bid 50"))


@pytest.mark.parametrize("signed", SIGNED)
def test_it_is_also_known_again_after_a_tapped_button(game, signed):
    write(game, "Ann", signed.format("bid 5"))
    game.send(game.last["Ann"].tap(next(iter(game.last["Ann"].links))))
    game.club.run()
    round_of_bids(game, 10)
    assert "Ann bids ¥50" in write(game, "Ann", signed.format("bid 50"))


@pytest.mark.parametrize(
    "typed", ["{}\nzut alors", "{}\n\nNo, wait", "{}\n\nmaybe I had better pass", "{}\n\nAnn\nOr pass"]
)
def test_words_that_may_change_the_order_are_asked_about_each_time(game, typed):
    write(game, "Ann", typed.format("bid 5"))
    write(game, "Ann", typed.format("bid 10"))
    assert game.state.turn == 0


def test_the_same_mail_twice_shows_no_signature(game):
    for _ in range(3):
        write(game, "Ann", "bid 5\n\nZut alors")
    assert game.state.turn == 0


def test_words_are_no_signature_if_the_reading_without_them_was_turned_down(game):
    write(game, "Ann", "bid 5\n\nZut alors")
    write(game, "Ann", "no")
    write(game, "Ann", "bid 10\n\nZut alors")
    assert game.state.turn == 0


@pytest.mark.parametrize("again", ["message: Good luck", "standing:\n  bid: {P4: 90}", "bid up to 90 on P4"])
def test_what_asks_for_something_is_done_each_time(game, again):
    write(game, "Ann", f"bid 5\n\n{again}")
    write(game, "Ann", "cancel my standing orders")
    round_of_bids(game, 10)
    answer = write(game, "Ann", f"bid 50\n\n{again}")
    assert answer.startswith("Accepted")
    assert "Good luck" in answer or "90 on P4" in answer


def test_the_moderators_signature(game):
    game.last["Mo"] = game.welcomes["Mo"]
    signed = "{}\n\nMo Smith\n12 Station Road"
    write(game, "Mo", signed.format("deadline 48h"))
    write(game, "Mo", signed.format("yes"))
    assert write(game, "Mo", signed.format("deadline 24h")).startswith("Done")
    assert "\ndeadline:\n  turn: 24h\n" in (game.path / "game.yaml").read_text()


def test_capitals_below_a_name_do_not_make_a_signature(game):
    mail = game.last["Ann"].reply("bid 60\n\nAnn Example\nJust Kidding")
    game.exchange("Ann", mail.replace(b"From: Ann <", b"From: Ann Example <", 1))
    assert game.turn == 0


@pytest.mark.parametrize(
    "signed", ["Ann\n7 Church Street", "Ann Oakes\nThe Old Forge, Ludlow", "Regards,\nAnn\n7 Church St"]
)
def test_a_signature_right_under_talk_is_not_published_with_it(game, signed):
    if write(game, "Ann", f"Bid 5. Message: sorry to be slow.\n{signed}").startswith("A question"):
        assert write(game, "Ann", f"yes\n{signed}").startswith("Accepted")
    assert "message: sorry to be slow.\n" in game.turn_file(1).replace('"', "")
