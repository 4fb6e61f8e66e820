"""Mail whose text is inside one binary part: Outlook's winmail.dat, and S/MIME."""

import logging
from collections.abc import Callable
from email.message import EmailMessage, Message
from email.mime.multipart import MIMEMultipart

from engine.words import phrase, say
from pbem.mail.bodies import body_text, content, order_files, parts

_MAX_TNEF = 512 * 1024  # tnefparse takes quadratic time
_TNEF = ("application/ms-tnef", "application/vnd.ms-tnef", "winmail.dat")  # some servers keep only the name
_SMIME = ("application/pkcs7-mime", "application/x-pkcs7-mime", "smime.p7m")
_RICH_TEXT = phrase(
    "Your mail came as `winmail.dat`, with no text that the referee can read. In Outlook, choose HTML or Plain Text."
)

logging.getLogger("tnefparse").addHandler(logging.NullHandler())


def unwrap(message: Message, parse: Callable[[bytes], Message]) -> tuple[Message, str]:
    """The mail inside, or why it cannot be read. No signature is checked: the player's key is the proof."""
    found = {name: part for part in parts(message) for name in (part.get_content_type(), part.get_filename("").lower())}
    if (smime := next(filter(None, map(found.get, _SMIME)), None)) and (signed := _signed_content(content(smime))):
        return parse(signed), ""
    if tnef := next(filter(None, map(found.get, _TNEF)), None):
        inner = _from_tnef(content(tnef), with_text=not body_text(message).strip())
        whole = MIMEMultipart(_subparts=[message, *inner])
        return whole, "" if body_text(whole).strip() or order_files(whole) else say(_RICH_TEXT)
    return message, ""


def _signed_content(data: bytes) -> bytes | None:
    from asn1crypto.cms import ContentInfo

    try:
        return bytes(ContentInfo.load(data)["content"]["encap_content_info"]["content"])
    except (ValueError, TypeError, KeyError):
        return None


def _from_tnef(data: bytes, with_text: bool) -> list[Message]:
    """Its text and its files, as parts."""
    from tnefparse import TNEF

    try:
        tnef = TNEF(data if len(data) <= _MAX_TNEF else b"", do_checksum=False)
        files = {one.long_filename(): one.data for one in tnef.attachments}
    except Exception:  # tnefparse documents none of the errors that a broken file can raise
        return []
    made: list[Message] = []
    if with_text and (body := tnef.body or tnef.htmlbody):
        text = body if isinstance(body, str) else body.decode(tnef.codepage or "cp1252", "replace")
        made.append(part := EmailMessage())
        part.set_content(text.rstrip("\0"), "plain" if tnef.body else "html")
    for name, file in files.items():
        made.append(part := EmailMessage())
        part.set_content(file, "application", "octet-stream", filename=name)
    return made
