"""One mail in words: what is played at once, what is asked about, and what is offered."""

import pytest

from engine import begin, upcoming
from engine.prospects import earnings
from engine.routes import best_routes
from pbem.language.doubt import Doubt
from pbem.menu import likely, listing
from pbem.notation import Sheet
from tests.language.speaking import meant, offered, played, positions, read

# Turns of the example game. In the auction Dee may bid 45 for P0. BCR has three 2-trains, and JHU no money.
AUCTION, BCR, INVESTOR, OPERATE, STOCK, CLAIM, TRADING, DISCARD, DEAL = 3, 50, 60, 97, 101, 125, 150, 165, 220
FIRST, ROCKET = 65, 215
SISTERS = 143  # NJR operates, and its director runs HKR and CKR too
LAY = "lay tile 57 on M7 rotation 1"


def at(turn):
    return positions()[turn]


@pytest.mark.parametrize(
    ("turn", "text", "orders"),
    [
        (AUCTION, "Hi all,\n\nI'll go to fifty-five.\n\nCheers,\nDee", "bid 55"),
        (AUCTION, "ＢＩＤ　¥５０", "bid 50"),
        (AUCTION, "raise by 10", "bid 50"),
        (AUCTION, "Minimum bid please", "bid 45"),
        (AUCTION, "I’m out\n\nSent from my iPhone", "pass"),
        (AUCTION, "Pass on the Woosong", "pass"),
        (AUCTION, "nah she can have it\n\ncheers, D.", "pass"),
        (TRADING, "Sell my JHUs and top up CKR by one", "sell 1 JHU, buy CKR"),
        (TRADING, "sell one each of QSR and JHU", "sell 1 QSR, sell 1 JHU"),
        (OPERATE, "I shan't buy a train. I'd better hold on to the earnings", "withhold"),
        (BCR, "permits B, C and D, second slot", "found BCR at 100 with 20% and permits BCD in slot 2"),
        (INVESTOR, "The French one, please", "take investor A7"),
        (STOCK, "Could I get one share of QSR please?", "buy QSR"),
        (STOCK, "Float JHA.\nPrice: 70\nPermits: ABC", "found JHA at 70 with 20% and permits ABC"),
        (TRADING, "1. sell my JHU\n2. buy a CKR", "sell 1 JHU, buy CKR"),
        (TRADING, "Buy NJR.\n\nSell 1 QSR and 1 JHU first", "sell 1 QSR, sell 1 JHU, buy NJR"),
        (TRADING, "sell: JHU 1\nthen buy CKR", "sell 1 JHU, buy CKR"),
        (CLAIM, "not yet", "pass"),
        (STOCK, "Nothing further from me this time.", "pass"),
        (STOCK, "nah im good, keeping the cash", "pass"),
        (AUCTION, "ooh 50!! lets gooo", "bid 50"),
        (AUCTION, "I'm afraid I must bow out", "pass"),
        (AUCTION, "I'll see Cy's forty and make it fifty, and not a penny more", "bid 50"),
        (TRADING, "Could you sell my poor old JHU and then buy me a nice CKR, please?", "sell 1 JHU, buy CKR"),
        (FIRST, "Float JHA at 70 with A B and C", "found JHA at 70 with 20% and permits ABC"),
        (FIRST, "float jha 70 a b", "found JHA at 70 with 30% and permits AB"),
        (FIRST, "Float JHA at 70, 30%, with a B and C permit", "found JHA at 70 with 30% and permits BC"),
        (STOCK, "I'll have one of Cy's railway", "buy QSR"),
        (OPERATE, "Same as last time, run and stash the lot", "run and withhold"),
        (DISCARD, "a 2, obviously", "discard a 2-train"),
        (OPERATE, "lay: M7 57 1\ntoken there", f"{LAY}, place a token on M7"),
        (
            OPERATE,
            "Lay a straight on Chongqing, run and withhold, and buy a 2",
            f"{LAY}, run and withhold, buy a 2-train",
        ),
        (OPERATE, "Run and withhold, as intended.", "run and withhold"),
        (OPERATE, "run no trains, withhold", "run no trains, withhold"),
        (OPERATE, "Don't pay. No tile, no train.", "withhold"),
        (DEAL, "withhold, buy BCR's 3 for a single yuan", "withhold, buy a 3-train from BCR for 1"),
    ],
)
def test_what_is_wholly_understood_is_played(turn, text, orders):
    assert played(at(turn), text) == orders


