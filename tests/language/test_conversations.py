"""A later mail completes, corrects or cancels an earlier one, and never changes what it does not name."""

import pytest

from pbem.language.doubt import Doubt
from pbem.language.reader import understand
from pbem.notation import Sheet
from tests.language.speaking import meant, offered, played, read
from tests.language.test_words import AUCTION, DEAL, LAY, OPERATE, SISTERS, STOCK, TRADING, at


@pytest.mark.parametrize(
    ("turn", "texts", "orders"),
    [
        (AUCTION, ["I'll raise by a fair bit", "to 80"], "bid 80"),
        (AUCTION, ["bid 62", "round it down"], "bid 60"),
        (AUCTION, ["bid 30", "forget it, I pass"], "pass"),
        (STOCK, ["Start a company at 70, permits ABC", "JHA"], "found JHA at 70 with 20% and permits ABC"),
        (STOCK, ["found JHA, ABC", "90"], "found JHA at 90 with 20% and permits ABC"),
        (TRADING, ["sell 2 JHU, buy CKR", "make it one"], "sell 1 JHU, buy CKR"),
        (OPERATE, ["Build on Chongqing, withhold", "the 57"], f"{LAY}, withhold"),
        (OPERATE, ["Build on Chongqing", "tile 5", "rotation 0"], "lay tile 5 on M7 rotation 0"),
        (OPERATE, ["M7 57 r1, withhold, buy a 3", "same but no train"], f"{LAY}, withhold"),
        (OPERATE, ["M7 57 r1, withhold, buy a 3", "a 2 then"], f"{LAY}, withhold, buy a 2-train"),
        (OPERATE, ["M7 57 r1, token Beijing, pay", "Chongqing instead"], f"{LAY}, place a token on M7, pay"),
        (OPERATE, ["M7 57 r1. Ho hum!", "yes, and a 2 as well"], f"{LAY}, run and pay, buy a 2-train"),
        (DEAL, ["withhold, buy a 3 from BCR", "20"], "withhold, buy a 3-train from BCR for 20"),
        (DEAL, ["withhold, buy a 3 for 20", "BCR's"], "withhold, buy a 3-train from BCR for 20"),
    ],
)
def test_an_answer_changes_what_it_names(turn, texts, orders):
    assert played(at(turn), *texts) == orders


@pytest.mark.parametrize("pick", ["2", "the second one", "option 2", "number 2 please"])
def test_a_reading_is_picked_by_its_number(pick):
    turns = offered(at(OPERATE), "Build on Chongqing")
    assert played(at(OPERATE), "Build on Chongqing", pick) == turns[1]


def test_a_number_that_may_be_a_pick_or_a_rotation_is_asked_about_once():
    texts = ["tile 5 on Chongqing", "1"]
    assert [turn.split(",")[0] for turn in offered(at(OPERATE), *texts)] == [
        f"lay tile 5 on M7 rotation {n}" for n in "01"
    ]
    assert played(at(OPERATE), *texts, "2") == "lay tile 5 on M7 rotation 1"


def test_a_yes_with_standing_orders_keeps_the_offered_turn():
    document = meant(
        at(TRADING), "Sell my JHU and buy a CKR, you rascals", "yes, and then buy CKR until 60% and pass for the rest"
    )
    assert document["orders"] == [{"sell": {"company": "JHU", "shares": 1}}, {"buy": "CKR"}]
    assert document["standing"]["stock"] == [{"buy": "CKR", "until": 60}, "pass"]


def test_words_that_were_not_understood_are_not_waived_by_an_answer_to_something_else():
    assert "withhold" in offered(at(OPERATE), "Build on Chongqing. They can go whistle.", "the 57")[1]


