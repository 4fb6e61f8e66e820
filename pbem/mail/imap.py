"""The mailbox that all games share."""

from functools import cached_property
from typing import Any, NamedTuple

from imapclient.exceptions import IMAPClientError
from imapclient.imapclient import DELETED, JUNK

from pbem.errors import Busy
from pbem.mail.config import Server
from pbem.mail.connection import connect, full_name, hang_up, talking
from pbem.mail.headers import MAX_HEADER_BYTES
from pbem.mail.incoming import MAX_MAIL_BYTES, Mail, parse_headers, parse_mail
from pbem.mail.login import Login

_HEAD = f"BODY.PEEK[HEADER]<0.{MAX_HEADER_BYTES}>"


class Place(NamedTuple):
    """Of a mail on the server."""

    is_spam: bool
    validity: int  # the folder's UIDVALIDITY, under which `uid` means this mail
    uid: int


class Mailbox:
    """The folder that is read, and the spam folder beside it. Every failure is `Busy`."""

    def __init__(self, server: Server) -> None:
        self._server, self._login = server, Login("imap", server)
        self._client = connect(server, self._login)
        self._selected: tuple[bool, int] | None = None  # as a place gives its folder
        self.unfetched: list[tuple[Mail | None, Busy]] = []  # what the server fails to give, with any headers

    def waiting(self) -> list[Place]:
        """In order of arrival, and then the spam."""
        places = self._places(is_spam=False)
        try:
            return places + (self._places(is_spam=True) if self._spam_folder else [])
        except Busy as error:
            self._reconnect()
            self.unfetched.append((None, error))
            return places

    def read(self, place: Place) -> Mail | None:
        """None if another pass has taken it, or it has joined the `unfetched`. Nothing is marked as read."""
        self._go_to(place)
        try:
            facts = self._fetch(place, "RFC822.SIZE", "FLAGS")
            if (size := facts.get(b"RFC822.SIZE")) is None or DELETED in facts.get(b"FLAGS", ()):
                return None
            if size > MAX_MAIL_BYTES:
                return parse_headers(self._body(place, _HEAD, size))
            return parse_mail(self._body(place, "BODY.PEEK[]", size))
        except Busy as error:
            self._note_unfetched(place, error)
            return None

    def done(self, place: Place) -> None:
        """Move a handled mail to the done folder, unless another pass has done so."""
        self._go_to(place)
        self.prepare()
        with talking(self._login, f"cannot move mail to {self.done_folder}", "Check done_folder, and the quota."):
            try:
                self._move(place.uid)
            except IMAPClientError:
                if place in self._places(place.is_spam):
                    raise

    def close(self) -> None:
        hang_up(self._client)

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

    @cached_property
    def done_folder(self) -> str:
        return self._full_name(self._server.done_folder)

    @cached_property
    def _spam_folder(self) -> str | None:
        with talking(self._login):
            name: str | None = self._client.find_special_folder(JUNK)
        return None if name in (self._full_name(self._server.folder), self.done_folder) else name

    def _full_name(self, folder: str) -> str:
        with talking(self._login):
            return full_name(self._client, folder)

    def _places(self, is_spam: bool) -> list[Place]:
        """QQ lists every mail, whatever is searched for."""
        selected = self._select(is_spam)
        with talking(self._login):
            return [Place(*selected, uid) for uid in sorted(self._client.search("UNDELETED"))]

    def _select(self, is_spam: bool) -> tuple[bool, int]:
        folder = (is_spam and self._spam_folder) or self._full_name(self._server.folder)
        self._selected = None
        with talking(self._login, f"cannot open the folder {folder}", "" if is_spam else "Create it, or mend folder."):
            self._selected = is_spam, self._client.select_folder(folder).get(b"UIDVALIDITY", 0)
        return self._selected

    def _go_to(self, place: Place) -> None:
        if self._selected != place[:2] and self._select(place.is_spam) != place[:2]:
            raise self._login.failure("the mailbox was renumbered. The next pass will go on.")

    def _reconnect(self) -> None:
        """Servers hang up over a mail that they cannot read. Raises if it is the server that fails."""
        self.close()
        self._client, self._selected = connect(self._server, self._login), None

    def _note_unfetched(self, place: Place, error: Busy) -> None:
        self._reconnect()
        if place not in self._places(place.is_spam):  # another pass has just taken it
            return
        try:
            head = parse_headers(self._body(place, _HEAD))
        except Busy:
            head = None
            self._reconnect()
        which = f"a mail from {head.sender}" if head and head.sender else f"the mail with UID {place.uid}"
        cause = self._login.quote(error.__context__ or error)
        text = f"it fails to give {which} ({cause}). If this lasts, delete it and have it sent again."
        self.unfetched.append((head, self._login.failure(text)))

    def _body(self, place: Place, item: str, size: int = 0) -> bytes:
        body = next((value for name, value in self._fetch(place, item).items() if name.startswith(b"BODY[")), None)
        if not isinstance(body, bytes) or (size and not body):
            raise Busy("it comes empty")
        return body

    def _fetch(self, place: Place, *items: str) -> dict[bytes, Any]:
        with talking(self._login):
            return dict(self._client.fetch([place.uid], list(items)).get(place.uid, {}))