@pytest.mark.parametrize(
    ("turn", "text", "first"),
    [
        (AUCTION, "bid 60. Bad idea.", "bid 60"),
        (AUCTION, "bid 60\n\nNon, attends.", "bid 60"),
        (AUCTION, "bid 60... no wait, make that 65", "bid 65"),
        (AUCTION, "bid 60. pass", "pass"),
        (AUCTION, "bid 62", "bid 60"),
        (AUCTION, "Bob, you're not getting it for 45. Sixty.", "bid 60"),
        (OPERATE, "Run. Everything stays in the safe.", "run and withhold"),
        (OPERATE, "M7 57 r1. Plant our flag in Chongqing.", f"{LAY}, place a token on M7, run and pay"),
        (OPERATE, "run and pay. I'll buy a 2 next time", "run and pay"),
        (OPERATE, "buy a 2. no train", "run and pay, buy a 2-train"),
        (OPERATE, "no tile", "run and pay"),
        (TRADING, "sell 1 QSR, JHU", "sell 1 QSR, buy JHU"),
        (TRADING, "buy a CRK", "buy CKR"),
        (TRADING, "sell QSR", "sell 1 QSR"),
        (STOCK, "buy 2 QSR", "buy QSR"),
        (FIRST, "Float JHA at 70 with a B and C permit", "found JHA at 70 with 30% and permits BC"),
        (OPERATE, "Same as last time, run", "run and pay"),
    ],
)
def test_anything_else_is_asked_about(turn, text, first):
    assert offered(at(turn), text)[0] == first


@pytest.mark.parametrize(
    ("turn", "text"),
    [
        (OPERATE, "The 2-train runs and pays"),
        (OPERATE, "Only one 2-train, so run and withhold"),
        (OPERATE, "Run 2x2"),
        (OPERATE, "Run and pay. I'll buy a 2 later"),
        (OPERATE, "Run and pay. I'll buy a 2 when it comes round"),
        (OPERATE, "Run and pay. Can I buy a 2 too?"),
        (OPERATE, "I'd love a 2 but I'll just run and pay"),
        (OPERATE, "Standing order: run and pay"),
        (OPERATE, "Gotta run folks"),
        (STOCK, "I'll buy QSR this evening"),
        (STOCK, "Sorry, no move today"),
        (STOCK, "I'd love to buy QSR but I'll pass"),
        (STOCK, "QSR, not this time"),
        (STOCK, "Would you buy QSR?"),
        (STOCK, "Hey Bob, could you buy a QSR?"),
        (STOCK, "Everyone, buy QSR!"),
        (AUCTION, "I'm happy to go to 80"),
        (AUCTION, "I'll go to 80, that's my limit"),
        (AUCTION, "Wow, 50!"),
        (INVESTOR, "French please"),
        (CLAIM, "Please wait"),
    ],
)
def test_known_words_that_may_be_no_order_for_now_are_not_played(turn, text):
    assert not isinstance(read(at(turn), text), Sheet)


def test_a_question_whether_a_move_may_be_made_offers_it_first():
    assert offered(at(STOCK), "Can I buy one share of QSR?")[0] == "buy QSR"


@pytest.mark.parametrize("text", ["I must run", "Sorry, I have to run!", "need to run now", "Time to run"])
def test_leave_taking_is_no_run(text):
    assert not isinstance(read(positions()[OPERATE], text), Sheet)


def test_words_that_name_nothing_may_say_withhold():
    assert offered(at(OPERATE), "Run. The shareholders can go whistle.") == ["run and pay", "run and withhold"]


def test_a_purchase_is_not_lost_to_a_standing_pass():
    document = meant(at(STOCK), "One more of mine, then I'm done for the round.")
    assert (document["orders"], document["standing"]["stock"]) == ([{"buy": "BCR"}], ["pass"])


def test_a_pass_on_a_lot_never_offers_a_bid():
    assert meant(at(AUCTION), "Pass on the BCR")["standing"]["bid"] == {"P6": "pass"}
    assert offered(at(STOCK), "Pass on the BCR")[0] == "pass"


@pytest.mark.parametrize(
    ("turn", "text"),
    [
        *(
            (AUCTION, text)
            for text in (
                "bid 60?",
                "Bob bid 60",
                "bid -60",
                "bid 60-70",
                "bid 60 and",
                "Bob can have it. 60",
                "for Bob: pass",
                "don't pass",
                "bid up to 100. Pass",
                "bid 60. Oh heck",
                "bid 60\n\nDee Kidding",
                "bid 60\n\nYours in error,\nDee",
                "Regards,\nDee\n75",
            )
        ),
        *(
            (STOCK, text)
            for text in (
                "Nice buy!",
                "Nice pass!",
                "Really nice little pass",
                "You can buy QSR",
                "I have 1 QSR",
                "no more QSR",
                "I'll pass this on",
                "Should I buy QSR?",
                "🙅 pass",
            )
        ),
        *(
            (OPERATE, text)
            for text in (
                "Hold, please",
                "I have a 2",
                "buy two",
                "run first",
                "Pay up, Bob!",
                "run and pay 6",
                "run only the 2",
                "run. Oops",
            )
        ),
        *((OPERATE, text) for text in ("pass, run, pay", "57 on Chongqing (O7) r1", "buy 2 trains", "run for CKR")),
    ],
)
def test_what_may_mean_something_else_is_not_played(turn, text):
    assert not isinstance(read(at(turn), text), Sheet)