def test_a_turn_that_is_written_again_may_be_meant_whole():
    turns = offered(at(OPERATE), "Build on Chongqing, buy a 2", "M7 57 r1, run and pay")
    assert turns[:2] == [f"{LAY}, run and pay, buy a 2-train", f"{LAY}, run and pay"]
    assert (
        played(at(OPERATE), "Build on Chongqing, buy a 2", "M7 57 r1, run and pay, nothing else")
        == f"{LAY}, run and pay"
    )


def test_the_words_of_an_offer_are_that_offer():
    first = "run, buy a 2. Ho hum."
    for turn in offered(at(OPERATE), first):
        assert played(at(OPERATE), first, turn) == turn


def test_talk_waits_with_the_draft():
    assert meant(at(AUCTION), "bid 62\n\n@all Good luck!", "65") == {"orders": [{"bid": 65}], "message": "Good luck!"}


@pytest.mark.parametrize(
    ("text", "document"), [("no", {"confirm": False}), ("ok", {"confirm": True}), ("status", {"status": True})]
)
def test_a_mail_with_no_order_does_not_play_the_draft(text, document):
    assert meant(at(AUCTION), "bid 60, you rascals", text) == document


@pytest.mark.parametrize(
    "text", ["yes. Hang on.", "yes, no", "Is that wise?", "yes if Bob is out", "ok, I'll look tonight"]
)
def test_a_yes_with_more_to_it_asks_again(text):
    assert offered(at(AUCTION), "bid 60, you rascals", text)[0] == "bid 60"


def test_a_yes_publishes_nothing():
    assert isinstance(read(at(AUCTION), "Lovely weather here.", "yes"), Doubt)


def test_a_question_that_was_stored_with_its_orders_alone_can_be_built_on():
    orders = [{"dividend": "withhold"}, {"buy_train": {"train": "3", "from": "BCR", "price": 1}}]
    question, state = {"position": "abcdef", "orders": orders, "reading": {"player": "Dee", "orders": orders}}, at(DEAL)
    [sheet] = understand("make it 20", lambda: state, {}, defaults={"player": "Dee"}, question=question)
    assert isinstance(sheet, Sheet)
    assert sheet.data["orders"] == [orders[0], {"buy_train": {"train": "3", "from": "BCR", "price": 20}}]


def test_a_step_is_added_to_another_operators_offered_turn():
    document = meant(at(SISTERS), "Buy a 3, ho hum.\n\nCKR: buy a 3", "Yes, and CKR withholds")
    assert document["orders"][-1] == {"buy_train": "3"}
    assert document["standing"]["next"] == {"CKR": [[{"dividend": "withhold"}, {"buy_train": "3"}]]}


def test_a_further_train_is_added_and_not_put_in_the_place_of_the_first():
    first = "Build on Chongqing, buy a 2"
    assert (
        played(at(SISTERS), "buy a 3. Ho hum.", "plus HKR's 2 for 1") == "buy a 3-train, buy a 2-train from HKR for 1"
    )
    assert isinstance(read(at(OPERATE), first, "buy a 3"), Doubt)


def test_taking_in_a_refusal_changes_nothing_but_after_the_order_it_is_a_second_thought():
    assert played(at(AUCTION), "bid 6000", "Fat fingers. 60") == "bid 60"
    assert offered(at(AUCTION), "bid 6000", "60. Fat fingers.")[0] == "bid 60"


def test_a_turn_written_again_owes_nothing_to_what_was_guessed_of_the_first():
    document = meant(at(SISTERS), "Off to Hefei, and let the till ring", "run, buy a 3\nCKR: 8 L4 r0, pay")
    assert document["orders"] == [{"run": "best"}, {"buy_train": "3"}]
    assert document["standing"]["next"]["CKR"][0][0] == {"lay": {"hex": "L4", "tile": "8", "rotation": 0}}


def test_a_correction_is_for_the_later_turn_that_has_such_a_step():
    document = meant(at(SISTERS), "buy a 3. Ho hum.\n\nCKR: buy a 3", "yes. For CKR two 3-trains, not one")
    assert document["standing"]["next"] == {"CKR": [[{"buy_train": "3"}] * 2]}


