"""IMAP, SMTP and the check-up, against real servers."""

import socket
from contextlib import closing
from dataclasses import replace

import pytest
from imapclient import IMAPClient
from imapclient.exceptions import LoginError

from pbem.errors import Busy, Misconfigured, PbemError
from pbem.mail import imap
from pbem.mail.imap import Mailbox
from pbem.mail.incoming import parse_mail
from pbem.mail.transport import Declined, Deferred, Rejected, open_transport
from pbem.post.doctor import CHECKS
from tests.mail.samples import TEXT, plain, report
from tests.mail.servers import HOST, PASSWORD, REFEREE


def send(config, raw=None):
    with open_transport(config) as transport:
        transport.send(raw or report())


def open_mailbox(server):
    return closing(Mailbox(server))


def read_all(mailbox):
    return {place: mail for place in mailbox.waiting() if (mail := mailbox.read(place))}


def waiting(config):
    with open_mailbox(config.imap) as mailbox:
        return read_all(mailbox)


def arrive(post, *texts):
    for text in texts:
        post.send(plain(text))


def texts(mails):
    return [mail.text for mail in mails.values()]


either_server = pytest.mark.parametrize("use", [send, waiting])


@pytest.mark.parametrize("security", ["tls", "starttls", "none"])
@pytest.mark.parametrize("auth", ["password", "xoauth2"])
def test_a_mail_goes_round(post, configure, security, auth):
    config = configure(security=security, smtp={"auth": auth}, imap={"auth": auth})
    raw = report(to=REFEREE, text=f"{TEXT}.\n.dot\n")
    send(config, raw)
    assert [sent[:2] for sent in post.smtp.sent] == [(REFEREE, [REFEREE])]
    assert list(waiting(config).values()) == [parse_mail(raw)]


@pytest.mark.parametrize("capabilities", ["", "IMAP4rev1 UIDPLUS", "IMAP4rev1"])
def test_handled_mail_moves_and_the_rest_stays_unread(post, configure, capabilities):
    if capabilities:
        with post.imap.down():
            post.imap.extra = f"imap_capability = {capabilities}"
    config = configure()
    arrive(post, *map(str, range(12)))
    with open_mailbox(config.imap) as mailbox:
        mailbox.done(list(read_all(mailbox))[1])
    assert texts(waiting(config)) == ["0", *map(str, range(2, 12))]
    assert post.imap.mails(folder="pbem-done") == [plain("1")]
    with post.imap.client() as client:
        client.select_folder("INBOX")
        assert client.search("SEEN") == []


def test_two_passes_at_once(post, configure):
    config = configure()
    arrive(post, "a", "b", "c")
    with open_mailbox(config.imap) as slow, open_mailbox(config.imap) as quick:
        first, second, third = slow.waiting()
        slow.read(first)
        for place in quick.waiting()[:2]:
            quick.done(place)
        slow.done(first)
        assert (slow.read(second), slow.read(third).text, slow.unfetched) == (None, "c", [])
    assert sorted(post.imap.mails(folder="pbem-done")) == [plain("a"), plain("b")]


def test_a_new_uidvalidity_changes_no_source(post, configure):
    config = configure()
    arrive(post, "a", "b", "c")
    with open_mailbox(config.imap) as mailbox:
        mailbox.done(mailbox.waiting()[0])
        before = read_all(mailbox)
    post.imap.change_uidvalidity()
    after = waiting(config)
    assert [place.uid for place in (*before, *after)] == [2, 3, 1, 2]
    assert list(after.values()) == list(before.values())
    with open_mailbox(config.imap) as mailbox, pytest.raises(Busy, match="renumbered"):
        mailbox.done(min(before))
    assert texts(waiting(config)) == ["b", "c"]


def test_a_mail_that_cannot_be_moved_stays(post, configure):
    arrive(post, "a")
    with open_mailbox(configure(imap={"done_folder": "a..b"}).imap) as mailbox:
        [place] = mailbox.waiting()
        with pytest.raises(Busy, match="Choose another done_folder"):
            mailbox.done(place)
    assert post.imap.mails() == [plain("a")]


def test_a_server_that_keeps_folders_under_the_inbox(post, configure):
    with post.imap.down():
        post.imap.extra = "namespace inbox {\ninbox = yes\nprefix = INBOX.\n}"
    arrive(post, "a")
    with open_mailbox(configure(imap={"done_folder": "games/done"}).imap) as mailbox:
        mailbox.done(mailbox.waiting()[0])
    assert post.imap.mails(folder="games.done") == [plain("a")]


