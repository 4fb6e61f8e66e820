"""What the large providers do differently, played by local servers."""

import re

import pytest
from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientError

from pbem.errors import Busy, Misconfigured
from pbem.mail.transport import Declined, Rejected, open_transport
from pbem.post.doctor import CHECKS, send_to_self
from tests.mail.samples import BAD_MAILBOXES, LIMITS, plain, report
from tests.mail.test_servers import open_mailbox, read_all

JUNK = "namespace inbox {\ninbox = yes\nmailbox Junk {\nspecial_use = \\Junk\nauto = create\n}\n}"


@pytest.fixture
def no_search(monkeypatch):
    """As QQ."""
    search = IMAPClient.search
    monkeypatch.setattr(IMAPClient, "search", lambda client, *_: search(client, "ALL"))


def restart(post, extra):
    with post.imap.down():
        post.imap.extra = extra


@pytest.mark.usefixtures("no_search")
def test_the_trial_mail_needs_neither_its_message_id_nor_a_search(post, configure):
    post.send(waiting := plain("pass", "Subject: pbem setup"))
    post.smtp.change = lambda raw: re.sub(rb"Message-ID: <.*>", b"Message-ID: <theirs@example.net>", raw)
    assert "both servers work" in send_to_self(configure())
    assert (post.imap.mails(), len(post.imap.mails(folder="pbem-done"))) == ([waiting], 1)


def test_a_trial_mail_that_is_returned_is_no_success(post, configure):
    post.smtp.change = lambda raw: plain(b"You have reached a limit.\n\n" + raw, "From: mailer-daemon@example.org")
    with pytest.raises(Busy, match="returned it: You have reached a limit"):
        send_to_self(configure())


def test_a_trial_mail_is_found_among_the_spam(post, configure):
    restart(post, JUNK)
    post.smtp.change = lambda raw: post.send(raw, folder="Junk") and plain("Something else")
    assert "taken for spam" in send_to_self(configure())
    assert post.imap.mails(folder="Junk") == []


@pytest.mark.usefixtures("no_search")
def test_handled_mail_is_not_read_again_where_searches_are_ignored(post, configure):
    restart(post, "imap_capability = IMAP4rev1")
    post.send(plain("one")), post.send(plain("two"))
    with open_mailbox(configure().imap) as mailbox:
        mailbox.done(mailbox.waiting()[0])
    with open_mailbox(configure().imap) as mailbox:
        assert [mail.text for mail in read_all(mailbox).values()] == ["two"]


@pytest.mark.parametrize("command", ["select_folder", "namespace"])
def test_imap_that_is_switched_off_is_named(configure, monkeypatch, command):
    def refuse(*_):
        raise IMAPClientError("BAD User is authenticated but not connected.")

    monkeypatch.setattr(IMAPClient, command, refuse)
    with pytest.raises(Misconfigured, match="Switch IMAP on") as caught:
        CHECKS[-1](configure())
    assert not re.search("host|Create", str(caught.value))


@pytest.mark.parametrize("at", ["RCPT", "DATA"])
def test_a_limit_is_never_taken_for_a_bad_address(post, configure, at):
    with open_transport(configure()) as transport:
        for answer in (*LIMITS, *BAD_MAILBOXES):
            post.smtp.refuse(answer, at=at, times=1)
            with pytest.raises(Declined if answer in LIMITS else Rejected):
                transport.send(report())
