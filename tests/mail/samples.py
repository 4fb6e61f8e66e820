"""A mail as the referee sends it."""

from datetime import UTC, datetime
from html import escape

from pbem.mail.outgoing import compose

DATE = datetime(2027, 1, 8, 10, 15, tzinfo=UTC)
FIELDS = {"game": "friday", "turn": 61, "position": "003e91", "player": "Zoë", "key": "k7m2-x9q4"}
FORM = """\
game: friday
turn: 61
position: "003e91"
player: Zoë
key: k7m2-x9q4
company: JHU
orders:
  # - lay: {hex: F10, tile: 57}
  - run: best
  - dividend: pay
"""
LAST_WORDS = "[pbem 17.62.a3f9c1] Envoyé par pbem, l’arbitre."
TEXT = f"""\
Turn 60: Bob lays Tianjin, and BCR pays ¥40 to each of its shareholders, who are all very glad to have it.

To do nothing, answer with the one word

pass

# BEGIN ORDERS
{FORM}# END ORDERS

{LAST_WORDS}
"""


def report(**changes):
    parts = {"sender": "1880 referee <referee@example.org>", "to": "Zoë Adams <zoe@example.org>", "text": TEXT}
    parts |= {"subject": "[friday] Turn 61", "html": f"<pre>{escape(TEXT)}</pre>", "date": DATE}
    return compose(**{**parts, "message_id": "<61@example.org>", "auto": "auto-generated", **changes})


def plain(body, *headers):
    head = [*headers] if any(line.startswith("From:") for line in headers) else ["From: ann@example.org", *headers]
    return "\n".join([*head, "", ""]).encode() + (body if isinstance(body, bytes) else body.encode())


# After the large providers' answers, shortened.
LIMITS = (
    "550 5.4.5 Daily user sending limit exceeded",
    "550 5.2.1 The user you are trying to contact is receiving mail at a rate that prevents delivery",
    "550 5.1.8 Access denied, bad outbound sender AS(42004)",
    "550 5.1.90 Your message can't be sent because you've reached your daily limit for message recipients",
    "550 5.7.233 Your message can't be sent because your tenant has exceeded its daily limit",
    "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException",
    "550 5.2.251 Sender throttled due to continuous mailbox full errors",
    "550 5.4.6 Unusual sending activity detected",
    "550 Ip frequency limited",
    "550 5.1.0 Naruszenie zasad",
    "554 5.7.1 Data command rejected: only 10 messages per day",
    "550 Requested action not taken: mailbox unavailable, mail send limit exceeded",
    "550 5.1.1 Too many recipients this hour",
    "550 5.1.77 Tageskontingent erreicht",
)
BAD_MAILBOXES = (
    "550 5.1.1 <no.limit@example.org>: Recipient address rejected: User unknown in relay recipient table",
    "550 5.1.10 RESOLVER.ADR.RecipientNotFound",
    "550 5.2.1 The email account that you tried to reach is inactive. https://example.org/?p=limit",
    "550 5.1.0 Address rejected",
    "550 Requested action not taken: mailbox unavailable",
    "553 No such user here",
)