def test_an_illegal_order_gets_the_rules_own_reason():
    refusal = read(at(OPERATE), "token Beijing, run and pay")
    assert "no free space" in str(refusal)
    assert not refusal.readings


def test_courtesies_alone_are_nothing():
    assert read(at(STOCK), "Thanks all!\n\nDee") is None


@pytest.mark.parametrize(
    ("text", "document"),
    [
        ("take that back", {"undo": True}),
        ("When the river ferries come up, bid up to 90", {"standing": {"bid": {"P4": 90}, "in_words": True}}),
        ("Pass. Do tell everyone that it is all but over", {"orders": ["pass"], "message": "it is all but over"}),
        ("What can I say?", {"help": True}),
        ("I resign", {"resign": True}),
        ("What does P4 do?", {"explain": ["P4"]}),
        ("I'm on holiday from tomorrow until the 10th", {"away": "2027-01-10"}),
        ("away until Monday", {"away": "2027-01-04"}),
        ("away for two weeks", {"away": "2027-01-13"}),
        ("I'm back! Bid 50", {"away": None, "orders": [{"bid": 50}]}),
        ("yes please", {"confirm": True}),
        ("tell Bob that I am sorry", {"message": "@Bob I am sorry"}),
        ("@all Good luck!\n\nbid 50", {"message": "Good luck!", "orders": [{"bid": 50}]}),
        ("message: Hello all.\nI am moving house.", {"message": "Hello all.\nI am moving house."}),
        ("moderator: I am stuck", {"to_moderator": "I am stuck"}),
    ],
)
def test_requests(text, document):
    assert meant(at(AUCTION), text) == document


def test_the_end_of_wrapped_talk_is_neither_played_nor_published():
    text = "message: Bob, if you leave the river ferry to me then I promise that I will\npass."
    doubt = read(at(AUCTION), text)
    assert isinstance(doubt, Doubt)
    assert {"player": "Dee", "message": text.removeprefix("message: ")} in doubt.readings


def test_a_secret_limit_below_talk_stays_out_of_the_first_reading():
    doubt = read(at(AUCTION), "bid 50\nmessage: Good luck everybody, and may the best baron win!\nBid up to 95 on P4.")
    first = doubt.readings[0]
    assert (first["message"], first["standing"]["bid"]) == (
        "Good luck everybody, and may the best baron win!",
        {"P4": 95},
    )


def test_talk_that_is_not_marked_goes_to_the_table_only_by_its_own_button():
    first, last, *_ = read(at(AUCTION), "Bid 50. Lovely weather here.").readings
    assert "message" not in first
    assert (last["orders"], last["message"]) == ([{"bid": 50}], "Lovely weather here.")
    assert not read(at(AUCTION), "Lovely weather here.").leads


def test_a_question_that_is_not_understood_still_names_its_topic():
    assert read(at(OPERATE), "Does a token cost more in a big city?").topics == ["token"]
    assert read(at(OPERATE), "A token would be lovely.").topics == []


@pytest.mark.parametrize(
    ("turn", "text", "standing"),
    [
        (AUCTION, "P4: up to 90. Pass on all other lots", {"bid": {"P4": 90, "others": "pass"}}),
        (
            STOCK,
            "buy BCR until 60%, then pass for the rest of the round",
            {"stock": [{"buy": "BCR", "until": 60}, "pass"]},
        ),
        (STOCK, "BCR: run and withhold", {"next": {"BCR": [[{"run": "best"}, {"dividend": "withhold"}]]}}),
        (OPERATE, "run and pay from now on", {"operate": {"BCR": [{"run": "best"}, {"dividend": "pay"}]}}),
        (OPERATE, "cancel my standing orders for A7", {"operate": {"A7": None}, "next": {"A7": None}}),
    ],
)
def test_standing_orders(turn, text, standing):
    assert meant(at(turn), text) == {"standing": standing | {"in_words": True}}


def test_another_operators_turn_stays_apart():
    document = meant(at(SISTERS), "Buy a 3. For CKR just keep the money.")
    assert (document["orders"], document["standing"]["next"]) == (
        [{"buy_train": "3"}],
        {"CKR": [[{"dividend": "withhold"}]]},
    )


