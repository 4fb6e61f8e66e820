"""`pbem doctor` and `pbem setup`: what is well with the games and the mail servers, and what to mend."""

import os
import shutil
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from pbem import system
from pbem.errors import Busy, Damaged, Misuse, PbemError
from pbem.mail.config import DEFAULT_SENDER, Config, default_path, load_config
from pbem.mail.imap import Mailbox, Place
from pbem.mail.incoming import Mail
from pbem.mail.outgoing import compose
from pbem.mail.transport import Smtp, open_transport
from pbem.post.clock import watchdog
from pbem.post.inbound import inbox
from pbem.referee import seal_key
from pbem.referee.table import Table
from pbem.storage import commits, private
from pbem.storage.store import Store, is_sealed


class Finding(NamedTuple):
    status: int  # 0 if all is well
    text: str


def examine(config_path: Path | None, folders: Sequence[Path]) -> list[Finding]:
    findings, config, names = list[Finding](), Config(), Counter[str]()
    if config_path is None and not default_path().exists():
        text = f"There is no mail configuration. `pbem setup` writes it in {default_path()}."
        findings.append(Finding(Misuse.status, text))
    with _noting_errors(findings):
        config = load_config(config_path)
        for check in CHECKS:
            with _noting_errors(findings):
                findings.append(Finding(0, check(config)))
    for folder in (folder for folder in folders if not folder.is_file()):
        with _noting_errors(findings):
            table = Table.verified(Store(folder))
            names[table.settings.name.casefold()] += 1
            findings += (faults := [Finding(status, f"{folder}: {text}") for status, text in _faults(table)])
            _try_key(table.store, config)
            if not faults:
                findings.append(Finding(0, f"{folder}: {table.state.turn} turns replay, and all have addresses."))
    same = (f"Several games are called {name}. Rename one in game.yaml." for name in names if names[name] > 1)
    return findings + [Finding(Misuse.status, text) for text in same]


@contextmanager
def _noting_errors(findings: list[Finding]) -> Iterator[None]:
    try:
        yield
    except PbemError as error:
        findings.append(Finding(error.status, str(error)))


def _try_key(store: Store, config: Config) -> None:
    """A pass stops at a sealed game that it has no key for, even where the game lies open."""
    if is_sealed(store.path):
        from pbem.storage import pieces, seal

        if not (key := seal_key.find(config)):
            raise seal.lacks_key(store)
        pieces.try_key(store, key)


def _faults(table: Table) -> Iterator[tuple[int, str]]:
    path, store, settings = table.store.path, table.store, table.settings
    missing = [settings.show(seat) for seat in settings.people if not table.roster.address(seat)]
    if not os.access(path, os.W_OK):
        yield Damaged.status, "this user cannot write here. Mend the folder's owner or permissions."
    if is_sealed(path) and not private.has_players(store):
        yield Misuse.status, "it is sealed, and no pass has opened it here. `pbem run` does."
    elif missing and not settings.sign_up:
        yield Misuse.status, f"no address for {', '.join(missing)}. Set it: pbem player {path} NAME --address ADDRESS"
    if system.is_open_to_others(path / "private"):
        yield Damaged.status, f"others can read the keys. Mend it: chmod 700 {path / 'private'}"
    if unread := [name for name in store.names("inbox") if not inbox.is_read(path / "inbox" / name)]:
        yield Misuse.status, f"inbox/ has {', '.join(unread)}, and only *.yaml and *.eml are read. Rename or remove."
    yield from ((Misuse.status, text) for text in commits.faults(store, settings))
    if store.read(commits.DUE) is not None:
        yield Busy.status, "a commit or push is overdue. `pbem run` tries it again, and says why it fails."
    yield from ((Busy.status, watchdog.in_words(one)) for one in watchdog.read(path).values())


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
    )


def _find(mailbox: Mailbox, mark: str, before: list[Place]) -> tuple[Place, Mail] | None:
    for place in set(mailbox.waiting()).difference(before):
        if (mail := mailbox.read(place)) and any(mark in text for text in (mail.subject, mail.text, *mail.references)):
            return place, mail
    return None
