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
LAST_WORDS = "Sent by the 1880 referee."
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
