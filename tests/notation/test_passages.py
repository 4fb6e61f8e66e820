"""What is not YAML is handed on as words, in its place, and nothing is dropped."""

from random import Random

import pytest

from pbem.errors import Unreadable
from pbem.notation import Passage, Sheet, Words, Written
from pbem.notation.orders import read_orders
from tests.notation.samples import LAY, PLAYERS

BID = {"bid": 5}


def mailed(text):
    [result] = read_orders(text, PLAYERS, defaults={"player": "Ann"}, mailed=True)
    return result


@pytest.mark.parametrize(
    "text",
    [
        *("pass", "sell 2 JHA", "- I bid 20", "#57 on F10", "bid 5 # or 10?", "Hi,\nbid 5\nAnn", "bid: fifty"),
        *("JHA: run and pay", "moderator: May I\npass", "buy: JHA?", "bid: 45 or 50", "away: until Monday"),
        *("Position: Buyer", "Company: Acme", "Game: great, thanks", "[sic] {x", "Next turn:\n- buy: JHA"),
        *(
            "message: I promise that I will\npass",
            "message: We are #1",
            "message: Hello\n  bid 5",
            "*grin*",
            "# I bid 5",
            "pass\n# or not",
            "PS: a\nPS: b",
        ),
        *("message: Good luck!\nBid up to 95 on P4.\n- bid: 5", "message:\nHello all", "to_moderator: Help\nme"),
    ],
)
def test_words_come_back_as_typed(text):
    passage = mailed(text)
    assert passage.data == {"player": "Ann"}
    lines = [line for words in passage.parts for line in enumerate(words.text.split("\n"), words.line)]
    assert lines == list(enumerate(text.split("\n"), 1))


@pytest.mark.parametrize(
    ("text", "data", "parts"),
    [
        ("turn: 3\norders: I bid 20", {"turn": 3}, [Words("I bid 20", 2)]),
        (
            "orders:\n- lay: F10 57 1\n- run and pay  # or withhold\n# - pass",
            {},
            [Written(LAY, 2), Words("- run and pay ", 3)],
        ),
        ("orders: [sell JHA, bid: 5]", {}, [Words("sell JHA", 1), Written(BID, 1)]),
        ("orders: 👎\n- bid: 5", {}, [Words("👎", 1), Written(BID, 2)]),
        ("Hi\n\nbid: 5\nor not", {}, [Words("Hi", 1), Written(BID, 3), Words("or not", 4)]),
        ("bid: 5\n---\nNo, wait", {}, [Written(BID, 1), Words("No, wait", 3)]),
        ("No!\n```\nbid: 5\n```", {}, [Words("No!", 1), Written(BID, 3)]),
        ("Not yet\n# BEGIN ORDERS\nkey: k\nbid: 5\n# END ORDERS", {"key": "k"}, [Words("Not yet", 1), Written(BID, 4)]),
        ("Bid:5\nmessage: Hi\nkey: k", {"key": "k"}, [Written(BID, 1), Words("message: Hi", 2)]),
        ('bid 5\nmessage: "Hi"\nAnn', {"message": "Hi"}, [Words("bid 5", 1), Words("Ann", 3)]),
        ("standing:\n  bid: {P4: 90}\nThanks", {"standing": {"bid": {"P4": 90}}}, [Words("Thanks", 3)]),
    ],
)
def test_yaml_among_words(text, data, parts):
    assert mailed(text) == Passage({"player": "Ann", **data}, tuple(parts))


def test_a_mail_that_is_all_yaml_is_a_sheet():
    assert mailed("bid: 5\nbid: 5").data["orders"] == [BID, BID]
    assert mailed("bid: 5\nmessage: 'Hi'") == Sheet({"player": "Ann", "orders": [BID], "message": "Hi"})
    assert mailed("orders: [bid: 5]\nmessage: Hi # I stop at 40").data["message"] == "Hi"


@pytest.mark.parametrize("text", ["", "# - pass\n---\n"])
def test_a_file_of_comments_has_no_document(text):
    assert not list(read_orders(text, PLAYERS))


def test_shorthand_in_a_file_is_read_if_it_only_lacks_its_colon():
    [passage] = read_orders("player: Ann\norders:\n- Bid ¥5\n- bid 5 or so", PLAYERS)
    assert passage.parts == (Written(BID, 3), Words("- bid 5 or so", 4))


def test_only_the_moderator_rules():
    text = "ruling:\n  why: A slip\n  players: {bob: {cash: ¥120}}"
    [sheet] = read_orders(text, PLAYERS)
    assert sheet.data == {"ruling": {"why": "A slip", "players": {"Bob": {"cash": 120}}}}
    assert "Only the moderator" in str(mailed(text))


def test_words_have_a_limit():
    assert "64 KB" in str(mailed("word " * 14_000))


FORM = """\
turn: 61
orders:
  - lay: {hex: F10, tile: 57, rotation: 1}
  - sell: JHA 2
  - run:
      - {train: 3, route: [K15, J16]}
  - dividend: pay
  - pass
standing:
  bid: {P4: 90}
  stock:
    - buy: JHA
      until: 60
check: true"""


def test_a_made_up_word_is_never_dropped():
    rng = Random(1)
    gaps = [at for at, letter in enumerate(FORM + "\n") if letter in " \n"]
    for at in gaps * 3:
        text = (
            FORM[:at] + rng.choice([" zorp", " zorp ", "\nzorp\n", "\n  - zorp\n", ", zorp", "\nzorp: x\n"]) + FORM[at:]
        )
        result = mailed(text)
        assert isinstance(result, Unreadable) or "zorp" in repr(result), text
