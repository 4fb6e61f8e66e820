"""A few seeds, and old faults put back to show that each check can fail."""

import re
import threading
from contextlib import suppress
from dataclasses import replace

import pytest

from pbem import keys
from pbem.errors import PbemError
from pbem.mail import refusals, stamps, transport
from pbem.mail.bounces import Bounce
from pbem.post import visit
from pbem.post.clock import doubts, watchdog
from pbem.post.inbound import ages, leaks
from pbem.referee import acts, consents, play, restores, take_backs, timekeeper
from pbem.referee.books.mailroom import Mailroom
from pbem.referee.books.questions import Questions
from pbem.referee.door import Door
from pbem.referee.table import Table
from pbem.requests import Heading
from pbem.server.host import Host
from pbem.storage import pieces
from pbem.storage.store import Store
from tests.post.club import PLAYERS
from tests.simulation.sealed import SealedWorld
from tests.simulation.verdicts import Broken
from tests.simulation.world import World

slow = pytest.mark.slow


@pytest.mark.parametrize("seed", [5, 7, 8])
def test_the_end_of_a_game(tmp_path, monkeypatch, seed):
    rates = {fault: 3 * rate for fault, rate in World.RATES.items()}
    counts = World(tmp_path, monkeypatch, seed, turns_left=6, rates=rates).play(stormy_passes=40)
    assert counts["killed"]


@slow
def test_a_whole_game_with_a_remote(tmp_path, monkeypatch):
    counts = World(tmp_path, monkeypatch, 9, with_git=True).play(stormy_passes=1500)
    assert counts["played for"]


@slow
def test_two_machines_race_and_lose_their_clones(tmp_path, monkeypatch):
    counts = SealedWorld(tmp_path, monkeypatch, 7, turns_left=20).play(stormy_passes=100)
    assert counts["overtaken"] and counts["killed clone lost"]


def a_5xx_is_final(patch):
    send = transport.Transport.send

    def send_or_drop(self, raw):
        with suppress(PbemError):
            send(self, raw)

    patch.setattr(transport.Transport, "send", send_or_drop)


def a_bounce_leaves_the_clock_running(patch):
    patch.setattr(timekeeper, "unreachable", lambda *_: None)


def the_time_is_trusted(patch):
    patch.setattr(doubts, "check_time", lambda *_: None)


def an_old_private_is_trusted(patch):
    patch.setattr(restores, "_forget", lambda *_: None)


def there_is_no_watchdog(patch):
    patch.setattr(watchdog.Watchdog, "bark", lambda *_: None)


def talk_is_passed_on_with_its_key(patch):
    patch.setattr(keys, "scrub", lambda text: text)


def change_each_act(patch, **changes):
    apply = acts.apply
    patch.setattr(
        acts, "apply", lambda table, act, *more: apply(table, replace(act, **changes) if act.requests else act, *more)
    )


def an_order_plays_in_any_position(patch):
    patch.setattr(ages.Age, "objection", lambda *_: None)
    change_each_act(patch, heading=Heading())


def mail_is_marked_before_it_counts(patch):
    tend = visit.Visit.make

    def mark_and_tend(self, arrivals):
        for arrival in arrivals:
            arrival.done()
        return tend(self, arrivals)

    patch.setattr(visit.Visit, "make", mark_and_tend)


def pieces_are_not_encrypted(patch):
    patch.setattr(pieces.gzip, "compress", lambda data, **_: data)
    patch.setattr(pieces.gzip, "decompress", lambda data: data)
    patch.setattr("pyrage.encrypt", lambda data, _: data)
    patch.setattr("pyrage.decrypt", lambda data, _: data)


def a_take_back_is_asked_about_only_at_first(patch):
    patch.setattr(consents, "settle", lambda _: None)


def a_newcomer_is_not_asked_about_a_take_back(patch):
    patch.setattr(Questions, "ask_again", lambda *_: None)


def a_word_counts_for_the_oldest_take_back(patch):
    meant = consents._meant
    patch.setattr(consents, "_meant", lambda table, person, agrees, _: meant(table, person, agrees, None)[:1])


def a_ruling_is_taken_back_like_any_turn(patch):
    since = take_backs._since
    patch.setattr(take_backs, "_since", lambda *args: [person for person in since(*args) if person in PLAYERS])


def a_question_is_played_unasked(patch):
    change_each_act(patch, trial=False)


def a_newcomer_inherits_a_question(patch):
    patch.setattr(Questions, "forget", Questions.ask_again)


def the_computer_leaves_its_seat_empty(patch):
    patch.setattr(play, "play_on", lambda *_: None)


def a_click_is_not_pushed(patch):
    publish = Door.publish
    patch.setattr(Door, "publish", lambda door, *how: threading.current_thread().daemon or publish(door, *how))


