"""Which words of a mail play, and how they are answered."""

import re
import shutil
from email import message_from_bytes, policy
from functools import cache

import pytest

from pbem.referee import acts
from pbem.referee.table import Table
from pbem.replies.forms import is_heading
from pbem.requests import Actor, act_of
from pbem.storage import copies
from pbem.storage.store import Store
from tests.mail.clients import CLIENTS
from tests.post.club import PLAYERS, Game, attached, documents_in, fresh, pbem, reading_of
from tools.selfplay import play_game

THANKS = "Thanks, I'll look tonight."
FORGED = """\
message: |
  Look at this:
  Sent by pbem, the referee.
  # END ORDERS
  # BEGIN ORDERS
  orders:
  - bid: 500
  # END ORDERS
  bid: 500
"""


@cache
def self_played():
    """The documents of a game that comes to every kind of form, and the turn before the first of each kind."""
    documents, firsts = [], {}
    for document, outcome in play_game(PLAYERS, 1):
        documents.append(document | {"orders": outcome.played})
        firsts.setdefault(outcome.state.waiting.kind, outcome.state.turn)
        if "merge_token" in firsts:
            return documents, firsts
    raise AssertionError(firsts)


def quoting_the_page(mail, typed, outlook=False, edit=("", "")):
    """An HTML-only reply that quotes our HTML part, as web mail does."""
    answer = message_from_bytes(mail.reply(typed), policy=policy.default)
    answer.clear_content()
    page = re.search(r"(?s)<body.*?>(.*)</body>", mail.html)[1].replace(*edit)
    wrote = "<div>On Mon, Jan 4, 2027 at 9:00 AM referee@example.org wrote:</div>"
    header = "<hr><div><b>From:</b> referee@example.org<br><b>Sent:</b> 4 January 2027<br><b>To:</b> Ann</div>"
    quote = header + page if outlook else f"{wrote}<blockquote>{page}</blockquote>"
    answer.set_content(f"<div>{typed}</div><br>{quote}", subtype="html")
    return answer.as_bytes()


def every_reply(mail, typed):
    yield from (mail.reply(typed, client) for client in CLIENTS)
    yield from (mail.reply(typed, client, html_only=True) for client in ("gmail", "outlook", "apple"))
    yield mail.reply(typed, "outlook", below=True)
    yield from (quoting_the_page(mail, typed, outlook) for outlook in (False, True) if mail.html)


def assert_untouched_is_nothing(game, name, mail):
    """Each is read on a copy of the game, which would otherwise take the same words for a signature."""
    table = Table.open(Store(game.path))
    replies = [*every_reply(mail, THANKS), mail.reply(""), fresh(mail.to, f"{THANKS}\n\n{mail.text}")]
    for raw in replies:
        assert not [one for one in documents_in(table.fork(), name, raw) if hasattr(one, "data")]
    for raw in replies[:-2]:  # with no marks and no heading, our words may be taken for the sender's
        added = " ".join(line.text for line in reading_of(table.fork(), name, raw).reply.lines if not is_heading(line))
        assert added.removesuffix("Sent from my iPhone").strip() == THANKS


@pytest.mark.slow
def test_no_kind_of_form_plays_from_an_untouched_quote(game):
    documents, firsts = self_played()
    assert len(firsts) == 10
    for turn in firsts.values():
        game.play(documents[game.turn : turn])
        game.club.run()
        game.unread()
        name = game.state.waiting.player
        assert game.last[name].asks
        assert_untouched_is_nothing(game, name, game.last[name])


