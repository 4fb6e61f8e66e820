"""Mail that no person wrote, and addresses as servers spell them."""

from email import message_from_bytes

import pytest

from pbem.mail import automatic
from pbem.mail.addresses import same_address
from pbem.mail.headers import Headers
from pbem.mail.incoming import parse_mail
from tests.mail.samples import plain

DAEMON = "From: MAILER-DAEMON@example.org"


def status_report(*fields):
    block = "\n".join(["Final-Recipient: rfc822; zoe@example.org", *fields])
    body = f"--B\n\nSorry.\n--B\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; a\n\n{block}\n\n--B--\n"
    return plain(body, DAEMON, "Content-Type: multipart/report; report-type=delivery-status; boundary=B")


BOUNCES = {
    "550 5.1.1 No such user": status_report(
        "Action: failed", "Status: 5.1.1", "Diagnostic-Code: smtp; 550 5.1.1 No such\n user"
    ),
    "5.2.2 Mailbox full": status_report(
        "Action: failed (at once)", "Status: 5.2.2", "Diagnostic-Code: x; Mailbox full"
    ),
    "4.4.7": status_report("Action: error", "Status: 4.4.7"),
    "550 Unrouteable": plain("Not delivered to 10.5.1.1:\n 550 Unrouteable", "X-Failed-Recipients: Zoe@example.org"),
    "": plain("The following addresses had permanent fatal errors\n<zoe@example.org>\n", DAEMON),
}


@pytest.mark.parametrize(("status", "raw"), BOUNCES.items(), ids=BOUNCES)
def test_a_bounce_says_who_and_why(status, raw):
    mail = parse_mail(raw)
    assert (mail.kind, mail.bounced) == ("bounce", ("zoe@example.org",))
    assert automatic.failure_status(message_from_bytes(raw), mail.text) == status


@pytest.mark.parametrize(
    "raw",
    [
        status_report("Action: delivered", "Status: 2.0.0"),
        plain("The address to which the message has not yet been delivered is:\n\n  zoe@example.org\n", DAEMON),
        plain("Back in May", "X-Autoresponse: yes"),
        plain("Back in May", "Subject: Out of Office: [friday] Your turn"),
        plain("Bis Mai", "Subject: Abwesenheitsnotiz: [friday] Your turn"),
        plain("Back in May", "List-Unsubscribe: <mailto:no@example.org>", "Auto-Submitted: auto-replied"),
        plain("Back in May", "List-Id: <a.example.org>", "Precedence: bulk"),
    ],
)
def test_what_no_key_makes_personal(raw):
    assert (parse_mail(raw).kind, automatic.is_only_listed(Headers(raw))) == ("automatic", False)


@pytest.mark.parametrize("sender", ["ann", "postmaster"])
@pytest.mark.parametrize("header", ["List-Unsubscribe: <mailto:no@example.org>", "Precedence: list"])
def test_a_list_header_alone_is_told_apart(header, sender):
    raw = plain("pass", header, f"From: {sender}@example.org")
    assert (parse_mail(raw).kind, automatic.is_only_listed(Headers(raw))) == ("automatic", True)


@pytest.mark.parametrize(
    "subject", ["Re: [Out of office: 1880] Your turn", "Vacation: away until May", "Ready: [friday]"]
)
def test_a_person_may_use_a_machines_words(subject):
    assert parse_mail(plain("pass", f"Subject: {subject}")).kind == "person"


@pytest.mark.parametrize(
    ("text", "header", "is_one"),
    [
        ("{}", "Content-Type: text/vnd.google.email-reaction+json", True),
        ("👍", "Content-Disposition: reaction", True),
        ("[heart]   Zoë Adams reacted to your message:\n____\nFrom: the referee", "X: y", True),
        ("pass\n\n> Bob reacted to your message:\n", "X: y", False),
        ("pass\nBob reacted to your message\n", "X: y", False),
        ("I reacted to your message: bid 5", "X: y", False),
    ],
)
def test_reactions(text, header, is_one):
    assert automatic.is_reaction(message_from_bytes(plain(text, header)), text) == is_one


@pytest.mark.parametrize("name", ["Ann (Sales, EU)", "Adams, Ann", "ann@example.org", "Ann [EU]", "Ann :-)"])
def test_a_name_that_is_not_quoted_loses_no_sender(name):
    assert parse_mail(plain("pass", f"From: {name} <ann@example.org>")).sender == "ann@example.org"


def test_a_domain_is_the_same_in_either_spelling():
    assert same_address("Ann@Bücher.example", "ann@XN--BCHER-KVA.example")
    assert not same_address("ann@straße.example", "ann@strasse.example")
