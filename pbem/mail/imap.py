"""The mailbox that all games share."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from typing import Any, NamedTuple

from imapclient.exceptions import IMAPClientError
from imapclient.imapclient import DELETED, JUNK

from pbem.errors import Busy
from pbem.mail.config import Server
from pbem.mail.connection import connect, full_name, hang_up, talking
from pbem.mail.headers import MAX_HEADER_BYTES
from pbem.mail.incoming import MAX_MAIL_BYTES, Mail, parse_headers, parse_mail
from pbem.mail.left import Left
from pbem.mail.login import Login

_HEAD = f"BODY.PEEK[HEADER]<0.{MAX_HEADER_BYTES}>"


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

    def __init__(self, server: Server, left: Left | None) -> None:
        self._server, self._login, self._left = server, Login("imap", server), left
        self._client = connect(server, self._login)
        self._validity, self._in_spam = 0, False
        self._listed: dict[bool, list[int]] = {}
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

    def news(self) -> Iterator[Delivery]:
        """What has come since the last call, spam too. The first call only notes what is there."""
        for spam in (False, True) if self._spam_folder else (False,):
            self._select(spam)
            uids = self._uids()
            before, self._listed[spam] = self._listed.get(spam, uids), uids
            yield from filter(None, map(self._delivery, sorted(set(uids).difference(before))))

    def leave(self, delivery: Delivery) -> None:
        """It stays on the server, and later passes skip it."""
        if self._left:
            self._left.add(self._name(delivery.spam, delivery.validity, delivery.uid))

    def close(self) -> None:
        if self._left:
            self._left.save()
        hang_up(self._client)

    def done(self, delivery: Delivery) -> None:
        """Move a handled mail to the done folder, unless another pass has done so."""
        if delivery.spam != self._in_spam:
            self._select(delivery.spam)
        if delivery.validity != self._validity:
            raise self._login.failure("the mailbox was renumbered. The next pass will move this mail.")
        self.prepare()
        with talking(self._login, f"cannot move mail to {self.done_folder}", "Check done_folder, and the quota."):
            try:
                self._move(delivery.uid)
            except IMAPClientError:
                self._client.noop()  # only now may the server tell of what others have removed
                if delivery.uid in self._uids():
                    raise

    def prepare(self) -> None:
        """Create the done folder if it is missing."""
        with talking(self._login, f"cannot create the folder {self.done_folder}", "Choose another done_folder."):
            try:
                if not self._client.folder_exists(self.done_folder):
                    self._client.create_folder(self.done_folder)
                    self._client.subscribe_folder(self.done_folder)  # only so that mail programs show it
            except IMAPClientError:
                if not self._client.folder_exists(self.done_folder):  # another pass may have been quicker
                    raise

    def _move(self, uid: int) -> None:
        if self._client.has_capability("MOVE"):
            self._client.move([uid], self.done_folder)
            return
        self._client.copy([uid], self.done_folder)
        self._client.delete_messages([uid], silent=True)
        # A plain EXPUNGE would also destroy mail that somebody else has marked as deleted.
        if self._client.has_capability("UIDPLUS"):
            self._client.uid_expunge([uid])

    def _uids(self) -> list[int]:
        """QQ lists every mail, whatever is searched for."""
        with talking(self._login):
            return sorted(self._client.search("UNDELETED"))

    @cached_property
    def done_folder(self) -> str:
        return self._full_name(self._server.done_folder)

    @cached_property
    def _spam_folder(self) -> str | None:
        with talking(self._login):
            name: str | None = self._client.find_special_folder(JUNK)
        return None if name in (self._full_name(self._server.folder), self.done_folder) else name

    def _select(self, spam: bool = False) -> None:
        folder = (spam and self._spam_folder) or self._full_name(self._server.folder)
        self._validity, self._in_spam = -1, spam
        with talking(self._login, f"cannot open the folder {folder}", "Create it, or mend folder." * (not spam)):
            self._validity = self._client.select_folder(folder).get(b"UIDVALIDITY", 0)

    def _reconnect(self, spam: bool) -> None:
        """Servers hang up over a mail that they cannot read."""
        hang_up(self._client)
        self._client = connect(self._server, self._login)
        self._select(spam)

    def _name(self, spam: bool, validity: int, uid: int) -> str:
        return f"{self._server.user} {self._server} {'' if spam else self._server.folder} {validity} {uid}"

    def _folder(self, spam: bool) -> Iterator[Delivery]:
        if spam != self._in_spam:
            self._select(spam)
        validity = self._validity
        for uid in self._uids():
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
        if uid not in self._uids():  # another pass has just taken it
            return
        try:
            mail = parse_headers(self._body(uid, _HEAD))
        except Busy:
            self._reconnect(self._in_spam)
        which = f"a mail from {mail.sender}" if mail and mail.sender else f"the mail with UID {uid}"
        cause = self._login.quote(error.__context__ or error)
        text = f"it fails to give {which} ({cause}). If this lasts, delete it and have it sent again."
        self.unfetched.append(Unfetched(mail, self._login.failure(text)))

    def _full_name(self, folder: str) -> str:
        with talking(self._login):
            return full_name(self._client, folder)

    def _delivery(self, uid: int) -> Delivery | None:
        """None when another pass has taken the mail since the search."""
        facts = self._fetch(uid, "RFC822.SIZE", "FLAGS")
        if (size := facts.get(b"RFC822.SIZE")) is None or DELETED in facts.get(b"FLAGS", ()):
            return None
        too_big = size > MAX_MAIL_BYTES
        raw = self._body(uid, _HEAD if too_big else "BODY.PEEK[]", size)
        too_big = too_big or len(raw) > MAX_MAIL_BYTES  # some servers only estimate the size
        return Delivery(uid, parse_headers(raw) if too_big else parse_mail(raw), too_big, self._validity, self._in_spam)

    def _body(self, uid: int, item: str, size: int = 0) -> bytes:
        body = next((value for name, value in self._fetch(uid, item).items() if name.startswith(b"BODY[")), None)
        if not isinstance(body, bytes) or (size and not body):
            raise Busy("it comes empty")
        return body

    def _fetch(self, uid: int, *items: str) -> dict[bytes, Any]:
        with talking(self._login):
            return dict(self._client.fetch([uid], list(items)).get(uid, {}))


@contextmanager
def open_mailbox(server: Server, left: Left | None = None) -> Iterator[Mailbox]:
    with closing(Mailbox(server, left)) as mailbox:
        mailbox._select()
        yield mailbox
