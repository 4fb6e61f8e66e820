"""Any bytes as a mail."""

import codecs
import hashlib
import re
from dataclasses import dataclass, field, replace
from datetime import datetime
from email import message_from_bytes
from email.message import Message
from email.policy import Compat32
from itertools import count
from typing import Any

from pbem.mail import automatic
from pbem.mail.automatic import Kind
from pbem.mail.bodies import body_text, has_struck_text, marked_signature, order_files, parts
from pbem.mail.bounces import Bounce
from pbem.mail.headers import MAX_HEADER_BYTES, Headers, decode_words, message_ids
from pbem.mail.wrappings import unwrap

MAX_MAIL_BYTES = 30 * 1024 * 1024
_MAX_PARTS = 1000
# What the sender's program wrote. Servers add other headers, which differ between two deliveries.
_IDENTITY = ("from", "to", "cc", "subject", "date", "message-id", "in-reply-to", "references")
_HEADER_LINES = re.compile(rb"(?:(?:From |[!-9;-~]+:|[ \t])[^\n]*(?:\n|\Z))*+")


@dataclass(frozen=True)
class Mail:
    source: str  # the same for two deliveries of one mail
    sender: str = ""  # in lower case; empty unless From has exactly one address
    sender_name: str = ""
    subject: str = ""
    message_id: str = ""
    references: tuple[str, ...] = ()  # newest first
    date: datetime | None = None
    kind: Kind = "person"
    bounced: tuple[str, ...] = ()
    text: str = field(default="", repr=False)  # these three hold keys
    attachments: tuple[bytes, ...] = field(default=(), repr=False)
    page: str = field(default="", repr=False)  # the text by its HTML part, where it has both
    signature: str = field(default="", repr=False)  # what that part marks as one
    to: tuple[str, ...] = ()  # the first few in To, each with its name
    recipients: tuple[str, ...] = ()  # every address in To and Cc, in lower case
    forged: bool = False  # our own provider says that it is not from its sender
    listed: bool = False  # only a list's header makes it automatic
    bounce_status: str = ""  # the cause, in the server's words
    bad_address: bool = False  # any other bounce, such as for a sending limit, is worth another try
    too_big: bool = False  # so only its headers are known
    unread: str = ""  # why its text could not be read, for the sender


def parse_headers(head: bytes) -> Mail:
    """Of a mail that is too big to read. Anything after its header block is ignored."""
    return replace(_from_headers(Headers(_trimmed(head[:MAX_HEADER_BYTES])), b""), too_big=True)


def parse_mail(raw: bytes) -> Mail:
    """Never raises. Of a mail that is too big, or broken past reading, only the headers are given."""
    if len(raw) > MAX_MAIL_BYTES:
        return parse_headers(raw)
    raw = _trimmed(raw)
    headers = Headers(raw)
    mail = _from_headers(headers, _body(raw))
    try:
        return _with_content(mail, headers, _mime(raw))
    except Exception:  # `email` documents none of the errors that broken MIME can raise
        return mail


class _ShortHeaders(Compat32):
    """`email` takes quadratic time over a header's parameters."""

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        name, value = super().header_source_parse(sourcelines)
        return name, value[:2000]


def _mime(raw: bytes) -> Message:
    made = count()

    def part(**settings: Any) -> Message:
        if next(made) > _MAX_PARTS:
            raise ValueError("too many parts")
        return Message(**settings)

    return message_from_bytes(raw, part, policy=_ShortHeaders())


def _trimmed(raw: bytes) -> bytes:
    """Without what an editor may put at the top of a saved mail."""
    return raw.removeprefix(codecs.BOM_UTF8).lstrip(b"\r\n")


def _body(raw: bytes) -> bytes:
    return _HEADER_LINES.sub(b"", raw.replace(b"\r\n", b"\n"), count=1).strip(b"\n")


def _from_headers(headers: Headers, body: bytes) -> Mail:
    senders = {address.lower(): name for name, address in headers.people("from")}
    sender, name = senders.popitem() if len(senders) == 1 else ("", "")
    identity = repr([headers.all(header) for header in _IDENTITY]).encode()
    return Mail(
        source=hashlib.sha256(identity + body).hexdigest()[:16],
        sender=sender,
        sender_name=decode_words(name),
        subject=headers.text("subject"),
        message_id=next(iter(message_ids(headers.first("message-id"))), ""),
        references=_references(headers),
        date=headers.date(),
        kind=automatic.kind_of(headers, sender),
        recipients=tuple(dict.fromkeys(one.lower() for header in ("to", "cc") for one in headers.addresses(header))),
        forged=automatic.is_forged(headers),
        to=tuple(f'"{decode_words(name)}" <{address}>' for name, address in headers.people("to")[:5]),
        listed=automatic.is_only_listed(headers),
    )


def _references(headers: Headers) -> tuple[str, ...]:
    older = reversed(message_ids(headers.first("references")))
    return tuple(dict.fromkeys([*message_ids(headers.first("in-reply-to")), *older]))


def _only_a_notice(plain: str) -> bool:
    """Whether a plain part says no more than "This mail is in HTML": a reply's has orders, or quotes a key."""
    return len(plain) < 500 and not re.search(r"(?im)^\W*(?:\w+ *:|pass\b)", plain)


def _with_content(mail: Mail, headers: Headers, message: Message) -> Mail:
    if mail.kind != "bounce" and not automatic.is_postmaster(mail.sender):
        return _with_words(mail, message)
    bounce = Bounce(headers, message)
    if mail.kind != "bounce" and not bounce.shows_failure():
        return _with_words(mail, message)
    subject, references = bounce.returned.text("subject"), dict.fromkeys([*bounce.returned_ids(), *mail.references])
    text = f"{bounce.text}\nSubject: {subject}\n" if subject else bounce.text
    mail = replace(mail, text=text, references=tuple(references), listed=False)
    if bounce.is_only_notice():
        return replace(mail, kind="automatic")
    bounced, cause = bounce.addresses(), bounce.cause()
    return replace(mail, kind="bounce", bounced=bounced, bounce_status=cause, bad_address=bounce.blames_address())


def _with_words(mail: Mail, message: Message) -> Mail:
    message, unread = unwrap(message, _mime)
    text = body_text(message)
    if automatic.is_reaction(message, text):
        return replace(mail, text=text, kind="automatic", listed=False)
    kinds = {part.get_content_type() for part in parts(message)}
    has_both = (mail.kind == "person" or mail.listed) and "multipart/alternative" in kinds
    page = body_text(message, prefer="text/html") if has_both else ""
    if page and (_only_a_notice(text) or has_struck_text(message)):
        text = page
    mail = replace(mail, signature=marked_signature(message))
    return replace(mail, text=text, page=page, attachments=order_files(message), unread=unread)