def test_a_mail_that_cannot_be_fetched_holds_up_no_other(post, configure):
    _, unreadable, _ = (post.send(plain(text)) for text in "abc")
    unreadable.chmod(0)
    with open_mailbox(configure().imap) as mailbox:
        mails = read_all(mailbox)
        for place in mails:
            mailbox.done(place)
    assert texts(mails) == ["a", "c"]
    assert ["fails to give the mail with UID 2" in str(error) for _, error in mailbox.unfetched] == [True]
    assert sorted(post.imap.mails(folder="pbem-done")) == [plain("a"), plain("c")]


def test_of_a_mail_whose_body_fails_the_headers_say_whose_it_is(post, configure, monkeypatch):
    def failing(client, uids, items):
        return fetch(client, uids, ["NO.SUCH.ITEM"] if (uids, items) == ([1], ["BODY.PEEK[]"]) else items)

    fetch = IMAPClient.fetch
    monkeypatch.setattr(IMAPClient, "fetch", failing)
    arrive(post, "a", "b")
    with open_mailbox(configure().imap) as mailbox:
        assert texts(read_all(mailbox)) == ["b"]
    assert [head.sender for head, _ in mailbox.unfetched] == ["ann@example.org"]


@pytest.mark.parametrize("folder", ["Spam", "Unerbeten"])
def test_spam_is_read_last_and_moves_like_other_mail(post, configure, folder):
    if folder != "Spam":
        with post.imap.down():
            post.imap.extra = f"namespace inbox {{\ninbox = yes\nmailbox {folder} {{\nspecial_use = \\Junk\n}}\n}}"
    arrive(post, "a")
    for text in "st":
        post.send(plain(text), folder=folder)
    with open_mailbox(configure().imap) as mailbox:
        mails = read_all(mailbox)
        assert [(mail.text, place.is_spam) for place, mail in mails.items()] == [("a", False), ("s", True), ("t", True)]
        for place in list(mails)[::2]:
            mailbox.done(place)
    assert (post.imap.mails(), post.imap.mails(folder=folder)) == ([], [plain("s")])


def test_a_huge_mail_gives_only_its_headers(post, configure, monkeypatch):
    monkeypatch.setattr(imap, "MAX_MAIL_BYTES", 1000)
    arrive(post, "pass\n" * 1000, "pass")
    found = [(mail.too_big, mail.sender, mail.text) for mail in waiting(configure()).values()]
    assert found == [(True, "ann@example.org", ""), (False, "ann@example.org", "pass")]


@either_server
def test_a_server_that_is_down(post, configure, use):
    with (post.smtp if use is send else post.imap).down(), pytest.raises(Busy, match="refused"):
        use(configure())
    use(configure())


def test_a_connection_lost_halfway(post, configure):
    arrive(post, "a")
    with open_mailbox(configure().imap) as mailbox:
        [place] = mailbox.waiting()
        mailbox._client.socket().shutdown(socket.SHUT_RDWR)
        with pytest.raises(Busy):
            mailbox.done(place)
    assert post.imap.mails() == [plain("a")]


@either_server
@pytest.mark.parametrize("security", ["tls", "starttls"])
def test_a_silent_server_times_out(configure, use, security):
    with socket.create_server((HOST, 0)) as silent:
        change = {"port": silent.getsockname()[1]}
        config = configure(security=security, smtp=change, imap=change)
        quick = {"timeout": 0.1, "password_command": None, "password_env": "PATH"}
        with pytest.raises(Busy, match=r"no answer in 0\.1 s"):
            use(replace(config, smtp=replace(config.smtp, **quick), imap=replace(config.imap, **quick)))


@either_server
@pytest.mark.parametrize("security", ["tls", "starttls"])
@pytest.mark.parametrize("change", [{"ca_file": None}, {"host": "localhost"}], ids=["authority", "name"])
def test_an_untrusted_certificate_is_refused(post, configure, use, security, change):
    with pytest.raises(Busy, match="certificate is not trusted"):
        use(configure(security=security, smtp=change, imap=change))
    assert post.smtp.sent == []


