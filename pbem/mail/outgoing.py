"""Putting a mail together."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from email.charset import Charset
from email.header import Header
from email.message import EmailMessage, MIMEPart
from email.utils import format_datetime, quote
from typing import Literal

from pbem.errors import Misuse
from pbem.mail.addresses import ascii_address, is_address, one_line, split_address
from pbem.mail.headers import message_ids

_MAX_NAME, _MAX_SUBJECT = 120, 500


def compose(
    *,
    sender: str | tuple[str, str],
    to: str | tuple[str, str],
    subject: str,
    text: str,
    html: str | None = None,
    images: Mapping[str, bytes] | None = None,
    page: str | None = None,
    message_id: str,
    date: datetime,
    in_reply_to: str | None = None,
    references: Sequence[str] = (),
    auto: Literal["auto-replied", "auto-generated"] = "auto-generated",
) -> bytes:
    """A mail with LF line ends. People are `Name <address>` or (name, address); `references` go oldest first."""
    headers = {
        "From": _person(sender),
        "To": _person(to),
        "Subject": _subject(subject),
        "Date": format_datetime(date),
        "Message-ID": message_id,
        "In-Reply-To": "".join(message_ids(in_reply_to or "")),
        "References": "\n ".join(message_ids(" ".join(references))),
        "Auto-Submitted": auto,
        "X-Auto-Response-Suppress": "OOF, AutoReply",  # Exchange goes by this, not by Auto-Submitted
        "X-MS-Reactions": "disallow",  # Outlook would offer a thumb, which plays nothing
    }
    # EmailMessage decodes encoded words in what it is given, and can then write their line breaks out raw.
    head = "".join(f"{name}: {value}\n" for name, value in headers.items() if value)
    return head.encode() + _body(text, html, images or {}, page).as_bytes()


def _person(person: str | tuple[str, str]) -> str:
    name, address = split_address(person) if isinstance(person, str) else person
    if not is_address(address):
        raise Misuse(f"{address!r} is not a mail address.")
    address = ascii_address(address)
    name = one_line(name)[:_MAX_NAME]
    if not name:
        return address
    # One encoded word, however long: readers disagree on whether a space stands between two.
    shown = f'"{quote(name)}"' if _is_plain(name) else Charset("utf-8").header_encode(name)
    return f"{shown} <{address}>"


def _subject(subject: str) -> str:
    subject = one_line(subject)[:_MAX_SUBJECT]
    return subject if _is_plain(subject) else Header(subject, "utf-8", header_name="Subject").encode()


def _is_plain(text: str) -> bool:
    return text.isascii() and "=?" not in text


def _body(text: str, html: str | None, images: Mapping[str, bytes], page: str | None) -> MIMEPart:
    body: MIMEPart = EmailMessage()
    body.set_content(text, cte="quoted-printable")
    if html is not None:
        body.make_alternative()
        body.attach(_illustrated(html, images))
    if page:
        body.add_attachment(page, subtype="html", cte="base64", filename="page.html")
    return body


def _illustrated(html: str, images: Mapping[str, bytes]) -> MIMEPart:
    part = MIMEPart()
    part.set_content(html, subtype="html", cte="quoted-printable")
    for cid, png in images.items():
        name = cid.partition("@")[0].removesuffix(".png") + ".png"
        part.add_related(png, maintype="image", subtype="png", cid=f"<{cid}>", disposition="inline", filename=name)
    return part
