"""A player who has read only the welcome asks things, and answers the referee's questions loosely."""

import pytest

from pbem.language.doubt import Doubt
from pbem.language.reader import understand
from tests.post.test_guidance import asked_for
from tests.post.test_guides import position

pytestmark = pytest.mark.usefixtures("short_pages")


def test_questions_are_answered_beyond_the_limit_on_empty_mail(game):
    for asked, told in {
        "what does P4 do?": "Pays ¥20 each operating round",
        "is it a one-off payment? when do I get it": "¥40 in phase A2",
        "where are the rules?": "The richest player at the end wins",
        "What is an investor for": "set aside on your investor",
        "I'm off on holiday soon": "`away until 4 January`",
        "how much cash do I have?": "¥600",
    }.items():
        assert told in game.answer("Bob", asked).words, asked
    assert (game.turn, game.read("Mo")) == (0, [])


def test_the_rules_by_mail_do_not_speak_of_the_page(game):
    words = game.answer("Bob", "rules").words
    assert "Track. Building is optional." in words
    assert not [word for word in ("marked hex", "figure", "click") if word in words]


def test_a_correction_after_the_turn_is_told_of_undo(game):
    game.answer("Ann", "bid 15")
    assert "reply `undo`" in game.answer("Ann", "oops, make that 20").words


def test_a_wish_to_leave_reaches_the_moderator(game):
    question = game.answer("Cy", "Sorry all, new job, I have to drop out of the game.")
    assert "I resign" in question.words
    game.exchange("Cy", question.reply("yes"))
    notice = game.one("Mo")
    assert ("Cy resigns" in notice.words, [label for label in notice.links if "Ann" in label]) == (True, [])
    assert game.turn == 0


def test_a_question_leads_with_the_reading_and_quotes_what_was_not_understood(game):
    words = game.answer("Ann", "Bid 15. Bad idea.").words
    assert words.startswith("A question: Did you mean this? If so, reply `yes`. bid 15 The referee is not sure")
    assert "“Bad idea”" in words


@pytest.mark.parametrize("pick", ["2", "The second one, please"])
def test_a_listed_reading_is_picked_by_its_place(game, pick):
    question = game.answer("Ann", "bid 13")
    assert "1. bid 15 2. bid 10" in question.words
    game.exchange("Ann", question.reply(pick))
    assert game.state.auction.high_bid == 10


@pytest.mark.parametrize("typed", ["Lovely weather here", "What does P4 do?", "message: Hello", "Thanks"])
def test_talk_in_reply_to_a_question_leaves_it_open(game, typed):
    reminder = game.exchange("Ann", game.answer("Ann", "maybe 15").reply(typed))
    game.exchange("Ann", reminder.reply("yes"))
    assert game.state.auction.high_bid == 15


def test_talk_that_is_not_marked_is_published_only_by_its_button(game):
    game.exchange("Ann", game.answer("Ann", "Bid 15. Lovely weather here.").reply("yes"))
    question = game.answer("Bob", "Bid 20. It rains here, so: pass the towel.")
    game.exchange("Bob", question.tap(next(label for label in question.links if "tell the table" in label)))
    assert ("Lovely" in game.turn_file(1), "It rains here" in game.turn_file(2)) == (False, True)


@pytest.mark.parametrize("typed", ["yes\nbid up to 90 on P4", "Yes please. And bid up to 90 on P4"])
def test_a_yes_beside_standing_orders_plays_the_offer(game, typed):
    answer = game.exchange("Ann", game.answer("Ann", "maybe 15").reply(typed))
    assert (game.state.auction.high_bid, "bid up to 90 on P4" in answer.words) == (15, True)


def test_without_a_yes_the_offer_is_neither_played_nor_dropped(game):
    answer = game.exchange("Ann", game.answer("Ann", "maybe 15").reply("bid up to 90 on P4"))
    assert (game.turn, "Bid 15; bid up to 90 on P4" in answer.words) == (0, True)


@pytest.mark.parametrize("typed", ["Yes, but not now.\nmessage: Hello", "Yes. Actually no.\nmoderator: Help"])
def test_a_yes_with_a_second_thought_plays_nothing(game, typed):
    answer = game.exchange("Ann", game.answer("Ann", "maybe 15").reply(typed))
    assert (game.turn, answer.words.startswith("A question")) == (0, True)


def test_a_founding_is_completed_from_the_last_mail(club):
    game, name, _ = asked_for(club, "stock")
    assert "At which price?" in game.answer(name, "par JHA at 85").words
    assert "With which permits?" in game.answer(name, "80").words
    game.answer(name, "20%, BCD")
    company = game.state.companies["JHA"]
    assert (company.par, company.permits) == (80, "BCD")


def test_new_orders_for_a_company_say_what_they_drop(game):
    game.answer("Bob", "standing: {next: {JHA: [[{dividend: withhold}, {buy_train: 2}]]}}")
    words = game.answer("Bob", "standing: {next: {JHA: [[{dividend: pay}]]}}").words
    assert "drops: JHA: buy a 2-train. To keep" in words


def test_a_lot_that_is_sold_leaves_the_list_of_standing_orders(game):
    game.answer("Cy", "bid up to 5 on P0, and up to 90 on P4")
    for name in ("Ann", "Bob"):
        game.answer(name, "pass")
    words = game.answer("Cy", "help").words
    assert ("90 on P4" in words, "5 on P0" in words) == (True, False)


def asked(turn, text):
    state = position(turn)
    [doubt] = understand(text, lambda: state, {}, defaults={"player": state.waiting.player})
    assert isinstance(doubt, Doubt), doubt
    return doubt


def test_there_is_no_half_pay():
    assert "no half pay" in str(asked(99, "half pay"))


def test_a_train_that_takes_withholding_is_offered_with_it():
    doubt = asked(121, "run, pay, buy a 2+2")
    assert "only if it withholds" in str(doubt)
    assert {"dividend": "withhold"} in doubt.readings[0]["orders"]


def test_a_company_that_can_lay_no_tile_is_told_why():
    assert "No tile can be laid: BCR" in str(asked(117, "upgrade Chengdu, run"))
