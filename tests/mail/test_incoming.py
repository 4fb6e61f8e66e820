import base64
import random
import struct

import pytest

from pbem.mail.incoming import MAX_MAIL_BYTES, parse_headers, parse_mail
from pbem.replies.reply import read_reply
from tests.mail.clients import CLIENTS, reply
from tests.mail.samples import DATE, plain, report


def multipart(kind, *parts, headers=()):
    body = "".join(f"--{kind[:3]}\n{part}\n" for part in parts) + f"--{kind[:3]}--\n"
    return plain(body, *headers, f"Content-Type: multipart/{kind}; boundary={kind[:3]}")


def delivery_report(action):
    return multipart(
        "report; report-type=delivery-status",
        "\nYour mail has not arrived.",
        "Content-Type: message/delivery-status\n\nReporting-MTA: dns; example.org\n\n"
        f"Final-Recipient: rfc822; Zoe@example.org\nAction: {action}\n",
        f"Content-Type: message/rfc822\n\n{report().decode()}",
        headers=["From: MAILER-DAEMON@example.org"],
    )


def test_the_headers_of_a_reply():
    mail = parse_mail(reply("gmail", report(references=["<1@example.org>"]), "pass"))
    assert (mail.sender, mail.sender_name, mail.subject) == ("zoe@example.org", "Zoë Adams", "Re: [friday] Turn 61")
    assert (mail.references, mail.date, mail.kind) == (("<61@example.org>", "<1@example.org>"), DATE, "person")


def test_two_deliveries_have_one_source_and_two_mails_have_two():
    raw = reply("outlook", report(), "pass")
    again = b"Return-Path: <zoe@example.org>\nReceived: by mx2\n" + raw.replace(b"\r\n", b"\n") + b"\n"
    assert parse_mail(again).source == parse_mail(raw).source
    assert parse_mail(reply("outlook", report(), "pass")).source != parse_mail(raw).source
    assert (
        parse_mail(plain("bid: 5", "Message-ID: <a@b>")).source != parse_mail(plain("pass", "Message-ID: <a@b>")).source
    )


@pytest.mark.parametrize(
    ("header", "sender"),
    [
        ("Ann <ANN@Example.org>", "ann@example.org"),
        ('"Lee, Ann" <ann+1880@example.org>', "ann+1880@example.org"),
        ("ann@example.org (Ann Lee)", "ann@example.org"),
        ('"ann@example.org" <bob@example.org>', "bob@example.org"),
        ("=?utf-8?q?=3Cann=40example.org=3E?= <bob@example.org>", "bob@example.org"),
        ("ann@example.org, bob@example.org", ""),
        ("ann@example.org\nFrom: bob@example.org", ""),
        ("Ann", ""),
    ],
)
def test_the_sender(header, sender):
    assert parse_mail(plain("", f"From: {header}")).sender == sender


@pytest.mark.parametrize(
    ("header", "kind"),
    [
        ("Auto-Submitted: no", "person"),
        ("From: postmaster@example.org", "person"),
        ("Auto-Submitted: Auto-Replied; owner=x", "automatic"),
        ("Return-Path: <>", "automatic"),
        ("Precedence: bulk", "automatic"),
        ("List-Id: <games.example.org>", "automatic"),
        ("X-Failed-Recipients: zoe@example.org", "bounce"),
    ],
)
def test_people_and_machines(header, kind):
    assert parse_mail(plain("pass", header)).kind == kind


def test_our_own_mail_and_a_delay_are_automatic():
    assert parse_mail(report()).kind == parse_mail(delivery_report("delayed")).kind == "automatic"


QMAIL = plain(f"Sorry.\n\n<zoe@example.org>:\nNo such user\n\n{report().decode()}", "From: MAILER-DAEMON@example.org")


@pytest.mark.parametrize("raw", [delivery_report("failed"), QMAIL], ids=["report", "text"])
def test_a_bounce_names_the_address_and_the_mail(raw):
    mail = parse_mail(raw)
    assert (mail.kind, mail.bounced, mail.references) == ("bounce", ("zoe@example.org",), ("<61@example.org>",))
    assert "[friday]" in mail.text


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("iso-8859-1", "cp1252", "“Zoë”"),
        ("gb2312", "gbk", "天津"),
        ("iso-2022-jp", "iso-2022-jp", "鉄道"),
        ("koi8-r", "koi8-r", "пас"),
        ("utf-16", "utf-16", "¥40"),
        ("us-ascii", "utf-8", "¥40"),
        ("unknown-8bit", "utf-8", "¥40"),
    ],
)
def test_charsets(label, codec, text):
    assert parse_mail(plain(text.encode(codec), f"Content-Type: text/plain; charset={label}")).text == text


