from email import message_from_bytes, policy

import pytest

from pbem.errors import Busy, Misuse
from pbem.mail.config import Config
from pbem.mail.transport import Deferred, Rejected, open_transport
from tests.mail.samples import TEXT, report


def parsed(**changes):
    return message_from_bytes(report(**changes), policy=policy.default)


def test_the_parts_of_a_report():
    mail = parsed(images={"map@pbem": b"png"}, page="¥")
    assert [part.get_content_type() for part in mail.walk()] == [
        *("multipart/mixed", "multipart/alternative", "text/plain"),
        *("multipart/related", "text/html", "image/png", "text/html"),
    ]
    *_, image, page = mail.walk()
    assert (image["Content-ID"], page.get_filename(), page.get_content()) == ("<map@pbem>", "page.html", "¥\n")
    assert mail.get_body(("plain",)).get_content() == TEXT
    assert (mail["MIME-Version"], mail["Auto-Submitted"]) == ("1.0", "auto-generated")


@pytest.mark.parametrize("gap", ["\n", "\r\n", "\r", "\x85", "\u2028", "=?utf-8?q?=0A?="])
@pytest.mark.parametrize("start", ["Ann", "Zoë", '"Ann" <x@example.org>,'])
def test_a_line_break_adds_no_header(start, gap):
    text = f"{start}{gap}Bcc: eve@example.org"
    mail = parsed(subject=text, to=(text, "zoe@example.org"), sender=f"{text} <r@example.org>", in_reply_to=text)
    assert set(mail.keys()) - {"In-Reply-To", "References"} == set(parsed().keys())
    assert [person.addr_spec for person in mail["To"].addresses] == ["zoe@example.org"]
    assert mail["Subject"].endswith("Bcc: eve@example.org")


def test_a_line_break_in_an_address_is_refused():
    with pytest.raises(Misuse, match="not a mail address"):
        report(to="zoe@example.org\nBcc: eve@example.org")


def test_any_mail_is_ascii_in_lines_that_smtp_takes():
    raw = report(subject="天津" * 400, to=("𝄞" * 400, "zoe@bücher.example"), text="¥" * 5000)
    assert raw.isascii()
    assert max(map(len, raw.splitlines())) <= 998


def sendmail(*command):
    with open_transport(Config(sender="R <r@example.org>", sendmail=command)) as transport:
        transport.send(report(html=None))


@pytest.mark.unix
def test_a_sendmail_program_gets_the_envelope_and_the_mail(tmp_path):
    sendmail("sh", "-c", '{ echo "$@"; cat; } > "$0"', str(tmp_path / "got"))
    assert (tmp_path / "got").read_bytes() == b"-i -f r@example.org -- zoe@example.org\n" + report(html=None)


@pytest.mark.parametrize(("status", "error"), [(75, Deferred), (67, Rejected), (1, Busy)])
@pytest.mark.unix
def test_a_sendmail_program_that_fails(status, error):
    with pytest.raises(error, match="no room"):
        sendmail("sh", "-c", f"echo no room >&2; exit {status}")


@pytest.mark.unix
def test_a_sendmail_program_that_is_missing_or_hangs(tmp_path, monkeypatch):
    with pytest.raises(Busy, match="Cannot run"):
        sendmail(str(tmp_path / "sendmail"))
    monkeypatch.setattr("pbem.mail.transport._SENDMAIL_TIMEOUT", 0.1)
    with pytest.raises(Busy, match="did not finish"):
        sendmail("sh", "-c", "exec sleep 30")
