"""A provider that replaces our Message-ID, keys that others have seen, and mail that is marked as forged."""

from email import message_from_bytes, policy

import pytest

from tests.post.club import Received, address, fresh, pbem

FAILED = {"Authentication_Results": "mx.example.org; dmarc=fail header.from=example.org"}
DOUBTFUL = "maybe bid 25?"


def changed(raw, **headers):
    """None takes a header away."""
    mail = message_from_bytes(raw, policy=policy.default)
    for name, value in headers.items():
        del mail[name.replace("_", "-")]
        if value:
            mail[name.replace("_", "-")] = value
    return mail.as_bytes()


def replaced(mail):
    return Received(changed(mail.raw, Message_ID="<AM0PR01MB1234@outlook.example.com>"))


def only_references(mail, typed):
    return mail.bare(typed, {"References": f"{mail.message['References']} {mail.message['Message-ID']}"})


def thread_cut_short(mail, typed):
    first = mail.message["References"].split()[0]
    return changed(mail.reply(typed), References=f"{first} {mail.message['Message-ID']}")


REPLIES = {
    "whole": lambda mail, typed: mail.reply(typed),
    "no quote": only_references,
    "no References": lambda mail, typed: changed(mail.reply(typed), References=None),
    "References cut short": thread_cut_short,
    "no headers, as HTML": lambda mail, typed: changed(
        mail.reply(typed, html_only=True), References=None, In_Reply_To=None
    ),
}


@pytest.mark.parametrize("reply", REPLIES.values(), ids=REPLIES)
def test_orders_and_a_yes_play_when_the_message_id_is_replaced(game, reply):
    game.exchange("Ann", reply(replaced(game.last["Ann"]), "bid 15"))
    question = game.exchange("Bob", reply(replaced(game.one("Bob")), DOUBTFUL))
    assert game.turn == 1
    game.exchange("Bob", reply(replaced(question), "yes"))
    assert "bid: 25" in game.turn_file(2)


@pytest.mark.parametrize("reply", REPLIES.values(), ids=REPLIES)
def test_a_late_reply_to_the_welcome_is_still_known_as_late(game, reply):
    game.answer("Ann", "bid 15")
    game.read("Bob")
    game.exchange("Bob", reply(replaced(game.welcomes["Bob"]), "pass"))
    assert game.turn == 1


def test_a_players_words_cannot_pass_for_the_stamp(game):
    game.answer("Ann", "message: [pbem 999.1.abcdef]")
    assert game.one("Bob").text.count("[pbem") == 1


@pytest.mark.parametrize(
    "headers",
    [
        {"Cc": "bob@example.org"},
        {"Cc": "club@example.net"},
        {"To": "a@example.net, b@example.net"},
        {"To": "cy@example.org"},
        {"To": "club@example.net", "List_Id": "<club.example.net>"},
    ],
    ids=str,
)
def test_a_mail_that_others_got_too_plays_and_ends_its_key(game, headers):
    old = game.last["Ann"]
    answer = game.exchange("Ann", changed(old.reply("bid 5"), **headers))
    assert (game.turn, answer.key != old.key, "also went to other addresses" in answer.words) == (1, True, True)
    for raw in (old.reply("undo"), old.bare("undo")):
        assert "your old key" in game.exchange("Ann", raw).words
    assert game.turn == 1
    game.exchange("Ann", answer.reply("undo"))
    assert game.turn == 0


@pytest.mark.parametrize(
    "headers",
    [{"Cc": "Ann+1880@example.org"}, {"To": "referee+friday@example.org"}, {"To": "game@example.net"}],
    ids=str,
)
def test_a_copy_to_oneself_or_another_name_of_ours_changes_no_key(game, headers):
    old = game.last["Ann"]
    assert game.exchange("Ann", changed(old.reply("bid 5"), **headers)).key == old.key


def test_the_player_on_turn_gets_buttons_with_the_new_key(game):
    again = game.exchange("Ann", changed(game.last["Ann"].reply("message: Hello"), Cc=address("Bob")))
    game.exchange("Ann", again.tap("Bid 5"))
    assert game.turn == 1


def test_a_key_that_comes_from_another_player_is_replaced(game):
    old = game.last["Ann"]
    game.send(old.reply("bid 5", sender=address("Bob")))
    game.club.run()
    assert (game.turn, game.one("Ann").key != old.key) == (0, True)