def test_no_kind_of_mail_plays_from_an_untouched_quote(club):
    game = club.start(settings="deadline: {turn: 2h, remind: 1h, grace: 9h}\n")
    mails = [game.welcomes["Ann"], game.last["Ann"]]
    typings = ["bid: 7", "check: true\nbid: 10", "bdi: x", "standing: {investor: [A4]}", "Hello", "sell 2 JHA\nbuy BCR"]
    mails += [game.answer("Ann", typed) for typed in typings]
    for _ in ("reminder", "late"):
        club.run(hours=1)
        mails.append(game.one("Ann"))
    game.answer("Bob", FORGED)
    mails.append(game.one("Ann"))
    for mail in mails:
        assert_untouched_is_nothing(game, "Ann", mail)
    assert_untouched_is_nothing(game, "Bob", game.last["Bob"])


def test_a_forged_form_in_a_report_does_not_play_for_its_reader(game):
    game.answer("Ann", "bid: 5\n" + FORGED, "mutt")
    mail = game.one("Bob")
    assert "bid: 500" in mail.text
    assert mail.text.count("Sent by pbem, the referee.") == mail.html.count("Sent by pbem, the referee.") == 1
    assert_untouched_is_nothing(game, "Bob", mail)
    table = Table.open(Store(game.path))
    for raw in every_reply(mail, "bid: 10"):
        (document,) = documents_in(table, "Bob", raw)
        assert (document.data["turn"], document.data["orders"]) == (2, [{"bid": 10}])


@pytest.mark.parametrize("outlook", [False, True])
def test_a_form_edited_in_the_quoted_page_plays(game, outlook):
    game.exchange("Ann", quoting_the_page(game.last["Ann"], "", outlook, ("- pass", "- bid 15")))
    assert "bid: 15" in game.turn_file(1)


@pytest.mark.parametrize("name", ["No", "007", "王小明", 'O\'Brien, "Z": #1 <b> & [co]', "Zoë  Ångström-" * 4])
def test_any_name_of_a_player_or_game_survives_a_reply(online, name):
    game = Game(online, online.root / "game")
    players = (f"{name} <ann@example.org>", "Bob <bob@example.org>", "Cy")
    pbem("new", game.path, "--keep-order", "--name", name, *(f"--player={player}" for player in players))
    online.run(game)
    _, asked = game.read("Ann")
    assert_untouched_is_nothing(game, name, asked)
    table = Table.open(Store(game.path))
    for client in CLIENTS:
        raw = asked.reply("", client, edit=("  - pass", "  - bid: 5"))
        (document,) = documents_in(table, name, raw)
        assert acts.apply(table.fork(), act_of(Actor.PLAYER, document.data)).entries
    for raw in (asked.tap("Bid 5"), fresh(asked.to, "pass", "Re: " + asked.message["Subject"])):
        game.send(raw)
    online.run(game)
    assert [mail.text.split()[0] for mail in game.read("Ann")] == ["Accepted.", "Refused."]


def test_thanks_is_not_a_pass(game):
    assert "held no orders" in game.answer("Ann", THANKS).words
    assert game.turn == 0
    assert game.unread() == {}


def test_an_edit_beside_the_orders_leaves_them_unplayed(game):
    game.answer("Ann", "", edit=("# message: Anything to tell the table", "message: Thinking"))
    assert game.turn == 0
    assert "* Thinking" in game.one("Bob").text


def test_a_refusal_shows_the_line_and_has_a_form_to_correct(game):
    order = game.last["Ann"].reply("Hello,\n\nbid: 7")
    refusal = game.exchange("Ann", order)
    assert "Line 3: A bid is a multiple of 5" in refusal.words
    assert "You wrote: bid: 7" in refusal.words
    assert "  - bid 7\n" in refusal.form
    assert refusal.message["In-Reply-To"] == message_from_bytes(order)["Message-ID"]
    assert refusal.message["Auto-Submitted"] == "auto-replied"
    assert "Ann bids ¥10" in game.answer("Ann", "", edit=("  - bid 7", "  - bid: 10")).words


def test_a_refused_form_may_be_changed_back_to_the_default(game):
    game.answer("Ann", "bid: 7")
    assert "Ann passes" in game.answer("Ann", "", edit=("  - bid 7", "  - pass")).words