@either_server
@pytest.mark.parametrize("auth", ["password", "xoauth2"])
@pytest.mark.parametrize("secret", ["hunter2", "hunter2é"])
def test_a_wrong_password_is_in_no_message(configure, use, auth, secret):
    change = {"password_command": f"echo {secret}", "auth": auth}
    config = configure(smtp=change, imap=change)
    with pytest.raises(Busy, match=r"login as .* was refused") as caught:
        use(config)
    assert "hunter2" not in f"{caught.value} {config!r}"
    assert caught.value.status == 2


def test_a_login_that_is_put_off_is_no_wrong_password(post, configure, monkeypatch):
    def unavailable(*_):
        raise LoginError("b'[UNAVAILABLE] Backend down'")

    post.smtp.refuse("454 4.7.0", at="AUTH")
    monkeypatch.setattr(IMAPClient, "login", unavailable)
    for use in (send, waiting):
        with pytest.raises(Busy, match="cannot take the login now") as caught:
            use(configure())
        assert caught.value.status == 75


@either_server
@pytest.mark.parametrize("change", [{"password_command": "exit 1"}, {"password_command": None}, {"ca_file": None}])
def test_what_waiting_will_not_mend_is_a_wrong_configuration(configure, use, change):
    with pytest.raises(Misconfigured):
        use(configure(smtp=change, imap=change))


def test_a_token_too_long_for_a_command(post, configure):
    send(configure(smtp={"auth": "xoauth2", "password_command": f"echo {PASSWORD}{'x' * 600}"}))
    assert len(post.smtp.sent) == 1


def test_an_international_domain_is_sent_as_dns_has_it(post, configure):
    send(replace(configure(), sender="r@bücher.example"), report(to="zoe@Straße.example"))
    assert post.smtp.sent[0][:2] == ("r@xn--bcher-kva.example", ["zoe@xn--strae-oqa.example"])


@pytest.mark.parametrize(
    ("code", "at", "error"),
    [
        (451, "RCPT", Deferred),
        (452, "DATA", Deferred),
        (550, "RCPT", Rejected),
        ("550 5.1.1", "RCPT", Rejected),
        ("554 5.1.10", "DATA", Rejected),
        (554, "DATA", Declined),
        ("550 5.4.5", "DATA", Declined),
        ("554 5.2.0", "DATA", Declined),
        ("552 5.3.4", "DATA", Declined),
        ("554 5.7.1", "RCPT", Declined),
        ("553 5.1.8", "RCPT", Declined),
        ("550 5.1.0 Sender address rejected:", "RCPT", Declined),
        ("550 Hourly limit:", "RCPT", Declined),
    ],
)
def test_one_refused_mail_does_not_stop_the_next(post, configure, code, at, error):
    post.smtp.refuse(code, at=at, to="zoe@example.org")
    with open_transport(configure()) as transport:
        with pytest.raises(error, match=rf"zoe@example\.org \({code}") as caught:
            transport.send(report())
        assert caught.type is error
        transport.send(report(to="bob@example.org"))
    assert [sent.recipients for sent in post.smtp.sent] == [["bob@example.org"]]


@pytest.mark.parametrize(("code", "at"), [(421, "RCPT"), (550, "MAIL"), (451, "MAIL"), (530, "RCPT")])
def test_a_fault_that_is_not_the_mails_own_loses_no_mail(post, configure, code, at):
    post.smtp.refuse(code, at=at, times=1)
    with pytest.raises(Busy, match=str(code)):
        send(configure())
    send(configure())
    assert len(post.imap.take("zoe@example.org")) == 1


def test_a_dropped_connection_is_made_again(post, configure):
    with open_transport(configure()) as transport:
        transport.send(report())
        post.smtp.stop()
        post.smtp.start()
        transport.send(report())
    assert len(post.smtp.sent) == 2


def test_the_checkup_passes_and_sends_nothing(post, configure):
    findings = [check(configure()) for check in CHECKS]
    assert (post.smtp.sent, PASSWORD in str(findings)) == ([], False)


@pytest.mark.parametrize(
    ("changes", "remedy"),
    [
        ({"imap": {"folder": "Games"}}, "cannot open the folder Games"),
        ({"imap": {"password_command": "exit 3"}}, "failed with status 3"),
        ({"imap": {"password_command": None, "password_env": "PBEM_UNSET"}}, "PBEM_UNSET is not set"),
        ({"security": "starttls", "smtp": {"security": "tls"}}, "security suits the port"),
    ],
)
def test_the_checkup_says_what_to_mend(configure, changes, remedy):
    with pytest.raises(PbemError, match=remedy):
        for check in CHECKS:
            check(configure(**changes))