def test_so_is_the_moderators(game):
    old = game.welcomes["Mo"]
    answer = game.exchange("Mo", changed(old.reply("status"), Cc=address("Bob")))
    assert answer.key != old.key
    assert "wrong or old" in game.exchange("Mo", old.reply("pause")).words
    assert "Paused" in game.exchange("Mo", answer.reply("pause")).words


def forged(game, raw, name="Ann"):
    """Gives the question that it draws."""
    game.send(changed(raw, **FAILED))
    game.club.run()
    return next(mail for mail in game.read(name) if "may not really be from you" in mail.words)


@pytest.mark.parametrize("headers", [{}, FAILED], ids=["plain", "marked again"])
@pytest.mark.parametrize("yes", [lambda mail: mail.reply("yes"), lambda mail: mail.tap("Bid 5")], ids=["yes", "button"])
def test_forged_mail_plays_once_it_is_confirmed_at_the_owners_address(game, headers, yes):
    question = forged(game, game.last["Ann"].reply("bid 5"))
    assert game.turn == 0
    game.exchange("Ann", changed(yes(question), **headers))
    assert "bid: 5" in game.turn_file(1)


def test_a_forger_cannot_confirm_it(game):
    old = game.last["Ann"]
    question = forged(game, old.reply("bid 5"))
    serial = question.message["Message-ID"].split(".")[2]
    for raw in (old.reply("yes"), fresh(old.to, f"yes\n\ngame: friday\nkey: {old.key}\nanswers: {serial}")):
        game.exchange("Ann", changed(raw, **FAILED))
    assert game.turn == 0


def test_forged_talk_and_moderating_wait_too(game):
    forged(game, game.last["Ann"].reply("message: I cheat"))
    question = forged(game, game.welcomes["Mo"].reply("pause"), "Mo")
    assert game.unread() == {}
    assert "Paused" in game.exchange("Mo", question.reply("yes")).words


def test_a_key_can_be_replaced_in_a_pause(game):
    old = game.last["Bob"]
    pbem("pause", game.path)
    game.club.run()
    assert game.answer("Bob", "new key").key != old.key


def test_a_change_of_address_ends_the_key_and_asks_about_the_further_ones(game):
    old, work = game.last["Ann"], "ann@work.example.net"
    pbem("player", game.path, "Ann", "--also", work)
    assert (
        f"whether they still write from {work}" in pbem("player", game.path, "Ann", "--address", address("Nan")).output
    )
    game.club.run()
    *_, turn = mails = game.read("Nan")
    assert turn.key != old.key
    game.exchange("Nan", turn.reply("bid 5", sender=work))
    assert game.turn == 0
    game.exchange("Nan", next(mail for mail in mails if "still have this address" in mail.words).reply("yes"))
    game.exchange("Nan", turn.reply("bid 5", sender=work))
    assert game.turn == 1


@pytest.mark.parametrize(
    "late", [lambda old: old.reply("bid 5"), lambda old: old.reply(old.form.replace("pass", "bid 5"))]
)
def test_a_move_that_crosses_the_new_key_needs_only_a_yes(game, late):
    old = game.last["Ann"]
    game.exchange("Ann", changed(old.reply("message: Hello"), Cc=address("Bob")))
    question = game.exchange("Ann", late(old))
    assert game.turn == 0
    game.exchange("Ann", question.reply("yes"))
    assert "bid: 5" in game.turn_file(1)


@pytest.fixture
def paused(game):
    """Gives Ann's turn mail."""
    old = game.last["Ann"]
    pbem("pause", game.path)
    game.club.run()
    game.unread()
    return old


def resumed(game):
    pbem("resume", game.path)
    game.club.run()
    return game.read("Ann")


@pytest.mark.parametrize("headers", [{"Cc": address("Bob")}, FAILED], ids=["copied", "forged"])
def test_in_a_pause_such_a_key_ends_at_once_and_its_move_is_asked_about_later(game, paused, headers):
    assert game.exchange("Ann", changed(paused.reply("bid 5"), **headers)).key != paused.key
    question = next(mail for mail in resumed(game) if "Did you mean" in mail.words)
    assert game.turn == 0
    game.exchange("Ann", changed(question.reply("yes"), **headers))
    assert game.turn == 1


def test_a_waiting_move_whose_key_is_given_up_is_asked_about(game, paused):
    game.send(paused.reply("bid 5"))
    game.exchange("Ann", paused.reply("new key"))
    assert ["Did you mean" in mail.words for mail in resumed(game)].count(True) == 1
    assert game.turn == 0