def test_a_reply_that_changes_one_part_of_a_reading_accepts_the_rest():
    texts = "M7 57 r1, plant our flag in Chongqing, and whatnot", "no, withhold"
    assert played(at(OPERATE), *texts) == f"{LAY}, place a token on M7, withhold"


def test_a_later_turn_that_is_written_again_is_replaced_whole():
    document = meant(at(SISTERS), "buy a 3. Ho hum.\n\nCKR: 8 L4 r0, pay", "buy a 3\nCKR: withhold")
    assert document["standing"]["next"] == {"CKR": [[{"dividend": "withhold"}]]}


def test_lines_under_a_sign_off_are_neither_orders_nor_talk():
    doubt = read(at(AUCTION), "Bid 50\n\nRegards,\nRobert Hale\n60 years young")
    assert [one.get("orders") for one in doubt.readings if "message" not in one] == [[{"bid": 50}], ["pass"]]
    assert len(doubt.readings) == 2


def test_a_hex_that_was_left_over_is_not_dropped_by_an_answer_about_another():
    assert isinstance(read(at(OPERATE), "yellow on M7 and O7, pay", "the 57"), Doubt)


def test_two_in_answer_to_how_many_trains_is_not_a_2_train():
    state = at(76)  # BCR has ¥500 and no train
    assert played(state, "buy trains", "two") == "buy a 2-train, buy a 2-train"
    assert isinstance(read(state, "buy trains", "2"), Doubt)


def test_a_figure_picks_where_the_reading_left_nothing_open():
    assert meant(at(OPERATE), "tile 5 on M7 rotation 0, pay. Lovely weather.", "2")["message"] == "Lovely weather."


def test_a_likely_order_that_is_not_legal_is_not_left_out_unsaid():
    assert "is left out" in str(read(at(OPERATE), "Build on Chongqing. Token Beijing posthaste."))


@pytest.mark.parametrize(
    ("turn", "texts"),
    [
        (OPERATE, ["tile 57 on M7 rotation 1, buy a 3", "no train. Tile 5"]),  # the rotation was of the other tile
        (DEAL, ["withhold, buy a 3 from BCR for 9000", "buy a 3"]),  # now the bank's
        (TRADING, ["sell 1 JHU, buy 2 CKR", "just buy NJR"]),  # with the sale, or without
        (TRADING, ["sell 1 JHU, buy CKR. Ho hum.", "sell 1 QSR"]),  # as well, or instead
        (TRADING, ["sell QSR", "one, and a JHU"]),  # to sell, or to buy
        (TRADING, ["sell 1 JHU, you rascals", "and a QSR too"]),
        (AUCTION, ["bid 60, you rascals", "5 more"]),  # than the high bid, or than 60
        (OPERATE, ["withhold, buy a 4", "pass"]),  # on the train, or on all
        (OPERATE, ["withhold, buy a 4", "Scrap that. Buy a 2."]),
        (OPERATE, ["Build on Chongqing, withhold, buy a 2", "the 57, and just run"]),
        (OPERATE, ["Build on Chongqing, pay, and fill the shed", "the 57"]),  # a step may be in those words
    ],
)
def test_a_reply_that_may_change_the_draft_in_two_ways_is_asked_about(turn, texts):
    assert isinstance(read(at(turn), *texts), Doubt)


@pytest.mark.parametrize(
    "text",
    [
        "Quite so.",
        "ye",
        "Yes, good sir",
        "Yes. That is only my address at the bottom, dear.",
        "Oops, yes",
        "Yes, bid 60",
    ],
)
def test_a_yes_with_words_that_take_nothing_back(text):
    assert meant(at(AUCTION), "bid 60, you rascals", text) in ({"confirm": True}, {"orders": [{"bid": 60}]})


