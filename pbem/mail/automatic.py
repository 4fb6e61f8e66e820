"""Telling bounces and other machines' mail from a person's."""

import re
from email.message import Message
from typing import Literal

from pbem.mail.addresses import is_address
from pbem.mail.bodies import content, parts
from pbem.mail.headers import Headers

Kind = Literal["person", "bounce", "automatic"]

_MACHINE_HEADERS = (
    *("list-id", "list-post", "list-unsubscribe", "list-help", "mailing-list", "x-mailing-list"),
    *("x-autoreply", "x-autorespond", "x-autoresponder", "x-auto-reply", "x-vacation"),
    "x-ms-exchange-generated-message-source",
)
_BULK = ("bulk", "junk", "list", "auto_reply")
_RETURNED = ("message/rfc822", "message/global", "text/rfc822-headers", "message/global-headers")
_FAILED_IN_TEXT = re.compile(r"^ *<([^<>\s]+)>:|^ +([^<>\s]+) *$", re.MULTILINE)
_COPY_IN_TEXT = re.compile(r"^(?:Return-Path|Received|From|Message-ID): ", re.MULTILINE | re.IGNORECASE)


def kind_of(headers: Headers, sender: str) -> Kind:
    automatic = _is_automatic(headers)
    name = sender.partition("@")[0]
    if (
        "delivery-status" in headers.first("content-type").lower()
        or "x-failed-recipients" in headers
        or "mailer-daemon" in (name or headers.first("from").lower())
        or (name == "postmaster" and automatic)  # a player may well be their own domain's postmaster
    ):
        return "bounce"
    return "automatic" if automatic else "person"


def _is_automatic(headers: Headers) -> bool:
    return (
        headers.first("return-path").replace(" ", "") == "<>"
        or headers.first("from").endswith("<>")
        or headers.word("auto-submitted") not in ("", "no")
        or not {headers.word("precedence"), headers.word("x-precedence")}.isdisjoint(_BULK)
        or headers.word("content-type") == "multipart/report"
        or any(name in headers for name in _MACHINE_HEADERS)
    )


def is_only_notice(message: Message) -> bool:
    """Whether a delivery report tells of a delay or a success, and of no failure."""
    actions = [str(block["action"]).strip().lower() for block in _status_blocks(message) if block["action"]]
    return bool(actions) and "failed" not in actions


def failed_addresses(headers: Headers, message: Message, text: str) -> tuple[str, ...]:
    found = headers.addresses("x-failed-recipients")
    for block in _status_blocks(message):
        if str(block.get("action", "failed")).strip().lower() == "failed":
            for name in ("original-recipient", "final-recipient"):
                found.append(str(block.get(name, "")).rpartition(";")[2].strip(" <>"))
    if not any(found):  # qmail and its like write only for people
        found = ["".join(groups) for groups in _FAILED_IN_TEXT.findall(_COPY_IN_TEXT.split(text)[0])]
    return tuple(dict.fromkeys(address.lower() for address in found if is_address(address)))


def returned_headers(message: Message, text: str) -> Headers:
    """The headers of the mail that a bounce sends back, attached or in its text."""
    for part in parts(message):
        if part.get_content_type() in _RETURNED:
            inner = _inner(part)
            head = "".join(f"{name}: {value}\n" for mail in inner for name, value in mail.raw_items())
            return Headers(head.encode(errors="replace") if inner else content(part))
    copy = _COPY_IN_TEXT.search(text)
    return Headers(text[copy.start() :].encode() if copy else b"")


def _status_blocks(message: Message) -> list[Message]:
    return [block for part in parts(message) if "delivery-status" in part.get_content_type() for block in _inner(part)]


def _inner(part: Message) -> list[Message]:
    return [inner for inner in part.get_payload() if isinstance(inner, Message)] if part.is_multipart() else []