@pytest.mark.parametrize(
    ("parameters", "body", "text"),
    [
        ("", "a \nb\n   - c\n>> d \n>> e \n> f\n-- \ng", "a b\n  - c\n> > d e \n> f\n-- \ng"),
        ("; DelSp=Yes", "wi \nthhold", "withhold"),
    ],
)
def test_flowed_text(parameters, body, text):
    assert parse_mail(plain(body, f"Content-Type: text/plain; format=flowed{parameters}")).text == text


@pytest.mark.parametrize(
    ("text", "chosen"), [("pass", "pass"), ("key: x", "key: x"), ("", "bid: 5"), ("This mail is in HTML.", "bid: 5")]
)
def test_the_plain_part_and_else_the_html(text, chosen):
    raw = multipart("alternative", f"\n{text}", "Content-Type: text/html\n\n<p>bid:&nbsp;5</p>")
    assert parse_mail(raw).text.strip() == chosen


def test_only_the_senders_yaml_files_are_attachments():
    raw = multipart(
        "mixed",
        "\nSee the file.",
        'Content-Type: application/octet-stream; name="Turn.YML"\nContent-Transfer-Encoding: base64\n\ncGFzcw==',
        "Content-Disposition: attachment; filename=notes.txt\n\nbid: 5",
        "Content-Type: message/rfc822\n\nContent-Type: application/yaml\n\nbid: 10",
    )
    assert (read_reply(parse_mail(raw)).attached, parse_mail(raw).text) == ((b"pass",), "See the file.")


def winmail(*attributes):
    """Each attribute is a level, a tag and its data (MS-OXTNEF)."""
    packed = (struct.pack("<BII", level, tag, len(data)) + data + b"\0\0" for level, tag, data in attributes)
    data = base64.b64encode(struct.pack("<IH", 0x223E9F78, 1) + b"".join(packed)).decode()
    return f"Content-Type: application/ms-tnef\nContent-Transfer-Encoding: base64\n\n{data}"


def packed_file(name):
    return (2, 0x69002, bytes(14)), (2, 0x18010, name + b"\0"), (2, 0x6800F, b"pass")


@pytest.mark.parametrize(
    ("beside", "attributes", "is_read"),
    [
        ("\n", [], False),
        ("\n", [(1, 0x2800C, b" \r\n\0")], False),
        ("\n", packed_file(b"logo.png"), False),
        ("Content-Type: text/html\n\n<p>&nbsp;</p>", [], False),
        ("\npass", [], True),
        ("\n", [(1, 0x2800C, b"pass\0")], True),
        ("\n", packed_file(b"turn.yml"), True),
    ],
)
def test_a_winmail_is_read_or_said_to_be_unreadable(beside, attributes, is_read):
    mail = parse_mail(multipart("mixed", beside, winmail(*attributes)))
    assert ("pass" in mail.text or b"pass" in mail.attachments, "winmail.dat" not in mail.unread) == (is_read, is_read)


def test_a_mail_over_the_limit_is_not_parsed(monkeypatch):
    parsed = []
    monkeypatch.setattr("pbem.mail.incoming._mime", parsed.append)
    raw = plain(b"x" * MAX_MAIL_BYTES, "Subject: big")
    assert parse_mail(raw) == parse_headers(raw[:100])
    assert (parse_mail(raw).subject, parsed) == ("big", [])


def test_a_mail_of_endless_parts_gives_only_its_headers():
    mail = parse_mail(multipart("mixed", *["\npass"] * 2000))
    assert (mail.sender, mail.text) == ("ann@example.org", "")


SPLINTERS = [
    *(b"\0", b"\xff", b"\r", b"\n\n", b"\n> ", b"\n-- \n", b"=?utf-7?q?+2AA-?=", b"=?x?b?=?=", b"(" * 2000, b'"', b"<"),
    *(b"\n# BEGIN ORDERS\n", b"\n# END ORDERS\n", b"\nFrom: a@b\n", b"; charset*=x''%ff", b"<blockquote>", b"\n____\n"),
]


def mutated(rng, raw):
    for _ in range(rng.randint(1, 6)):
        at = rng.randrange(min(len(raw), rng.choice([400, 10_000])) + 1)
        end = at + rng.choice([0, 1, 30, 500])
        raw = raw[:at] + rng.choice([b"", raw[at:end] * 2, rng.randbytes(3), *SPLINTERS]) + raw[end:]
    return raw


@pytest.mark.parametrize("seed", range(4))
def test_any_mutated_mail_can_be_read_and_answered(seed):
    rng = random.Random(seed)
    mails = [reply(client, report(), "buy: JHA", html_only=html) for client in CLIENTS for html in (False, True)]
    for _ in range(200):
        mail = parse_mail(mutated(rng, rng.choice([*mails, delivery_report("failed"), QMAIL])))
        found = read_reply(mail)
        echo = "".join(line.text for line in (*found.lines, *found.unsure))
        to = (mail.sender_name, "zoe@example.org")
        answer = parse_mail(report(to=to, subject=mail.subject, text=echo, in_reply_to=mail.message_id, html=None))
        assert (answer.sender, answer.message_id) == ("referee@example.org", "<61@example.org>")