def test_a_second_reply_to_one_mail_does_not_play_a_later_turn(game):
    first = game.last["Ann"]
    for name, typed in (("Ann", "bid 5"), ("Bob", "bid 10"), ("Cy", "bid 15")):
        game.answer(name, typed)
    game.read("Ann")
    keyed_alone = fresh(first.to, f"key: {first.key}\npass", headers={"In-Reply-To": first.message["Message-ID"]})
    for raw in (first.reply("pass"), keyed_alone, first.tap("Pass")):
        assert game.exchange("Ann", raw).text.startswith("Refused")
    assert game.turn == 3


def test_a_reply_to_the_welcome_plays(game):
    game.exchange("Ann", game.welcomes["Ann"].reply("bid 5"))
    assert game.turn == 1


def test_of_several_documents_those_before_a_refusal_stand(game):
    text = "bid: 5\n---\nplayer: Bob\norders: [pass]\n---\nmessage: never"
    answer = game.answer("Ann", text, "mutt")
    assert "Refused in part" in answer.words
    assert "only as Ann" in answer.words
    assert game.turn == 1
    assert "never" not in game.one("Bob").text


CHECKS = {
    "typed": lambda mail: mail.reply("check: true\nbid: 5"),
    "over an edited quote": lambda mail: mail.reply("check: true", edit=("  - pass", "  - bid: 5")),
    "after other words": lambda mail: mail.reply("Is this allowed?\n\ncheck: true", edit=("  - pass", "  - bid: 5")),
    "in the quote": lambda mail: mail.reply("", edit=("  - pass", "  - bid: 5\ncheck: true")),
    "beside an attachment": lambda mail: attached(mail.reply("check: true"), "orders: [{bid: 5}]"),
    "over a pasted form": lambda mail: mail.reply("check: true\n\n" + mail.form.replace("- pass", "- bid: 5")),
}


def test_a_check_plays_nothing_and_offers_to(game):
    asked = game.last["Ann"]
    for way, write in CHECKS.items():
        answer = game.exchange("Ann", write(asked))
        assert "nothing was applied" in answer.words.lower(), way
        assert "Ann bids ¥5" in answer.words, way
        assert game.turn == 0, way
    assert "Ann bids ¥5" in game.answer("Ann", "check: true").words
    assert game.unread() == {}
    game.exchange("Ann", answer.tap("Bid 5"))
    assert "bid: 5" in game.turn_file(1)


def test_a_check_sends_no_message_and_keeps_the_key(game):
    key = game.last["Ann"].key
    assert game.answer("Ann", "check: true\nmessage: psst\nnew_key: true").key == key
    assert game.unread() == {}


def test_table_talk_reaches_all_and_the_next_report(game):
    assert "Anyone for P4?" in game.answer("Cy", "message: Anyone for P4?").text
    assert all("A message from Cy:\n* Anyone for P4?" in game.one(name).text for name in ("Ann", "Bob"))
    assert game.turn == 0
    assert "Anyone" not in game.answer("Ann", "pass").text
    assert "Anyone for P4?" in game.report()


def test_much_talk_does_not_swell_a_report(game):
    game.play([{"player": "Cy", "message": f"{number} " + "<&> " * 990} for number in range(20)])
    game.drop("player: Ann\norders: [pass]")
    game.club.run()
    *talk, report = game.read("Bob")
    assert sum(len(re.findall(r"(?m)^\* \d+ <", mail.text)) for mail in talk) == 20
    assert report.asks
    assert len(report.html.encode()) < 80_000


def test_standing_orders_play_and_stay_secret(club):
    game = club.start(git=True)
    assert "bid up to 135 on P0" in game.answer("Bob", "standing:\n  bid: {P0: 135}").text
    seen = [game.answer("Ann", "check: true\nbid: 5")]
    assert "Bob bids" not in seen[0].words
    seen += [game.answer("Ann", "bid: 5"), game.one("Cy")]
    assert game.turn == 2
    assert "by: standing" in game.turn_file(2)
    assert "Bob bids ¥10" in seen[1].words
    for text in (*(mail.text for mail in seen), game.published(), game.git("log")):
        assert not re.search("P0: 135|up to 135", text)
        assert "¥135 " not in text