def test_a_second_thought_counts_after_a_pick_and_not_before_it():
    assert played(at(AUCTION), "bid 60, you rascals", "Heavens, no. 3.") == "pass"
    assert isinstance(read(at(AUCTION), "bid 60, you rascals", "2. No."), Doubt)


def test_a_yes_may_ask_for_the_remark_to_be_passed_on():
    document = meant(at(AUCTION), "Bid 60. Lovely weather.", "Yes, and pass it on")
    assert document == {"orders": [{"bid": 60}], "message": "Lovely weather."}


def test_a_later_turn_is_never_offered_as_talk():
    assert not any("message" in one for one in read(at(SISTERS), "buy a 3\nCKR: 8 L4 r0, pay, buy anohter 3").readings)


@pytest.mark.parametrize("text", ["no JHU", "just the QSR", "leave out JHU"])
def test_one_of_several_sales_is_taken_out(text):
    assert played(at(TRADING), "sell 1 QSR, sell 5 JHU, buy CKR", text) == "sell 1 QSR, buy CKR"


def test_an_order_instead_of_one_of_another_step_is_never_played_beside_it():
    assert offered(at(TRADING), "buy 2 CKR", "sell 1 JHU instead")[0] == "sell 1 JHU"


@pytest.mark.parametrize("reply", ["Got it", "Ah, that's right", "Roger that", "As I wrote"])
def test_taking_in_a_refusal_or_insisting_is_no_yes_to_the_substitute(reply):
    assert isinstance(read(at(AUCTION), "bid 52", reply), Doubt)


@pytest.mark.parametrize("reply", ["No changes", "I'm good", "Nothing more from me"])
def test_an_idiom_for_a_pass_throws_no_offer_away(reply):
    result = read(at(STOCK), "Buy QSR, you rascals", reply)
    assert isinstance(result, Doubt) or result.data.get("confirm")


def test_to_drop_the_token_of_a_draft_takes_it_out():
    assert played(at(OPERATE), "M7 57 r1, token there, withhold, you rascals", "Drop the token") == f"{LAY}, withhold"


def test_a_limit_replaces_a_bid_of_its_amount():
    result = read(at(AUCTION), "Go to 60, you rascals", "no, bid up to 60")
    first = result.readings[0] if isinstance(result, Doubt) else result.data
    assert ("orders" in first, first["standing"]["bid"]) == (False, {"P0": 60})


def test_permits_make_a_purchase_a_founding():
    text = "I want the JHA!! 🚂 price 80, and I take 30 percent with A and B"
    assert played(at(65), text) == "found JHA at 80 with 30% and permits AB"


def test_a_likely_order_that_is_illegal_gets_the_reason():
    assert "The lowest bid on P0 is now ¥45" in str(read(at(AUCTION), "zut flibber bid 10"))


def test_an_initial_under_a_dash_is_no_yes():
    names = {"Yuki": at(AUCTION).waiting.player}
    question = read(at(AUCTION), "Fifty. My dog is ill").question()
    [result] = understand("hmm\n- y", lambda: at(AUCTION), names, defaults={"player": "Dee"}, question=question)
    assert isinstance(result, Doubt)


CHATTY = "Fifty. My dog is ill"


@pytest.mark.parametrize(
    "pick",
    [
        "yes 2",
        "2 obviously",
        "Let's go with option 2",
        "Go with 2",
        "Two again",
        "Yes, and forward my remark to the table",
    ],
)
def test_the_small_words_around_a_pick_change_nothing(pick):
    assert meant(at(AUCTION), CHATTY, pick) == {"orders": [{"bid": 50}], "message": "My dog is ill"}


@pytest.mark.parametrize("correction", ["it should be 2", "go with 2", "2 will do", "it's 2"])
def test_a_figure_that_may_be_a_count_picks_nothing(correction):
    result = read(at(TRADING), "Sell 1 QSR. My dog is ill", correction)
    assert isinstance(result, Doubt) or result.data["orders"] == [{"sell": {"company": "QSR", "shares": 2}}]


