"""The export as a file: what is refused, names, undo, chat and the end. None of this needs a long game."""

import json

import pytest

from pbem.importing.export import MAX_EXPORT_BYTES
from pbem.importing.translation import translate
from pbem.notation import validation
from tests.importing.exports import encoded, imported, refusal


def bid(player, price, **more):
    return {"type": "bid", "entity": player, "entity_type": "player", "company": "P0", "price": price, **more}


def act(kind, player=1, **more):
    return {"type": kind, "entity": player, "entity_type": "player", **more}


def small(*actions, names=("Ann", "Bob", "Cy"), **more):
    players = [{"id": seat, "name": name} for seat, name in enumerate(names, 1)]
    numbered = [{"id": number, **action} for number, action in enumerate(actions, 1)]
    return {"id": 5, "title": "1880", "players": players, "actions": numbered, **more}


def bids(data, until=None):
    orders = (document["orders"][0] for document in imported(data, until).documents)
    return [order if order == "pass" else order["bid"] for order in orders]


THREE = (bid(1, 5), bid(2, 10), bid(3, 15))


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "not JSON"),
        (b"<html>", "not JSON"),
        (b"\x89PNG\xff\xfe", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b"[]", "needs a `title`"),
        (small(title="1830"), "`1830`. Only 1880"),
        (small(title="1880 Romania"), "`1880 Romania`"),
        (small(settings={"optional_rules": ["short_game", "p0"]}), "`short_game` and `p0`"),
        (small(actions=None), "lists of `players` and `actions`"),
        (small(names=("Ann", "Bob")), "3 to 7 players, and the export has 2"),
        (small(players=[{"id": 1, "name": name} for name in "ABC"]), "seat 2"),
        (small({"id": "one", "type": "pass"}), "entry 1"),
        (small(*[act("log")] * 50_001), "limit is 50,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_an_export_of_1880_is_refused(data, words):
    assert words in refusal(data)


def test_the_size_limit():
    full = encoded(small()).ljust(MAX_EXPORT_BYTES)
    assert translate(full).documents == []
    assert "over 20 MB" in refusal(full + b" ")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_an_editor(encoding):
    data = small(*THREE, names=("Åsa", "李", "Cy"), settings={"optional_rules": None})
    assert translate(json.dumps(data, indent=2, ensure_ascii=False).encode(encoding)) == imported(data)


def test_players_known_by_text_or_by_name():
    by_text = small(*THREE, players=[{"id": str(seat), "name": name} for seat, name in enumerate("ABC", 1)])
    by_name = small(bid("A", 5), bid("B", 10), bid("C", 15), players=[{"name": name} for name in "ABC"])
    assert bids(by_text) == bids(by_name) == [5, 10, 15]


def test_names_that_do_not_fit_are_mended_and_noted():
    game = imported(small(*THREE, names=("Ann", "ANN", " \n", "x" * 70, "X" * 61, "B\x00o\ud800b", "BCR")))
    assert game.players == ["Ann", "ANN 2", "Player 3", "x" * 60, "X" * 58 + " 2", "B o b", "BCR"]
    assert [document["player"] for document in game.documents] == game.players[:3]
    assert len(game.notes) == 5
    assert validation.faults("game", {"name": "Imported", "players": game.players}) == []
    "".join(game.notes).encode()


@pytest.mark.parametrize(
    ("more", "left"),
    [
        ([act("undo")], [5, 10]),
        ([act("undo"), act("undo")], [5]),
        ([act("undo"), act("undo"), act("redo")], [5, 10]),
        ([act("undo", action_id=1)], [5]),
        ([act("undo", action_id=0)], []),
        ([act("undo", action_id=0), act("message", message="Oops"), act("redo")], [5, 10, 15]),
        ([act("message", message="Oops"), act("undo")], [5, 10]),
        ([act("undo"), act("log"), act("program_share_pass"), act("redo")], [5, 10, 15]),
        ([act("undo"), bid(3, 20)], [5, 10, 20]),
        ([act("program_share_pass"), act("undo")], [5, 10, 15]),
        ([act("log"), act("program_auction_bid", auto_actions=[bid(1, 20), act("pass", 2)])], [5, 10, 15, 20, "pass"]),
        ([bid(1, 20, auto_actions=[bid(2, 25)]), act("undo")], [5, 10, 15]),
        ([bid(1, 20, id=6), act("undo", id=7, action_id=5)], [5, 10, 15]),
        ([act("end_game"), act("undo"), bid(1, 20)], [5, 10, 15, 20]),
    ],
)
def test_undo_redo_and_automatic_actions(more, left):
    assert bids(small(*THREE, *more)) == left


def test_until_is_the_game_as_it_stood_before_that_action():
    data = small(*THREE, act("undo", action_id=1), bid(2, 50))
    assert [bids(data, until) for until in (1, 3, 4, 5)] == [[], [5, 10], [5, 10, 15], [5]]
    assert "no action with that id. Its ids run from 1 to 5" in refusal(data, until=6)


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (bid(1, 22), "multiple of 5"),
        (bid(2, 20), "out of turn: Ann is to bid"),
        (bid(1, 20, company="P4"), "lot on sale is P0"),
        (bid(9, 20), "no player with the id `9`"),
        (bid(1, "20"), "nothing like `bid` by Ann, with the values"),
        (act("bankrupt"), "nothing like `bankrupt`"),
        (act("redo"), "no undo"),
        (act("log", auto_actions=[bid(1, 22)]), "multiple of 5"),
    ],
)
def test_a_refusal_names_the_action_and_an_until_that_works(action, words):
    data = small(*THREE, action, act("teleport"))
    text = refusal(data)
    assert all(part in text for part in ("Action 4 ", words, "`--until 4`"))
    assert bids(data, until=4) == [5, 10, 15]


def test_the_opener_after_a_free_lot():
    text = refusal(small(act("pass", 1), act("pass", 2), act("pass", 3), bid(1, 10, company="P1")))
    assert "Bob is to bid" in text
    assert "went free" in text


def test_chat_goes_with_the_next_turn_and_is_never_undone():
    hello, long, last = (act("message", 2, message=text) for text in ("Hello\x1b", "é" * 4001, "Bye"))
    onlooker = act("message", 77, message="Nice")
    game = imported(small(bid(1, 5), bid(2, 50), hello, onlooker, act("undo"), bid(2, 10), long, bid(3, 15), last))
    talk = [document.get("record", {}).get("talk", []) for document in game.documents]
    assert talk[:2] == [[], [{"player": "Bob", "message": "Hello"}]]
    assert [line["message"] for line in talk[2]] == ["é" * 4000, "é", "Bye"]
    assert game.notes == ["Chat messages left out, with no player or no turn to go with: 1."]
    assert not [fault for document in game.documents for fault in validation.faults("order", document)]


@pytest.mark.parametrize("chat", ["Lay #57?", "{ok} #1", "好 # 好"])
@pytest.mark.parametrize("ending", [b"", b"\n"])
def test_an_export_cut_at_a_number_sign_says_so(chat, ending):
    whole = encoded(small(*THREE, act("message", message=chat)))
    assert "Copy button" in (text := refusal(whole.partition(b"#")[0] + ending))
    assert text.startswith("The export ends early")


def test_a_game_stopped_early_says_so():
    game = imported(small(*THREE, act("end_game"), status="finished", result={"1": 600, "Bob": 590}))
    assert len(game.documents) == 3
    assert "stopped early on the site, at action 4" in game.notes[0]
    assert game.notes[1].endswith("Bob has ¥600 here and ¥590 there.")
