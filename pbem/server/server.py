"""HTTP on 127.0.0.1. Other sites that are open in the browser can reach it, and so can other users of the computer."""

import hmac
import json
import re
import secrets
import sys
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any

from engine.words import say, together, worded
from pbem import languages
from pbem.errors import Misuse, PbemError, Refused
from pbem.page.screen import NO_TOKEN
from pbem.server.host import Host

ADDRESS = "127.0.0.1"
_LARGEST_REQUEST = 1_000_000
# No other file of the folder is ever read for a request.
_REPORT = re.compile(r"/(reports/[0-9]{4,}(?:-worth|-chances)?\.(html|svg|md))")
_TYPES = {"html": "text/html", "svg": "image/svg+xml", "md": "text/plain"}


class Server(ThreadingTCPServer):
    """An HTTPServer would look up this computer's name, which can take long with no network."""

    daemon_threads = True
    # On Windows this would let two servers take one port.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, host: Host, port: int = 0) -> None:
        try:
            super().__init__((ADDRESS, port), _Handler)
        except OSError as error:
            raise Misuse(f"Port {port} cannot be used: {error.strerror}. Leave out --port for a free one.") from None
        self.host, self.token = host, secrets.token_urlsafe(18)
        port = self.server_address[1]
        # In the fragment, the token reaches the page but no log, and no page that this one links to.
        self.url = f"http://{ADDRESS}:{port}/#token={self.token}"
        self.names = {f"{name}:{port}".removesuffix(":80") for name in (ADDRESS, "localhost")}

    def __exit__(self, *_: object) -> None:
        """A turn that is being saved is finished first."""
        with self.host.busy:
            self.server_close()


class _Refusal(Exception):
    """With a status, and why."""


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 30

    def do_GET(self) -> None:
        try:
            self._check_sender()
            self._reply(HTTPStatus.OK, *(self._post() if self.command == "POST" else self._get()))
        except _Refusal as refusal:
            self._refuse(*refusal.args)
        except Refused as refusal:
            self._refuse(HTTPStatus.CONFLICT, together(fault.text for fault in refusal.faults))
        except PbemError as error:
            self._refuse(HTTPStatus.CONFLICT, str(error))
        except Exception as error:  # or the page would say that pbem has stopped
            self.server.handle_error(self.request, self.client_address)
            self._refuse(HTTPStatus.INTERNAL_SERVER_ERROR, f"pbem failed: {error!r}")

    do_POST = do_GET

    def _refuse(self, status: HTTPStatus, why: str) -> None:
        with languages.spoken(self.server.host.language):
            self._reply(status, "text/plain", worded(why).encode(errors="replace"))

    def _reply(self, status: HTTPStatus, kind: str, content: bytes) -> None:
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", f"{kind}; charset=utf-8")
            self.send_header("Content-Length", str(len(content)))
            self.send_header("Cache-Control", "no-store")
            self.send_header("X-Content-Type-Options", "nosniff")
            self.send_header("X-Frame-Options", "DENY")
            self.end_headers()
            self.wfile.write(content)

    def _check_sender(self) -> None:
        """Another site can point its own name at this address, or have the browser post here."""
        name = self.headers.get("Host", "").lower()
        if name not in self.server.names or self.headers.get("Origin", f"http://{name}") != f"http://{name}":
            raise _Refusal(HTTPStatus.FORBIDDEN, say(NO_TOKEN))

    def _get(self) -> tuple[str, bytes]:
        path, host = self.path.partition("?")[0], self.server.host
        if path in ("/", "/index.html"):
            return "text/html", host.page().encode(errors="replace")
        report = _REPORT.fullmatch(path)
        if report and (file := host.folder / report[1]).is_file() and not file.is_symlink():
            return _TYPES[report[2]], file.read_bytes()
        raise _Refusal(HTTPStatus.NOT_FOUND, say("There is no such page."))

    def _post(self) -> tuple[str, bytes]:
        length = self.headers.get("Content-Length", "")
        if self.path != "/click":
            raise _Refusal(HTTPStatus.NOT_FOUND, say("There is no such page."))
        if not length.isdecimal() or int(length) > _LARGEST_REQUEST:
            raise _Refusal(HTTPStatus.BAD_REQUEST, f"A click has a length, of at most {_LARGEST_REQUEST:,} bytes.")
        try:
            screen = self._click(**json.loads(self.rfile.read(int(length))))
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
            raise _Refusal(HTTPStatus.BAD_REQUEST, f"That click could not be answered: {error!r}.") from None
        return "application/json", json.dumps(screen).encode()

    def _click(self, place: dict[str, Any], click: dict[str, Any], reader: dict[str, Any]) -> dict[str, Any]:
        may_write = hmac.compare_digest(str(reader.get("token")).encode(), self.server.token.encode())
        if "do" in click and not may_write:
            raise _Refusal(HTTPStatus.FORBIDDEN, say(NO_TOKEN))
        return self.server.host.click(place, click, {"token": may_write})

    def log_message(self, format: str, *args: Any) -> None:
        pass
