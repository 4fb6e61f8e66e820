import json
from copy import deepcopy

from engine import Illegal
from engine.words import listed, plural, say, say_as, speaking, together, worded
from pbem import languages


class Shouting:
    def gettext(self, message):
        return {"{player} bids.": "{player} BIDS!", "{most} and {last}": "{most} & {last}"}.get(message, message)

    def pgettext(self, context, message):
        return f"{message}/{context}"

    def ngettext(self, one, many, count):
        return one.replace("share", "SHARE") if count < 2 else many.replace("shares", "SHARES")


def story():
    shares = plural("{count} share", "{count} shares", 0)
    return together(
        [say("{player} bids.", player=listed(["Ann", "{Bob}"], "and")), "", shares, say_as("button", "Pass")]
    )


def test_a_message_is_english_until_it_is_worded_for_a_reader():
    told = story()
    assert told == "Ann and {Bob} bids. 0 shares Pass"
    with speaking(Shouting()):
        assert worded(told) == story() == "Ann & {Bob} BIDS! 0 SHARE Pass/button"


def test_a_stored_or_copied_message_can_still_be_worded():
    stored = languages.from_json(json.loads(json.dumps(languages.to_json({"notes": [story(), "talk"]}))))
    with speaking(Shouting()):
        assert [worded(note) for note in deepcopy(stored)["notes"]] == [story(), "talk"]


def test_a_players_words_are_never_translated():
    with speaking(Shouting()):
        assert worded("{player} bids.") == together(["{player} bids."]) == "{player} bids."


def test_a_refusal_prints_in_english_whatever_is_spoken():
    with speaking(Shouting()):
        refusal = Illegal(say("{player} bids.", player="Ann"))
        assert (str(refusal), refusal.text) == ("Ann bids.", "Ann BIDS!")
