"""The mailbox that all games share."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from typing import Any, NamedTuple

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError
from imapclient.imapclient import JUNK

from pbem.errors import Busy
from pbem.mail.config import Server
from pbem.mail.headers import MAX_HEADER_BYTES
from pbem.mail.incoming import MAX_MAIL_BYTES, Mail, parse_headers, parse_mail
from pbem.mail.left import Left
from pbem.mail.login import Login

# IMAPClient reports an answer that it cannot parse with ValueError, LookupError or a failed assertion.
_FAILURES = (OSError, IMAPClientError, ValueError, LookupError, AssertionError)
_HEAD = f"BODY.PEEK[HEADER]<0.{MAX_HEADER_BYTES}>"
# RFC 5530's codes for a login that may work later, and the words of servers that give none.
_FOR_NOW = re.compile(r"\[(?:UNAVAILABLE|INUSE|LIMIT|SERVERBUG)]|too many|temporar|try again", re.IGNORECASE)


class Delivery(NamedTuple):
    uid: int
    mail: Mail
    too_big: bool
    validity: int = 0  # the UIDVALIDITY under which `uid` means this mail
    spam: bool = False  # it is in the spam folder


class Unfetched(NamedTuple):
    """A mail that the server lists, and fails to give."""

    mail: Mail | None  # its headers, if it gives those
    error: Busy


class Mailbox:
    """An open folder, and the spam folder beside it. Every failure is `Busy`."""

    def __init__(self, client: IMAPClient, server: Server, login: Login, left: Left | None = None) -> None:
        self._client, self._server, self._login, self._left = client, server, login, left
        self._prepared = False
        self._validity, self._in_spam = 0, False
        self.unfetched: list[Unfetched] = []

    def waiting(self, with_spam: bool = False) -> Iterator[Delivery]:
        """The mail in order of arrival, one in memory at a time, and then the spam. Nothing is marked as read."""
        yield from self._folder(spam=False)
        if with_spam:
            try:
                yield from self._folder(spam=True) if self._spam_folder else ()
            except Busy as error:
                self.unfetched.append(Unfetched(None, error))
                self._reconnect(spam=False)

    def find(self, message_id: str) -> Delivery | None:
        with _talking(self._login):
            self._client.noop()  # only now may the server tell of new mail
            uids = self._client.search(["HEADER", "Message-ID", message_id])
        return self._delivery(uids[0]) if uids else None

    def leave(self, delivery: Delivery) -> None:
        """It stays on the server, and later passes skip it."""
        if self._left:
            self._left.add(self._name(delivery.spam, delivery.validity, delivery.uid))

    def close(self) -> None:
        if self._left:
            self._left.save()
        _hang_up(self._client)

    def done(self, delivery: Delivery) -> None:
        """Move a handled mail to the done folder, unless another pass has done so."""
        if delivery.spam != self._in_spam:
            self._select(delivery.spam)
        if delivery.validity != self._validity:
            raise self._login.failure("the mailbox was renumbered. The next pass will move this mail.")
        self.prepare()
        with _talking(self._login, f"cannot move mail to {self.done_folder}", "Check done_folder, and the quota."):
            try:
                self._move(delivery.uid)
            except IMAPClientError:
                if self._still_there(delivery.uid):
                    raise

    def prepare(self) -> None:
        """Create the done folder if it is missing."""
        if self._prepared:
            return
        with _talking(self._login, f"cannot create the folder {self.done_folder}", "Choose another done_folder."):
            try:
                if not self._client.folder_exists(self.done_folder):
                    self._client.create_folder(self.done_folder)
                    self._client.subscribe_folder(self.done_folder)  # only so that mail programs show it
            except IMAPClientError:
                if not self._client.folder_exists(self.done_folder):  # another pass may have been quicker
                    raise
        self._prepared = True

    def _move(self, uid: int) -> None:
        if self._client.has_capability("MOVE"):
            self._client.move([uid], self.done_folder)
            return
        self._client.copy([uid], self.done_folder)
        self._client.delete_messages([uid], silent=True)
        # A plain EXPUNGE would also destroy mail that somebody else has marked as deleted.
        if self._client.has_capability("UIDPLUS"):
            self._client.uid_expunge([uid])

    def _still_there(self, uid: int) -> bool:
        self._client.noop()  # only now may the server tell of what others have removed
        return bool(self._client.search(["UID", uid, "UNDELETED"]))

    @cached_property
    def done_folder(self) -> str:
        return self._full_name(self._server.done_folder)

    @cached_property
    def _spam_folder(self) -> str | None:
        with _talking(self._login):
            name: str | None = self._client.find_special_folder(JUNK)
        return None if name in (self._full_name(self._server.folder), self.done_folder) else name

    def _select(self, spam: bool = False) -> None:
        folder = (spam and self._spam_folder) or self._full_name(self._server.folder)
        self._validity, self._in_spam = -1, spam
        with _talking(self._login, f"cannot open the folder {folder}", "Create it, or mend folder." * (not spam)):
            self._validity = self._client.select_folder(folder).get(b"UIDVALIDITY", 0)

    def _reconnect(self, spam: bool) -> None:
        """Servers hang up over a mail that they cannot read."""
        _hang_up(self._client)
        self._client = _connect(self._server, self._login)
        self._select(spam)

    def _name(self, spam: bool, validity: int, uid: int) -> str:
        return f"{self._server.user} {self._server} {'' if spam else self._server.folder} {validity} {uid}"

    def _folder(self, spam: bool) -> Iterator[Delivery]:
        if spam != self._in_spam:
            self._select(spam)
        validity = self._validity
        with _talking(self._login):
            uids = sorted(self._client.search("UNDELETED"))
        for uid in uids:
            if self._left and self._left.has(self._name(spam, validity, uid)):
                continue
            try:
                if delivery := self._delivery(uid):
                    yield delivery
            except Busy as error:
                self._note_unfetched(uid, error)
            if self._validity != validity:
                raise self._login.failure("the mailbox was renumbered. The next pass will read it.")

    def _note_unfetched(self, uid: int, error: Busy) -> None:
        """Raises if it is the server that fails, and not this mail."""
        mail = None
        self._reconnect(self._in_spam)
        try:
            head = self._fetch(uid, _HEAD, b"BODY[")
            mail = parse_headers(head) if isinstance(head, bytes) else None
        except Busy:
            self._reconnect(self._in_spam)
        which = f"a mail from {mail.sender}" if mail and mail.sender else f"the mail with UID {uid}"
        cause = self._login.quote(error.__context__ or error)
        text = f"it fails to give {which} ({cause}). If this lasts, delete it and have it sent again."
        self.unfetched.append(Unfetched(mail, self._login.failure(text)))

    def _full_name(self, folder: str) -> str:
        """Some servers keep every folder under a prefix such as `INBOX.`."""
        with _talking(self._login):
            if folder.upper() == "INBOX" or not self._client.has_capability("NAMESPACE"):
                return folder
            prefix, separator = (self._client.namespace().personal or [("", None)])[0]
        folder = folder.replace("/", separator or "/")
        return folder if folder.startswith(prefix) else prefix + folder

    def _delivery(self, uid: int) -> Delivery | None:
        """None when another pass has taken the mail since the search."""
        size = self._fetch(uid, "RFC822.SIZE", b"RFC822.SIZE")
        if size is None:
            return None
        too_big = size > MAX_MAIL_BYTES
        raw = self._fetch(uid, _HEAD if too_big else "BODY.PEEK[]", b"BODY[")
        if not isinstance(raw, bytes) or (size and not raw):  # both are given for a mail that has just gone
            with _talking(self._login):
                if self._still_there(uid):
                    raise IMAPClientError("it comes empty")
            return None
        too_big = too_big or len(raw) > MAX_MAIL_BYTES  # some servers only estimate the size
        return Delivery(uid, parse_headers(raw) if too_big else parse_mail(raw), too_big, self._validity, self._in_spam)

    def _fetch(self, uid: int, item: str, answer: bytes) -> Any:
        with _talking(self._login):
            try:
                found = self._client.fetch([uid], [item]).get(uid, {})
            except IMAPClientError:
                if self._still_there(uid):
                    raise
                return None
        return next((value for name, value in found.items() if name.startswith(answer)), None)


@contextmanager
def open_mailbox(server: Server, left: Left | None = None) -> Iterator[Mailbox]:
    login = Login("imap", server)
    with closing(Mailbox(_connect(server, login), server, login, left)) as mailbox:
        mailbox._select()
        yield mailbox


def _connect(server: Server, login: Login) -> IMAPClient:
    user, secret = login.credentials()
    tls = None if server.security == "none" else login.tls()
    with _talking(login):
        client = IMAPClient(
            server.host, server.port, ssl=server.security == "tls", ssl_context=tls, timeout=server.timeout
        )
    try:
        if server.security == "starttls":
            with _talking(login, "STARTTLS failed", "Check that security suits the port."):
                client.starttls(tls)
        with _talking(login):
            _log_in(client, server.auth, user, secret)
    except Busy:
        _hang_up(client)
        raise
    return client


def _hang_up(client: IMAPClient) -> None:
    try:
        client.logout()
    except _FAILURES:
        with suppress(*_FAILURES):
            client.shutdown()


def _log_in(client: IMAPClient, auth: str, user: str, secret: str) -> None:
    if auth == "xoauth2":
        client.oauth2_login(user, secret)
    elif (user + secret).isascii() and (user + secret).isprintable():
        client.login(user, secret)
    else:
        client.plain_login(user, secret)


@contextmanager
def _talking(login: Login, refused: str = "", remedy: str = "") -> Iterator[None]:
    """Turn failures into `Busy`; `refused` and `remedy` explain the server's saying no."""
    try:
        yield
    except LoginError as error:
        answer = str(error).removeprefix("b'").removesuffix("'")
        # IMAPClient calls it a LoginError also when the connection breaks.
        for_now = bool(_FOR_NOW.search(answer)) or isinstance(error.__context__, IMAPClientAbortError)
        raise login.refusal(answer, for_now) from None
    except _FAILURES as error:
        if refused and isinstance(error, IMAPClientError) and not isinstance(error, IMAPClientAbortError):
            failure = login.failure if _FOR_NOW.search(str(error)) else login.mistake
            raise failure(f"{refused} ({login.quote(error)}). {remedy}".strip()) from None
        raise login.trouble(error) from None