def test_a_remark_in_an_answer_joins_the_talk_on_offer():
    assert meant(at(AUCTION), CHATTY, "yes indeedy. Good luck!", "2")["message"] == "My dog is ill … Good luck!"


def test_talk_stays_on_offer_through_a_second_question():
    assert "My dog is ill" in meant(at(AUCTION), CHATTY, "yes indeedy", "2")["message"]


def test_a_motto_under_the_name_is_not_offered_as_talk_but_a_postscript_is():
    asked = read(at(AUCTION), "Fifty\n\ncheers, D.\n\nNot all who wander are lost\n\nPS my dog is ill")
    assert [one["message"] for one in asked.readings if "message" in one] == ["PS my dog is ill"]


def test_the_turn_beside_an_undo_is_offered_in_the_position_that_it_leaves():
    game = [at(AUCTION + 1)]
    mail = understand("Oops. Undo that, and bid 60 instead", lambda: game[-1], {}, defaults={"player": "Dee"})
    assert next(mail).data == {"player": "Dee", "undo": True}
    game.append(at(AUCTION))
    assert next(mail).question()["reading"] == {"player": "Dee", "orders": [{"bid": 60}]}


def test_the_turn_beside_an_undo_that_waits_for_consent_is_not_played():
    undo, rest = understand("undo, bid 60", lambda: at(AUCTION), {}, defaults={"player": "Dee"})
    assert ("undo" in undo.data, str(rest)) == (True, "Send your new turn once the last one has been taken back.")


def test_an_undo_says_that_the_turn_beside_it_must_be_sent_again():
    asked = read(at(AUCTION + 1), "Undo that, silly of me. Bid 60", player="Dee")
    assert asked.readings[0] == {"player": "Dee", "undo": True}
    assert "Send your new turn once" in str(asked)


def test_a_turn_that_is_written_again_accepts_no_guess_unseen():
    guessed = "Pass. Henceforward just run and pay every turn"
    assert "operate_all" in read(at(TRADING), guessed).readings[0]["standing"]
    assert isinstance(read(at(TRADING), guessed, "No selling! Pass. QSR every turn: run and pay"), Doubt)


@pytest.mark.parametrize("answer", ["city 1", "the one with the track", "1"])
def test_the_home_city_is_asked_for_before_it_can_set_a_train_aside(answer):
    turn = played(at(77), "235 on D12 rotation 0, and buy a 2", answer)
    assert turn == "lay tile 235 on D12 rotation 0, place the home token on D12.1, buy a 2-train"


def test_talk_is_offered_in_the_order_in_which_it_was_written():
    asked = read(at(AUCTION), "Congratulations Ann! Have a dram for me. Fifty")
    assert [one["message"] for one in asked.readings if "message" in one] == [
        "Congratulations Ann! Have a dram for me."
    ]


def test_a_limit_takes_the_place_of_a_bid_that_was_only_guessed():
    assert meant(at(AUCTION), "keep bidding, matey", "bid up to 60 on P0").keys() == {"standing"}


def test_a_figure_after_a_verb_picks_where_it_can_be_nothing_else():
    assert meant(at(TRADING), "Buy CKR. My dog is ill", "Go with 2.")["message"] == "My dog is ill"


def test_a_figure_among_unknown_words_does_not_replace_the_tile_that_was_named():
    assert offered(at(OPERATE), "Tile 8852 at O7 rotation 1, and I'll stump up the 9 for it")[0].startswith(
        "lay tile 8852"
    )


def test_a_purchase_may_be_repeated_for_the_next_turn():
    document = meant(at(TRADING), "CKR please, and the same next time round")
    assert (document["orders"], document["standing"]["stock"]) == ([{"buy": "CKR"}], [{"once": [{"buy": "CKR"}]}])