def the_page_shows_standing_orders(patch):
    def with_all_plans(host, *request):
        table = Table.open(Store(host.folder))
        return click(host, *request) | {"plans": [table.standing.in_words(table.state, seat) for seat in PLAYERS]}

    click = Host.click
    patch.setattr(Host, "click", with_all_plans)


def only_the_message_id_has_a_stamp(patch):
    patch.setattr(stamps.Stamp, "reference", lambda *_: "<nothing@example.org>")
    patch.setattr(Mailroom, "thread", lambda *_: "<nothing@example.org>")


def every_refusal_blames_the_address(patch):
    for module in (refusals, transport):
        patch.setattr(module, "blames_address", lambda *_, **__: True)


def a_returned_mail_is_not_sent_again(patch):
    patch.setattr(Mailroom, "write_again", lambda *_: None)


def a_delay_is_a_bounce(patch):
    patch.setattr(Bounce, "is_only_notice", lambda _: False)
    patch.setattr(Bounce, "blames_address", lambda _: True)


def a_key_outlives_a_reply_all(patch):
    patch.setattr(leaks, "replace_keys", lambda *_: None)


def an_old_key_is_good_enough(patch):
    patch.setattr(keys, "same", lambda *_: True)


OLD_FAULTS = [
    (a_5xx_is_final, World, {"quota": 20}, "fairness|silence"),
    (a_bounce_leaves_the_clock_running, World, {"bounced": 50}, "fairness"),
    (the_time_is_trusted, World, {"time jumps": 30, "lost": 30}, "fairness"),
    (an_old_private_is_trusted, World, {"backup": 10, "hand over": 30, "restore": 30}, "secrets"),
    (there_is_no_watchdog, World, {"mailbox down": 30}, "silence"),
    (talk_is_passed_on_with_its_key, World, {"chat": 50}, "secrets"),
    (an_order_plays_in_any_position, World, {"late": 50}, "orders"),
    (mail_is_marked_before_it_counts, World, {"kill": 60}, "orders"),
    (mail_is_marked_before_it_counts, SealedWorld, {"kill": 60, "killed clone lost": 100}, "orders"),
    (pieces_are_not_encrypted, SealedWorld, {}, "secrets"),
    (a_newcomer_inherits_a_question, World, {"question": 100, "hand over": 30}, "silence: .* never had the question"),
    (a_take_back_is_asked_about_only_at_first, World, {"take-back": 20, "ruling": 20}, "silence: .* taking back"),
    (a_newcomer_is_not_asked_about_a_take_back, World, {"take-back": 30, "hand over": 20}, "silence: .* taking back"),
    (a_word_counts_for_the_oldest_take_back, World, {"take-back": 25}, "undos"),
    (a_ruling_is_taken_back_like_any_turn, World, {"take-back": 20, "ruling": 20}, "undos"),
    (a_question_is_played_unasked, World, {"question": 50}, "orders: .* without a yes"),
    (the_computer_leaves_its_seat_empty, World, {"hand over": 20}, "silence: the computer"),
    (a_click_is_not_pushed, SealedWorld, {"click": 60}, "orders: the page"),
    (the_page_shows_standing_orders, World, {"chat": 60, "click": 30}, "secrets: the page"),
    (only_the_message_id_has_a_stamp, World, {"ids replaced": 100}, "orders"),
    (every_refusal_blames_the_address, World, {"quota": 20}, "blame"),
    (every_refusal_blames_the_address, World, {"limit notices": 20}, "blame"),
    (a_returned_mail_is_not_sent_again, World, {"limit notices": 15}, "silence: the answer"),
    (a_delay_is_a_bounce, World, {"delay warning": 30}, "blame"),
    (a_key_outlives_a_reply_all, World, {"reply all": 50}, "secrets: all have seen"),
    (an_old_key_is_good_enough, World, {"reply all": 50}, "secrets: an old key"),
]


@slow
@pytest.mark.parametrize(("fault", "kind", "rates", "check"), OLD_FAULTS)
def test_an_old_fault_is_caught(tmp_path, monkeypatch, fault, kind, rates, check):
    """Within a few seeds, and by one that passes without it."""

    def verdict(name, seed):
        (root := tmp_path / f"{name}-{seed}").mkdir()
        try:
            kind(root, monkeypatch, seed, rates=rates).storm(12 if kind is SealedWorld else 50)
        except Broken as broken:
            return str(broken)
        return ""

    with pytest.MonkeyPatch.context() as patch:
        fault(patch)
        seed = next(seed for seed in range(30) if re.match(check, verdict("faulty", seed)))
    assert verdict("mended", seed) == ""