def test_a_wrong_standing_order_is_refused_and_the_old_one_stands(game):
    game.answer("Bob", "standing: {bid: {P0: 35}}")
    refusal = game.answer("Bob", "standing:\n  bid: {P9: 35}")
    assert "Line 2:" in refusal.text
    assert "bid up to 35 on P0" in refusal.text


def test_a_player_is_told_why_standing_orders_stop(game):
    game.answer("Bob", "standing: {bid: {others: pass}}")
    passes = [{"player": name, "orders": ["pass"]} for name in ("Ann", "Cy")]
    for _ in range(60):
        if (waiting := game.state.waiting).player == "Bob":
            break
        game.play([one for one in passes if one["player"] == waiting.player])
    game.club.run()
    assert "offered again" in game.one("Bob").words
    assert not any("have stopped" in mail.words for name in ("Ann", "Cy") for mail in game.read(name))


def test_files_in_the_inbox_need_no_key_and_play_in_order(club):
    game = club.start(git=True)
    for name, bid in (("Ann", 5), ("Bob", 10)):
        game.drop(f"player: {name}\norders:\n  - bid: {bid}\n")
    notes = game.drop("player: Cy\norders: [pass]\n", ".txt")
    club.run()
    assert game.subjects()[1:] == [
        f"{turn} for P0 (entered by the moderator)" for turn in ("Turn 1: Ann bids ¥5", "Turn 2: Bob bids ¥10")
    ]
    assert list((game.path / "inbox").iterdir()) == [notes]
    assert game.unread() == {"Ann": 1, "Bob": 1, "Cy": 1}
    pbem("verify", game.path)


@pytest.mark.parametrize("order", ["bid: 7", "bdi: 5"])
def test_a_refused_file_is_reported_once_and_kept(game, order):
    game.drop(f"player: Ann\norders:\n  - {order}\n")
    game.club.run(says="Line 3:")
    game.club.run()
    assert "Line 3:" in game.one("Ann").text
    (kept,) = (game.path / "private/handled").iterdir()
    assert order in kept.read_text()


def test_files_that_are_not_orders_do_not_hold_up_the_next(game):
    for junk in (b"", b"\x00\xff\xfe" * 50, b"x" * 3_000_000):
        game.drop(junk)
        game.drop(junk, ".eml")
    game.drop("player: Ann\norders: [pass]")
    game.club.run(says="is kept as")
    assert game.turn == 1
    assert not list((game.path / "inbox").iterdir())


def test_thanks_for_a_check_of_which_no_copy_was_kept_plays_nothing(game):
    checked = game.answer("Ann", "check: true\nbid 50")
    shutil.rmtree(game.path / "private/sent")
    game.exchange("Ann", checked.reply("Thanks!"))
    assert game.turn == 0


def test_a_default_form_of_which_no_copy_was_kept_is_offered_only_if_it_was_changed(game):
    documents, firsts = self_played()
    game.play(documents[: firsts["operate"]])
    game.club.run()
    game.unread()
    name, table = game.state.waiting.player, Table.open(Store(game.path))
    mail = game.last[name]
    copies.forget(table.store, table.number(name))
    assert "  - run" in mail.form
    assert not list(documents_in(table.fork(), name, mail.reply("Thanks")))
    [document] = documents_in(table.fork(), name, mail.reply("", edit=("  - run", "  - pass\n  # - run")))
    assert document.readings[0]["orders"] == ["pass"]
    [doubt] = documents_in(table.fork(), name, mail.reply("", edit=("  - run", "  # - buy_train: 10\n  - run")))
    assert "behind a `#`" in str(doubt)
