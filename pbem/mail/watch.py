"""Waiting for mail between passes, with IMAP IDLE (RFC 2177)."""

import select
import time
from contextlib import suppress

from imapclient import IMAPClient

from pbem.errors import Busy, Misconfigured
from pbem.mail.config import Server
from pbem.mail.connection import connect, full_name, talking
from pbem.mail.login import Login

_LONGEST_IDLE = 25 * 60  # seconds; a server may hang up after 30 minutes
_GLANCE = 1  # on Windows, Ctrl-C does not end a `select`
_FIRST_PAUSE, _LONGEST_PAUSE, _GROWTH = 0.5, 60, 1.1  # between tries to connect


class Watch:
    """A connection of its own, which listens from before a pass, so that mail that comes during one is not missed.

    It tells of no trouble, since the pass meets the same.
    """

    def __init__(self) -> None:
        self._server: Server | None = None  # None too if it is no use to connect before the next pass
        self._client: IMAPClient | None = None
        self._pause: float = _FIRST_PAUSE

    def listen(self, server: Server | None) -> None:
        """Call it before each pass. Connecting anew renews IDLE, and replaces a line that has died unnoticed."""
        self.close()
        self._server = server
        self._connect()

    def wait(self, seconds: float) -> None:
        """Until mail may have come, or IDLE must be renewed, or that time is over."""
        start = time.time()  # the wall clock runs on while a laptop sleeps, and it may be set back
        while (passed := abs(time.time() - start)) < seconds:
            if not self._client:
                if self._reconnects(within=seconds - passed):
                    return
            elif self._hears_mail(self._client) or passed > _LONGEST_IDLE:
                break
        if self._client:
            self._pause = _FIRST_PAUSE

    def close(self) -> None:
        if self._client:
            with suppress(OSError):
                self._client.shutdown()  # a LOGOUT would wait long on a dead line
        self._client = None

    def _hears_mail(self, client: IMAPClient) -> bool:
        if not select.select([client.socket()], [], [], _GLANCE)[0]:
            return False
        said = []
        with suppress(Busy), talking(self._login):
            said = client.idle_check(0)
        if not said:  # the server has hung up
            self.close()
        return any(line[0] and line[1:2] == (b"EXISTS",) for line in said)

    def _reconnects(self, within: float) -> bool:
        time.sleep(min(self._pause if self._server else _LONGEST_PAUSE, within))
        self._pause = min(self._pause * _GROWTH, _LONGEST_PAUSE)
        self._connect()
        return bool(self._client)

    def _connect(self) -> None:
        if not (server := self._server):
            return
        self._login = Login("imap", server)
        try:
            self._client = client = connect(server, self._login)
            with talking(self._login):
                if not client.has_capability("IDLE"):
                    raise self._login.mistake("it has no IDLE.")
                client.select_folder(full_name(client, server.folder), readonly=True)
                client.idle()
        except Busy as error:
            self.close()
            # To try a wrong password again and again may lock the account.
            if isinstance(error, Misconfigured):
                self._server = None
