"""Waiting on the mailbox. A wait that should end early is given far longer than any test may take."""

import socket
import threading
import time
from contextlib import closing

import pytest
from imapclient import IMAPClient

from pbem.mail import watch as watching
from pbem.mail.imap import Mailbox
from pbem.mail.watch import Watch
from tests.mail.samples import plain

LONG, SHORT = 60, 0.3


@pytest.fixture
def watch(monkeypatch):
    monkeypatch.setattr(watching, "_GLANCE", 0.05)
    monkeypatch.setattr(watching, "_FIRST_PAUSE", 0.05)
    with closing(Watch()) as watch:
        yield watch


@pytest.fixture
def calls(monkeypatch):
    """Each login and each IDLE."""
    calls = []
    for name in ("login", "idle"):
        real = getattr(IMAPClient, name)
        monkeypatch.setattr(IMAPClient, name, lambda *args, name=name, real=real: calls.append(name) or real(*args))
    return calls


def wakes(watch, seconds=LONG):
    start = time.time()
    watch.wait(seconds)
    return time.time() - start < seconds


@pytest.mark.parametrize("security", ["tls", "starttls", "none"])
def test_mail_ends_the_wait_and_nothing_else_does(post, configure, watch, calls, security):
    post.send(plain("Handled by the pass"))
    watch.listen(server := configure(security=security).imap)
    with closing(Mailbox(server)) as mailbox:
        mailbox.done(mailbox.waiting()[0])
    assert not wakes(watch, 1)
    threading.Timer(0.1, post.send, [plain("pass")]).start()
    assert wakes(watch)
    watch.listen(server)
    assert (wakes(watch, SHORT), calls) == (False, ["login", "idle", "login", "login", "idle"])


def test_mail_that_comes_during_a_pass_is_not_missed(post, configure, watch):
    watch.listen(configure().imap)
    post.send(plain("pass"))
    time.sleep(1)
    assert wakes(watch)


def test_idle_is_renewed_however_long_the_interval(post, configure, watch, calls, monkeypatch):
    assert watching._LONGEST_IDLE < 29 * 60
    with monkeypatch.context() as patch:
        patch.setattr(watching, "_LONGEST_IDLE", SHORT)
        watch.listen(server := configure().imap)
        assert wakes(watch)
        watch.listen(server)
    post.send(plain("pass"))
    assert (wakes(watch), calls) == (True, ["login", "idle", "login", "idle"])


def test_a_line_that_has_died_is_replaced_at_the_next_pass(post, configure, watch):
    watch.listen(server := configure().imap)
    watch._client.socket().shutdown(socket.SHUT_WR)
    watch.listen(server)
    assert not wakes(watch, SHORT)
    post.send(plain("pass"))
    assert wakes(watch)


def test_a_server_that_is_back_gets_a_pass_and_is_listened_to(post, configure, watch):
    watch.listen(server := configure().imap)
    with post.imap.down():
        assert not wakes(watch, SHORT)
        watch.listen(server)
    assert wakes(watch)
    assert not wakes(watch, SHORT)
    post.send(plain("pass"))
    assert wakes(watch)


def test_with_no_idle_the_interval_stands(post, configure, watch, calls):
    with post.imap.down():
        post.imap.extra = "imap_capability = IMAP4rev1"
    watch.listen(configure().imap)
    post.send(plain("pass"))
    assert (wakes(watch, 1), calls) == (False, ["login"])


def test_a_wrong_password_is_tried_once_a_pass(configure, watch, calls):
    watch.listen(configure(imap={"password_command": "echo guess"}).imap)
    assert (wakes(watch, 1), calls) == (False, ["login"])
    watch.listen(configure().imap)
    assert calls == ["login", "login", "idle"]


def test_a_clock_that_is_set_back_ends_the_wait(watch, monkeypatch):
    times = iter([5000, 5000, 1400])
    monkeypatch.setattr(watching, "time", type("Time", (), {"time": times.__next__, "sleep": lambda _: None}))
    watch.wait(300)
    assert list(times) == []
