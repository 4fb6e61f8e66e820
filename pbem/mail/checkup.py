"""Trying the mail servers, for `pbem doctor` and `pbem setup`."""

import shutil
import time
from contextlib import closing
from datetime import UTC, datetime
from uuid import uuid4

from pbem.errors import Busy, Misuse
from pbem.mail.config import DEFAULT_SENDER, Config
from pbem.mail.imap import Mailbox, Place
from pbem.mail.incoming import Mail
from pbem.mail.outgoing import compose
from pbem.mail.transport import Smtp, open_transport


def _sender(config: Config) -> str:
    if config.sender == DEFAULT_SENDER:
        raise Misuse("No from is set, so players cannot reply. Add `from: 1880 referee <your address>`.")
    return f"Mail is sent from {config.sender}."


def _moderator(config: Config) -> str:
    if not config.moderator:
        raise Misuse("No moderator is set, so nobody is mailed about bounces. Add `moderator: your address`.")
    return f"The moderator is {config.moderator}."


def _sending(config: Config) -> str:
    if server := config.smtp:
        with closing(Smtp(config.address, server)) as smtp:
            smtp.connect()
        return f"SMTP server {server}: {f'logged in as {server.user}' if server.user else 'connected, with no login'}."
    if not config.sendmail:
        return "No smtp or sendmail is set: mail stays in each game's outbox/."
    if not shutil.which(program := config.sendmail[0]):
        raise Misuse(f"{program} is not a program that can be run. Give sendmail its full path.")
    return f"Mail is sent by {program}."


def _receiving(config: Config) -> str:
    if not (server := config.imap):
        return "No imap is set: orders are read only from each game's inbox/."
    with closing(Mailbox(server)) as mailbox:
        mailbox.waiting()
        mailbox.prepare()
        folders = f"mail is read from {server.folder} and moved to {mailbox.done_folder}"
    return f"IMAP server {server}: logged in as {server.user}; {folders}."


# Each says what is well, or raises. Nothing is sent or read; a missing done folder is created.
CHECKS = (_sender, _moderator, _sending, _receiving)


def send_to_self(config: Config, patience: float = 120) -> str:
    """The whole way that a player's mail takes. Raises if the mail does not come; no other mail is touched."""
    assert config.imap
    mark = uuid4().hex  # in the subject too, since a provider may replace the Message-ID
    with closing(Mailbox(config.imap)) as mailbox, open_transport(config) as transport:
        before = mailbox.waiting()
        transport.send(_trial(config, mark))
        give_up = time.monotonic() + patience
        while not (found := _find(mailbox, mark, before)):
            if time.monotonic() >= give_up:
                raise Busy(
                    f"The mail was sent, and has not reached {config.imap.folder} in {patience:g} s. "
                    f"Check that {config.address} is that mailbox's address, and that no filter moves its mail."
                )
            time.sleep(1)
        place, mail = found
        mailbox.done(place)
    if mail.kind == "bounce":
        raise Busy(f"The server took the mail, and then returned it: {mail.bounce_status}")
    if place.is_spam:
        return "It has come back, so both servers work. It was taken for spam: ask the players to look there too."
    return "It has come back, so both servers work."


def _trial(config: Config, mark: str) -> bytes:
    return compose(
        sender=config.sender,
        to=config.sender,
        subject=f"pbem setup {mark}",
        text="pbem has sent this to itself, to try the mailbox.\n",
        message_id=f"<{mark}@{config.address.rpartition('@')[2]}>",
        date=datetime.now(UTC),
        auto="auto-generated",
    )


def _find(mailbox: Mailbox, mark: str, before: list[Place]) -> tuple[Place, Mail] | None:
    for place in set(mailbox.waiting()).difference(before):
        if (mail := mailbox.read(place)) and any(mark in text for text in (mail.subject, mail.text, *mail.references)):
            return place, mail
    return None