def test_automatic_mail_to_others_ends_a_key_and_starts_no_loop(game):
    keys = []
    while len(keys) < 9 and game.last["Ann"].key not in keys:
        keys.append(game.last["Ann"].key)
        game.send(changed(game.last["Ann"].reply("I am out"), Cc="boss@example.net", Auto_Submitted="auto-replied"))
        game.club.run()
        game.read("Ann")
    assert len(keys) == 4


def test_a_mail_that_pbem_fails_on_ends_its_copied_key(game, monkeypatch):
    old = game.last["Ann"]
    monkeypatch.setattr("pbem.post.inbound.from_player.take", lambda *_: 1 / 0)
    assert game.exchange("Ann", changed(old.reply("bid 5"), Cc=address("Bob"))).key != old.key


def test_disowning_a_mail_from_a_strange_address_ends_its_key(game):
    old = game.last["Ann"]
    question = game.exchange("Ann", old.reply("bid 5", sender="thief@example.net"))
    assert game.exchange("Ann", question.reply("no")).key != old.key


def test_a_yes_that_is_marked_as_forged_is_asked_about_once(game):
    question = game.answer("Ann", DOUBTFUL)
    again = game.exchange("Ann", changed(question.reply("yes"), **FAILED))
    game.exchange("Ann", changed(again.reply("yes"), **FAILED))
    assert "bid: 25" in game.turn_file(1)


@pytest.mark.parametrize("successor", ["moderator: new@example.org\n", ""])
def test_a_moderator_who_is_configured_no_more_moderates_nothing(game, successor):
    game.club.config.write_text(f"from: referee@example.org\n{successor}")
    game.send(game.welcomes["Mo"].reply("pause"))
    pbem(*game.club.command())
    assert game.unread() == {}


def test_the_moderator_can_neither_see_nor_answer_a_players_question(game):
    game.answer("Ann", DOUBTFUL)
    (file := game.club.root / "yes.yaml").write_text("player: Ann\nconfirm: true\n")
    for command in ("check", "turn"):
        assert "25" not in pbem(command, game.path, file, status=1).output.replace(str(file), "")


def test_a_message_that_the_moderator_enters_says_so(game):
    game.play([{"player": "Ann", "message": "I give up"}, {"player": "Ann", "orders": [{"bid": 5}]}])
    game.club.run()
    assert "from Ann (entered by the moderator)" in game.one("Cy").words
    assert "Ann (entered by the moderator)" in game.report().replace("\\", "")


def test_a_moderator_who_plays_cannot_rehearse_anothers_standing_orders(game):
    game.club.config.write_text(f"from: referee@example.org\nmoderator: {address('Ann')}\n")
    game.answer("Bob", "bid up to 100 on P0")
    (file := game.club.root / "trial.yaml").write_text("player: Bob\nhelp: true\n---\nplayer: Ann\norders: [bid: 5]\n")
    assert "Bob bids" not in pbem("check", game.path, file).output


def test_a_button_for_a_seat_does_not_hit_its_next_holder(game):
    game.answer("Bob", "I resign")
    notice = game.one("Mo")
    game.exchange("Mo", notice.reply("seat Bob Dee <dee@example.org>"))
    question = game.exchange("Mo", notice.tap("Hand Bob's seat to the computer"))
    assert "from before Dee took the seat over" in question.words
    assert "takes over from Dee" in game.exchange("Mo", question.tap("Yes, do it")).words


def test_mail_that_waits_for_the_server_does_not_go_with_a_dead_key(online, monkeypatch):
    game = online.start()
    pbem("announce", game.path, "A break")
    with monkeypatch.context() as patch:
        patch.setattr("pbem.post.outbound.delivery.send_all", lambda *_: [])
        online.run()
    pbem("player", game.path, "Bob", "--new-key")
    online.run()
    mails = game.read("Bob")
    assert game.welcomes["Bob"].key not in {mail.key for mail in mails}
    assert "A break" in mails[0].words


@pytest.mark.parametrize(
    ("typed", "sender", "answer"),
    [("I forwarded your mail by mistake. New key please", None, "yes"), ("pass", "thief@example.net", "no")],
)
def test_a_question_that_leads_to_a_new_key_does_not_wait_for_the_end_of_a_pause(game, paused, typed, sender, answer):
    question = game.exchange("Ann", paused.reply(typed, sender=sender))
    assert game.exchange("Ann", question.reply(answer)).key != paused.key