def test_a_sister_sells_the_operator_a_train_and_not_the_other_way():
    assert played(at(SISTERS), "HKR sells NJR a 2 for 80") == "buy a 2-train from HKR for 80"
    for text in ("NJR sells HKR a 2 for 80", "sell a 2-train to HKR for 80"):
        assert not isinstance(read(at(SISTERS), text), Sheet)


def test_going_up_to_a_sum_may_be_a_bid_or_a_limit():
    limit, bid, *_ = read(at(AUCTION), "I'll go up to 90").readings
    assert (bid["orders"], limit["standing"]["bid"]) == ([{"bid": 90}], {"P0": 90})


def test_another_operator_as_the_only_subject_is_asked_about():
    assert isinstance(read(at(SISTERS), "CKR buys a 3"), Doubt)
    assert played(at(ROCKET), "QSR gets the 4") == "use the Rocket for QSR"


@pytest.mark.parametrize(
    "text",
    ["CKR: withhold. Same for HKR.", "CKR and HKR both withhold", "CKR, HKR: withhold", "CKR: withhold\nHKR: ditto"],
)
def test_one_turn_for_several_operators(text):
    later = meant(at(SISTERS), f"Buy a 3.\n{text}")["standing"]["next"]
    assert later == {name: [[{"dividend": "withhold"}]] for name in ("CKR", "HKR")}


def test_the_same_as_a_turn_with_a_train_is_asked_about():
    assert isinstance(read(at(SISTERS), "Run, buy a 3. Same for CKR."), Doubt)


def test_the_turn_mails_line_for_a_later_operator_is_taken_by_reference():
    state = next(one for one in positions() if one.operating and upcoming.operators_of(one, one.waiting.player))
    [(name, offer), *_] = likely.later(state, state.waiting.player, {}, best_routes).items()
    assert meant(state, f"{name}: as you suggest.")["standing"]["next"] == {name: [list(offer.orders)]}
    assert isinstance(read(state, "Do as you suggest"), Doubt)  # of several buttons


def test_lines_under_a_sign_off_are_no_talk_even_where_no_order_is_found():
    doubt = read(at(STOCK), "Lovely weather.\n\nRegards,\nRobert Hale\nMill Cottage by the river")
    assert doubt.readings[0]["message"] == "Lovely weather."


@pytest.mark.parametrize(
    ("language", "order"), [("en", "J'enchéris jusqu'à 95 sur P4."), ("en", "Ich passe"), ("fr", "Bid up to 95 on P4.")]
)
def test_an_order_in_another_language_below_talk_is_not_published_unasked(language, order):
    doubt = read(at(AUCTION), f"message: Good luck everybody!\n{order}", language=language)
    assert doubt.readings[0]["message"] == "Good luck everybody!"


def test_a_block_with_a_phone_below_a_sign_off_is_neither_guessed_at_nor_talk():
    text = "Bid 50.\n\nThanks,\nDee\n\nDee J. Kessler, CPA\n418 Walnut Street, second floor, OH 45402\n(937) 555-0148"
    assert [one.keys() - {"player"} for one in read(at(AUCTION), text).readings] == [{"orders"}] * 2
    assert offered(at(AUCTION), text) == ["bid 50", "pass"]


def test_a_corrected_tile_is_offered_first():
    text = "Tile 5 on Chongqing... no sorry, I mean tile 57, W to E. Then run and pay."
    assert offered(at(OPERATE), text)[0].startswith("lay tile 57 on M7")


def test_no_token_beside_a_merger_discards_the_investors():
    turn = next(turn for turn, state in enumerate(positions()) if state.waiting.kind == "merge_cash")
    assert meant(at(turn), "Money to the company, no token")["orders"][-1] == {"merge_token": "discard"}


def test_a_tile_may_be_named_by_the_run_that_the_mail_gives_for_it():
    named = 0
    for state in (one for one in positions()[130:260:3] if one.waiting.kind == "operate"):
        for move in listing.offered(begin(state), "lay")[:1]:
            result = read(state, f"the {move.order['lay']['hex']} one that makes {move.earning.revenue}")
            earned = {move.order["lay"]["hex"]: move.earning.revenue}
            for offer in [result.data] if isinstance(result, Sheet) else result.readings:
                lay = offer["orders"][0]
                assert {lay["lay"]["hex"]: earnings(state, [lay])[0].revenue} == earned
                named += 1
    assert named > 10


@pytest.mark.parametrize("name", ["Dee\nAcme widgets\n", "Dee Smith\nHead of widgets\n\n"])
def test_a_street_under_a_name_with_no_sign_off_is_not_offered_as_talk(name):
    asked = read(at(AUCTION), f"pass\n\n{name}Flat 2, 12 Harbour Quay\nLeith\n0131 496 0148")
    assert asked.readings[0]["orders"] == ["pass"]
    assert "Harbour" not in str(asked.readings)
