"""The mailbox that all games share.

No UID is stored, so a change of UIDVALIDITY does no harm: `Mail.source` tells a repeated mail.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from pbem.mail.config import Server
from pbem.mail.headers import MAX_HEADER_BYTES
from pbem.mail.incoming import MAX_MAIL_BYTES, Mail, parse_headers, parse_mail
from pbem.mail.login import Login

# IMAPClient reports an answer that it cannot parse with ValueError, LookupError or a failed assertion.
_FAILURES = (OSError, IMAPClientError, ValueError, LookupError, AssertionError)


class Delivery(NamedTuple):
    uid: int
    mail: Mail
    too_big: bool
    validity: int = 0  # the UIDVALIDITY under which `uid` means this mail


class Mailbox:
    """An open folder. Every failure is `Busy`."""

    def __init__(self, client: IMAPClient, server: Server, login: Login) -> None:
        self._client = client
        self._server = server
        self._login = login
        self._prepared = False
        self._validity = 0

    def waiting(self) -> Iterator[Delivery]:
        """The mail in order of arrival, one in memory at a time. Nothing is marked as read."""
        with _talking(self._login):
            uids = sorted(self._client.search("UNDELETED"))
        for uid in uids:
            if delivery := self._delivery(uid):
                yield delivery

    def done(self, delivery: Delivery) -> None:
        """Move a handled mail to the done folder, unless another pass has done so."""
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

    def _select(self) -> None:
        folder = self._full_name(self._server.folder)
        with _talking(self._login, f"cannot open the folder {folder}", "Create it, or mend folder."):
            self._validity = self._client.select_folder(folder).get(b"UIDVALIDITY", 0)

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
        raw = self._fetch(uid, f"BODY.PEEK[HEADER]<0.{MAX_HEADER_BYTES}>" if too_big else "BODY.PEEK[]", b"BODY[")
        if not isinstance(raw, bytes) or (size and not raw):  # both are given for a mail that has just gone
            return None
        too_big = too_big or len(raw) > MAX_MAIL_BYTES  # some servers only estimate the size
        return Delivery(uid, parse_headers(raw) if too_big else parse_mail(raw), too_big, self._validity)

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
def open_mailbox(server: Server) -> Iterator[Mailbox]:
    login = Login("imap", server)
    user, secret = login.credentials()
    tls = None if server.security == "none" else login.tls()
    with _talking(login):
        client = IMAPClient(
            server.host, server.port, ssl=server.security == "tls", ssl_context=tls, timeout=server.timeout
        )
    with client:
        if server.security == "starttls":
            with _talking(login, "STARTTLS failed", "Check that security suits the port."):
                client.starttls(tls)
        with _talking(login):
            _log_in(client, server.auth, user, secret)
        mailbox = Mailbox(client, server, login)
        mailbox._select()
        yield mailbox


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
        raise login.refusal(str(error).removeprefix("b'").removesuffix("'")) from None
    except _FAILURES as error:
        if refused and isinstance(error, IMAPClientError) and not isinstance(error, IMAPClientAbortError):
            raise login.failure(f"{refused} ({login.quote(error)}). {remedy}") from None
        raise login.trouble(error) from None
